"""Progress on standard error: one live line on a terminal, and a plain line for each stage otherwise."""

import itertools
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from skillsentry.cli.output import tell
from skillsentry.report.text import one_line

if TYPE_CHECKING:
    from skillsentry.domain.roles import Progress

_ERASE_LINE = "\r\x1b[K"
_QUIET_SECONDS = 2.0  # a long stage, such as building an image, speaks again after this


@contextmanager
def progress_display(quiet: bool = False) -> Iterator["Progress"]:
    if quiet or sys.stderr is None:
        yield lambda stage, detail: None
    elif sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        line = _LiveLine()
        try:
            yield line.update
        finally:
            line.erase()
    else:
        yield _PlainLines().update


class _PlainLines:
    def __init__(self) -> None:
        self._said: dict[str, float] = {}

    def update(self, stage: str, detail: str) -> None:
        now = time.monotonic()
        if stage == "skill" or stage not in self._said or now - self._said[stage] > _QUIET_SECONDS:
            self._said[stage] = now
            tell(one_line(f"{stage}: {detail}" if detail else stage, 200) + "\n")


class _LiveLine:
    def __init__(self) -> None:
        self._skill = ""
        self._text = ""
        self._done = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)
        self._painter.start()

    def update(self, stage: str, detail: str) -> None:
        if stage == "skill":
            self._skill, self._text = f"[{detail}] ", ""
        else:
            self._text = f"{stage}: {detail}" if detail else stage

    def erase(self) -> None:
        self._done.set()
        self._painter.join()
        tell(_ERASE_LINE)

    def _paint(self) -> None:
        from rich.cells import set_cell_size

        for frame in itertools.cycle("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏" if sys.stderr.encoding.startswith("utf") else "|/-\\"):
            if self._done.wait(0.08) or not sys.stderr.isatty():
                return
            width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
            tell(_ERASE_LINE + set_cell_size(one_line(f"{frame} {self._skill}{self._text}"), width).rstrip())
