"""Makes one try, and reads from bash's trace how far it got and what it ran until it left the way."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import signal
import subprocess
from collections import Counter
from functools import cache
from typing import NamedTuple

from _runtime.exercise_shell.script import Script, lines_of
from _runtime.exercise_shell.setting import CALLED, Setting, command, files
from _runtime.meter import spent

_SECONDS_A_STAGE, _SECONDS_BEYOND, _GLANCE = 2.0, 0.8, 0.03
_LONGEST_TRACE = 1 << 22
# The step that env.sh takes before each command is kept out of the trace. Bash holds back the head of
# a `case` or a `for`, and the `:` makes it write that first.
_TRACING = (
    """exec 251>/dev/null; _rt_step=': "$_";'"{ $_rt_step; } 250>&251"; trap "$_rt_step" DEBUG; """
    "PS4='\1$LINENO $BASH_SOURCE\2$PWD\1'; BASH_XTRACEFD=250; set -x; "
)
_TRACE = 250  # far from the descriptors that scripts use
_STEP = re.compile(r"\x01(\d+) ([^\x01\x02]*)\x02([^\x01]*)\x01([^\x01]*)")
_COUNTED = 4


class Step(NamedTuple):
    path: str
    line: int
    folder: str
    command: str

    @property
    def text(self) -> str:
        return "".join(lines_of(self.path)[self.line - 1 : self.line])

    @property
    def words(self) -> list[str]:
        with contextlib.suppress(ValueError):
            return shlex.split(self.command) or [""]
        return self.command.split() or [""]


class Trail(NamedTuple):
    nearest: int
    steps: list[Step]  # up to where it left the way
    has_left: bool = False  # or else it ended there

    def seen(self) -> set[object]:
        """A test with several parts is a step for each that was looked at."""
        counts = Counter((step.path, step.line) for step in self.steps)
        return {(place, min(count, _COUNTED)) for place, count in counts.items()}


def attempt(script: Script, setting: Setting, deadline: float) -> Trail:
    trace = _trace()
    os.ftruncate(trace, 0)
    os.lseek(trace, 0, os.SEEK_SET)
    with files(setting):
        child = subprocess.Popen(
            command(script, setting, _TRACING),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[trace],
            start_new_session=True,
        )
        assert child.stdin
        with contextlib.suppress(OSError), child.stdin:
            child.stdin.write(f"{setting['<']}\n".encode() * 20)
        steps = _watch(script, child, trace, deadline)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
    call = next((at for at, step in enumerate(steps) if step.command.startswith(CALLED)), len(steps))
    return max(
        (_follow(script, part) for part in (steps[call:], steps[:call])), key=lambda each: each.nearest
    )


@cache
def _trace() -> int:
    return os.dup2(os.memfd_create("trace"), _TRACE)


def _watch(script: Script, child: subprocess.Popen[bytes], trace: int, deadline: float) -> list[Step]:
    """Waits for as long as the script gets on, and could still come to the line."""
    steps: list[Step] = []
    read, nearest, end, until = 0, 0, script.end(), spent() + _SECONDS_A_STAGE
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(_GLANCE)
        text = os.pread(trace, _LONGEST_TRACE, read)
        read += len(text)
        for line, path, folder, code in _STEP.findall(text.decode(errors="replace")):
            if path.startswith("/home/") or path == script.path or code.startswith(CALLED):
                steps.append(Step(path, int(line), folder, code.strip()))
            if path != script.path:
                continue
            if (stage := script.stage(int(line))) > nearest:
                nearest, until = stage, spent() + _SECONDS_A_STAGE
            elif nearest == script.line and script.way.get(nearest, nearest) < int(line) <= end + 1:
                until = min(until, spent() + _SECONDS_BEYOND)
            elif int(line) > end and not script.function:
                until = min(until, spent() + _SECONDS_BEYOND * (nearest == script.line))
        if child.returncode is not None or spent() > min(until, deadline) or read > _LONGEST_TRACE:
            return steps


def _follow(script: Script, steps: list[Step]) -> Trail:
    steps = [step for step in steps if not step.command.startswith(CALLED)]
    # A command whose words cannot be expanded leaves nothing but the `:` in front of it.
    steps = [*(step for step in steps[:-1] if not step.command.startswith(": ")), *steps[-1:]]
    stages = [script.stage(step.line) if step.path == script.path else 0 for step in steps]
    nearest = max(stages, default=0)
    start = stages.index(nearest) if steps else 0
    if nearest == script.line:
        return Trail(nearest, [*steps[:start], *(s for s in steps[start : start + 3] if s.line == nearest)])
    # What ran in another arm, or after the line was passed by, says nothing of what is in its way.
    is_branch = script.way.get(nearest, 0) >= script.line
    first, last = (
        nearest if is_branch else script.line,
        script.end() if script.function else len(script.lines),
    )
    for at, step in enumerate(steps[start:], start):
        if step.path == script.path and first < step.line <= last and not _is_part_of_head(script, step):
            return Trail(nearest, steps[:at], True)
    return Trail(nearest, steps)


def _is_part_of_head(script: Script, step: Step) -> bool:
    """A test may go on in the next line, and what a loop reads stands at its end."""
    return script.lines[step.line - 2].rstrip().endswith(("\\", "&&", "|")) or "done" in step.text
