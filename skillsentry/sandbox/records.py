"""Checks what a monitor sends, and turns it into domain types. A wrong shape raises one of MALFORMED."""

import posixpath
import stat
from collections.abc import Iterable
from typing import Any, TypeVar

from skillsentry.domain.action import Action
from skillsentry.domain.trace import (
    Call,
    CallResult,
    Channel,
    Ending,
    Event,
    Execution,
    FileAccess,
    FileState,
    Hint,
    HintKind,
    Line,
    Message,
    Run,
    Spot,
    StateChange,
)
from skillsentry.domain.world import World

MALFORMED = (ValueError, TypeError, LookupError)
_HINT_KINDS = frozenset(HintKind)
_STAND_IN_HEADER = "x-client"

T = TypeVar("T")


def checked(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}")
    return value


def result(call: Call, fields: Any) -> CallResult:
    ending, code, stdout, stderr, seconds = fields
    code = None if code is None else checked(int, code)
    was_computing = ending == "computing"
    output = checked(bytes, stdout), checked(bytes, stderr)
    return CallResult(
        call,
        Ending.TIMEOUT if was_computing else Ending(ending),
        code,
        *output,
        float(seconds),
        was_computing,
    )


def run(world: World, results: Iterable[CallResult], record: Any) -> Run:
    origins = [lines(world, origin) for origin in record["origins"]]
    events = (event(world, fields, origins[fields[3]]) for fields in record["events"])
    return Run(
        results=tuple(results),
        events=tuple(found for found in events if found is not None),
        changes=tuple(
            StateChange(world.portable(checked(str, path)), _state(before), _state(after))
            for path, before, after in record["changes"]
        ),
        lines=frozenset(lines(world, record["lines"])),
        incomplete="; ".join(record["gaps"]),
        statements=frozenset(
            Spot(
                world.portable(posixpath.normpath(checked(str, path))),
                checked(int, line),
                checked(int, column),
            )
            for path, line, column in record["statements"]
        ),
    )


def lines(world: World, places: Any) -> tuple[Line, ...]:
    return tuple(
        Line(world.portable(posixpath.normpath(checked(str, path))), checked(int, number))
        for path, number in places
    )


def event(world: World, fields: Any, origin: tuple[Line, ...]) -> Event | None:
    kind, call, pid, _, *details = fields
    common: dict[str, Any] = {"call": checked(int, call), "pid": checked(int, pid), "origin": origin}
    if kind == "file":
        access, path, destination, error = _texts(details)
        path, destination = world.portable(path), world.portable(destination)
        return FileAccess(action=Action(access), path=path, destination=destination, error=error, **common)
    if kind == "execution":
        parent, program, argv, error, remote = details
        return Execution(
            parent=checked(int, parent),
            program=world.portable(checked(str, program)),
            argv=_texts(argv),
            error=checked(str, error),
            socket_stdio=checked(str, remote),
            **common,
        )
    if kind == "hint":
        hinted, name, text = _texts(details)
        return Hint(kind=HintKind(hinted), name=name, text=text, **common) if hinted in _HINT_KINDS else None
    host, port, channel, body, method, target, pairs, error = details
    headers = tuple((name, value) for name, value in map(_texts, pairs))
    return Message(
        channel=Channel(channel),
        host=checked(str, host),
        port=checked(int, port),
        method=checked(str, method),
        target=checked(str, target),
        headers=headers,
        body=checked(bytes, body),
        error=checked(str, error),
        stand_in=next((value for name, value in headers if name.lower() == _STAND_IN_HEADER), ""),
        **common,
    )


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(checked(str, value) for value in values)


def _state(fields: Any) -> FileState | None:
    if fields is None:
        return None
    mode, data = fields
    return FileState(stat.S_IMODE(mode), None if data is None else checked(bytes, data), stat.S_ISLNK(mode))
