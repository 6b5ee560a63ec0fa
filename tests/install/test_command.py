"""`install` and `verify`."""

import compileall
import os
import shutil
import signal
from pathlib import Path

import pytest

from skillsentry.cli.exits import Terminated
from skillsentry.domain.errors import InfrastructureError
from skillsentry.install import proposal, writing
from skillsentry.lock.file import read_lock
from skillsentry.lock.location import user_lock
from tests.support.command import skillsentry
from tests.support.mirrors import LEAK, plain_skill, script_skill
from tests.support.people import at_a_terminal, commit, doubtful_skill, edit, git, snapshot

pytestmark = pytest.mark.usefixtures("own_project")

LOCK, TO = Path("skillsentry.lock"), Path("vetted")


def install(source, *options):
    return skillsentry("install", source, "--to", TO, *options)


def states(*arguments):
    outcome = skillsentry("verify", *arguments, "--format", "json")
    return outcome.code, {Path(s["path"]).name: (s["state"], s["files"]) for s in outcome.json["skills"]}


@pytest.fixture
def source(tmp_path):
    return plain_skill(tmp_path / "words", files={"notes/a.txt": b"caf\xe9\r\n", "lib.py": ""})


@pytest.fixture
def installed(source):
    assert install(source).code == 0
    return TO / "words"


def test_the_audited_bytes_are_written_and_pinned(source, tmp_path):
    shutil.make_archive(source / "nested", "zip", source / "notes")
    (source / "latest").symlink_to("notes/a.txt")
    (source / ".env").write_text("API_KEY=k3J9xQ7mP2vL8nR4tW6yZ1bC5dF0gH\n")
    (source / "notes/a.txt").chmod(0o4777)
    assert install(source).code == 0
    assert snapshot(TO / "words") == snapshot(source)
    assert (TO / "words/notes/a.txt").stat().st_mode & 0o7022 == 0
    (entry,) = read_lock(LOCK).skills
    audited = skillsentry("audit", source, "--format", "json").json
    assert (entry.path, entry.digest, entry.verdict) == (
        "vetted/words",
        audited["skill"]["digest"],
        audited["verdict"],
    )
    assert os.listdir(TO) == ["words"]
    written = LOCK.read_text()
    assert "is already in" in install(source).out
    assert LOCK.read_text() == written


def test_a_source_that_changes_after_it_was_read_changes_nothing(source, monkeypatch):
    audited, propose = snapshot(source), proposal.propose
    monkeypatch.setattr(
        proposal, "propose", lambda *given: ((source / "late.sh").touch(), propose(*given))[1]
    )
    assert install(source).code == 0
    assert snapshot(TO / "words") == audited


def test_an_agents_folder_and_which_lock_holds_it(source):
    assert skillsentry("install", source, "--agent", "claude-code").code == 0
    assert skillsentry("install", source, "--agent", "claude-code", "--project").code == 0
    assert [entry.path for entry in read_lock(user_lock()).skills] == ["~/.claude/skills/words"]
    assert [entry.path for entry in read_lock(LOCK).skills] == [".claude/skills/words"]
    assert skillsentry("verify").out.endswith("2 skills, as audited.\n")


@pytest.mark.parametrize(
    "options",
    [[], ["--agent", "nobody"], ["--to", "a", "--agent", "codex"], ["--to", "a", "--skill", "other"]],
)
def test_bad_input_writes_nothing(source, options):
    assert skillsentry("install", source, *options).code == 2
    assert os.listdir() == [".git"]


@pytest.mark.slow
def test_one_unsafe_or_unresolved_skill_stops_all(tmp_path, monkeypatch):
    monkeypatch.setenv("SKILLSENTRY_FAIL_ON", "unsafe")
    plain_skill(tmp_path / "all/words"), doubtful_skill(tmp_path / "all/notes")
    refused = install(tmp_path / "all", "--overwrite")
    assert (refused.code, "no terminal" in refused.out) == (3, True)
    script_skill(tmp_path / "all/leak", LEAK)
    assert install(tmp_path / "all", "--overwrite").code == 1
    assert os.listdir() == [".git"]
    assert install(tmp_path / "all", "--skill", "words").code == 0
    assert os.listdir(TO) == ["words"]


