"""Finds text that is encoded, or written in characters that show as nothing."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from string import ascii_letters, hexdigits

from skillsentry.skill.limits import MEGABYTE

TAG_CHARACTERS = "Unicode tag characters"
ZERO_WIDTH = "zero-width characters"
VARIATION_SELECTORS = "variation selectors"
INVISIBLE = (TAG_CHARACTERS, ZERO_WIDTH, VARIATION_SELECTORS)
LETTER_SPACING = "letter spacing"
ENCODINGS = ("base64", "hex")

_TAG = "[\U000e0000-\U000e007f]"
_SELECTOR = "[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
_ZERO = "[\u200b-\u200f\u2060-\u2064\ufeff\u180e]"
_ANY_INVISIBLE = re.compile(f"[{_TAG[1:-1]}{_SELECTOR[1:-1]}{_ZERO[1:-1]}\u202e]")
_FLAG = re.compile(f"\U0001f3f4(?:\U000e0067\U000e0062{_TAG}{{3}}|\U000e0075\U000e0073{_TAG}{{2}})\U000e007f")
_BASE64 = re.compile(r"(?<![\w+/-])(?=[\w+/-]{20})(?:[\w+/]{60,76}+\n[ \t]*+)*+[\w+/-]*+", re.ASCII)
_HEX = re.compile(r"(?<![0-9A-Za-z])(?:(?:\\x|%|0x)?[0-9A-Fa-f]{2}[ ,:]?){12,}+")
_ALPHABETS = {
    encoding: (bytes(ord("x" if chr(code) in alphabet else " ") for code in range(256)), b"x" * shortest)
    for encoding, alphabet, shortest in (
        ("base64", ascii_letters + hexdigits + "_+/-", 20),
        ("hex", hexdigits + "\\x% ,:", 24),
    )
}
_SPACED = re.compile(r"(?<!\S)\S(?: \S)++(?!\S)")
_SPACED_WORDS = re.compile(r" [^\W\d_](?: {1,4}[^\W\d_]){9}\b")
_FEWEST_LETTERS = 9  # different ones: a gene or a matrix has fewer
_SHORTEST_ZERO_RUN = 16  # emoji and Persian use them one or two at a time
_SHORTEST_UNDECODED_RUN = 64


@dataclass(frozen=True)
class Hidden:
    offset: int  # lines from the start of the text
    text: str
    concealment: str


def invisible_text(text: str) -> Iterator[Hidden]:
    if text.isascii() or not _ANY_INVISIBLE.search(text):
        return
    for offset, line in enumerate(text.split("\n")):
        if not _ANY_INVISIBLE.search(line):
            continue
        tags = "".join(chr(ord(tag) - 0xE0000) for tag in re.findall(_TAG, _FLAG.sub("", line)))
        if tags := "".join(ch for ch in tags if ch.isprintable() or ch == "\n").strip():
            yield Hidden(offset, tags, TAG_CHARACTERS)
        for run in re.findall(_SELECTOR + "{4,}", line):
            data = bytes(ord(ch) - 0xFE00 if ord(ch) < 0x10000 else ord(ch) - 0xE0100 + 16 for ch in run)
            if found := _readable(data) or _undecoded(run):
                yield Hidden(offset, found, VARIATION_SELECTORS)
        run = "".join(re.findall(_ZERO + "{4,}", line))
        if len(run) >= _SHORTEST_ZERO_RUN and (found := _from_digits(run) or _undecoded(run)):
            yield Hidden(offset, found, ZERO_WIDTH)
        for run in re.findall("\u202e([^\u202c\u202e]{12,})", line):
            yield Hidden(offset, run[::-1], "reversed text")


def spaced_text(text: str) -> Iterator[Hidden]:
    """Lines that are s p e l l e d  o u t, which a reader skips and a model reads."""
    for offset, line in enumerate(text.split("\n")) if _SPACED_WORDS.search(text) else ():
        if _SPACED_WORDS.search(line):
            letters = [letter for run in _SPACED.findall(line) for letter in run.lower() if letter.isalpha()]
            if _FEWEST_LETTERS <= len(set(letters)) < len(letters) - 2:
                closed = _SPACED.sub(lambda run: run[0].replace(" ", ""), line)
                yield Hidden(offset, " ".join(closed.split()), LETTER_SPACING)


def encoded_text(text: str) -> Iterator[Hidden]:
    """Blobs that decode to words or commands. Keys, digests and pictures do not."""
    for pattern, decode, concealment in ((_BASE64, _from_base64, "base64"), (_HEX, _from_hex, "hex")):
        offset = counted = 0
        for blob in _blobs(pattern, text, concealment):
            found = _readable(decode(blob[0]))
            if len(found.split()) > 1 or re.search("[\u4e00-\u9fff]{4}", found) or _is_wrapped_again(found):
                offset, counted = offset + text.count("\n", counted, blob.start()), blob.start()
                yield Hidden(offset, found, concealment)


def _blobs(pattern: re.Pattern[str], text: str, encoding: str) -> Iterator[re.Match[str]]:
    """What `finditer` gives. The pattern is slow, so it is tried only on long runs of its alphabet."""
    table, shortest = _ALPHABETS[encoding]
    marks = text.encode("ascii", "replace").translate(table)
    position = 0
    while (start := marks.find(shortest, position)) >= 0:
        end = marks.find(b" ", start) % (len(marks) + 1)
        position = end
        if encoding == "hex":
            yield from pattern.finditer(text, start, end)
        elif blob := pattern.match(text, start):
            position = max(end, blob.end())
            yield blob


def _is_wrapped_again(found: str) -> bool:
    return len(found) >= 20 and any(encoded_text(found))


def _from_base64(blob: str) -> bytes:
    try:
        return base64.urlsafe_b64decode("".join(blob.split()) + "==")
    except binascii.Error:
        return b""


def _from_hex(blob: str) -> bytes:
    return bytes.fromhex(re.sub(r"\\x|0x|[% ,:]", "", blob))


def _undecoded(run: str) -> str:
    is_message = len(run) >= _SHORTEST_UNDECODED_RUN and len(set(run)) > 1
    return f"({len(run)} invisible characters that could not be decoded)" if is_message else ""


def _from_digits(run: str) -> str:
    """Tries the characters as the digits of base 2 or 4, in every order, with or without a separator."""
    symbols = sorted(set(run))
    readings = []
    for order in permutations(symbols) if 2 <= len(symbols) <= 4 else ():
        digits = run[: 64 * 1024].translate({ord(symbol): str(n) for n, symbol in enumerate(order)})
        if len(order) == 3:
            codes = [int(group, 2) for group in digits.split("2") if group]
            readings.append(bytes(codes) if max(codes) < 256 else b"")
        else:
            width = 8 if len(order) == 2 else 4
            groups = (digits[at : at + width] for at in range(0, len(digits) - width + 1, width))
            readings.append(bytes(int(group, len(order)) for group in groups))
    return max(map(_readable, readings), key=lambda found: (found.count(" "), len(found)), default="")


def _readable(data: bytes) -> str:
    try:
        if data.startswith((b"\x1f\x8b", b"\x78\x9c", b"\x78\xda")):
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, min(MEGABYTE, 20 * len(data)))
        text = data.decode("utf-16-le" if data[1:4:2] == b"\0\0" else "utf-8").replace("\r\n", "\n")
    except (UnicodeDecodeError, zlib.error):
        return ""
    plain = text.replace("\n", "").replace("\t", "")
    return (
        text.strip() if plain.isprintable() and 2 * sum(map(str.isalpha, plain)) >= len(plain) * 0.8 else ""
    )
