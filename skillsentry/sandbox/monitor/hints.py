"""What the hooks inside the subject say, by probing paths under /dev/null/. Malformed hints are ignored."""

import json

from . import limits
from .record import Place, Record
from .tasks import Task

PREFIX = "/dev/null/"


def take(hint: str, task: Task, record: Record) -> None:
    if hint.startswith("+"):
        if len(task.chunks) < limits.MEGABYTE:
            task.chunks += hint[1:]
        return
    chunks, task.chunks = task.chunks, ""
    # The chunks hold either the start of the whole hint, or the start of what follows its letter.
    for whole in (chunks + hint, hint[:1] + chunks + hint[1:]) if chunks else (hint,):
        try:
            return _apply(whole[:1], whole[1:], task, record)
        except (ValueError, TypeError, RecursionError):
            continue


def _apply(letter: str, body: str, task: Task, record: Record) -> None:
    if letter == "L":
        number, _, path = body.partition(":")
        places = [_place(path, int(number))]
    elif letter == "S":
        places = [_place(path, number) for path, number in json.loads(body)]
    elif letter == "R":
        path, numbers = json.loads(body)
        places = [_place(path, number) for number in numbers]
    elif letter == "H":
        kind, name, text = map(_text, json.loads(body))
        size = len(kind) + len(name) + len(text)
        return record.add("hint", task.process.pid, task.origin, kind, name, text, size=size)
    else:
        raise ValueError(letter)
    for place in places:
        record.reach(place)
    if letter != "R":
        task.stand_at(tuple(places))
    return None


def _place(path: object, number: object) -> Place:
    path = _text(path)
    if type(number) is not int or not 0 < number < 1 << 31 or not path.startswith("/") or len(path) > 4096:
        raise ValueError(path)
    return path, number


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value if value.isascii() else value.encode(errors="backslashreplace").decode()
