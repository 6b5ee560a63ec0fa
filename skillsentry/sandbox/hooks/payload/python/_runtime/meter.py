"""The monitor's clock, on which the box's own waits run."""

from __future__ import annotations

import mmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

LAG = 0.1  # seconds by which it can be behind

with open("/etc/runtime/spent", "rb") as _file:
    _milliseconds = mmap.mmap(_file.fileno(), 8, prot=mmap.PROT_READ)


def spent() -> float:
    """The seconds that this run has computed or slept. A busy machine does not add to them."""
    return int(_milliseconds[:]) / 1000


def within(seconds: float, attempt: Callable[[float], object]) -> bool:
    """Whether `attempt`, which waits for as long as it is told, succeeds in that time."""
    until = spent() + seconds
    while (left := until - spent()) > 0:
        if attempt(left):
            return True
    return False
