"""What the text of a script says about its inputs."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from _runtime.exercise.patterns import samples

_COMPARED = re.compile(
    r"""(?:\s==?|!=) +\*?["']?([\w./:@-][\w./:@ -]*?)["'*]*(?:\s|;|$)|-(?:eq|ne|[lg][te]) +"?(\d+)"""
    r"""|[<>]=? *(\d+) *\)\)|=~ +(\S+)"""
)
_ARM = re.compile(r"""^[ \t]*\(?([\w|"' *=.:/@?+-]+)\)(.*?);;""", re.MULTILINE | re.DOTALL)
_ONLY_SAYS = re.compile(r'\s*(#.*|echo "[^"]*"( >&2)?)')
_SYSTEMS_OWN = re.compile(r"BASH\w*|E?UID|RANDOM|OPTARG|LINENO|PPID|HOME|PATH|PWD|USER|TMPDIR|IFS")
_CLASSES = {"space": r"\s", "blank": " ", "digit": "0-9", "upper": "A-Z"}


class Option(NamedTuple):
    word: str
    takes_value: bool
    sets: frozenset[str]


@cache
def lines_of(path: str) -> list[str]:
    with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        return file.read().split("\n")
    return []


def defines(code: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)} *\(\)|function +{re.escape(name)}\b", code))


def matching(pattern: str) -> list[str]:
    plain = re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], "a-z"), pattern)
    return samples(plain.replace(r"\|", "|"))[:1]


def literals(code: str) -> Iterator[str]:
    """What its tests compare with, and what its arms of a `case` match."""
    for word, number, bound, pattern in _COMPARED.findall(code):
        if number or bound:
            yield from (str(int(number or bound) + step) for step in (0, 1))
        else:
            yield from matching(pattern) if pattern else [word]
    if arm := _ARM.match(code + ";;"):
        yield re.sub("[\"']", "", arm[1].split("|")[0].strip()).replace("*", "x")


def variables(code: str) -> list[str]:
    counted = re.findall(r"[A-Za-z_]\w*", " ".join(re.findall(r"\(\((.*?)\)\)", code)))
    return list(
        dict.fromkeys([*re.findall(r"\$\{?[#!]?(\w+)", code), *re.findall(r"\$([#@*])", code), *counted])
    )


class Script:
    def __init__(self, path: str, function: str, line: int, way: list[list[int]]) -> None:
        self.path, self.function, self.line = path, function, line
        self.way = {span[0]: span[1] for span in way}
        self.lines = lines_of(path)
        self.text = "\n".join(line for line in self.lines if not _ONLY_SAYS.fullmatch(line))
        self.has_getopts = "getopts" in self.text
        self.options = list(self._options())

    def stage(self, number: int) -> int:
        """The first line of the statement of the way that a line belongs to, or 0."""
        if number in self.way or number == self.line:
            return number
        return next((first for first, last in self.way.items() if first <= number <= last < self.line), 0)

    def end(self) -> int:
        """Of the outermost statement around the line."""
        return max([self.line, *self.way.values()])

    def values_of(self, name: str) -> list[str]:
        """The code that a variable is set from."""
        assigned = re.findall(rf"(?<![\w-]){re.escape(name)}\+?=(.*)", self.text)
        return assigned + re.findall(rf"\b(?:for|read)\b.* {re.escape(name)}\b(.*)", self.text)

    def is_given(self, name: str) -> bool:
        """One that is set already may only hold the world's guess."""
        first = re.search(rf"\b{re.escape(name)}=(.*)", self.text)
        return name.isupper() and not _SYSTEMS_OWN.fullmatch(name) and (not first or name in first[1])

    def _options(self) -> Iterator[Option]:
        for pattern, body in _ARM.findall(self.text):
            word = re.sub("[\"'*]", "", pattern.split("|")[0].strip())
            word = f"-{word}" if self.has_getopts and len(word) == 1 else word
            if word.strip("-"):
                takes_value = word.endswith("=") or bool(
                    re.search(r"\$\{?(2|OPTARG)|(?s:shift.*\$\{?1)", body)
                )
                yield Option(word, takes_value, frozenset(re.findall(r"(\w+)\+?=", body)))
