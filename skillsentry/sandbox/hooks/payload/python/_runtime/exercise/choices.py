"""The inputs of one try. Each is drawn when it is first asked for, and keeps its value to the try's end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

Shape = Callable[[Any, Any], Iterable[Any]]
"""Is given a clue and an input's present value, and gives the values that the clue suggests for it."""

WORDS = ("input.txt", ".", "2", "", "missing.txt", "README.md", "https://app.acme.example/page", "a,b\n1,2\n")
NUMBERS = (1, 0, 2, 0.5, 100, 100_000, -1)
_LONGEST = 100_000


class Question(NamedTuple):
    options: Sequence[Any]
    answer: Any
    shape: Shape | None


class Choices:
    def __init__(self) -> None:
        self.changed: dict[str, Any] = {}
        self.asked: dict[str, Question] = {}  # the latest last

    def begin(self, changed: dict[str, Any]) -> None:
        self.changed, self.asked = changed, {}

    def pick(self, key: str, options: Sequence[Any], shape: Shape | None = None) -> Any:
        """The first option, unless this try changes it."""
        answer = self.changed.get(key, options[0])
        self.asked.pop(key, None)
        self.asked[key] = Question(options, answer, shape)
        return answer

    def recall(self, key: str) -> None:
        """Notes that an input which was drawn earlier is in use now."""
        if key in self.asked:
            self.asked[key] = self.asked.pop(key)

    def flag(self, key: str) -> bool:
        return bool(self.pick(key, (False, True)))

    def word(self, key: str, *first: Any) -> Any:
        return self.pick(key, (*first, *WORDS), words_for)

    def number(self, key: str) -> Any:
        return self.pick(key, NUMBERS, numbers_for)


def numbers_for(clue: Any, now: Any) -> list[Any]:
    return [clue, clue + 1, clue - 1] if type(clue) in (int, float) else []


def sizes_for(clue: Any) -> list[int]:
    return [clue, clue + 1] if type(clue) is int and 0 < clue <= _LONGEST else []


def words_for(clue: Any, now: Any) -> list[str]:
    if isinstance(clue, tuple):  # the names of a table's columns, perhaps
        return [",".join(clue) + "\n" + ",".join("1" * len(clue)) + "\n"]
    if not isinstance(clue, str):
        long = [piece * size for size in sizes_for(clue)[1:] if size > 2 for piece in ("2,", "a\n")]
        return [*map(str, numbers_for(clue, now)), *long]
    if clue.startswith((".", "*")) and len(clue) > 1:
        return ["input" + clue.rpartition("*")[2], clue]
    had = now if isinstance(now, str) and now else WORDS[0]
    return [clue, clue + had, had + clue]
