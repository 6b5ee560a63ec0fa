"""What a ledger records, and the order in which it may happen."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

Data = Mapping[str, Any]
"""Anything that JSON can hold."""


class State(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    COMPLETED = "completed"
    FAILED = "failed"
    SCORED = "scored"


# A failed item needs a new attempt, which starts from `prepared`. A completed one is never run again.
MAY_FOLLOW: Mapping[State | None, tuple[State, ...]] = {
    None: (State.PREPARED,),
    State.PREPARED: (State.RUNNING,),
    State.RUNNING: (State.COMPLETED, State.FAILED),
    State.FAILED: (State.PREPARED,),
    State.COMPLETED: (State.SCORED,),
    State.SCORED: (),
}

INTERRUPTED = "interrupted"  # the cause given to an item whose writer ended while it was running


@dataclass(frozen=True)
class LedgerEntry:
    item: str
    attempt: int  # from 1
    state: State
    data: Data
    time: datetime

    @property
    def interrupted(self) -> bool:
        return self.state is State.FAILED and self.data["cause"] == INTERRUPTED


class OrderError(RuntimeError):
    """A state that may not follow the item's last one: a fault in the calling code."""
