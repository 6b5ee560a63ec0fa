"""The SDK's own pipe class, over a model of the few Windows calls that it makes. This is not Windows."""

import runpy
import struct
import sys
from pathlib import Path
from types import SimpleNamespace

import docker.transport
import pytest

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox.backends.docker.backend import _ContainerPipe
from skillsentry.sandbox.link import Link

TIMED_OUT = 258


class Win32Error(Exception):
    pass


class Windows:
    def __init__(self):
        self.waiting, self.has_ended, self.moved = b"", False, None

    def read(self, handle, wanted, overlapped=None):
        if not self.waiting and self.has_ended:
            raise Win32Error(109, "ReadFile", "The pipe has been ended.")
        assert overlapped or self.waiting, "this read would wait for ever"
        size = len(wanted) if overlapped else wanted
        data, self.waiting = self.waiting[:size], self.waiting[size:]
        if overlapped:
            wanted[: len(data)], self.moved = data, len(data) or None
        return 0, data

    def write(self, *_):
        raise Win32Error(232, "WriteFile", "The pipe is being closed.")

    def modules(self):
        return {
            "pywintypes": SimpleNamespace(error=Win32Error, OVERLAPPED=SimpleNamespace),
            "win32api": SimpleNamespace(CloseHandle=id),
            "win32pipe": SimpleNamespace(NMPWAIT_USE_DEFAULT_WAIT=0),
            "win32event": SimpleNamespace(
                CreateEvent=lambda *_: None,
                WaitForSingleObject=lambda *_: 0 if self.moved else TIMED_OUT,
                WAIT_TIMEOUT=TIMED_OUT,
            ),
            "win32file": SimpleNamespace(
                ReadFile=self.read,
                WriteFile=self.write,
                CancelIo=id,
                GetOverlappedResult=lambda *_: self.moved,
            ),
        }


@pytest.fixture
def windows(monkeypatch):
    model = Windows()
    for name, module in model.modules().items():
        monkeypatch.setitem(sys.modules, name, module)
    return model


@pytest.fixture
def pipe(windows):
    sdk = runpy.run_path(str(Path(docker.transport.__file__).with_name("npipesocket.py")))
    api = SimpleNamespace(
        base_url="http+docker://localnpipe",
        attach_socket=lambda *_: sdk["NpipeSocket"](SimpleNamespace(Close=lambda: None)),
        remove_container=lambda *_, **__: None,
    )
    attached = _ContainerPipe(api, "container")
    attached.attach()
    return attached


def test_a_silent_pipe_times_out(pipe):
    with pytest.raises(TimeoutError):
        pipe.read(10, 0.01)


def test_the_end_of_a_pipe_reads_as_nothing(windows, pipe):
    windows.waiting, windows.has_ended = struct.pack("!BxxxI", 1, 5) + b"hello", True
    assert [pipe.read(size, 1) for size in (3, 10, 10)] == [b"hel", b"lo", b""]
    pipe.close()
    assert pipe.read(10, 1) == b""


def test_writing_to_a_dead_box_is_a_failure_of_the_box(pipe):
    with pytest.raises(InfrastructureError, match="The box failed: The pipe is being closed"):
        Link(pipe, "key", lambda cause: "").send(["run"])
