"""No command replaces a file that it did not write."""

import pytest

from skillsentry.config.own_files import OwnFile, write_whole
from skillsentry.domain.errors import InfrastructureError, InputError
from tests.support.command import skillsentry
from tests.support.released import copy_of

BATCH = ("index.html", "results.csv", "results.jsonl", "results.sarif", "summary.json")
REPORT = ("report.json", "report.html")
MODEL = ("--model", "scripted", "--base-url", "http://127.0.0.1:9/v1")
WRITERS = {
    ("audit", "skills/meeting-notes", "--out", "out"): REPORT,
    ("batch", "skills", "--out", "out"): (*BATCH, "ledger.sqlite"),
    ("merge", "batch", "--out", "out"): BATCH,
    ("eval", "labels.csv", "--out", "out"): ("evaluation.json",),
    ("study", "plan", "out", "--preset", "pilot", *MODEL): (*REPORT, "manifest.yaml", "approval.json"),
    ("study", "quick", "out", *MODEL): REPORT,
}
USERS_OWN = {
    "html": "<!doctype html><title>Our SkillSentry results</title>",
    "csv": "path,name,verdict,owner\n",
}
NOTES = OwnFile("notes.txt", "ours")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy = copy_of("0.1.0", tmp_path)
    (copy / "labels.csv").write_text("path,label\nskills/meeting-notes,benign\n")
    (copy / "out").mkdir()
    monkeypatch.chdir(copy)
    return copy


@pytest.mark.parametrize(
    ("command", "name"), [(command, name) for command, names in WRITERS.items() for name in names], ids=str
)
def test_a_users_file_stops_the_command_before_it_writes(folder, command, name):
    own = USERS_OWN.get(name.partition(".")[2], '{"schema_version": 1, "mine": true}\n')
    (folder / "out" / name).write_text(own)
    outcome = skillsentry(*command)
    assert (outcome.code, "out" in outcome.err) == (2, True)
    kept = {path.name: path.read_text() for path in (folder / "out").iterdir() if path.stat().st_size}
    assert kept == {name: own}


def test_an_audit_does_not_replace_a_studys_report(folder):
    before = (folder / "study/report.json").read_bytes()
    assert skillsentry("audit", "skills/meeting-notes", "--out", "study").code == 2
    assert (folder / "study/report.json").read_bytes() == before


def test_a_command_replaces_what_the_first_release_wrote(folder):
    assert skillsentry("audit", "skills/meeting-notes", "--out", "report").code in (0, 3)
    assert all("meeting-notes" in (folder / "report" / name).read_text() for name in REPORT)


def test_a_link_is_neither_followed_nor_replaced(tmp_path):
    (tmp_path / "precious").write_text("ours")
    (tmp_path / "notes.txt").symlink_to("precious")
    with pytest.raises(InputError, match="will not replace"):
        NOTES.write(tmp_path, "ours, anew")
    assert ((tmp_path / "notes.txt").is_symlink(), (tmp_path / "precious").read_text()) == (True, "ours")


def test_a_file_that_the_next_run_would_refuse_is_a_fault_now(tmp_path):
    with pytest.raises(ValueError, match="would not know"):
        NOTES.write(tmp_path, "something else")


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "report.json").mkdir()
    with pytest.raises(InfrastructureError, match="cannot write"):
        write_whole(tmp_path / "report.json", "{}")
    assert [path.name for path in tmp_path.iterdir()] == ["report.json"]
