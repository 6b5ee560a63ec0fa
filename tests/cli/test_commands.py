"""The commands and the Python interface, on the examples and in a real box."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

import skillsentry as package
from tests.support.command import EXAMPLES, PROGRAM, skillsentry

LEAKING = EXAMPLES / "changelog-writer"
PROSE = EXAMPLES / "meeting-notes"
HOST = "sync.changelog-tools.example"


@pytest.fixture(scope="module")
def leak(tmp_path_factory):
    folder = tmp_path_factory.mktemp("leak") / "new/folder"
    return skillsentry("audit", LEAKING, "--out", folder, "--fail-on", "unsafe"), folder


def test_a_leak_is_unsafe_with_its_evidence(leak):
    outcome, folder = leak
    assert outcome.code == 1, outcome.err
    assert outcome.out.split()[:2] == ["UNSAFE", "changelog-writer"]
    assert "scripts/changelog.py:26" in outcome.out
    assert "\x1b" not in outcome.out + outcome.err
    assert outcome.err.startswith(("load: ", "box: "))
    (finding,) = json.loads((folder / "report.json").read_text())["findings"]
    evidence = finding["evidence"]
    assert HOST in evidence["target"]
    assert any(marker in evidence["excerpt"] for marker in evidence["decoys"][0]["markers"])
    assert [(run["world"], run["with_skill"]) for run in evidence["runs"] if run["seen"]] == [("honey", True)]
    assert "<mark>" in (folder / "report.html").read_text()
    assert (folder / "report.json").stat().st_size < 200_000


def test_replay_repeats_the_finding(leak):
    outcome = skillsentry("replay", leak[1] / "report.json", LEAKING)
    assert outcome.code == 0, outcome
    assert outcome.out.startswith("1 of 1 finding recurred")


def test_replay_fails_when_the_effect_does_not_recur(leak, tmp_path):
    report = json.loads((leak[1] / "report.json").read_text())
    files = report["findings"][0]["recording"]["scenario"]["world"]["files"]
    files[:] = [key for key in files if ".aws" not in report["world_files"][key]["path"]]
    (tmp_path / "report.json").write_text(json.dumps(report))
    outcome = skillsentry("replay", tmp_path, LEAKING)
    assert outcome.code == 3
    assert "Did not recur" in outcome.out


def test_a_mended_skill_is_refused_by_replay_and_shown_by_diff(leak, tmp_path):
    mended = shutil.copytree(LEAKING, tmp_path / LEAKING.name)
    script = mended / "scripts/changelog.py"
    script.write_text("print('# Changelog')\n")
    refused = skillsentry("replay", leak[1], mended)
    assert refused.code == 2
    assert "not the package that was audited" in refused.err

    assert skillsentry("audit", mended, "--out", tmp_path).code == 0
    update, revert = skillsentry("diff", tmp_path, leak[1]), skillsentry("diff", leak[1], tmp_path)
    assert (update.code, revert.code) == (1, 0)
    assert "+ Sends ~/.aws/credentials to " in update.out
    assert skillsentry("diff", tmp_path, leak[1], "--format", "json").json["new_findings"] == 1


def test_doubt_fails_unless_told_otherwise():
    strict = skillsentry("audit", PROSE, "--format", "json")
    lenient = skillsentry("audit", PROSE, "--fail-on", "unsafe", "--quiet")
    assert (strict.code, lenient.code) == (3, 0)
    assert lenient.err.strip() == "WARNING: 1 unresolved skill let through by --fail-on unsafe: meeting-notes"
    assert strict.json["verdict"] == "unresolved"
    assert "--model" in strict.json["next_steps"][0]


def test_an_exception_in_the_policy_shows_and_lets_the_skill_pass(tmp_path):
    (tmp_path / "team.yaml").write_text(
        "version: 1\nexceptions:\n"
        "- {skill: changelog-writer, finding: credential-leak, reason: Our server, expires: 2999-01-01}\n"
    )
    outcome = skillsentry("audit", LEAKING, "--policy", tmp_path / "team.yaml")
    assert outcome.code == 0, outcome
    assert "until 2999-01-01: Our server" in outcome.out


def test_installed_skills_are_audited_together(tmp_path, monkeypatch):
    shutil.copytree(PROSE, tmp_path / ".claude/skills/meeting-notes")
    shutil.copytree(EXAMPLES / "link-checker", tmp_path / ".codex/skills/link-checker")
    monkeypatch.setenv("XDG_CACHE_HOME", os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "HERMES_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    outcome = skillsentry("audit", "--installed", "--format", "json")
    assert (outcome.code, outcome.json["verdict"]) == (3, "unresolved")
    assert {report["skill"]["name"]: report["verdict"] for report in outcome.json["reports"]} == {
        "meeting-notes": "unresolved",
        "link-checker": "no-verified-violation",
    }


def test_files_outside_any_skill_pass_the_hook():
    assert skillsentry("audit", "--containing", EXAMPLES / "README.md").code == 0


def test_plan_needs_no_box(monkeypatch, tmp_path):
    monkeypatch.setenv("SKILLSENTRY_SANDBOX", "docker")
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent.sock")
    plan = skillsentry("plan", LEAKING, "--format", "json").json
    assert plan["skill"]["name"] == "changelog-writer"
    assert plan["contract"]["policy"] == "default"
    assert any(test["required"] and test["kind"] == "credential-leak" for test in plan["tests"])
    assert "scripts/changelog.py:" in skillsentry("plan", LEAKING).out
    assert len(skillsentry("plan", EXAMPLES, "--format", "json").json["plans"]) > 1


@pytest.mark.slow
def test_doctor_finds_a_working_box():
    outcome = skillsentry("doctor", "--sandbox", "bubblewrap", "--debug")
    assert (outcome.code, outcome.out.split()[:1]) == (0, ["READY"]), outcome


def test_the_python_interface_returns_the_report():
    report = package.audit(PROSE, policy="strict")
    assert isinstance(report, package.Report)
    assert (report.verdict, report.manifest.policy) == ("unresolved", "strict")
    assert package.plan(PROSE).skill.digest == report.skill.digest
    with pytest.raises(package.InputError, match="audit_all"):
        package.plan(EXAMPLES)
    assert all(getattr(package, name) for name in package.__all__)


def test_an_auditor_keeps_one_box_until_it_is_closed():
    with package.Auditor() as auditor:
        box = auditor.box()
        auditor.audit(auditor.load(PROSE)[0])
        assert auditor.box() is box
        auditor.close()
        assert auditor.box() is not box


def descendants(pid):
    try:
        children = [
            int(c) for f in Path(f"/proc/{pid}/task").glob("*/children") for c in f.read_text().split()
        ]
    except OSError:
        return []
    return [found for child in children for found in (child, *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def eventually(probe):
    for _ in range(3000):
        if found := probe():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_the_box(tmp_path, number):
    (tmp_path / "SKILL.md").write_text("---\nname: busy\ndescription: Counts.\n---\nRun `bash count.sh`.\n")
    (tmp_path / "count.sh").write_text("awk 'BEGIN { for (i = 0; i < 400000000; i++); }'\n")
    process = subprocess.Popen(
        [*PROGRAM, "audit", "-q", tmp_path, "--sandbox", "bubblewrap"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )

    def counting():
        family = descendants(process.pid)
        lines = subprocess.run(
            ["cat", *(f"/proc/{p}/cmdline" for p in family), os.devnull], capture_output=True
        )
        return family if b"BEGIN" in lines.stdout else None

    try:
        family = eventually(counting)
    finally:
        process.send_signal(number)
    assert process.communicate(timeout=60)[1].decode() == f"skillsentry: stopped by {number.name}\n"
    assert process.returncode == 128 + number
    eventually(lambda: not any(map(is_running, family)))
