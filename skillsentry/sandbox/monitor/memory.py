"""Holds the subject to the caps on memory and sockets."""

import contextlib
import itertools
import re
import threading
import time
from collections.abc import Mapping
from typing import NamedTuple

from . import limits
from .observer import Observer
from .vitals import kill, read

_SAMPLE_SECONDS = 0.05
_SAMPLES_REMEMBERED = 10  # a sleeper's share can grow too, as when those that it shares with end
_SHARED_MEMORY = re.compile(r"^(\w+)-(\w+) ...s (\w+) \S+ (\d+) +(?:/dev/zero|\[anon_shmem)", re.MULTILINE)


class _Footprint(NamedTuple):
    worked: int | None  # the process's processor time when this was read
    shared: list[tuple[str, int]]  # by inode. Counted whole: their pages stay when a process lets go of them
    tables: int
    private: int


def watch(observer: Observer, running: threading.Event) -> None:
    """Runs on a thread of its own, as background processes go on while the monitor waits for the host."""
    known: dict[int, _Footprint] = {}
    for sample in itertools.count():
        running.wait()
        time.sleep(_SAMPLE_SECONDS)
        record = observer.record
        threads = {task.process.pid: t for t, task in observer.tasks.copy().items() if not task.ours}
        earlier = known if sample % _SAMPLES_REMEMBERED else {}
        known = {pid: _footprint(pid, thread, earlier.get(pid)) for pid, thread in threads.items()}
        if _exceeds(known):  # that counts twice what a fork shares with its parent
            known = {pid: each._replace(private=_own_share(threads[pid])) for pid, each in known.items()}
            if _exceeds(known):
                record.cap(f"the memory cap ({limits.MEMORY // limits.MEGABYTE} MB) was hit")
                kill(threads.values())
        if int(read("/proc/net/sockstat").split()[2]) > limits.SOCKETS:
            record.cap(f"the socket cap ({limits.SOCKETS}) was hit")
            kill(threads.values())


def _footprint(pid: int, thread: int, earlier: _Footprint | None) -> _Footprint:
    """Dozens of forks may be waiting for their turn, so one that has not run since is not read again."""
    worked = _processor_time(pid)
    if earlier and worked is not None and worked == earlier.worked:
        return earlier
    with contextlib.suppress(OSError), open(f"/proc/{thread}/oom_score_adj", "wb", buffering=0) as file:
        file.write(b"1000")  # should the kernel have to choose, it spares the monitor
    maps, status = read(f"/proc/{thread}/maps"), read(f"/proc/{thread}/status")
    mappings = _SHARED_MEMORY.findall(maps) if "/dev/zero" in maps or "[anon_shmem" in maps else []
    shared = [(inode, int(at, 16) + int(end, 16) - int(start, 16)) for start, end, at, inode in mappings]
    return _Footprint(worked, shared, _sum(status, "VmPTE"), _sum(status, "RssAnon|VmSwap"))


def _processor_time(pid: int) -> int | None:
    try:
        return time.clock_gettime_ns(~pid << 3 | 2)  # what clock_getcpuclockid(3) gives
    except OSError:
        return None


def _own_share(thread: int) -> int:
    return _sum(read(f"/proc/{thread}/smaps_rollup"), "Pss_Anon|SwapPss")


def _exceeds(footprints: Mapping[int, _Footprint]) -> bool:
    largest = dict(sorted(mapping for each in footprints.values() for mapping in each.shared))
    own = sum(each.tables + each.private for each in footprints.values())
    return sum(largest.values()) + own > limits.MEMORY


def _sum(text: str, keys: str) -> int:
    return 1024 * sum(map(int, re.findall(rf"\n(?:{keys}):\s+(\d+)", text)))
