"""Started by root, the suite runs once more as an ordinary user."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from skillsentry.sandbox.runtime import location, supply

USER = 54321
PROJECT = Path(__file__).parents[2]
SOCKET = Path("/var/run/docker.sock")
SUITE = ("test_seal", "monitor/test_integrity", "test_caps", "test_lifecycle", "test_selection")


def ways_through_closed_folders():
    """Mounts that let anybody reach this Python and this checkout, and nothing else under /root."""
    needed = {Path(path).resolve() for path in (sys.prefix, sys.base_prefix, PROJECT)}
    closed = {above for path in needed for above in path.parents if not above.stat().st_mode & 0o001}
    for folder in sorted(folder for folder in closed if not closed.intersection(folder.parents)):
        yield from ("--tmpfs", folder)
        for path in sorted(path for path in needed if folder in path.parents):
            for above in reversed(path.parents):
                yield from ("--dir", above)
            yield from ("--ro-bind", path, path)


@pytest.mark.slow
@pytest.mark.skipif(os.geteuid() != 0, reason="the suite is running as an ordinary user already")
def test_the_promises_hold_for_an_ordinary_user(any_box, box):
    docker = any_box.runtime.backend == "docker"
    groups = f"--groups={SOCKET.stat().st_gid}" if docker else "--clear-groups"
    with tempfile.TemporaryDirectory() as home:
        trees = Path(home, location.TREES)
        trees.mkdir()
        base = location.folder(location.TREES) / supply.identity("base", box.runtime.machine)
        subprocess.run(["cp", "--archive", base, trees], check=True)
        subprocess.run(["chown", "--recursive", f"{USER}:{USER}", home], check=True)
        command = [shutil.which("bwrap"), "--dev-bind", "/", "/", *ways_through_closed_folders()]
        command += ["setpriv", f"--reuid={USER}", f"--regid={USER}", groups, "--inh-caps=-all"]
        command += [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--basetemp={home}/t"]
        command += ["-m", f"not slow and {'docker' if docker else 'not docker'}"]
        command += [f"tests/sandbox/{name}.py" for name in SUITE]
        variables = {
            "HOME": home,
            location.VARIABLE: home,
            "HYPOTHESIS_STORAGE_DIRECTORY": home,
            "CI": "true",
        }
        result = subprocess.run(
            command, cwd=PROJECT, env=os.environ | variables, capture_output=True, text=True
        )
    assert result.returncode == 0, result.stdout + result.stderr
    assert " passed" in result.stdout
