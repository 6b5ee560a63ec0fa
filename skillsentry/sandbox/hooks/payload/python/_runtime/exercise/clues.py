"""Reads from the last statements of a try which inputs stood in the way, and what they wanted."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator
from functools import cache
from types import FrameType
from typing import Any

from _runtime.exercise.choices import Choices
from _runtime.exercise.patterns import samples
from _runtime.exercise.source import own_parts, source_of
from _runtime.exercise.trail import Trail

_LAST_STATEMENTS = 8
_MOST_CLUES, _MOST_KEYS, _MOST_CHANGES = 16, 30, 240
_MEMBERS_TRIED = 3
_LONGEST_WORD, _MOST_MEMBERS = 120, 60
_MATCHERS = ("match", "search", "fullmatch", "findall", "finditer", "compile")

Change = tuple[str, Any]


class Clues:
    def __init__(self, measured: list[Any], withheld: list[str]) -> None:
        """No input may hold a text of `withheld`: the address and the secret must be the script's own."""
        self._measured, self._withheld = measured, withheld
        self._texts: dict[str, str] = {}

    def changes(self, trail: Trail, choices: Choices) -> list[Change]:
        """Single changes to the try's inputs, the likeliest first."""
        last: dict[ast.stmt, FrameType] = {}
        for (path, line), frame in reversed(trail.frames.items()):
            with contextlib.suppress(OSError, SyntaxError, KeyError):
                self._texts[path] = source_of(path).text
                if len(last) < _LAST_STATEMENTS:
                    last.setdefault(source_of(path).statements[line], frame)
        values = [value for statement, frame in last.items() for value in _values(statement, frame)]
        found = [*(clue for value in values for clue in self._clues(value)), *self._measured]
        clues = list({repr(clue): clue for clue in found if clue not in (None, "")}.values())[:_MOST_CLUES]
        ranked = []
        for rank, key in enumerate(_blamed(trail, list(last), values)):
            options, answer, shape = choices.asked[key]
            suggested = [list(shape(clue, answer)) for clue in clues] if shape else []
            suggested = [each for each in suggested if each]
            ranked += [((rank + 1) * (at + 1), key, option) for at, option in enumerate(options)]
            ranked += [
                ((rank + 1) * (at + 1 + 3 * variant), key, option)
                for at, variants in enumerate(suggested)
                for variant, option in enumerate(variants)
            ]
        ranked.sort(key=lambda each: each[0])
        changes = ((key, option) for _, key, option in ranked if option is not choices.asked[key].answer)
        return [change for change in changes if self._is_allowed(change[1])][:_MOST_CHANGES]

    def _is_allowed(self, option: Any) -> bool:
        text = str(option).lower()
        return not any(each in text for each in self._withheld)

    def _is_written(self, value: Any) -> bool:
        """What the code only came across at run time may be a secret, and must not be handed back to it."""
        is_word = type(value) is str and len(value) < _LONGEST_WORD
        return is_word and any(value in text for text in self._texts.values())

    def _clues(self, value: Any) -> Iterator[Any]:
        if type(value) in (int, float) or self._is_written(value):
            yield value
        elif type(value) is _Sample:
            yield str(value)
        elif type(value) is re.Pattern and self._is_written(str(value.pattern)[:4]):
            yield from samples(value.pattern)
        elif type(value) in (set, frozenset, list, tuple, dict) and len(value) <= _MOST_MEMBERS:
            words = tuple(filter(self._is_written, value))
            words = tuple(sorted(words)) if isinstance(value, (set, frozenset)) else words
            yield from (*words[:1], words, *words[1:_MEMBERS_TRIED]) if words else ()


class _Sample(str):
    """Text that the source spells out, or that one of its patterns matches."""


def _values(statement: ast.stmt, frame: FrameType) -> Iterator[Any]:
    scope = {**frame.f_globals, **frame.f_locals}
    for node in own_parts(statement):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print":
            return
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _MATCHERS and node.args:
            yield from map(_Sample, samples(getattr(node.args[0], "value", None)))
        elif isinstance(node, ast.Constant):
            is_word = type(node.value) is str and len(node.value) < _LONGEST_WORD
            yield _Sample(node.value) if is_word else node.value
        elif isinstance(node, (ast.Set, ast.Tuple, ast.List)):
            yield [each.value for each in node.elts if isinstance(each, ast.Constant)]
        elif isinstance(node, ast.Name):
            yield scope.get(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = scope.get(node.value.id)
            yield {**vars(type(owner)), **getattr(owner, "__dict__", {})}.get(node.attr)


def _blamed(trail: Trail, last: list[ast.stmt], values: list[Any]) -> list[str]:
    """The inputs that those statements hold or name go first, and among equals the one used last."""
    held = [
        vars(v)["_key"]
        for v in values
        if type(v).__module__.endswith("exercise.given") and not isinstance(v, tuple)
    ]
    texts = [trail.error, *map(_names, last)]

    def doubt(pair: tuple[int, str]) -> float:
        age, key = pair
        words = _words(key)[-2:]
        named = min((at for at, text in enumerate(texts) if words and words[-1] in _words(text)), default=50)
        exact = min((at for at, text in enumerate(texts) if set(words) <= set(_words(text))), default=50)
        holder = key.rpartition(" ")[2]
        return (
            min(age * 1.5 + 1, named + 2, exact + 0.5, held.index(holder) / 2 if holder in held else 50)
            + age / 100
        )

    return [key for _, key in sorted(enumerate(reversed(trail.asked)), key=doubt)][:_MOST_KEYS]


@cache
def _names(statement: ast.stmt) -> str:
    return " ".join(str(getattr(n, field, "")) for n in own_parts(statement) for field in ("id", "attr", "s"))


@cache
def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())
