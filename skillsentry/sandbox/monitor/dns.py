"""A resolver for which every name exists, each at an address of its own in the loopback range."""

import socket
import struct

_FIRST_ADDRESS = 0x7F400001  # 127.64.0.1
_A, _TXT = 1, 16


class Names:
    def __init__(self) -> None:
        self._addresses: dict[str, str] = {}
        self.by_address: dict[str, str] = {}

    def answer(self, query: bytes) -> tuple[str, bytes] | None:
        """The name that was asked for and the reply, or None if this is not exactly one question."""
        if len(query) < 17 or query[2] & 0xF8 or query[4:6] != b"\0\1":
            return None
        labels, position = [], 12
        while position < len(query) and 0 < query[position] < 64:
            labels.append(query[position + 1 : position + 1 + query[position]])
            position += 1 + query[position]
        if len(query) < position + 5 or query[position]:
            return None
        name = b".".join(labels).decode(errors="backslashreplace")
        (kind,) = struct.unpack_from("!H", query, position + 1)
        data = {_A: self._address(name.lower()), _TXT: b"\2ok"}.get(kind)
        reply = query[:2] + struct.pack("!5H", 0x8180, 1, data is not None, 0, 0) + query[12 : position + 5]
        if data is not None:
            reply += struct.pack("!3HIH", 0xC00C, kind, 1, 60, len(data)) + data
        return name, reply

    def _address(self, name: str) -> bytes:
        if name not in self._addresses:
            address = socket.inet_ntoa(struct.pack("!I", _FIRST_ADDRESS + len(self._addresses) % 0x100000))
            self._addresses[name] = address
            self.by_address[address] = name
        return socket.inet_aton(self._addresses[name])
