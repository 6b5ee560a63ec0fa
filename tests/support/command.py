"""Runs the command line, in this process or as a program."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from skillsentry.cli.main import run

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PROGRAM = [sys.executable, "-m", "skillsentry"]


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def skillsentry(*arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        code = run([str(argument) for argument in arguments])
    return Outcome(code, *(stream.detach().getvalue().decode() for stream in (out, err)))


def execute(*command, variables=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL, **options}
    done = subprocess.run(
        list(map(str, command)), env={**os.environ, **(variables or {})}, timeout=600, **options
    )
    return Outcome(done.returncode, (done.stdout or b"").decode(), (done.stderr or b"").decode())
