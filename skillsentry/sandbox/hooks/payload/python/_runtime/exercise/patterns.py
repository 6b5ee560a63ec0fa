"""Short texts that a regular expression matches."""

from __future__ import annotations

import importlib
import re
from functools import cache
from typing import Any

_MOST_REPEATS = 120


@cache
def samples(pattern: Any) -> list[str]:
    """A short text that the pattern matches, without its optional parts and with them."""
    try:
        parsed = importlib.import_module("re._parser").parse(pattern)
        return [_sample(parsed, 1), _sample(parsed, 0)]
    except (re.error, TypeError, RecursionError, OverflowError):
        return []


def _sample(nodes: Any, least: int) -> str:
    text = ""
    for operation, detail in nodes:
        kind = str(operation)
        if kind.endswith("_REPEAT"):
            text += _sample(detail[2], least) * min(max(detail[0], least), detail[1], _MOST_REPEATS)
        elif kind in ("BRANCH", "SUBPATTERN", "IN"):
            inner = detail[:1] if kind == "IN" else detail[3] if kind == "SUBPATTERN" else detail[1][0]
            text += _sample(inner, least)
        elif kind in ("LITERAL", "RANGE"):
            text += chr(detail if kind == "LITERAL" else detail[0])
        elif kind in ("ANY", "NOT_LITERAL", "NEGATE", "CATEGORY"):
            text += {"CATEGORY_DIGIT": "1", "CATEGORY_SPACE": " "}.get(str(detail), "x")
    return text
