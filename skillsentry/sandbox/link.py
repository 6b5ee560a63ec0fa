"""The host's end of the pipe to one monitor."""

import re
import time
from collections.abc import Callable
from typing import Any, Protocol

from skillsentry.domain import deadline
from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox.monitor import wire
from skillsentry.sandbox.packages import HeldPackages

PATIENCE = 120.0  # beyond a call's own time limit, before a silent monitor counts as dead


class Pipe(Protocol):
    """All that a back end provides."""

    def write(self, data: bytes) -> None: ...

    def read(self, size: int, seconds: float) -> bytes:
        """At most `size` bytes, and none at the end. Raises TimeoutError."""

    def complaint(self) -> str:
        """The end of what the box wrote to its standard error."""

    def close(self) -> None:
        """Ends the monitor and all that it started. May be called twice."""


class Link:
    def __init__(self, pipe: Pipe, key: str, remedy: Callable[[str], str]) -> None:
        self.key = key
        self.programs: tuple[str, ...] = ()
        self.search_path: tuple[str, ...] = ()
        self.has_snapshot = False  # of node's start; a user's image has none
        self.packages = HeldPackages()
        self._pipe = pipe
        self._remedy = remedy
        self._greeted = False

    def greet(self) -> None:
        """Waits until the monitor has started."""
        if not self._greeted:
            greeting = self.receive(PATIENCE)[1]
            self.programs, self.search_path = tuple(greeting["programs"]), tuple(greeting["path"])
            self.has_snapshot = greeting["snapshot"] is True
            self._greeted = True

    def send(self, message: object) -> None:
        try:
            self._pipe.write(wire.pack(message))
        except OSError as error:
            raise self.failure(str(error)) from error

    def receive(self, seconds: float) -> list[Any]:
        end = time.monotonic() + deadline.at_most(seconds)
        try:
            message = wire.unpack(lambda size: self._pipe.read(size, max(0.001, end - time.monotonic())))
        except TimeoutError as error:
            deadline.check()
            raise self.failure("it stopped answering") from error
        except (wire.WireError, OSError) as error:
            raise self.failure(str(error)) from error
        if not isinstance(message, list) or len(message) < 2:
            raise self.failure("it sent a malformed message")
        return message

    def failure(self, symptom: str) -> InfrastructureError:
        self.close()
        cause = one_line(self._pipe.complaint()) or symptom
        return InfrastructureError(f"The box failed: {cause}", self._remedy(cause))

    def close(self) -> None:
        self._pipe.close()


def one_line(text: str) -> str:
    return re.sub(r"[^ -~]+", " ", text).strip()[-400:]
