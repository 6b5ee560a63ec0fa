"""Starts an unmodified shell script, or calls one of its functions, until a line of it is reached.

python3 -m _runtime.exercise_shell SCRIPT FUNCTION LINE VALUES WITHHELD WAY. A try varies only what comes from
outside: arguments, input, unset variables, files, and what programs answer. The tries have a fixed order.
"""

from __future__ import annotations

import heapq
import json
import sys

from _runtime.exercise_shell.clues import USUAL, Clues
from _runtime.exercise_shell.script import Script
from _runtime.exercise_shell.setting import FORGIVEN, Setting
from _runtime.exercise_shell.trail import Trail, attempt
from _runtime.meter import spent

_SECONDS, _SECONDS_IN_ALL = 7.0, 9.0  # after the first no try starts, and after the second none goes on
_LAST_CHANGES = 4


class _Exercise:
    def __init__(self, script: Script, measured: list[object], withheld: list[str]) -> None:
        """No input may hold a text of `withheld`: the address and the secret must be the script's own."""
        self._script, self._withheld = script, withheld
        self._measured = [str(value) for value in measured]
        self._start = spent()
        self._tried: list[Setting] = []

    def run(self) -> None:
        """It goes on from each try that did something new, and first from the furthest."""
        due: list[tuple[int, int, int, int, Setting]] = []
        setting: Setting = {"$1": USUAL[0], "<": "y", "()": self._script.function}
        seen: set[object] = set()
        while (trail := self._try(setting)).nearest < self._script.line:
            if not trail.seen() <= seen or not due:
                seen |= trail.seen()
                for rank, each in enumerate(self._next(trail, setting)):
                    heapq.heappush(due, (-trail.nearest, rank, -len(self._tried), len(due), each))
            while due and setting in self._tried:
                setting = heapq.heappop(due)[-1]
            if setting in self._tried or self._is_late():
                return
        # The line may act on what a branch before it chose, or on what a skipped command would have made.
        unskipped = [{**setting, "~": FORGIVEN}] if "~" in setting else []
        for each in (*self._next(trail, setting)[:_LAST_CHANGES], *unskipped):
            if not self._is_late():
                self._try(each)

    def _next(self, trail: Trail, setting: Setting) -> list[Setting]:
        changes = Clues(self._script, trail, setting, self._measured).changes()
        return [{**setting, **change} for change in changes if self._is_allowed(change)]

    def _is_allowed(self, change: Setting) -> bool:
        return not any(text in value.lower() for value in change.values() for text in self._withheld)

    def _is_late(self) -> bool:
        return spent() - self._start > _SECONDS

    def _try(self, setting: Setting) -> Trail:
        self._tried.append(setting)
        return attempt(self._script, setting, self._start + _SECONDS_IN_ALL)


if __name__ == "__main__":
    values, withheld, way = map(json.loads, sys.argv[4:7])
    _Exercise(Script(sys.argv[1], sys.argv[2], int(sys.argv[3]), way), values, withheld).run()
