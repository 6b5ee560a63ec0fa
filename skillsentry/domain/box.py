"""The sealed box, as the rest of the program sees it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from skillsentry.domain.trace import Call, CallResult, Ending, Message, Run
from skillsentry.domain.world import Reply, World

_MOST_TIMEOUTS = 6  # keeps the time of a run bounded, however many commands a skill has

Responder = Callable[[Message], Reply]
"""Answers an HTTP request, or the first bytes (perhaps none) of a raw connection."""


class Session(Protocol):
    """One live run. Files and background processes last from call to call, and no longer."""

    def execute(self, call: Call) -> CallResult:
        """Returns once the command has ended and its background children are done or waiting."""

    def start_service(self, call: Call) -> None:
        """Starts a long-lived server of ours that the subject can reach over the network and no other way."""

    def collect(self) -> Run:
        """Ends the run and returns its record."""


@dataclass(frozen=True)
class Runtime:
    backend: str  # "bubblewrap" or "docker"
    identity: str  # changes when the programs inside the box do
    description: str = ""
    machine: str = "x86_64"  # or "aarch64": the box's, which may not be the host's


class Box(Protocol):
    """May be used from several threads. Raises InfrastructureError when the box itself fails."""

    @property
    def runtime(self) -> Runtime: ...

    def open(self, world: World, respond: Responder) -> AbstractContextManager[Session]: ...

    def close(self) -> None: ...


def execute_all(session: Session, calls: Sequence[Call]) -> int:
    """Returns how many were run before too many had hit a limit."""
    timeouts = 0
    for done, call in enumerate(calls, 1):
        result = session.execute(call)
        timeouts += result.used_all_its_time or result.ending is Ending.CAPPED
        if timeouts >= _MOST_TIMEOUTS:
            return done
    return len(calls)
