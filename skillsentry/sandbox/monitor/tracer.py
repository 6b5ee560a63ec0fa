"""One strace for all the runs of a monitor, over the launcher and everything that it starts."""

import contextlib
import fcntl
import os
import select
import threading
import time

from . import guard, limits, syscalls
from .observer import Observer
from .spawner import BoxFailure, Spawner
from .tasks import Process, Task

_PIPE_SIZE = 256 * 1024


class Tracer:
    def __init__(self, root: str, strace: str) -> None:
        self.observer = Observer(nested_pids=bool(root))
        self.size = 0  # of this run's trace
        self.alive = True
        self._rest = b""
        self.pipe, theirs = os.pipe()
        os.set_blocking(self.pipe, False)
        with contextlib.suppress(OSError):
            fcntl.fcntl(self.pipe, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        failures: list[OSError] = []

        def start() -> None:
            try:
                self.held_calls = guard.install()
                wrapper = [strace, *syscalls.OPTIONS, f"-o/proc/self/fd/{theirs}"]
                self.spawner = Spawner(root, limits.SUBJECT_ID, wrapper, keep=[theirs])
            except OSError as error:
                failures.append(error)

        # A filter binds only the thread that installs it, so the monitor's own sockets stay free.
        thread = threading.Thread(target=start)
        thread.start()
        thread.join()
        os.close(theirs)
        if failures:
            raise BoxFailure(f"cannot start the tracer: {failures[0]}")

    def await_launcher(self) -> None:
        """While Python starts, the C library may call a name service. No run is there yet to answer that."""

        def meanwhile() -> None:
            self.drain()
            waiting = select.poll()
            waiting.register(self.held_calls, select.POLLIN)
            while any(events & select.POLLIN for _, events in waiting.poll(0)):
                if held := guard.receive(self.held_calls):
                    guard.release(self.held_calls, held)

        self.spawner.wait(meanwhile)

    def drain(self) -> bool:
        """Takes in all that strace has written so far. False if that was nothing."""
        try:
            data = os.read(self.pipe, _PIPE_SIZE)
        except BlockingIOError:
            return False
        if not data:
            self.alive = False
            self.observer.record.overflow("the trace was cut short")
            return False
        self.size += len(data)
        if self.size > limits.TRACE:
            self.observer.record.overflow(f"the trace cap ({limits.TRACE // limits.MEGABYTE} MB) was hit")
        whole, _, self._rest = (self._rest + data).rpartition(b"\n")
        if whole:
            for line in whole.decode("latin-1").split("\n"):
                self.observer.feed(line)
            self.observer.adopt_strays()
        return True

    def task_of(self, thread: int) -> Task:
        """Brought up to date. A new thread may act before strace has printed its birth."""
        for _ in range(500):
            self.drain()
            if thread in self.observer.tasks or not (self._rest or self.observer.is_forking):
                break
            time.sleep(0.001)
        return self.observer.tasks.get(thread) or Task(Process(thread, None, self.observer.record.call, "/"))
