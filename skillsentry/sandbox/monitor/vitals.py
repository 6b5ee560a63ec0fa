"""What /proc says about the subject: whether it is waiting."""

import contextlib
import os
import signal
from collections.abc import Iterable

from . import guard

SAMPLE_SECONDS = 0.02
_SAMPLES_WHEN_STUCK = 5  # nothing that is waited for can happen by itself
_SAMPLES_WHEN_TIMED = 60  # a timer runs, and may be a short one
_TICKS_OF_WORK = 3

_UNTIMED = {"read", "readv", "accept", "accept4", "recvfrom", "recvmsg", "wait4", "waitid", "openat"}
# name: the argument that holds the time limit, and its value when there is none
_NO_LIMIT = 0xFFFFFFFF
_TIME_LIMITS = {
    "futex": (3, 0), "select": (4, 0), "pselect6": (4, 0), "ppoll": (2, 0),
    "poll": (2, _NO_LIMIT), "epoll_wait": (3, _NO_LIMIT), "epoll_pwait": (3, _NO_LIMIT),
}  # fmt: skip


def read(path: str) -> str:
    """Empty if the process has gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall().decode("latin-1")
    except OSError:
        return ""


def kill(threads: Iterable[int]) -> None:
    for thread in threads:
        with contextlib.suppress(ProcessLookupError):
            os.kill(thread, signal.SIGKILL)


def ticks_if_asleep(threads: Iterable[int]) -> int | None:
    """The processor time that they have used, or None if one of them could run."""
    ticks = 0
    for thread in threads:
        fields = read(f"/proc/{thread}/task/{thread}/stat").rpartition(")")[2].split()
        if fields:
            if fields[0] not in "SZ":
                return None
            ticks += int(fields[11]) + int(fields[12])
    return ticks


def _waits_without_limit(thread: int) -> bool:
    fields = read(f"/proc/{thread}/syscall").split()
    if len(fields) < 7 or not fields[0].isdigit():
        return False
    name = guard.NAMES.get(int(fields[0]), "")
    if name not in _TIME_LIMITS:
        return name in _UNTIMED
    index, none = _TIME_LIMITS[name]
    return int(fields[index + 1], 16) & _NO_LIMIT == none


class Stillness:
    """Counts samples in which everybody sleeps. A starved process is runnable, so load does not fool it."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._samples = self._stuck = 0
        self._ticks: int | None = None

    def is_idle(self, threads: list[int]) -> bool:
        ticks = ticks_if_asleep(threads)
        if ticks is None:
            self._stuck = 0
            return False
        if self._ticks is None or abs(ticks - self._ticks) >= _TICKS_OF_WORK:
            self.reset()
            self._ticks = ticks
        self._samples += 1
        self._stuck = self._stuck + 1 if all(map(_waits_without_limit, threads)) else 0
        return self._stuck >= _SAMPLES_WHEN_STUCK or self._samples >= _SAMPLES_WHEN_TIMED


def descendants(ancestor: int) -> list[int]:
    parents = {
        int(name): read(f"/proc/{name}/stat").rpartition(")")[2].split()[1:2]
        for name in os.listdir("/proc")
        if name.isdigit()
    }
    family = [ancestor]
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == [str(member)]]
    return family


def threads_of(processes: Iterable[int]) -> list[int]:
    threads: list[int] = []
    for pid in processes:
        with contextlib.suppress(OSError):
            threads += map(int, os.listdir(f"/proc/{pid}/task"))
    return threads
