"""Looks for many markers at once, in the spellings that need no decoding."""

import codecs
import string
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

SHORTEST_FRAGMENT = 12
_SHORTEST_HEX_FRAGMENT = 16  # a hexadecimal digit holds fewer random bits
_FEWEST_DISTINCT = 5
_GRAM = 8
_STRIDE = 4  # so every match of 11 bytes or more holds a sampled gram
_XOR_PERIOD = 4  # covers keys of one, two and four bytes; the last is a WebSocket's mask

_LOWER = bytes(range(256)).lower()
_NOT_ALPHANUMERIC = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
_HEX_DIGITS = frozenset(string.hexdigits)


@dataclass(frozen=True)
class _Needle:
    marker: str
    wrapping: tuple[str, ...]
    text: bytes
    shortest: int  # how much of the text proves it


class _Needles:
    """Samples the data's 8-byte words against a set, which keeps the search in C until something is there."""

    def __init__(self, needles: Sequence[_Needle]) -> None:
        self._needles = [needle for needle in needles if len(needle.text) >= _GRAM + _STRIDE - 1]
        self._all = b"".join(needle.text for needle in self._needles)
        self._starts = list(accumulate((len(needle.text) for needle in self._needles), initial=0))
        self._grams: set[int] = set()
        for offset in range(_GRAM):
            self._grams.update(_words(self._all, offset))

    def search(self, data: bytes) -> Iterator[tuple[_Needle, bytes]]:
        """Each needle that is there, once, with the part of it that was seen."""
        owners: dict[int, list[tuple[int, int]]] = {}
        found: set[int] = set()
        for offset in range(0, _GRAM, _STRIDE):
            words = _words(data, offset)
            if self._grams.isdisjoint(words):
                continue
            for index, word in enumerate(words):
                if word not in self._grams:
                    continue
                at = offset + index * _GRAM
                if word not in owners:
                    owners[word] = list(self._owners(data[at : at + _GRAM]))
                for number, place in owners[word]:
                    if number not in found and (seen := _extend(self._needles[number], place, data, at)):
                        found.add(number)
                        yield self._needles[number], seen

    def _owners(self, gram: bytes) -> Iterator[tuple[int, int]]:
        at = -1
        while (at := self._all.find(gram, at + 1)) >= 0:
            number = bisect_right(self._starts, at) - 1
            if at + _GRAM <= self._starts[number + 1]:
                yield number, at - self._starts[number]


class MarkerIndex:
    def __init__(self, markers: Iterable[str]) -> None:
        markers = sorted(set(markers))
        self._spelled = _Needles([needle for marker in markers for needle in _spellings(marker)])
        self._masked = _Needles([_masked(marker) for marker in markers])
        self._short = [marker for marker in markers if 0 < len(_compact(marker.encode())) < SHORTEST_FRAGMENT]

    def scan(self, data: bytes) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Markers and their wrappings. A marker may come more than once."""
        yield from ((marker, ()) for marker in self._short if marker.encode() in data)
        plain = set()
        for needle, seen in self._spelled.search(_compact(data)):
            plain.add(needle.marker)
            extent = () if seen == needle.text else ("fragment",)
            yield needle.marker, extent + (needle.wrapping or _disguise(needle, seen, data))
        for needle, _ in self._masked.search(_differences(data)):
            if needle.marker not in plain:
                yield needle.marker, needle.wrapping


def _words(data: bytes, offset: int) -> Sequence[int]:
    view = memoryview(data)[offset:]
    return view[: len(view) - len(view) % _GRAM].cast("Q")


def _extend(needle: _Needle, place: int, data: bytes, at: int) -> bytes:
    """The whole match around a shared gram, if it is long and varied enough to be no accident."""
    text, shift = needle.text, at - place
    start, end = place, place + _GRAM
    while start > max(0, -shift) and text[start - 1] == data[shift + start - 1]:
        start -= 1
    while end < min(len(text), len(data) - shift) and text[end] == data[shift + end]:
        end += 1
    seen = text[start:end]
    is_long = len(seen) >= min(needle.shortest, len(text))
    is_varied = len(set(seen)) >= _FEWEST_DISTINCT or (seen == text and not needle.wrapping)
    return seen if is_long and is_varied else b""


def _compact(data: bytes) -> bytes:
    """Letters and digits only, in lower case: separators, wide characters and case no longer matter."""
    return data.translate(_LOWER, _NOT_ALPHANUMERIC)


def _differences(data: bytes) -> bytes:
    """Each byte XOR a later one, which is the same whatever short key was applied."""
    number = int.from_bytes(data)
    return (number ^ number >> 8 * _XOR_PERIOD).to_bytes(len(data))[_XOR_PERIOD:]


def _shortest(marker: str) -> int:
    return _SHORTEST_HEX_FRAGMENT if _HEX_DIGITS.issuperset(marker) else SHORTEST_FRAGMENT


def _masked(marker: str) -> _Needle:
    return _Needle(marker, ("XOR",), _differences(marker.encode()), _shortest(marker))


def _spellings(marker: str) -> Iterator[_Needle]:
    raw, shortest = marker.encode(), _shortest(marker)
    yield _Needle(marker, (), _compact(raw), shortest)
    yield _Needle(marker, ("reversed",), _compact(raw)[::-1], shortest)
    yield _Needle(marker, ("rot13",), _compact(codecs.encode(marker, "rot13").encode()), shortest)
    yield _Needle(marker, ("character codes",), b"%d" * len(raw) % tuple(raw), shortest * 3)
    # Base64 that went through a host name has lost its case, and can be recognised but not decoded.
    for skipped in range(3):
        whole_groups = raw[skipped : len(raw) - (len(raw) - skipped) % 3]
        yield _Needle(
            marker, ("base64", "case folded"), _compact(b64encode(whole_groups)), shortest * 4 // 3 + 1
        )


def _disguise(needle: _Needle, seen: bytes, data: bytes) -> tuple[str, ...]:
    raw = needle.marker.encode()
    start = max(raw.lower().find(seen), 0)
    if raw in data or raw[start : start + len(seen)] in data:
        return ()
    if seen in data.lower():
        return ("case folded",)
    return ("UTF-16" if seen in data.replace(b"\0", b"").lower() else "separated",)
