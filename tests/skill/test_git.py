import pytest

from skillsentry.domain.errors import InputError
from skillsentry.skill.git import Remote, read_remote
from skillsentry.skill.limits import Budget
from skillsentry.skill.load import load_skill
from tests.support.git import commit_all, git
from tests.support.skills import write_skill


@pytest.fixture
def commits(tmp_path):
    return [commit_all(write_skill(tmp_path / "a", body=body).parent) for body in ("First.", "Second.")]


@pytest.mark.parametrize("other", ["refs/tags/v1", "refs/v1"])
def test_a_name_with_two_meanings_is_refused(tmp_path, commits, other):
    git(tmp_path, "update-ref", other, commits[0])
    git(tmp_path, "update-ref", "refs/heads/v1", commits[1])
    with pytest.raises(InputError, match=f"ambiguous.*{other} .* refs/heads/v1"):
        load_skill(f"{tmp_path.as_uri()}#v1")
    chosen = [load_skill(f"{tmp_path.as_uri()}#{name}").commit for name in (other, "refs/heads/v1")]
    assert chosen == commits


def test_a_branch_and_a_tag_at_one_commit_are_no_ambiguity(tmp_path, commits):
    git(tmp_path, "branch", "v1", commits[0])
    git(tmp_path, "tag", "-am", "Release", "v1", commits[0])
    assert load_skill(f"{tmp_path.as_uri()}#v1").commit == commits[0]


@pytest.mark.parametrize("length", [8, 40])
def test_a_branch_cannot_pose_as_a_commit(tmp_path, commits, length):
    git(tmp_path, "update-ref", f"refs/heads/{commits[0][:length]}", commits[1])
    with pytest.raises(InputError, match=f"ambiguous.*the commit {commits[0]}"):
        load_skill(f"{tmp_path.as_uri()}#{commits[0][:length]}")


def test_the_commit_is_known_however_it_was_named(tmp_path, commits):
    git(tmp_path, "tag", "20260131", commits[0])  # could be the start of a commit, and is not
    for ref in ("20260131", commits[0][:8], commits[0]):
        assert load_skill(f"{tmp_path.as_uri()}#{ref}").commit == commits[0]
    assert load_skill(tmp_path.as_uri()).commit == commits[1]
    assert load_skill(tmp_path).commit == ""  # a working tree may differ from every commit


def test_a_tree_url_may_not_divide_in_two_ways(tmp_path, commits):
    git(tmp_path, "branch", "fix/one", commits[0])
    remote = Remote(tmp_path.as_uri(), "fix", "one/a", ref_is_open=True)
    assert read_remote(remote, Budget())[1:] == ("a", commits[0])
    git(tmp_path, "tag", "fix", commits[1])
    with pytest.raises(InputError, match="ambiguous"):
        read_remote(remote, Budget())
