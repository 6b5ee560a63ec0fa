"""The GitHub Action: linted, and its steps' commands run as a runner would."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.support import needs
from tests.support.command import ROOT, execute

pytestmark = pytest.mark.slow

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def run_steps(steps, temporary, repository, inputs):
    """Returns the first failing exit code, the log, the audit's outputs and the job summary."""
    context = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    outputs, summary = temporary / "outputs", temporary / "summary"
    runner = {
        "RUNNER_TEMP": temporary,
        "GITHUB_ACTION_PATH": repository,
        "GITHUB_OUTPUT": outputs,
        "GITHUB_STEP_SUMMARY": summary,
    }
    outputs.write_text("")
    summary.write_text("")
    log, written = "", {}
    for step in (step for step in steps if "run" in step):
        given = {name: context[value.strip("${ }")] for name, value in step.get("env", {}).items()}
        outcome = execute(
            "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], variables=runner | given
        )
        log += outcome.out + outcome.err
        written = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        context |= {f"steps.audit.outputs.{name}": value for name, value in written.items()}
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
