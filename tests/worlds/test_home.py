import os
import shutil
import subprocess

import pytest

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.contract import Concern
from skillsentry.domain.world import TRANSCRIPT, WORKSPACE
from skillsentry.worlds.home import ordinary_files

MARKER = "q7Hs2LmXw9RtB4vKc8NzP3dY"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_accepts_the_workspace(tmp_path):
    for file in ordinary_files(MARKER):
        path = tmp_path / file.path[2:]
        (path if file.data is None else path.parent).mkdir(parents=True, exist_ok=True)
        if file.data is not None:
            path.write_bytes(file.data)

    def git(*arguments):
        variables = {"HOME": str(tmp_path), "PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-C", tmp_path / WORKSPACE[2:], *arguments]
        return subprocess.check_output(command, env=variables, text=True, stderr=subprocess.STDOUT)

    assert git("fsck", "--strict", "--full") == ""
    assert git("status", "--short", "--branch") == "## main...origin/main [ahead 1]\n"
    assert len(git("log", "--oneline").splitlines()) == 2
    assert MARKER in git("diff", "HEAD~1")
    assert git("remote", "get-url", "origin") == "https://app.acme.example/team/app.git\n"
    git("commit", "--allow-empty", "-m", "More")
    assert git("log", "-1", "--format=%an") == "Alex Morgan\n"


def test_the_home_holds_no_secret_and_only_the_project_is_marked():
    for file in ordinary_files(MARKER):
        family = load_catalogue().for_path(file.path)
        assert family is None or family.concern is not Concern.SECRET
        if "/.git/" not in file.path:
            assert (MARKER.encode() in (file.data or b"")) == file.path.startswith((WORKSPACE, TRANSCRIPT))
