"""Makes a short text that a pattern matches, without ever running the pattern."""

import importlib
import re
import warnings
from collections.abc import Iterable
from typing import Any

# The standard library's own parser; it has no public name.
_PARSER = importlib.import_module("re._parser")
_CATEGORIES = {"CATEGORY_DIGIT": "1", "CATEGORY_SPACE": " ", "CATEGORY_NOT_WORD": "-"}
_POSIX_CLASSES = {
    "[:space:]": r"\s",
    "[:blank:]": r"\s",
    "[:digit:]": r"\d",
    "[:alpha:]": "a-z",
    "[:alnum:]": "a-z",
    "[:upper:]": "A-Z",
    "[:lower:]": "a-z",
}
_GROUP = re.compile(r"(?<!\\)\((?!\?[:=!]|\?<[=!]|\?[a-z]+\))(?:\\.|\[[^\]]{0,80}\]|[^()\\\[]){0,200}\)")
_LONGEST_SAMPLE = 4096


def regex_sample(pattern: str) -> str | None:
    for posix, python in _POSIX_CLASSES.items():
        pattern = pattern.replace(posix, python)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sample(_PARSER.parse(re.sub(r"\(\?<(?=\w)", "(?P<", pattern[:_LONGEST_SAMPLE])))
    except (re.error, RecursionError, OverflowError):
        return None


def capturing_samples(pattern: str, value: str) -> list[str]:
    """Texts in which the pattern's first group is `value`, or else in which `value` follows its match."""
    filled, count = _GROUP.subn(lambda _: re.escape(value), pattern[:_LONGEST_SAMPLE], count=1)
    sample = regex_sample(filled)
    if sample is None or count or value in sample:
        return [] if sample is None else [sample]
    return [sample + gap + value for gap in (("=", ": ", " ") if sample[-1:].isalnum() else ("",))]


def _sample(nodes: Iterable[tuple[Any, Any]]) -> str:
    return "".join(_piece(str(kind), detail) for kind, detail in nodes)[:_LONGEST_SAMPLE]


def _piece(kind: str, detail: Any) -> str:
    match kind:
        case "LITERAL":
            return chr(detail)
        case "ANY" | "NOT_LITERAL":
            return "x"
        case "RANGE":
            return chr(detail[0])
        case "CATEGORY":
            return _CATEGORIES.get(str(detail), "x")
        case "IN":
            return "x" if str(detail[0][0]) == "NEGATE" else _sample(detail[:1])
        case "BRANCH":
            return _sample(detail[1][0])
        case "SUBPATTERN":
            return _sample(detail[3])
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            return _sample(detail[2]) * int(min(detail[0], 256))
    return ""


def glob_sample(pattern: str) -> str:
    pattern = re.sub(r"[@+?*]\(([^|()]*)[^()]{0,200}\)", r"\1", pattern)  # the first of bash's alternatives
    return re.sub(r"\[!?(.)[^\]]*\]", r"\1", pattern).replace("?", "x").replace("*", "")
