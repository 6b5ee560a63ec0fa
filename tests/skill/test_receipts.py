"""A report saved inside a skill is no part of it, and no place to hide anything."""

import shutil

import pytest

from skillsentry.report.build import build_report
from skillsentry.report.formats import REPORT_FILES, save
from skillsentry.skill.load import load_skill, package_digest
from skillsentry.skill.receipts import issue_receipts, prepare_output
from tests.support import samples
from tests.support.command import EXAMPLES, skillsentry
from tests.support.skills import write_skill


@pytest.fixture
def skill(tmp_path):
    folder = write_skill(tmp_path / "skill")
    prepare_output(folder / "build", REPORT_FILES, [str(folder)])
    save(build_report(samples.unsafe_audit()), folder / "build")
    issue_receipts(folder / "build", REPORT_FILES, [str(folder)])
    return folder


def audited(folder):
    return set(load_skill(folder).by_path) - {"SKILL.md"}


def test_saving_inside_a_skill_changes_neither_its_replay_nor_its_next_audit(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "changelog-writer", tmp_path / "skill"))
    digest = package_digest(".")
    first, second = (skillsentry("audit", ".", "--out", "build/report", "--format", "json") for _ in range(2))
    assert (first.code, second.json["skill"]["digest"]) == (1, digest)
    assert second.json["tests"] == first.json["tests"]
    assert skillsentry("replay", "build/report/report.json", ".").code == 0


def test_whatever_else_lies_in_the_output_folder_is_audited(skill):
    assert audited(skill) == set()
    (skill / "build/run.py").write_text("print(1)")
    assert audited(skill) == {"build/run.py"}


def test_a_report_that_has_been_changed_is_audited(skill):
    with (skill / "build/report.html").open("a") as page:
        page.write("<!-- more -->")
    (skill / "build/report.json").chmod(0o755)
    assert audited(skill) == {"build/report.html", "build/report.json"}


def test_a_report_that_came_with_the_package_is_audited_and_kept(skill, tmp_path):
    shipped = shutil.copytree(skill, tmp_path / "shipped")
    assert audited(shipped) == {"build/report.html", "build/report.json"}
    outcome = skillsentry("audit", shipped, "--out", shipped / "build")
    assert (outcome.code, "counts as part of" in outcome.err) == (2, True)


def test_a_package_cannot_bring_its_own_receipts(skill, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(shutil.move(tmp_path / ".state", skill / "state")))
    assert "build/report.json" in audited(skill)
    assert skillsentry("audit", skill, "--out", skill / "other").code == 2
