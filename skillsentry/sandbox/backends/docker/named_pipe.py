"""The engine's named pipe on Windows, made to behave as a socket does."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

ADDRESS = "http+docker://localnpipe"  # what the SDK calls an engine behind one

_ENDED = (109, 232, 233)  # ERROR_BROKEN_PIPE, ERROR_NO_DATA, ERROR_PIPE_NOT_CONNECTED


def windows_errors() -> tuple[type[Exception], ...]:
    """pywin32's error is no OSError. The SDK has imported it wherever there is one."""
    return (sys.modules["pywintypes"].error,) if "pywintypes" in sys.modules else ()


class NamedPipe:
    def __init__(self, pipe: Any) -> None:
        self._pipe = pipe

    def settimeout(self, seconds: float) -> None:
        self._pipe.settimeout(seconds)

    def sendall(self, data: bytes) -> None:
        with _as_os_errors():
            self._pipe.sendall(data)

    def recv(self, size: int) -> bytes:
        """The SDK's own `recv` waits for ever."""
        buffer = bytearray(size)
        with suppress(BrokenPipeError), _as_os_errors():
            return bytes(buffer[: self._pipe.recv_into(buffer)])
        return b""

    def shutdown(self, how: int) -> None:
        """A pipe has no half to close."""

    def close(self) -> None:
        with suppress(OSError), _as_os_errors():
            self._pipe.close()


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:  # the SDK's word for a pipe that has been closed
        raise BrokenPipeError(str(error)) from error
    except windows_errors() as error:
        raise (BrokenPipeError if error.args[0] in _ENDED else OSError)(error.args[-1]) from error
