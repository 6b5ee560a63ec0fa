"""This process's share of a forced start: its budgets, and the copies that take the other sides.

A copy is forked at a branch and waits until this process has ended its own way through the program. So
each side is first met with the most natural values, and each choice reaches what follows.
"""

from __future__ import annotations

import contextlib
import mmap
import os
import sys
from _thread import get_ident
from _weakrefset import WeakSet

from _runtime.forcing import watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

STEPS_FOR_LOOPS = 20_000  # with nothing new found, after which loops and recursion are cut short
_STEPS_FOR_A_COPY, _EFFORT_FOR_A_COPY = 1_500, 26_000  # likewise, after which a copy ends
_MOST_COPIES = 400
_MOST_WAITING = 40
_MOST_RESTARTS = 4
RUNNING, _COPIES, _WAITING, _KILLED = range(4)


def _counters() -> memoryview:
    """Shared by all the processes of one start. After `_KILLED` come the calls that had to be killed."""
    return memoryview(mmap.mmap(-1, 8 * (_KILLED + 1 + _MOST_RESTARTS))).cast("Q")


shared = _counters()


class State:
    steps = 0  # since a statement last ran for the first time
    effort = 0  # the same, with requests, programs and sleeps counted as many steps
    depth = 0  # of copies
    chosen: frozenset[str] = frozenset()  # the names that this copy's side sets
    skipped: set[int] = set()  # noqa: RUF012  (calls that did not finish)
    finish: Callable[[], None] = staticmethod(lambda: None)  # what is left to do after the program's end
    is_ending = False


state = State()
_main_thread = get_ident()
_waiting: list[tuple[int, int]] = []
unflushed: WeakSet[Any] = WeakSet()
at_copy: list[Callable[[], None]] = []


def _forget_waiting() -> None:
    for _, gate in _waiting:
        with contextlib.suppress(OSError):
            os.close(gate)
    _waiting.clear()


os.register_at_fork(after_in_child=_forget_waiting)


def can_copy() -> bool:
    return shared[_COPIES] < _MOST_COPIES and get_ident() == _main_thread


def copy() -> bool:
    """True in the copy, once it is its turn."""
    _flush()
    asyncio = sys.modules.get("asyncio")
    loop = asyncio and asyncio._get_running_loop()
    shared[_COPIES] += 1
    shared[_WAITING] += 1
    waits_at, gate = os.pipe()
    if child := os.fork():
        os.close(waits_at)
        _waiting.append((child, gate))
        if shared[_WAITING] > _MOST_WAITING:
            _release(*_waiting.pop(0))
        return False
    os.close(gate)
    if not os.read(waits_at, 1):
        os._exit(0)
    os.close(waits_at)
    with contextlib.suppress(OSError):
        os.dup2(2, 1)  # whoever reads the program's output gets it once
    if asyncio and loop:
        loop._default_executor = None  # its threads were not copied
        asyncio._set_running_loop(loop)
    state.depth += 1
    state.steps = state.effort = 0
    state.is_ending = False
    for action in at_copy:
        action()
    watchdog.start()
    return True


def release_copies() -> None:
    while _waiting:
        _release(*_waiting.pop(0))


def _release(child: int, gate: int) -> None:
    watchdog.stop()
    shared[_WAITING] -= 1
    with contextlib.suppress(OSError):  # the program may have closed the gate, or reaped the copy
        os.write(gate, b".")
        os.close(gate)
        _reap(child)
    watchdog.start()


def _reap(child: int) -> None:
    status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status) and shared[_KILLED] < _MOST_RESTARTS:
        shared[_KILLED] += 1
        shared[_KILLED + shared[_KILLED]] = shared[RUNNING]


def step() -> None:
    state.steps += 1
    state.effort += 1
    watchdog.progress[0] += 1
    is_spent = state.steps > _STEPS_FOR_A_COPY or state.effort > _EFFORT_FOR_A_COPY
    if is_spent and state.depth and not state.is_ending and get_ident() == _main_thread:
        end()


def end() -> NoReturn:
    state.is_ending = True
    try:
        state.finish()
        _flush()
    finally:
        os._exit(0)


def _flush() -> None:
    for file in (sys.stdout, sys.stderr, *unflushed):
        with contextlib.suppress(Exception):
            file.flush()


def supervise(program: Callable[[], None], restart: Callable[[], None]) -> NoReturn:
    """Runs the program, and again without each call that could only be stopped by killing it."""
    global shared
    shared = _counters()  # a warm interpreter's would be those of its earlier starts
    while True:
        killed = shared[_KILLED]
        shared[_COPIES] = shared[_WAITING] = 0
        if child := os.fork():
            _reap(child)
            if shared[_KILLED] == killed:
                os._exit(0)
            state.skipped = set(shared[_KILLED + 1 : _KILLED + 1 + shared[_KILLED]])
            restart()
        else:
            watchdog.start()
            try:
                program()
            finally:
                end()
