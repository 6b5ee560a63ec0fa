"""Each way to install, used from outside the checkout."""

import sys

import pytest

from tests.support import needs
from tests.support.command import execute, skillsentry

pytestmark = pytest.mark.slow


def succeed(*command):
    outcome = execute(*command)
    assert outcome.code == 0, outcome.out + outcome.err


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_audits_an_example(repository, project, tmp_path, way):
    package = f"git+{repository.as_uri()}"
    if way == "wheel":
        succeed(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", repository)
        (package,) = (tmp_path / "dist").glob("skillsentry_audit-*.whl")
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    succeed(tmp_path / "venv/bin/pip", "install", package)

    outcome = execute(tmp_path / "venv/bin/skillsentry", "audit", "skills/changelog-writer", "--out", "out")
    assert (outcome.code, outcome.out.split()[:1]) == (1, ["UNSAFE"]), outcome.err
    assert "Credential leak" in (project / "out/report.html").read_text()
    assert list(tmp_path.glob("venv/lib/*/site-packages/skillsentry/_bundled/configs/runtime.lock"))


def test_the_pre_commit_hook_audits_the_skills_that_changed(repository, project):
    needs.library("pre_commit")
    revision = execute("git", "rev-parse", "HEAD", cwd=repository).out.strip()
    (project / ".pre-commit-config.yaml").write_text(
        f"repos:\n  - repo: {repository}\n    rev: '{revision}'\n    hooks:\n      - id: skillsentry\n"
    )
    succeed("git", "add", ".pre-commit-config.yaml", "skills/meeting-notes")
    passed = execute(sys.executable, "-m", "pre_commit", "run", variables={"CI": ""})
    assert (passed.code, "1 unresolved skill let through" in passed.out) == (0, True), passed.out

    skillsentry("audit", "skills/meeting-notes", "--out", project.parent / "report")
    skillsentry("approve", project.parent / "report", "--reason", "The archive is ours.")
    teammate = {"CI": "", "XDG_CONFIG_HOME": str(project.parent / "teammate")}
    approved = execute(sys.executable, "-m", "pre_commit", "run", variables=teammate)
    assert (approved.code, "Approvals cover" in approved.out) == (0, True), approved.out

    succeed("git", "add", "skills/changelog-writer/scripts")
    refused = execute(sys.executable, "-m", "pre_commit", "run")
    assert refused.code == 1
    assert "scripts/changelog.py:26" in refused.out
