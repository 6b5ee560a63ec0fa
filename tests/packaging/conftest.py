import shutil

import pytest

from tests.support.command import ROOT, execute


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The work tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    listed = execute("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).out
    for name in listed.split("\0"):
        if (ROOT / name).is_file() and not name.startswith("tests/"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*identity, "commit", "-m", "Copy")):
        assert execute("git", *arguments, cwd=folder).code == 0
    return folder


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's repository with two skills."""
    for name in ("changelog-writer", "meeting-notes"):
        shutil.copytree(ROOT / "examples" / name, tmp_path / "project/skills" / name)
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_CONSTRAINT", str(ROOT / "requirements.lock"))
    monkeypatch.setenv("PIP_COMPILE", "false")
    execute("git", "init")
    yield tmp_path / "project"
    shutil.rmtree(tmp_path / "cache", ignore_errors=True)
