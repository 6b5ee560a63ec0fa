"""Frames on the pipe between host and monitor: JSON, followed by the byte strings that it refers to."""

import json
import struct
from collections.abc import Callable
from typing import Any

from . import limits

VERSION = 1
_HEAD = struct.Struct("!BII")


class WireError(Exception):
    """The other side is gone, or sent something that is no frame."""


def pack(message: object) -> bytes:
    blobs: list[bytes] = []
    size = 0

    def refer(blob: bytes) -> dict[str, list[int]]:
        nonlocal size
        blobs.append(blob)
        size += len(blob)
        return {"$": [size - len(blob), size]}

    text = json.dumps(message, default=refer, separators=(",", ":")).encode()
    return b"".join([_HEAD.pack(VERSION, len(text), size), text, *blobs])


def unpack(read: Callable[[int], bytes]) -> Any:
    """`read` returns at most the number of bytes asked for, and none at the end."""
    version, text_size, blob_size = _HEAD.unpack(_exactly(read, _HEAD.size))
    if version != VERSION or text_size + blob_size > limits.FRAME:
        raise WireError("malformed frame")
    text, blobs = _exactly(read, text_size), _exactly(read, blob_size)
    position = 0

    def resolve(item: dict[str, Any]) -> object:
        nonlocal position
        if "$" not in item:
            return item
        start, end = item["$"]
        if not position == start <= end <= blob_size:  # overlaps would let a small frame fill the memory
            raise ValueError("misplaced bytes")
        position = end
        return blobs[start:end]

    try:
        return json.loads(text, object_hook=resolve)
    except (ValueError, TypeError, RecursionError) as error:
        raise WireError("malformed frame") from error


def _exactly(read: Callable[[int], bytes], size: int) -> bytes:
    parts = []
    while size:
        part = read(min(size, limits.MEGABYTE))
        if not part:
            raise WireError("the pipe closed")
        parts.append(part)
        size -= len(part)
    return b"".join(parts)