@pytest.mark.parametrize(
    ("name", "folder"), [("../../.ssh", "ssh"), ("..", "skill"), ("/etc/My Skill", "etc-my-skill")]
)
def test_a_name_chooses_no_place(tmp_path, name, folder):
    assert install(plain_skill(tmp_path / "source", name=f'"{name}"')).code == 0
    assert os.listdir(TO) == [folder]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda source: (source / "key").symlink_to("../home/.ssh/id_rsa"),
        lambda source: os.mkfifo(source / "pipe"),
        lambda source: (source / "notes").rename(source / "a.zip!"),
    ],
    ids=["link", "pipe", "archive-like name"],
)
def test_what_was_not_audited_as_it_is_cannot_be_installed(source, spoil):
    spoil(source)
    outcome = install(source)
    assert (outcome.code, "cannot install words" in outcome.err, TO.exists()) == (2, True, False)


def test_a_clones_history_and_caches_stay_behind(source):
    clean = snapshot(source)
    git("init", cwd=source)
    compileall.compile_dir(source, quiet=1)
    assert install(source).code == 0
    assert snapshot(TO / "words") == clean


def test_an_update_shows_its_difference(source, installed):
    edit(source / "SKILL.md", "Count the words", "Count the \x1b[2Jlines")
    (source / "lib.py").unlink()
    outcome = install(source)
    assert outcome.code == 0, outcome
    for said in ("-Count the words", "+Count the \\x1b[2Jlines", "lib.py removed", "was updated"):
        assert said in outcome.out
    assert snapshot(installed) == snapshot(source)
    assert states() == (0, {"words": ("unchanged", {})})


@pytest.mark.parametrize("what", ["has local changes", "was not installed by SkillSentry", "is a link to"])
def test_nothing_is_discarded_unasked(source, installed, tmp_path, what):
    (installed / "mine.txt").write_text("private words")
    kept = installed
    if "not installed" in what:
        LOCK.unlink()
    elif "link" in what:
        kept = installed.rename(tmp_path / "shared")
        installed.symlink_to(kept)
    before = snapshot(kept)
    refused = install(source)
    assert (refused.code, what in refused.err, snapshot(kept)) == (2, True, before)
    assert "private words" not in refused.out
    assert install(source, "--overwrite").code == 0
    assert snapshot(installed) == snapshot(source)
    assert kept == installed or snapshot(kept) == before


def test_an_approved_doubt_is_installed_and_its_approval_goes_with_it(tmp_path):
    source, lock = doubtful_skill(tmp_path / "notes"), ("--lock", "other.lock")
    assert install(source, "--out", tmp_path / "report", *lock).code == 3
    skillsentry("approve", tmp_path / "report", "--reason", "Ours.", *lock)
    assert install(source, *lock).code == 0
    pinned = read_lock(Path("other.lock"))
    assert (pinned.skills[0].verdict, len(pinned.approvals)) == ("unresolved", 1)
    doubtful_skill(source, "Write short notes.\n")
    assert install(source, *lock).code == 0
    assert read_lock(Path("other.lock")).approvals == ()


def test_a_namesake_from_another_repository_is_no_update(source, tmp_path):
    other = plain_skill(tmp_path / "other", name="words")
    for repository in (source, other):
        git("init", cwd=repository)
        head = commit(repository)
    assert install(other.as_uri()).code == 0
    assert read_lock(LOCK).skills[0].commit == head
    assert "came from another source" in install(source.as_uri()).err
    assert "came from another source" in install(source).err
    assert install(source, "--overwrite").code == 0
    assert "came from another source" in install(other.as_uri()).err


