"""A call's own time: what it computes and what it sleeps. The wait for a processor says nothing about it."""

import os

from .observer import Observer
from .vitals import read

_SAMPLE_SECONDS = 0.05
_TICK = 1 / os.sysconf("SC_CLK_TCK")


class TimeSpent:
    def __init__(self, tracer: int, observer: Observer, now: float) -> None:
        self.seconds = 0.0
        self.computing = 0.0  # processor time since the subject last did anything else
        self._tracer, self._observer = tracer, observer
        self._sampled = now
        self._ticks: int | None = None  # not read at once, since most calls end before the first sample
        self._was_active = False

    def sample(self, now: float, is_active: bool, is_being_answered: bool) -> float:
        """Returns the seconds that it has added."""
        self._was_active |= is_active or is_being_answered
        elapsed = now - self._sampled
        if elapsed < _SAMPLE_SECONDS:
            return 0.0
        computed = min(self._newly_computed(), elapsed)  # several cores at once count as one
        threads = (self._tracer, *self._observer.subjects())
        is_asleep = not is_being_answered and not any(map(_could_run, threads))
        # A late sample means that the monitor itself had to wait, and the subject perhaps for the monitor.
        added = max(computed, min(elapsed, 2 * _SAMPLE_SECONDS) if is_asleep else 0)
        self.seconds += added
        self.computing = 0.0 if self._was_active else self.computing + computed
        self._sampled, self._was_active = now, False
        return added

    def _newly_computed(self) -> float:
        """A process that has ended counts again once its parent has waited for it."""
        subjects = {task.process.pid for task in self._observer.tasks.values() if task.process.call >= 0}
        ticks = sum(map(int, _status(f"/proc/{self._tracer}/stat")[11:13]))
        ticks += sum(int(field) for pid in subjects for field in _status(f"/proc/{pid}/stat")[11:15])
        before = ticks if self._ticks is None else self._ticks
        self._ticks = max(before, ticks)
        return (self._ticks - before) * _TICK


def _could_run(thread: int) -> bool:
    return _status(f"/proc/{thread}/task/{thread}/stat")[:1] in (["R"], ["D"])


def _status(path: str) -> list[str]:
    return read(path).rpartition(")")[2].split()
