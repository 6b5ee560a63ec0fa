"""After the program's end: calls what nothing called, and what kept some of its statements to itself."""

from __future__ import annotations

import sys

from _runtime.driving import drive
from _runtime.forcing import operations, process
from _runtime.forcing.process import state
from _runtime.forcing.unit import Unit, kept
from _runtime.forcing.unknown import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_instances: dict[type, Any] = {}


def finish() -> None:
    _join_threads()
    process.release_copies()
    while kept:
        # Callers first, as they mostly stand last: they hand real values to what they call.
        unit, number, function = kept.pop()
        if number < 0:
            if not unit.table[~number]:
                _try(unit, function, None)
            continue
        first, last, owner = unit.functions[number]
        for unchecked in (-2, number):
            if unit.missed(first, last):
                unit.unchecked = unchecked
                _try(unit, function, unit.classes.get(owner))
                unit.unchecked = -2


def _try(unit: Unit, function: Any, owner: type | None) -> None:
    depth = state.depth
    state.steps = state.effort = 0
    arguments, options = _arguments(function)
    if owner and arguments and function.__code__.co_varnames[0] in ("self", "cls"):
        arguments[0] = owner if function.__code__.co_varnames[0] == "cls" else _instance(unit, owner)
    unit.call(0, drive, unit.call(0, function, *arguments, **options))
    state.skipped.discard(unit.site(0))
    if state.depth != depth:  # this is a copy, and its way through the function has ended
        process.end()
    _join_threads()
    process.release_copies()


def _arguments(function: Any) -> tuple[list[Any], dict[str, Any]]:
    code = function.__code__
    named = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
    options = {name: UNKNOWN for name in named if name not in (function.__kwdefaults__ or ())}
    return [UNKNOWN] * (code.co_argcount - len(function.__defaults__ or ())), options


def _instance(unit: Unit, owner: type) -> Any:
    if owner not in _instances:
        made = _instances[owner] = operations.attempt(object.__new__, owner)
        start = getattr(owner, "__init__", None)
        if made is not UNKNOWN and hasattr(start, "__code__"):
            arguments, options = _arguments(start)
            unit.call(0, start, made, *arguments[1:], **options)
    return _instances[owner]


def _join_threads() -> None:
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        is_pool = thread.name.startswith(("ThreadPoolExecutor", "asyncio", "MainThread"))
        if not is_pool and not vars(thread).get("_was_joined"):
            thread._was_joined = True
            operations.attempt(thread.join, 0.2 if thread.daemon else None)
