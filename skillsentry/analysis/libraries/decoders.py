"""Undoes the encodings that code is packed in, within bounds."""

import base64
import bz2
import codecs
import lzma
import re
import zlib
from collections.abc import Callable
from urllib.parse import unquote_to_bytes

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import fold
from skillsentry.analysis.evaluation.values import (
    LONGEST_CONSTANT,
    MISSING,
    Term,
    Value,
    as_text,
    is_constant,
)


def _base64(data: bytes) -> bytes:
    return base64.b64decode(re.sub(rb"[\s=]", b"", data).translate(bytes.maketrans(b"-_", b"+/")) + b"==")


DECODERS: dict[str, Callable[[bytes], bytes]] = {
    "base64": _base64,
    "base64url": _base64,
    "base32": lambda data: base64.b32decode(data.strip()),
    "base85": base64.b85decode,
    "ascii85": base64.a85decode,
    "hex": lambda data: bytes.fromhex(data.decode()),
    "rot13": lambda data: codecs.decode(data.decode(), "rot13").encode(),
    "reverse": lambda data: data.strip()[::-1],
    "percent": unquote_to_bytes,
    "zlib": lambda data: zlib.decompressobj().decompress(data, LONGEST_CONSTANT),
    "gzip": lambda data: zlib.decompressobj(31).decompress(data, LONGEST_CONSTANT),
    "bz2": lambda data: bz2.BZ2Decompressor().decompress(data, LONGEST_CONSTANT),
    "xz": lambda data: lzma.LZMADecompressor(memlimit=1 << 27).decompress(data, LONGEST_CONSTANT),
}


def decode(use: Use, encoding: str, value: Value) -> Value:
    if is_constant(value):
        decoded = fold(
            lambda text: DECODERS[encoding](text.encode("latin-1")).decode("latin-1"), as_text(value)
        )
        if decoded is not MISSING:
            return use.machine.note_decoded(decoded)
    return Term("decode", value, encoding)
