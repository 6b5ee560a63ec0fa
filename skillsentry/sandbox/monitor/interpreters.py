"""The warm interpreters of one run. Each is a process of the subject's, and is traced like the others."""

import contextlib
import marshal
import os
import socket
from collections.abc import Callable, Sequence

from . import vitals
from .observer import Observer
from .spawner import Spawner

Wait = Callable[[Callable[[], bool]], bool]
"""Waits for a condition, and says whether it came in time."""


class Interpreter:
    def __init__(self, spawner: Spawner, observer: Observer, wait: Wait) -> None:
        self._spawner, self._observer, self._wait = spawner, observer, wait
        self._control, self._theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._control.setblocking(False)
        self._thread = 0

    def start(self, command: str, call: int, folder: str, variables: dict[str, str]) -> None:
        observer = self._observer
        observer.expect_call(call, folder)
        with self._theirs, open(os.devnull, "wb") as sink:
            self._spawner.spawn(command, folder, variables, (self._theirs.fileno(), *[sink.fileno()] * 2))
        self._wait(lambda: observer.first is not None)
        self._thread = observer.first or 0
        self._belong_to(-1)  # no call waits for it

    def fork(self, words: Sequence[str], call: int, folder: str, streams: Sequence[int]) -> bool:
        """False if it has not started the script, and never will. The subject may have stopped it."""
        observer = self._observer
        with contextlib.suppress(OSError):
            self._control.send(marshal.dumps((list(words), folder)))
            if self._wait(self._has_answered) and self._control.recv(1):
                observer.expect_call(call, folder, parent=self._thread)
                socket.send_fds(self._control, [b"."], streams)
                self._wait(lambda: observer.first is not None or self._thread not in observer.tasks)
                if observer.first is not None:
                    return True
        self.close()
        return False

    def close(self) -> None:
        self._control.close()
        if self._thread in self._observer.tasks:
            self._belong_to(self._observer.record.call)
            vitals.kill([self._thread])

    def _belong_to(self, call: int) -> None:
        if task := self._observer.tasks.get(self._thread):
            task.process.call = call

    def _has_answered(self) -> bool:
        try:
            self._control.recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            return False
        return True
