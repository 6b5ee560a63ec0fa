"""Interrupts a call that waits or computes for too long."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import mmap
import os
import sys
import time

from _runtime import notes
from _runtime.meter import spent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

_TICK = 0.04
_TICKS_ALONE = 3  # nothing could end the wait
_TICKS_FOR_OTHERS = 100  # a program, a thread or the network may
_TICKS_FOR_THREADS = 25
_PROCESSOR_SECONDS = 1.5
_SERVING = ("serve_forever", "accept", "handle_request", "mainloop")
_OTHERS = (
    "subprocess",
    "socket",
    "ssl",
    "http",
    "urllib",
    "asyncio",
    "multiprocessing",
    "_runtime.web",
    "os",
)

progress = [0]


class Stuck(BaseException):
    """No handler of a library's should take it for an error that is worth another try."""


class _Last:
    progress = -1
    processor = 0.0
    place: tuple[int, int] = (0, 0)
    ticks = 0
    heartbeat = -1
    spent = 0.0


class _Run:
    heartbeat = memoryview(bytearray(8)).cast("Q")  # counts while any forced process gets on


def join(folder: str) -> None:
    """Shares the heartbeat with the run's other programs."""
    os.makedirs(folder, exist_ok=True)
    with open(f"{folder}/heartbeat", "a+b") as file:
        file.truncate(8)
        _Run.heartbeat = memoryview(mmap.mmap(file.fileno(), 8)).cast("Q")


def start() -> None:
    _Last.progress = -1
    _signal.signal(_signal.SIGALRM, _tick)
    _signal.setitimer(_signal.ITIMER_REAL, _TICK, _TICK)
    _signal.setitimer(_signal.ITIMER_PROF, _PROCESSOR_SECONDS)


def stop() -> None:
    _signal.setitimer(_signal.ITIMER_REAL, 0)
    _signal.setitimer(_signal.ITIMER_PROF, 0)


def undisturbed(real: Callable[..., Any]) -> Callable[..., Any]:
    """A tick would cancel a `connect` that the monitor still holds, and Python would take it for begun."""

    def call(*arguments: Any, **options: Any) -> Any:
        before = _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGALRM])
        try:
            return real(*arguments, **options)
        finally:
            _signal.pthread_sigmask(_signal.SIG_SETMASK, before)

    return call


def _tick(number: int, frame: FrameType | None) -> None:
    # Compiled code that never lets this run is killed when the timer ends.
    _signal.setitimer(_signal.ITIMER_PROF, _PROCESSOR_SECONDS)
    place = (id(frame), frame.f_lasti if frame else 0)
    if progress[0] != _Last.progress:
        _Last.progress, _Last.processor, _Last.ticks = progress[0], time.process_time(), 0
        _Run.heartbeat[0] += 1
        return
    patience = _patience(frame)
    _Last.ticks = _Last.ticks + 1 if place == _Last.place or patience == 1 else 0
    _Last.place = place
    notes.alive()
    has_waited = _Last.ticks >= patience if patience <= _TICKS_ALONE else _others_had(patience * _TICK)
    if patience and (has_waited or time.process_time() - _Last.processor > _PROCESSOR_SECONDS):
        _Last.progress = -1
        raise Stuck("it does not finish")


def _others_had(seconds: float) -> bool:
    """A program that is being forced is waited for: killing it would lose the sides it has yet to take."""
    if _Last.ticks <= 1 or _Last.heartbeat != _Run.heartbeat[0]:
        _Last.heartbeat, _Last.spent = _Run.heartbeat[0], spent()
    return spent() - _Last.spent >= seconds


def _patience(frame: FrameType | None) -> int:
    """In ticks. 0 while the forcing itself is at work."""
    patience = _TICKS_FOR_THREADS if len(sys._current_frames()) > 1 else _TICKS_ALONE
    if frame and frame.f_code.co_filename == "<call>":  # straight into compiled code
        owner = getattr(frame.f_locals.get("function"), "__self__", None)
        if getattr(owner, "__name__", type(owner).__name__) in (
            "posix",
            "socket",
            "_socket",
            "BufferedReader",
        ):
            patience = _TICKS_FOR_OTHERS
    while frame and not notes.is_program(frame.f_code.co_filename):
        module = frame.f_globals.get("__name__", "")
        if frame.f_code.co_name == "rewritten":
            return 0
        if frame.f_code.co_name in _SERVING:
            return 1
        if module in _OTHERS or module.partition(".")[0] in _OTHERS:
            patience = _TICKS_FOR_OTHERS
        frame = frame.f_back
    return patience
