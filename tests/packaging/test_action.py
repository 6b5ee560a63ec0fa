"""The GitHub Action: linted, and its steps' commands run as a runner would."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import needs
from tests.support.command import ROOT, execute, skillsentry
from tests.support.people import commit, edit, git

pytestmark = pytest.mark.slow

CACHE = os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def evaluate(expression, context):
    return next(filter(None, map(context.get, expression.strip("${ }").split(" || "))), "")


def run_steps(steps, temporary, repository, inputs, event=()):
    """Returns the first failing exit code, the log, the audit's outputs and the job summary."""
    context = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    context |= {"github.event.repository.default_branch": "main", **dict(event)}
    outputs, summary = temporary / "outputs", temporary / "summary"
    runner = {
        "RUNNER_TEMP": temporary,
        "GITHUB_ACTION_PATH": repository,
        "CI": "true",
        "GITHUB_REF": context.get("github.ref", "refs/pull/1/merge"),
        "GITHUB_SHA": context.get("github.sha", ""),
        "GITHUB_OUTPUT": outputs,
        "GITHUB_STEP_SUMMARY": summary,
    }
    summary.write_text("")
    log, written = "", {}
    for step in (step for step in steps if "run" in step):
        given = {name: evaluate(value, context) for name, value in step.get("env", {}).items()}
        outputs.write_text("")
        outcome = execute(
            "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], variables=runner | given
        )
        log += outcome.out + outcome.err
        said = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        context |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in said.items()}
        written |= said
        if outcome.code:
            break
    return outcome.code, log, written, summary.read_text()


def test_the_action_gates_and_reports(repository, project, tmp_path):
    (project / "venv.py").write_text("print('shadowed')")
    steps = ACTION["runs"]["steps"]
    code, log, outputs, summary = run_steps(steps, tmp_path, repository, {})
    assert (code, outputs.get("verdict")) == (1, "unsafe"), log
    assert re.search(r"::stop-commands::(\w+)\n.*UNSAFE.*\n::\1::\n", log, re.DOTALL)
    assert "Credential leak at scripts/changelog.py:26" in summary
    results = json.loads(Path(outputs["report"], "report.sarif").read_text())["runs"][0]["results"]
    assert {r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for r in results} == {
        "skills/changelog-writer/scripts/changelog.py",
        "skills/meeting-notes/SKILL.md",
    }

    for inputs, expected in (
        ({"path": "skills/meeting-notes\n"}, (0, "unresolved")),
        ({"path": "skills/meeting-notes", "fail-on": "unresolved"}, (3, "unresolved")),
        ({"path": "$(touch injected)"}, (2, None)),
    ):
        code, log, outputs, summary = run_steps(steps[1:], tmp_path, repository, inputs)
        assert (code, outputs.get("verdict")) == expected, log
        assert summary
    assert not (project / "injected").exists()


def test_a_pull_request_has_its_changes_audited_with_the_bases_approvals(project, tmp_path, monkeypatch):
    (tmp_path / "skillsentry").symlink_to(sys.prefix)  # in place of the step that installs
    monkeypatch.setenv("XDG_CACHE_HOME", CACHE)
    git("switch", "--create", "main")
    base = commit()
    git("switch", "--create", "change")
    edit("skills/meeting-notes/SKILL.md", "Show the notes", "Show the finished notes")
    skillsentry("audit", "skills/meeting-notes", "--out", tmp_path / "report")
    assert skillsentry("approve", tmp_path / "report", "--reason", "Ours.").code == 0
    approved = commit()
    git("clone", "--depth=1", project.as_uri(), tmp_path / "checkout")
    monkeypatch.chdir(tmp_path / "checkout")

    def run(event, **inputs):
        return run_steps(ACTION["runs"]["steps"][1:], tmp_path, ROOT, inputs, event)[:2]

    # The unsafe skill is not part of the change, and the change's own approval does not count.
    code, log = run({"github.event.pull_request.base.sha": base})
    assert code == 0, log
    assert re.search(r"\n::\w+::\n::warning file=skills/meeting-notes/SKILL.md,line=10,", log)
    strict = {"path": "skills/meeting-notes", "fail-on": "unresolved"}
    for event, expected in (
        ({"github.ref": "refs/heads/change", "github.sha": approved}, 3),
        ({"github.event.pull_request.base.sha": "0" * 40}, 3),
        ({"github.ref": "refs/heads/main", "github.sha": approved}, 0),
    ):
        code, log = run(event, **strict)
        assert code == expected, log
    edit("skills/meeting-notes/SKILL.md", "finished", "final")
    code, log = run({"github.event.merge_group.base_sha": approved}, **strict)
    assert (code, "Ours." in log) == (0, True), log


def test_actionlint_accepts_the_action_its_steps_and_the_documented_workflow(tmp_path):
    """actionlint reads steps only in workflows, so the action's are put into one."""
    needs.program("shellcheck")
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    documented = re.search(r"```yaml\n(name: .*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)[1]
    workflows = tmp_path / ".github/workflows"
    workflows.mkdir(parents=True)
    (workflows / "steps.yml").write_text(
        yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}})
    )
    (workflows / "documented.yml").write_text(re.sub(r"OWNER/skillsentry@\w+", "./", documented))
    (tmp_path / "action.yml").write_text((ROOT / "action.yml").read_text())
    execute("git", "init", cwd=tmp_path)
    outcome = execute(needs.program("actionlint"), cwd=tmp_path)
    assert (outcome.code, outcome.out) == (0, "")
