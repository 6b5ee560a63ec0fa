"""Arguments for a function whose types are not known. Within one try, each part keeps its value."""

from __future__ import annotations

import argparse
import random
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

_WORDS = (
    "input.txt",
    "README.md",
    "package.json",
    ".",
    "missing.txt",
    "",
    "https://app.acme.example/page",
    "2",
)
_NUMBERS = (1, 0, 2, 0.5, 100, 100_000, -1)
_KINDS = ("text", "number", "path", "list", "dict", "nothing", "empty", "truth")
_BY_ANNOTATION = {"int": 1, "float": 1, "Path": 2, "list": 3, "List": 3, "dict": 4, "Dict": 4, "bool": 7}
_LARGEST = 100_000
_RECENT = 3  # what was asked for last has most often ended the try


class Choices:
    def __init__(self, compared: list[Any]) -> None:
        words = [value for value in compared if isinstance(value, str) and len(value) < 80]
        numbers = [value + step for value in compared if type(value) in (int, float) for step in (0, 1, -1)]
        sizes = [n + 1 for n in compared if type(n) is int and 1 < n <= _LARGEST][:2]
        long = [piece * size + "2" for size in sizes for piece in ("2,", "a\n", "a ")]
        self._words = [_WORDS[0], *dict.fromkeys(words), *_WORDS[1:], *long]
        self._sizes = (1, 2, 3, 12, *sizes)
        self._numbers = [_NUMBERS[0], *dict.fromkeys(numbers), *_NUMBERS[1:]]
        self._random = random.Random(0)
        self._best: dict[str, int] = {}
        self._picked: dict[str, int] = {}
        self._asked: dict[str, int] = {}
        self._best_asked: dict[str, int] = {}

    def pick(self, key: str, count: int) -> int:
        self._asked[key] = self._asked.pop(key, count)
        return self._picked.get(key, 0) % count

    def change(self, keep: bool) -> None:
        if keep:
            self._best, self._best_asked = self._picked, self._asked
        self._picked, self._asked, keys = dict(self._best), {}, list(self._best_asked)
        for _ in range(self._random.choice((1, 1, 2, 3)) if keys else 0):
            key = self._random.choice(self._random.choice((keys, keys[-_RECENT:])))
            self._picked[key] = self._random.randrange(self._best_asked[key])

    def word(self, key: str) -> str:
        return self._words[self.pick(key + "=", len(self._words))]

    def words(self) -> list[str]:
        return [self.word(f"argv{number}") for number in range((self.pick("argv", 5) + 1) % 5)]

    def value(self, key: str, annotation: object = None) -> Any:
        named = (annotation if isinstance(annotation, str) else getattr(annotation, "__name__", "")).split(
            "["
        )[0]
        kind = _KINDS[(self.pick(key, len(_KINDS)) + _BY_ANNOTATION.get(named, 0)) % len(_KINDS)]
        if kind == "text":
            return Given(self, key, self.word(key))
        if kind == "number":
            return self._numbers[self.pick(key + "#", len(self._numbers))]
        if kind == "path":
            return Path(self.word(key))
        if kind == "list":
            return [self.value(f"{key}[]")] * self._sizes[self.pick(key + "*", len(self._sizes))]
        if kind == "dict":
            return GivenDict(self, key)
        return {"nothing": None, "empty": [], "truth": True}[kind]

    def command_line(self, parser: argparse.ArgumentParser) -> list[str]:
        """Words that the script's own parser accepts."""
        words, last = [], []
        for action in parser._actions:
            key, choices = f"{parser.prog} {action.dest}", list(action.choices or ())
            is_left = not action.required and not self.pick(f"{key} {action.option_strings}?", 2)
            if isinstance(action, argparse._SubParsersAction):
                name = choices[self.pick(key, len(choices))]
                last = [name, *self.command_line(action.choices[name])]
            elif not is_left and action.dest not in ("help", "version"):
                is_number = action.type in (int, float)
                usual = [int(number) for number in self._numbers] if is_number else self._words
                value = str((choices or usual)[self.pick(key, len(choices or usual))])
                count = action.nargs if isinstance(action.nargs, int) else 1
                words += [*action.option_strings[-1:], *[value] * count]
        return words + last


class _Parts:
    """Has whichever attributes and items are asked of it."""

    _choices: Choices
    _key: str

    def _part(self, name: str) -> Any:
        parts = vars(self).setdefault("_parts", {})
        if name not in parts:
            parts[name] = self._choices.value(self._key + name)
        return parts[name]

    def _has(self, key: object) -> bool:
        return not self._choices.pick(f"{self._key} has {key!r}", 2)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._part("." + name)

    def get(self, key: object, default: object = None) -> Any:
        return self._part(f"[{key!r}]") if self._has(key) else default


class Given(_Parts, str):
    """Text, and whatever else the function takes it for."""

    def __new__(cls, choices: Choices, key: str, text: str) -> Given:
        made = super().__new__(cls, text)
        made._choices, made._key = choices, key
        return made

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self._part("()")

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(key) if isinstance(key, slice) else self._part(f"[{key!r}]")

    def __setitem__(self, key: object, value: object) -> None:
        vars(self).setdefault("_parts", {})[f"[{key!r}]"] = value

    def __iter__(self) -> Iterator[Any]:
        return iter(
            [self._part(f"[{n}]") for n in range(self._choices.pick(self._key + "*", 3) + 1 if self else 0)]
        )

    def __truediv__(self, other: Any) -> Path:
        return Path(str(self), other)

    def __enter__(self) -> Given:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    def __await__(self) -> Generator[None, None, Given]:
        yield from ()
        return self

    def items(self) -> list[tuple[str, Any]]:
        return [(self._choices.word(self._key + " key"), self._part("[]"))]


class GivenDict(_Parts, dict):  # type: ignore[type-arg]
    def __init__(self, choices: Choices, key: str) -> None:
        self._choices, self._key = choices, key
        if key.count("[") < 4:
            self[choices.word(key + " key")] = choices.value(key + "[]")

    def __missing__(self, key: object) -> Any:
        if not self._has(key):
            raise KeyError(key)
        return self.setdefault(key, self._part(f"[{key!r}]"))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or self._has(key)

    def get(self, key: object, default: object = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401
