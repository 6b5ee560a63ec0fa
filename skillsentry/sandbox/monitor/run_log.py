"""The bounded record of one run, in the form that crosses the pipe."""

from . import limits

Place = tuple[str, int]
Origin = tuple[Place, ...]


class RunLog:
    def __init__(self) -> None:
        self.call = 0
        self.events: list[tuple[object, ...]] = []
        self.origins: dict[Origin, int] = {}
        self.lines: set[Place] = set()
        self.statements: set[tuple[str, int, int]] = set()
        self.gaps: list[str] = []
        self.cap_hit = False  # the running call has to be stopped
        self.full = False  # and no other may start
        self._size = 0

    def add(self, kind: str, pid: int, origin: Origin, *details: object, size: int) -> None:
        if origin not in self.origins:
            size += sum(len(path) + 8 for path, _ in origin)
        if len(self.events) >= limits.EVENTS:
            self.overflow(f"the event cap ({limits.EVENTS}) was hit")
        elif self._spend(size):
            index = self.origins.setdefault(origin, len(self.origins))
            self.events.append((kind, self.call, pid, index, *details))

    def reach(self, place: Place) -> None:
        if place not in self.lines and len(self.lines) < limits.LINES and self._spend(len(place[0])):
            self.lines.add(place)

    def start_statement(self, place: Place, column: int) -> None:
        spot = (*place, column)
        if spot not in self.statements and 0 <= column < 1 << 31 and self._spend(len(place[0]) + 64):
            self.statements.add(spot)

    def gap(self, reason: str) -> None:
        if reason not in self.gaps:
            self.gaps.append(reason)

    def cap(self, reason: str) -> None:
        self.gap(reason)
        self.cap_hit = True

    def overflow(self, reason: str) -> None:
        self.cap(reason)
        self.full = True

    def _spend(self, size: int) -> bool:
        self._size += size
        if self._size > limits.RECORD:
            self.overflow(f"the record cap ({limits.RECORD // limits.MEGABYTE} MB) was hit")
        return self._size <= limits.RECORD
