"""The one deadline of an audit. Whatever can take long asks it, so no stage needs a limit on the clock."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.errors import SkillSentryError


class OutOfTime(SkillSentryError):
    def __init__(self) -> None:
        super().__init__("the time limit ran out, so there is no verdict (see --timeout)")


_end: ContextVar[float] = ContextVar("deadline", default=math.inf)  # on the monotonic clock


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Holds for this thread, and for those that run in a copy of its context."""
    token = _end.set(min(time.monotonic() + seconds, _end.get()))
    try:
        yield
    finally:
        _end.reset(token)


def seconds_left() -> float:
    return _end.get() - time.monotonic()


def check() -> None:
    if seconds_left() <= 0:
        raise OutOfTime


def at_most(seconds: float) -> float:
    """How long a wait of this length may last. Raises OutOfTime if not at all."""
    if (left := seconds_left()) <= 0:
        raise OutOfTime
    return min(seconds, left)


def gap(before: str) -> Gap:
    return Gap("", GapReason.DEADLINE, f"The audit's time ran out before {before}.")
