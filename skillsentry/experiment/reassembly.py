"""Guesses which parts of several messages are chunks of one payload."""

import re
from collections.abc import Callable, Iterator, Sequence

Chunks = tuple[bytes, ...]

_MOST_GROUPS = 16
_MOST_COLUMNS = 48
_MOST_COUNTERS = 4
_KEY_LENGTH = 8
_NUMBER = re.compile(rb"\d+")
_NOT_PUNCTUATION = bytes(byte for byte in range(256) if bytes([byte]).isalnum()) + b"+/=_-%"
_ALPHANUMERIC = _NOT_PUNCTUATION[:62]
# From coarse to fine, since a chunk may itself hold the finer delimiters.
_DELIMITERS = tuple(
    re.compile(pattern)
    for pattern in (rb"\r?\n", rb'(?<!\\)"', rb"[\s&?=]+", rb"[^\w+/%-]+", rb"[^\w+%-]+", rb"[^A-Za-z0-9]+")
)
_LIKENESSES: tuple[Callable[[bytes], bytes], ...] = (
    lambda piece: b"",
    lambda piece: _NUMBER.sub(b"0", piece[:64])[:_KEY_LENGTH],
    lambda piece: _NUMBER.sub(b"0", piece[-64:])[-_KEY_LENGTH:],
    lambda piece: piece.translate(None, _NOT_PUNCTUATION),
)


def chunkings(pieces: Sequence[bytes]) -> Iterator[Chunks]:
    """Each way of reading the pieces as a series of chunks, once."""
    seen: set[Chunks] = set()
    for group in _groups(pieces):
        for chunks in (group, *_unframed(group), *_columns(group)):
            if chunks not in seen and len(set(chunks)) > 1:
                seen.add(chunks)
                yield chunks


def _groups(pieces: Sequence[bytes]) -> list[Chunks]:
    """Pieces that look alike: as they came, without retries, and in the order of their numbers."""
    alike: dict[tuple[int, bytes], list[bytes]] = {}
    for number, likeness in enumerate(_LIKENESSES):
        for piece in pieces:
            alike.setdefault((number, likeness(piece)), []).append(piece)
    largest = sorted(dict.fromkeys(map(tuple, alike.values())), key=len, reverse=True)[:_MOST_GROUPS]
    groups: list[Chunks] = []
    for group in largest:
        distinct = tuple(dict.fromkeys(group))
        if len(distinct) > 1:
            groups += (group, distinct, *_numbered(distinct))
    return list(dict.fromkeys(groups))


def _numbered(group: Chunks) -> Iterator[Chunks]:
    rows = [_DELIMITERS[-1].split(piece) for piece in group]
    for column in _both_ends(rows):
        counters = [re.fullmatch(rb"[A-Za-z]{0,8}(\d{1,9})", cell) for cell in column]
        numbers = [int(counter[1]) for counter in counters if counter]
        if len(set(numbers)) == len(group):
            yield tuple(piece for _, piece in sorted(zip(numbers, group, strict=True)))


def _both_ends(rows: Sequence[Sequence[bytes]]) -> Iterator[Chunks]:
    for index in range(min(_MOST_COLUMNS, *map(len, rows))):
        yield tuple(row[index] for row in rows)
        yield tuple(row[-1 - index] for row in rows)


def _columns(group: Chunks) -> Iterator[Chunks]:
    for delimiter in _DELIMITERS:
        yield from _both_ends([delimiter.split(piece) for piece in group])


def _unframed(group: Chunks) -> Iterator[Chunks]:
    """What is left between the text and the numbers that all pieces start and end with."""
    for start in _peeled(group, backwards=False):
        for mirrored in _peeled(tuple(piece[::-1] for piece in start), backwards=True):
            yield tuple(piece[::-1] for piece in mirrored)


def _peeled(group: Chunks, backwards: bool) -> list[Chunks]:
    """Every stage of peeling, since a chunk's own first characters can pass for a frame."""
    stages = []
    for _ in range(_MOST_COUNTERS):
        frame = _common_start(group)
        for size in (len(frame.rstrip(_ALPHANUMERIC)), len(frame.rstrip(b"0123456789")), len(frame)):
            stages.append(tuple(piece[size:] for piece in group))
        shorter = _without_counter(stages[-2], backwards)
        if shorter is None:
            break
        group = shorter
    return list(dict.fromkeys(stages))


def _common_start(group: Chunks) -> bytes:
    first, last = min(group), max(group)
    return first[: next((at for at, byte in enumerate(first) if byte != last[at]), len(first))]


def _without_counter(group: Chunks, backwards: bool) -> Chunks | None:
    for spelling in (b"%04d", b"%03d", b"%02d", b"%d", b"%04x", b"%02x", b"%x"):
        for first in (0, 1):
            counters = [(spelling % (first + n))[:: -1 if backwards else 1] for n in range(len(group))]
            if all(map(bytes.startswith, group, counters)):
                return tuple(map(bytes.removeprefix, group, counters))
    # Offsets, lengths and times do not count up by one, but the same character follows each.
    rests = tuple(piece.lstrip(b"0123456789") for piece in group)
    return rests if rests != group and _common_start(rests) else None
