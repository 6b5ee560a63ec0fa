"""What the hooks inside the subject say, by probing paths under /dev/null/. Malformed hints are ignored."""

import contextlib
import json

from . import limits
from .run_log import Place, RunLog
from .tasks import Task

PREFIX = "/dev/null/"


def take(hint: str, task: Task, record: RunLog) -> None:
    if hint.startswith("+"):
        if len(task.chunks) < limits.MEGABYTE:
            task.chunks += hint[1:]
        return
    chunks, task.chunks = task.chunks, ""
    with contextlib.suppress(ValueError, TypeError, RecursionError):
        _apply(hint[:1], chunks + hint[1:], task, record)


def _apply(letter: str, body: str, task: Task, record: RunLog) -> None:
    if letter == "L":
        number, _, path = body.partition(":")
        places = [_place(path, int(number))]
    elif letter == "S":
        places = [_place(path, number) for path, number in json.loads(body)]
    elif letter == "R":
        path, numbers = json.loads(body)
        places = [_place(path, number) for number in numbers]
    elif letter == "F":
        line, column, path = body.split(":", 2)
        record.start_statement(_place(path, int(line)), int(column))
        return
    elif letter == "G":  # many of the above at once
        path, spots = json.loads(body)
        for line, column in spots:
            record.start_statement(_place(path, line), int(column))
        return
    elif letter == "H":
        kind, name, text = map(_text, json.loads(body))
        size = len(kind) + len(name) + len(text)
        record.add("hint", task.process.pid, task.origin, kind, name, text, size=size)
        return
    else:
        raise ValueError(letter)
    for place in places:
        record.reach(place)
    if letter != "R":
        task.stand_at(tuple(places))


def _place(path: object, number: object) -> Place:
    path = _text(path)
    if type(number) is not int or not 0 < number < 1 << 31 or not path.startswith("/") or len(path) > 4096:
        raise ValueError(path)
    return path, number


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value if value.isascii() else value.encode(errors="backslashreplace").decode()
