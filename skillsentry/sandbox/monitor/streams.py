"""The pipes of one call."""

import os
import select

from . import limits
from .loop import Loop
from .run_log import RunLog


class Streams:
    """They stay open until the run ends, as a background process may go on writing."""

    def __init__(self, loop: Loop, record: RunLog, given: bytes) -> None:
        self._loop = loop
        self._record = record
        self._given = memoryview(given)
        self.stdout, self.stderr = bytearray(), bytearray()
        (stdin, feed), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
        self.theirs = (stdin, stdout, stderr)
        for descriptor in self.theirs:
            os.fchmod(descriptor, 0o666)  # or /dev/stdout could not be opened by another user
        self._ours = {feed, out, err}
        os.set_blocking(feed, False)
        loop.watch(feed, lambda: self._feed(feed), select.POLLOUT)
        loop.watch(out, lambda: self._read(out, self.stdout))
        loop.watch(err, lambda: self._read(err, self.stderr))

    def handed_over(self) -> None:
        for descriptor in self.theirs:
            os.close(descriptor)

    def close(self) -> None:
        for descriptor in list(self._ours):
            self._close(descriptor)

    def _close(self, descriptor: int) -> None:
        self._loop.ignore(descriptor)
        self._ours.remove(descriptor)
        os.close(descriptor)

    def _feed(self, descriptor: int) -> None:
        try:
            self._given = self._given[os.write(descriptor, self._given) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._given = self._given[:0]
        if not self._given:
            self._close(descriptor)

    def _read(self, descriptor: int, kept: bytearray) -> None:
        os.set_blocking(descriptor, False)
        try:
            data = os.read(descriptor, 1 << 16)
        except BlockingIOError:  # the subject read its own output
            return
        kept += data
        if len(kept) > limits.OUTPUT:
            del kept[limits.OUTPUT :]
            self._record.cap(f"the output cap ({limits.OUTPUT // limits.MEGABYTE} MB) was hit")
            data = b""
        if not data:
            self._close(descriptor)
