"""The monitor's end of a launcher."""

import marshal
import os
import select
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence

from . import guard, kernel, launcher

_PATIENCE = 60.0


class BoxFailure(Exception):
    """A part of the box stopped working."""


class Spawner:
    def __init__(
        self, root: str, identity: int, wrapper: Sequence[str] = (), keep: Sequence[int] = ()
    ) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        home = os.path.dirname(os.path.dirname(__file__))
        start = f"import sys;sys.path.append({home!r});from {__package__}.launcher import main;main()"
        python = [os.path.realpath(sys.executable), "-I", "-S", "-c", start]
        self.process = subprocess.Popen(
            [*wrapper, *python, str(theirs.fileno()), root, str(identity)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno(), *keep],
            env={"LC_ALL": "C.UTF-8"},
        )
        theirs.close()
        os.write(self._control.fileno(), guard.refusing())

    def begin(self, hostname: str) -> None:
        self._control.send(launcher.BEGIN + hostname.encode()[:64])

    def end(self) -> None:
        """Ends every process of the run."""
        self._control.send(launcher.END)

    def wait(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        """Waits until the start, `begin` or `end` is done."""
        for _ in range(int(_PATIENCE / 0.01)):
            if select.select([self._control], [], [], 0.01)[0]:
                if self._control.recv(1) == launcher.DONE:
                    return
                break
            meanwhile()
        raise BoxFailure("the process that starts commands has stopped")

    def spawn(self, command: str, folder: str, variables: dict[str, str], streams: Sequence[int]) -> None:
        order = kernel.memory_file("call")
        try:
            os.write(order, marshal.dumps((command, folder, variables)))
            socket.send_fds(self._control, [launcher.CALL], [*streams, order])
        finally:
            os.close(order)
