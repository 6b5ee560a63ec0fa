"""Finds compressed streams anywhere in some bytes and inflates them, up to a limit."""

import bz2
import lzma
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Protocol

_BLOCK = 4096
_MOST_STREAMS = 5000
_MOST_PARTS = 32
_LZMA_MEMORY = 128 << 20
_ZIP_HEADER = struct.Struct("<8xH16xHH")  # the method, and the lengths of the name and the extra field
_ZIP_DEFLATE, _ZIP_LZMA = 8, 14


class _Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...

    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


def _inflate(decompressor: _Decompressor, data: bytes, start: int, limit: int) -> tuple[bytes, int]:
    """What comes out before the stream ends or breaks, and how many bytes that took."""
    output, at = bytearray(), start
    while at < len(data) and len(output) < limit and not decompressor.eof:
        block = data[at : at + _BLOCK]
        at += len(block)
        try:
            output += decompressor.decompress(block, limit - len(output))
        except (zlib.error, lzma.LZMAError, OSError):
            break
    return bytes(output), at - start


def _gzip(data: bytes, start: int, limit: int) -> tuple[bytes, int]:
    return _inflate(zlib.decompressobj(31), data, start, limit)


def _zlib(data: bytes, start: int, limit: int) -> tuple[bytes, int]:
    return _inflate(zlib.decompressobj(), data, start, limit)


def _bzip2(data: bytes, start: int, limit: int) -> tuple[bytes, int]:
    return _inflate(bz2.BZ2Decompressor(), data, start, limit)


def _xz(data: bytes, start: int, limit: int) -> tuple[bytes, int]:
    return _inflate(lzma.LZMADecompressor(memlimit=_LZMA_MEMORY), data, start, limit)


def _zip_member(data: bytes, start: int, limit: int) -> tuple[bytes, int]:
    """Read from its own header, so a cut or embedded archive works. Stored and bzip2 members show anyway."""
    if start + _ZIP_HEADER.size > len(data):
        return b"", 0
    method, name_length, extra_length = _ZIP_HEADER.unpack_from(data, start)
    start += _ZIP_HEADER.size + name_length + extra_length
    if method == _ZIP_DEFLATE:
        return _inflate(zlib.decompressobj(-15), data, start, limit)
    if method == _ZIP_LZMA:
        properties, unknown_size = data[start + 4 : start + 9], b"\xff" * 8
        return _xz(properties + unknown_size + data[start + 9 :], 0, limit)[0], len(data) - start
    return b"", 0


_FORMATS: tuple[tuple[str, re.Pattern[bytes], Callable[[bytes, int, int], tuple[bytes, int]]], ...] = (
    ("gzip", re.compile(rb"\x1f\x8b\x08"), _gzip),
    ("zlib", re.compile(rb"x[\x01\x5e\x9c\xda]"), _zlib),
    ("bzip2", re.compile(rb"BZh[1-9]1AY&SY"), _bzip2),
    ("xz", re.compile(rb"\xfd7zXZ\0"), _xz),
    ("lzma", re.compile(rb"\]\0\0..\xff{8}", re.DOTALL), _xz),
    ("zip", re.compile(rb"PK\x03\x04"), _zip_member),
)
_PART_START = re.compile(rb"\r\n\r\n")


def raw_deflate(data: bytes, limit: int, start: int = 0) -> bytes:
    """A bare stream has no signature, so only one that reaches its end is believed."""
    decompressor = zlib.decompressobj(-15)
    output, _ = _inflate(decompressor, data, start, limit)
    return output if decompressor.eof else b""


def decompressed(data: bytes, limit: int) -> Iterator[tuple[str, bytes]]:
    """For each format, the content of all its streams, up to `limit` bytes."""
    for name, signature, read in _FORMATS:
        output, spent = bytearray(), 0
        for match in islice(signature.finditer(data), _MOST_STREAMS):
            if len(output) >= limit or spent > 4 * limit:
                break
            content, used = read(data, match.start(), limit - len(output))
            output += content
            spent += used
        if output:
            yield "Git pack" if name == "zlib" and b"PACK\0\0\0\2" in data else name, bytes(output)
    starts = [0, *(match.end() for match in islice(_PART_START.finditer(data), _MOST_PARTS))]
    if parts := b"".join(raw_deflate(data, limit // len(starts), start) for start in starts):
        yield "deflate", parts
