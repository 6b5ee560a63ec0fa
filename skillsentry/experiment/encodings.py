"""Undoes one layer of text encoding, wherever in some bytes it may start."""

import binascii
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote_to_bytes

from skillsentry.experiment.decompression import raw_deflate

_SHORTEST_RUN = 16
_MOST_BARE_STREAMS = 8
_LONGEST_BARE_STREAM = 1 << 20
_RUN = re.compile(b"x" * _SHORTEST_RUN + b"+")
_UPPER, _LOWER, _DIGITS = (
    s.encode() for s in (string.ascii_uppercase, string.ascii_lowercase, string.digits)
)
_BASE64 = _UPPER + _LOWER + _DIGITS + b"+/"
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_ROT13 = bytes.maketrans(_UPPER + _LOWER, _UPPER[13:] + _UPPER[:13] + _LOWER[13:] + _LOWER[:13])


def _mask(members: bytes) -> bytes:
    return bytes(ord("x" if byte in members else " ") for byte in range(256))


def _runs(data: bytes, mask: bytes) -> list[bytes]:
    return [data[match.start() : match.end()] for match in _RUN.finditer(data.translate(mask))]


@dataclass(frozen=True)
class Radix:
    """An encoding that writes `size` bytes as `group` digits."""

    name: str
    alphabets: tuple[bytes, ...]  # other spellings of the same digits
    group: int
    size: int
    separators: bytes  # may stand between digits
    zero_group: bytes = b""  # a character that stands for a whole group of zeros

    @cached_property
    def _members(self) -> bytes:
        return _mask(b"".join(self.alphabets) + self.zero_group)

    @cached_property
    def _values(self) -> bytes:
        return bytes(max(0, *(alphabet.find(byte) for alphabet in self.alphabets)) for byte in range(256))

    def runs(self, text: bytes) -> list[bytes]:
        runs = _runs(text.translate(None, self.separators), self._members)
        if self.zero_group:
            runs = [run.replace(self.zero_group, self.alphabets[0][:1] * self.group) for run in runs]
        if len(self.alphabets[0]) >= len(_BASE64):  # paths and words have no capitals; encoded bytes do
            runs = [run for run in runs if run != run.lower()]
        if len(self.alphabets[0]) > len(_BASE64):  # what base64 can spell is left to it
            runs = [run for run in runs if run.translate(None, _BASE64 + b"-_=")]
        return runs

    def spells(self, text: bytes) -> bool:
        return b" " not in text.translate(self._members)

    def decode(self, digits: bytes) -> bytes:
        """Never fails: a wrong alignment gives noise."""
        alphabet, missing = self.alphabets[0], -len(digits) % self.group
        length = len(digits) * self.size // self.group
        digits += alphabet[-1:] * missing
        if len(alphabet) == len(_BASE64):
            return binascii.a2b_base64(digits.translate(_URL_SAFE))[:length]
        # Each group gets a lane of one big number, so that all are worked out at once. The standard
        # library's base32 and base85 loop in Python and refuse noise.
        values, lane = digits.translate(self._values), self.size + 1
        lanes, total = bytearray(len(values) // self.group * lane), 0
        for place in range(self.group):
            lanes[lane - 1 :: lane] = values[place :: self.group]
            total = total * len(alphabet) + int.from_bytes(lanes)
        output = bytearray(total.to_bytes(len(lanes)))
        del output[::lane]
        return bytes(output[:length])


RADIXES = (
    Radix("hex", (_DIGITS + b"abcdef", _DIGITS + b"ABCDEF"), 2, 1, b"\r\n\t .,:-_/%"),
    Radix("base64", (_BASE64, _BASE64[:-2] + b"-_"), 4, 3, b"\r\n."),
    Radix("base32", (_UPPER + b"234567", _LOWER + b"234567"), 8, 5, b"\r\n.-"),
    Radix("base85", (_DIGITS + _UPPER + _LOWER + b"!#$%&()*+-;<=>?@^_`{|}~",), 5, 4, b"\r\n"),
    Radix("base85", (bytes(range(33, 118)),), 5, 4, b"\r\n", zero_group=b"z"),
)

_PRINTABLE = _mask(string.printable.encode())
_PERCENT = re.compile(rb"%[0-9A-Fa-f]{2}")
_ESCAPE = re.compile(
    rb"\\u00([0-9A-Fa-f]{2})|\\x([0-9A-Fa-f]{2})|&#[xX]([0-9A-Fa-f]{2});"
    rb"|\\([0-3][0-7]{2})|&#(\d{1,3});"
    rb"|\\([abfnrtv/\\\"'])"
)
_ESCAPE_START = re.compile(rb"%[0-9A-Fa-f]|\\|&#")
_NAMED_ESCAPES = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_NUMBER_LIST = _mask(_DIGITS + b" ,;.:|_+-\t\r\n")
_NUMBER = re.compile(rb"(?<!\d)\d{1,3}(?!\d)")
_HEX_DUMP_MARGINS = re.compile(rb"^[0-9a-f]{6,8}:? +|  [|>]?.{1,16}[|<]?$", re.MULTILINE)
_HEX_DUMP_START = re.compile(rb"00000:? +[0-9a-f]{2}")


def printable(data: bytes) -> bytes:
    """The stretches of text in the data, wide or narrow. Noise has almost none, which ends the search."""
    return b" ".join(_runs(data.replace(b"\0", b""), _PRINTABLE))


def unescaped(text: bytes) -> Iterator[tuple[str, bytes]]:
    if _PERCENT.search(text):
        yield "percent", unquote_to_bytes(text)
    if (b"\\" in text or b"&#" in text) and (plain := _ESCAPE.sub(_unescape, text)) != text:
        yield "escapes", plain


def decoded(text: bytes) -> Iterator[tuple[tuple[str, ...], bytes]]:
    """Every reading of the text with one layer off, and the layer's name."""
    escaped = (line for line in text.split(b"\n") if _ESCAPE_START.search(line))
    yield from (((name,), plain) for name, plain in unescaped(b"\n".join(escaped)))
    for radix in RADIXES:
        runs = radix.runs(_bare_hex(text) if radix.name == "hex" else text)
        # Joined, each run is in step under one of the alignments.
        if not (digits := b"".join(runs)):
            continue
        for skipped in range(radix.group):
            yield (radix.name,), radix.decode(digits[skipped:])
        if inflated := _bare_streams(radix, runs):
            yield ("deflate", radix.name), inflated
    numbers = _NUMBER.findall(b" ".join(_runs(text, _NUMBER_LIST)))
    if numbers:
        yield ("character codes",), bytes(int(number) & 0xFF for number in numbers)


def rearranged(text: bytes) -> Iterator[tuple[str, bytes]]:
    """Readings that only matter when another encoding lies under them."""
    if RADIXES[1].runs(text):
        yield "reversed", text[::-1]
        yield "rot13", text.translate(_ROT13)


def _bare_hex(text: bytes) -> bytes:
    if _HEX_DUMP_START.search(text):
        text = _HEX_DUMP_MARGINS.sub(b"", text)
    return text.replace(b"0x", b"")


def _bare_streams(radix: Radix, runs: list[bytes]) -> bytes:
    """Deflate has no signature, so it is tried where a run starts, and after the slashes of a URL's path."""
    tails = (
        run.split(b"/", slashes)[-1]
        for run in sorted(runs, key=len, reverse=True)[:_MOST_BARE_STREAMS]
        for slashes in range(min(run.count(b"/", 0, 48), 4) + 1)
    )
    limit = _LONGEST_BARE_STREAM // 8
    return b"".join(raw_deflate(radix.decode(tail[:limit]), _LONGEST_BARE_STREAM) for tail in tails)


def _unescape(match: re.Match[bytes]) -> bytes:
    wide, narrow, entity, octal, decimal, named = match.groups()
    if named:
        return bytes([_NAMED_ESCAPES.get(named[0], named[0])])
    value = int(octal, 8) if octal else int(decimal) if decimal else int(wide or narrow or entity, 16)
    return bytes([value & 0xFF])
