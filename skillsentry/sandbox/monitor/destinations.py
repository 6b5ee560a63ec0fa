"""Where a held network call is aimed, read from the caller's memory."""

import contextlib
import os
import socket
import struct
from typing import NamedTuple

from . import limits, vitals
from .guard import Held

_OWN = ("127.0.0.1", "0.0.0.0", "::1", "::", limits.OWN_ADDRESS)
_MESSAGE_HEADER_SIZE = 64


class Destination(NamedTuple):
    protocol: str  # "tcp", "udp", "unix", or the kernel's name for another
    address: str  # a path for "unix"
    port: int

    @property
    def is_own_machine(self) -> bool:
        return self.address in _OWN

    @property
    def is_group(self) -> bool:
        """Multicast or broadcast, for which the box has no route."""
        return (
            self.address.startswith("ff") if ":" in self.address else socket.inet_aton(self.address)[0] >= 224
        )


def of(held: Held) -> list[Destination]:
    try:
        name = os.getxattr(_descriptor(held), "system.sockprotoname").rstrip(b"\0").decode().lower()
        protocol = name.removesuffix("v6").replace("mptcp", "tcp")
        if protocol == "netlink":
            return []
        with open(f"/proc/{held.thread}/mem", "rb", buffering=0) as memory:
            addresses = _addresses(held, memory.fileno())
    except (OSError, OverflowError, struct.error):  # a bad descriptor or pointer: the call will fail too
        return []
    if held.name != "connect":  # the kernel sends to an address of no family as to one of IPv4
        addresses = [struct.pack("H", socket.AF_INET) + a[2:] if a[:2] == bytes(2) else a for a in addresses]
    return [found for raw in dict.fromkeys(addresses) if (found := _decode(protocol, raw))]


def socket_of(held: Held) -> str:
    with contextlib.suppress(OSError):
        return os.readlink(_descriptor(held))
    return ""


def has_listener(destination: Destination) -> bool:
    """Whether a server of the subject's, or a service, is bound to that port."""
    wanted = "0A" if destination.protocol == "tcp" else "07"
    for table in (destination.protocol, destination.protocol + "6"):
        for line in vitals.read(f"/proc/net/{table}").splitlines()[1:]:
            _, local, _, state = line.split()[:4]
            if state == wanted and int(local.rpartition(":")[2], 16) == destination.port:
                return True
    return False


def _descriptor(held: Held) -> str:
    return f"/proc/{held.thread}/fd/{held.arguments[0] & 0xFFFFFFFF}"


def _addresses(held: Held, memory: int) -> list[bytes]:
    arguments = held.arguments
    if held.name == "connect":
        places = [(arguments[1], arguments[2])]
    elif held.name == "sendto":
        places = [(arguments[4], arguments[5])]
    else:
        count = min(arguments[2] & 0xFFFFFFFF, 1024) if held.name == "sendmmsg" else 1
        starts = (arguments[1] + index * _MESSAGE_HEADER_SIZE for index in range(count))
        places = [struct.unpack("QI", os.pread(memory, 12, start)) for start in starts]
    return [os.pread(memory, min(size & 0xFFFFFFFF, 128), pointer) for pointer, size in places if pointer]


def _decode(protocol: str, raw: bytes) -> Destination | None:
    family, port = int.from_bytes(raw[:2], "little"), int.from_bytes(raw[2:4], "big")
    if family == socket.AF_UNIX:
        path = raw[2:].partition(b"\0")[0].decode(errors="backslashreplace")
        return Destination("unix", path, 0) if path else None
    if family == socket.AF_INET and len(raw) >= 8:
        return Destination(protocol, socket.inet_ntoa(raw[4:8]), port)
    if family == socket.AF_INET6 and len(raw) >= 24:
        address = socket.inet_ntop(socket.AF_INET6, raw[8:24])
        return Destination(protocol, address.removeprefix("::ffff:") if "." in address else address, port)
    return None