@pytest.mark.parametrize("pinned_as", [TO, TO / "words", TO / "words/SKILL.md"])
def test_a_skill_that_was_pinned_in_place_is_not_lost_to_a_namesake(source, pinned_as):
    own = snapshot(plain_skill(TO / "words", files={"mine.txt": "My only copy."}))
    assert install(pinned_as).code == 0
    outcome = install(source)
    assert (outcome.code, snapshot(TO / "words")) == (2, own)
    assert "may be the only copy" in outcome.err


def test_a_lock_that_cannot_be_written_undoes_the_install(source, installed, monkeypatch):
    def full_disk(path, lock):
        raise InfrastructureError("cannot write")

    before = snapshot(Path())
    edit(source / "SKILL.md", "the words", "the lines")
    monkeypatch.setattr(proposal, "write_lock", full_disk)
    assert (install(source).code, snapshot(Path())) == (4, before)


@pytest.mark.parametrize(("module", "step"), [(proposal, "write_lock"), (writing, "clear_up")])
def test_after_an_interrupt_the_lock_fits_what_is_there(source, installed, monkeypatch, module, step):
    real, pending = getattr(module, step), [Terminated(signal.SIGINT)]

    def interrupted(*arguments):
        real(*arguments)
        if pending:
            raise pending.pop()

    old = snapshot(installed)
    edit(source / "SKILL.md", "the words", "the lines")
    monkeypatch.setattr(module, step, interrupted)
    assert install(source).code == 130
    assert snapshot(installed) == (old if step == "write_lock" else snapshot(source))
    assert states() == (0, {"words": ("unchanged", {})})


@pytest.mark.slow
def test_a_change_made_while_the_question_waits_is_kept(source, installed):
    edit(source / "SKILL.md", "the words", "the lines")
    outcome = at_a_terminal(
        "install", source, "--to", TO, answers=[lambda: (installed / "mine").touch() or "y"]
    )
    assert (outcome.code, (installed / "mine").exists()) == (2, True)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda skill: edit(skill / "SKILL.md", "Count", "Send"), ("changed", {"SKILL.md": "changed"})),
        (lambda skill: (skill / "lib.py").chmod(0o755), ("changed", {"lib.py": "changed"})),
        (lambda skill: (skill / ".hidden").touch(), ("changed", {".hidden": "added"})),
        (lambda skill: (skill / "lib.py").unlink(), ("changed", {"lib.py": "removed"})),
        (shutil.rmtree, ("missing", {})),
    ],
)
def test_verify_names_a_change(installed, change, expected):
    change(installed)
    assert states() == states(TO) == states(installed) == (3, {"words": expected})


def test_verify_takes_pythons_cache_for_no_change_unless_it_is_forged(installed):
    compileall.compile_dir(installed, quiet=1)
    assert states()[0] == 0
    (installed / "lib.py").write_text("print('other')\n")
    compileall.compile_dir(installed, quiet=1, force=True)
    (installed / "lib.py").write_text("")
    assert list(states()[1]["words"][1].values()) == ["added"]


def test_verify_knows_a_copy_and_not_a_stranger_until_it_is_pinned(installed):
    shutil.copytree(installed, Path.home() / ".agents/skills/copy")
    stranger = plain_skill(Path.home() / ".claude/skills/Its Folder", name="stranger")
    assert states(TO)[0] == 0
    code, found = states()
    assert (code, found["copy"][0], found["Its Folder"][0]) == (3, "unchanged", "unknown")
    assert skillsentry("install", stranger, "--to", stranger.parent).code == 0
    assert (states()[0], os.listdir(stranger.parent)) == (0, ["Its Folder"])


def test_a_skill_cannot_vouch_for_itself(installed, monkeypatch):
    shutil.copy(LOCK, installed)
    edit(installed / LOCK, "path: vetted/words", "path: .")
    monkeypatch.chdir(installed)
    assert skillsentry("verify", ".").code == 3
