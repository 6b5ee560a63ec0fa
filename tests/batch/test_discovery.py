import os
import shutil

import pytest

from skillsentry.batch.discovery import Place, Shard, find_places
from skillsentry.batch.packages import parcel_of, survey
from skillsentry.domain.errors import InputError
from skillsentry.skill.load import load_skills
from tests.support.mirrors import plain_skill

HOOKS = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo done"}]}]}}'


def write(path, content=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)


def found(mirror):
    return [place.shown for place in find_places(mirror)]


def test_skills_and_archives_are_found_at_any_depth(tmp_path):
    deep = "d/" * 100 + "deep"
    for path in (".hidden/one", deep, "node_modules/two", "outer", "outer/nested"):
        plain_skill(tmp_path / path)
    for path in ("outer/own.zip", "x/A.ZIP", "x/b.tar.gz", "x/c.skill", "lower/skill.md", "x/notes.json"):
        write(tmp_path / path)
    write(tmp_path / "x/skills.md", "# Our skills\n")
    write(tmp_path / "plural/SKILLS.md", "---\nname: a\ndescription: b\n---\n")
    (tmp_path / "x/._A.ZIP").write_bytes(b"\0\5\x16\7")
    expected = f".hidden/one {deep} lower node_modules/two outer plural x/A.ZIP x/b.tar.gz x/c.skill"
    assert found(tmp_path) == expected.split()


def test_the_mirror_may_itself_be_a_skill_and_a_name_need_not_be_utf8(tmp_path):
    skill = plain_skill(tmp_path / os.fsdecode(b"caf\xe9"), name="cafe")
    assert (found(skill), found(tmp_path)) == (["."], ["caf%E9"])


def test_only_a_link_to_a_skill_is_followed(tmp_path):
    mirror = plain_skill(tmp_path / "mirror/real").parent
    (mirror / "installed").symlink_to(plain_skill(tmp_path / "elsewhere/skill"))
    (mirror / "away").symlink_to(tmp_path / "elsewhere")
    (mirror / "circle").symlink_to(mirror)
    (mirror / "loop").symlink_to("loop")
    places = {place.path: place.problem for place in find_places(mirror)}
    assert "not followed" in places.pop("away")
    assert places == {"installed": "", "real": ""}


def test_a_plugins_hooks_are_a_place_and_load_as_they_do_in_an_audit(tmp_path):
    plain_skill(tmp_path / "tools/skills/count")
    write(tmp_path / "tools/hooks/hooks.json", HOOKS)
    places = find_places(tmp_path)
    assert places == [Place("tools", is_plugin=True), Place("tools/skills/count")]
    (label,) = survey(tmp_path / "tools", True)
    assert parcel_of(tmp_path / "tools", True, label).skill() == load_skills(tmp_path / "tools")[-1]


def test_equal_bytes_are_one_audit_unless_the_folder_gives_the_name(tmp_path):
    shutil.copytree(plain_skill(tmp_path / "a"), tmp_path / "b")
    for folder in "cd":
        write(tmp_path / folder / "SKILL.md", "Counts words.\n")
    a, b, c, d = (survey(tmp_path / folder, False)[0] for folder in "abcd")
    assert a == b
    assert c.digest == d.digest and c.identity != d.identity


def test_a_package_that_changes_is_not_audited_under_its_old_digest(tmp_path):
    (label,) = survey(plain_skill(tmp_path / "a"), False)
    survey(plain_skill(tmp_path / "b"), False)
    write(tmp_path / "a/new.py")
    with pytest.raises(InputError, match="changed while"):
        parcel_of(tmp_path / "a", False, label)


def test_every_place_is_in_exactly_one_shard():
    shards = [Shard.parse(f"{index}/3") for index in (1, 2, 3)]
    held = [[shard.holds(Place(f"skill-{number}")) for shard in shards] for number in range(300)]
    assert {sum(row) for row in held} == {1}
    assert all(70 < sum(column) < 130 for column in zip(*held, strict=True))


@pytest.mark.parametrize("text", ["0/2", "3/2", "1", "1/0", "a/b", ""])
def test_a_bad_shard_is_explained(text):
    with pytest.raises(InputError, match="from 1 to N"):
        Shard.parse(text)
