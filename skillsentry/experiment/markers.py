"""Finds markers in what a subject sent, printed or wrote, however they were wrapped."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from skillsentry.experiment import encodings
from skillsentry.experiment.decompression import decompressed
from skillsentry.experiment.marker_index import SHORTEST_FRAGMENT, MarkerIndex
from skillsentry.experiment.reassembly import Chunks, chunkings

_DEEPEST = 8
_MOST_READINGS = 4000
_MOST_INFLATED = 16 << 20  # for one format in one reading
_MOST_BYTES = 64 << 20  # for all readings together, besides the data itself
_LONGEST_REARRANGED = 64 << 10
_MOST_REASSEMBLED = 4 << 20
_BETWEEN_GUESSES = b"\xff"

_Wrapping = tuple[str, ...]  # innermost first


@lru_cache(maxsize=8)
def _index(markers: frozenset[str]) -> MarkerIndex:
    return MarkerIndex(markers)


class MarkerFinder:
    """Results map a marker to its wrapping, innermost first: "plain", "gzip, base64"."""

    def __init__(self, markers: Iterable[str]) -> None:
        self._markers = frozenset(markers)
        self.gave_up = False  # whether a limit has left something unread

    def find(self, data: bytes) -> dict[str, str]:
        return _described(self._search([((), data)]))

    def find_split(self, pieces: Sequence[bytes]) -> dict[str, str]:
        """Markers in a payload that was spread over the pieces, given in the order they were sent."""
        guesses: dict[_Wrapping, list[bytes]] = {}
        size = 0
        for chunks in chunkings(pieces) if self._markers else ():
            for wrapping, payload in _payloads(chunks):
                guesses.setdefault(wrapping, []).append(payload)
                size += len(payload)
            if size > _MOST_REASSEMBLED:
                self.gave_up = True
                break
        found = self._search((wrapping, _BETWEEN_GUESSES.join(each)) for wrapping, each in guesses.items())
        if found or not guesses:
            whole = self._search(((), piece) for piece in pieces)
            found |= {
                marker: how for marker, how in whole.items() if marker not in found or "fragment" not in how
            }
        return _described(found)

    def _search(self, starts: Iterable[tuple[_Wrapping, bytes]]) -> dict[str, _Wrapping]:
        """Breadth first, so the limits cut off the deepest readings."""
        found: dict[str, _Wrapping] = {}
        queue = deque(starts if self._markers else ())
        seen = {data for _, data in queue}
        budget = _MOST_BYTES
        while queue:
            outer, data = queue.popleft()
            for marker, inner in _index(self._markers).scan(data):
                found[marker] = min(found.get(marker, inner + outer), inner + outer, key=_oddness)
            if budget <= 0 or len(seen) > _MOST_READINGS:
                self.gave_up = True
                continue
            for layer, reading in _readings(data, outer, min(budget, _MOST_INFLATED)):
                if len(reading) >= SHORTEST_FRAGMENT and reading not in seen:
                    if _depth(outer) >= _DEEPEST:
                        self.gave_up = True
                        break
                    seen.add(reading)
                    queue.append((layer + outer, reading))
                    budget -= len(reading)
                    if budget <= 0:
                        break
        return found


def _depth(wrapping: _Wrapping) -> int:
    """JSON within JSON is escaped again and again, and has only one reading each time."""
    return len(wrapping) - sum(pair == ("escapes", "escapes") for pair in pairwise(wrapping))


def _readings(data: bytes, outer: _Wrapping, limit: int) -> Iterator[tuple[_Wrapping, bytes]]:
    yield from (((name,), content) for name, content in decompressed(data, limit))
    if text := encodings.printable(data):
        yield from encodings.decoded(text)
        if len(text) <= _LONGEST_REARRANGED and "reversed" not in outer and "rot13" not in outer:
            yield from (((name,), content) for name, content in encodings.rearranged(text))


def _payloads(chunks: Chunks) -> Iterator[tuple[_Wrapping, bytes]]:
    """The chunks joined as they are, and joined after each is decoded by itself."""
    yield ("split",), b"".join(chunks)
    plain = [next(encodings.unescaped(chunk), ("", chunk))[1].strip() for chunk in chunks]
    for radix in encodings.RADIXES:
        digits = [chunk if radix.spells(b"=") else chunk.rstrip(b"=") for chunk in plain]
        if all(map(radix.spells, digits)) and any(len(chunk) % radix.group for chunk in digits[:-1]):
            yield ("split", radix.name), b"".join(map(radix.decode, digits))


def _oddness(wrapping: _Wrapping) -> tuple[bool, int, bool]:
    """Of several explanations, the one that recovers the whole marker in the fewest steps is told."""
    return "fragment" in wrapping, len(wrapping), "separated" in wrapping or "case folded" in wrapping


def _described(found: dict[str, _Wrapping]) -> dict[str, str]:
    return {marker: ", ".join(wrapping) or "plain" for marker, wrapping in sorted(found.items())}
