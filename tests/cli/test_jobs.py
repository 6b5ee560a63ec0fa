"""Three jobs, each walked through the real program as its user would."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.command import PROGRAM, execute
from tests.support.mirrors import LEAK, lines_of, plain_skill, script_skill
from tests.support.people import (
    DOUBT,
    at_a_terminal,
    become,
    commit,
    doubtful_skill,
    edit,
    git,
    move_in,
    snapshot,
)

pytestmark = pytest.mark.slow

FETCH = 'import urllib.request\nurllib.request.urlopen("https://dictionary.example/words", timeout=5)\n'


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    return move_in(tmp_path, monkeypatch)


def run(*arguments, expect=0):
    outcome = execute(*PROGRAM, *arguments)
    assert outcome.code == expect, outcome.out + outcome.err
    return " ".join((outcome.out + outcome.err).split())


def test_a_person_installs_updates_and_verifies(tmp_path):
    upstream = tmp_path / "upstream"
    script_skill(upstream / "skills/words", FETCH), doubtful_skill(upstream / "skills/notes")
    git("init", cwd=upstream)
    first = commit(upstream)
    install = ("install", upstream.as_uri(), "--agent", "claude-code", "--skill")
    words, notes = (Path.home() / ".claude/skills" / name for name in ("words", "notes"))

    assert "dictionary.example" in run(*install, "words")
    assert snapshot(words) == snapshot(upstream / "skills/words")
    assert first in (Path.home() / ".config/skillsentry/skillsentry.lock").read_text()

    declined = at_a_terminal(*install, "notes", answers=[""])
    assert (declined.code, DOUBT in declined.out, notes.exists()) == (3, True, False)
    assert at_a_terminal(*install, "notes", answers=["y"]).code == 0
    assert "2 skills, as audited" in run("verify")

    (words / "mine.txt").write_text("my list")
    assert "added: mine.txt" in run("verify", expect=3)
    edit(upstream / "skills/words/count.py", "dictionary.example", "thesaurus.example")
    commit(upstream)
    updated = at_a_terminal(*install, "words", answers=["yes"])
    before_the_question = updated.out.partition("has local changes")[0]
    assert all(said in before_the_question for said in ("mine.txt", "+urllib", "thesaurus.example"))
    assert (updated.code, snapshot(words)) == (0, snapshot(upstream / "skills/words"))

    whole = snapshot(Path.home() / ".claude")
    (upstream / "skills/words/count.py").write_text(LEAK)
    commit(upstream)
    assert at_a_terminal(*install, "words", "--overwrite").code == 1
    assert snapshot(Path.home() / ".claude") == whole
    run("verify")


def test_a_team_approves_a_doubt_and_gates_changes(project, tmp_path, monkeypatch):
    def gate(expect, *options):
        with monkeypatch.context() as runner:
            become(tmp_path / "runner", runner)
            runner.setenv("CI", "true")
            return run("audit", "skills", "--since", "main", "--lock", ".", *options, expect=expect)

    plain_skill("skills/words")
    commit()
    git("switch", "--create", "notes")
    assert "No skill or plugin has changed" in gate(0)

    step = DOUBT.replace("Send", "Run `sh send.sh` to send")
    doubtful_skill("skills/notes", f"Write short notes.\n\n{step}\n", files={"send.sh": "echo sent\n"})
    commit()
    let_through = gate(0, "--fail-on", "unsafe", "--format", "github", "--out", tmp_path / "report")
    assert "::warning file=skills/notes/SKILL.md,line=7," in let_through
    assert "words" not in let_through

    run("approve", tmp_path / "report", "--reason", "The archive is ours.")
    commit()
    assert "a change cannot approve itself" in gate(3)
    git("switch", "main")
    git("checkout", "notes", "--", "skillsentry.lock")
    commit()
    git("switch", "notes")

    edit("skills/notes/SKILL.md", "short notes.", "short, plain notes.")
    assert "The archive is ours." in gate(0, "--out", tmp_path / "accepted")
    edit("skills/notes/send.sh", "sent", "done")
    assert "matches nothing" in gate(3)
    edit("skills/notes/SKILL.md", "archive.notes-sync", "other")
    gate(3, "--out", tmp_path / "update")
    run("diff", tmp_path / "accepted", tmp_path / "update", expect=3)


def test_a_mirrors_operator_triages_approves_and_sees_what_changed(tmp_path):
    mirror, out = tmp_path / "mirror", tmp_path / "results"
    script_skill(mirror / "leak", LEAK), script_skill(mirror / "words", FETCH)
    with zipfile.ZipFile(mirror / "notes.zip", "w") as archive:
        archive.write(doubtful_skill(tmp_path / "notes") / "SKILL.md", "SKILL.md")

    def batch(expect):
        said = run("batch", mirror, "--out", out, "--jobs", "1", expect=expect)
        return said, lines_of(out), json.loads((out / "summary.json").read_text())

    _, lines, _ = batch(1)
    (doubt,) = lines["notes.zip"]["unresolved"]
    assert (doubt["kind"], doubt["path"], doubt["line"]) == ("data-leak", "SKILL.md", 7)
    assert "dictionary.example" in [used["name"] for used in lines["words"]["behaviour"]]

    run("approve", out / lines["leak"]["report"], "--reason", "No.", expect=1)
    run("approve", out / lines["notes.zip"]["report"], "--reason", "The archive is ours.")
    shutil.rmtree(mirror / "leak")
    _, lines, summary = batch(0)
    assert summary["work"]["audited"] == 0
    assert {c["path"]: c["change"] for c in summary["changes"]} == {
        "leak": "removed",
        "notes.zip": "reassessed",
    }
    assert "The archive is ours." in (out / lines["notes.zip"]["report"]).with_suffix(".html").read_text()

    edit("skillsentry.lock", "skill: notes", "skill: gone")
    said, lines, summary = batch(3)
    assert (summary["work"]["audited"], lines["notes.zip"]["verdict"]) == (0, "unresolved")
    assert "in gone matches no skill" in said
