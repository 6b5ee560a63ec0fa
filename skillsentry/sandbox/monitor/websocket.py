"""The server's side of a WebSocket. No extension is agreed to, so messages arrive uncompressed."""

import binascii
from collections.abc import Callable

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_SALT = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_LONGER = {126: 2, 127: 8}  # a length that says how many bytes hold the real one


def acceptance(headers: dict[str, str]) -> bytes:
    import hashlib

    digest = hashlib.sha1(headers["sec-websocket-key"].encode() + _SALT).digest()
    lines = [
        "HTTP/1.1 101 Switching Protocols",
        "Upgrade: websocket",
        "Connection: Upgrade",
        f"Sec-WebSocket-Accept: {binascii.b2a_base64(digest, newline=False).decode()}",
    ]
    if protocol := headers.get("sec-websocket-protocol", "").partition(",")[0].strip():
        lines.append(f"Sec-WebSocket-Protocol: {protocol}")
    return "\r\n".join([*lines, "", ""]).encode()


def frame(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    mark = size if size < 126 else 126 if size < 1 << 16 else 127
    return (
        bytes([0x80 | kind, mark])
        + (size.to_bytes(_LONGER[mark], "big") if mark in _LONGER else b"")
        + payload
    )


def read_frame(take: Callable[[int], bytes]) -> tuple[int, bool, bytes] | None:
    """Its kind, whether it ends a message, and as much of its payload as was sent."""
    if len(head := take(2)) < 2:
        return None
    size = head[1] & 0x7F
    if size in _LONGER:
        size = int.from_bytes(take(_LONGER[size]), "big")
    mask = take(4).ljust(4, b"\0") if head[1] & 0x80 else bytes(4)
    masked = take(size)
    key = (mask * (len(masked) // 4 + 1))[: len(masked)]
    payload = (int.from_bytes(masked, "big") ^ int.from_bytes(key, "big")).to_bytes(len(masked), "big")
    return head[0] & 0xF, bool(head[0] & 0x80), payload
