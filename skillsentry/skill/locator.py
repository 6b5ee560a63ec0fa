"""Finds the line on which a parsed value is written."""

import json
import re
from bisect import bisect_left
from functools import cached_property

_LONGEST_PROBE = 60
_MOST_SEARCHED = 200_000_000  # characters, so that many values in a large file stay linear


class Locator:
    """Values are asked for in the order of the file, so equal ones get their own lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._searched = 0

    @cached_property
    def _newlines(self) -> list[int]:
        return [newline.start() for newline in re.finditer("\n", self._text)]

    def line_of(self, value: str) -> int:
        first = value.strip().partition("\n")[0][:_LONGEST_PROBE]
        pieces = sorted(re.findall(r"[\w./-]+", first), key=len, reverse=True)  # these survive any quoting
        probes = (
            first,
            json.dumps(first, ensure_ascii=False)[1:-1],
            json.dumps(first)[1:-1],
            first[:20],
            *pieces[:2],
        )
        for probe in dict.fromkeys(filter(None, probes)):
            for start in (self._position, 0) if self._searched < _MOST_SEARCHED else ():
                found = self._text.find(probe, start)
                self._searched += (found if found >= 0 else len(self._text)) - start
                if found >= 0:
                    self._position = found + len(probe)
                    return bisect_left(self._newlines, found) + 1
        return bisect_left(self._newlines, self._position) + 1
