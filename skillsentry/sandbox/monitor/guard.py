"""The seccomp filters on everything that is traced.

One refuses what strace cannot see through. The other holds each outgoing connection until the monitor has
opened a listener for it. A process has at most one supervising filter, so ours also keeps the subject
from installing one that would outrank strace's.
"""

import errno
import fcntl
import os
import socket
import struct
from typing import NamedTuple

from . import kernel

# name: its number on x86-64 and on ARM64
_TABLE = {
    "clone": (56, 220), "clone3": (435, 435), "unshare": (272, 97),
    "socket": (41, 198), "connect": (42, 203), "sendto": (44, 206), "sendmsg": (46, 211),
    "sendmmsg": (307, 269), "ptrace": (101, 117), "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271), "pidfd_getfd": (438, 438), "io_uring_setup": (425, 425),
    "bpf": (321, 280), "perf_event_open": (298, 241), "userfaultfd": (323, 282), "add_key": (248, 217),
    "request_key": (249, 218), "keyctl": (250, 219), "shmget": (29, 194), "semget": (64, 190),
    "msgget": (68, 186), "mq_open": (240, 180), "syslog": (103, 116), "memfd_secret": (447, 447),
    "fanotify_init": (300, 262), "open_by_handle_at": (304, 265), "open_tree": (428, 428),
    "read": (0, 63), "readv": (19, 65), "accept": (43, 202), "accept4": (288, 242), "recvfrom": (45, 207),
    "recvmsg": (47, 212), "wait4": (61, 260), "waitid": (247, 95), "futex": (202, 98), "poll": (7, -1),
    "ppoll": (271, 73), "select": (23, -1), "pselect6": (270, 72), "epoll_wait": (232, -1),
    "epoll_pwait": (281, 22), "openat": (257, 56),
}  # fmt: skip
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_COLUMN, _ARCHITECTURE = _ARCHITECTURES[os.uname().machine]
NUMBERS = {name: numbers[_COLUMN] for name, numbers in _TABLE.items()}
NAMES = {number: name for name, number in NUMBERS.items() if number >= 0}

_NEWEST_KNOWN = 450  # later calls may touch files in ways that strace cannot name
_FOREIGN = 0x40000000  # the x32 calls
_UNTRACED = 0x800000
_MISSING = (
    "clone3", "io_uring_setup", "bpf", "perf_event_open", "userfaultfd", "add_key", "request_key", "keyctl",
    "shmget", "semget", "msgget", "mq_open", "memfd_secret", "fanotify_init", "open_tree",
)  # fmt: skip
_FORBIDDEN = ("ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "syslog", "open_by_handle_at")
_FAMILIES = (socket.AF_UNIX, socket.AF_INET, socket.AF_INET6, socket.AF_NETLINK)

_ALLOW, _HOLD, _FAIL = 0x7FFF0000, 0x7FC00000, 0x50000
_EQUAL, _ABOVE, _ANY_BIT = 0x15, 0x25, 0x45
_RECEIVE, _SEND = 0xC0502100, 0xC0182101


class Held(NamedTuple):
    """A call that waits for the monitor's answer."""

    ticket: int
    thread: int
    name: str  # "" for a call of another architecture
    arguments: tuple[int, ...]


def install() -> int:
    """Filters this thread and whatever it starts. Returns the descriptor that held calls arrive on."""
    return kernel.add_filter(_holding(), supervised=True)


def receive(listener: int) -> Held | None:
    buffer = bytearray(80)
    try:
        fcntl.ioctl(listener, _RECEIVE, buffer)
    except OSError:  # the caller was interrupted meanwhile
        return None
    ticket, thread, _, number, architecture, _, *arguments = struct.unpack("QIIiIQ6Q", buffer)
    name = NAMES.get(number, "") if architecture == _ARCHITECTURE else ""
    return Held(ticket, thread, name, tuple(arguments))


def release(listener: int, held: Held, error: int = 0) -> bool:
    """Lets the call go on, or fails it. False if its caller no longer waits."""
    try:
        fcntl.ioctl(listener, _SEND, struct.pack("QqiI", held.ticket, 0, -error, 0 if error else 1))
    except OSError:
        return False
    return True


def _step(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _load(offset: int) -> bytes:
    return _step(0x20, offset)


def _argument(index: int, high_half: bool = False) -> bytes:
    return _load(16 + 8 * index + 4 * high_half)


def _answer(action: int) -> bytes:
    return _step(0x06, action)


def _when(test: int, value: int, *body: bytes) -> bytes:
    return _step(test, value, 0, sum(map(len, body)) // 8) + b"".join(body)


def _on(name: str, *body: bytes) -> bytes:
    return _when(_EQUAL, NUMBERS[name], *body)


def _holding() -> bytes:
    allow, hold = _answer(_ALLOW), _answer(_HOLD)
    return b"".join(
        [
            _load(4) + _step(_EQUAL, _ARCHITECTURE, 1, 0) + hold,
            _load(0) + _when(_ANY_BIT, _FOREIGN, hold),
            *(_on(name, hold) for name in ("connect", "sendmsg", "sendmmsg")),
            _on("sendto", *(_argument(4, half) + _when(_ABOVE, 0, hold) for half in (False, True)), allow),
            _on("clone", _argument(0), _when(_ANY_BIT, _UNTRACED, hold), allow),
            allow,
        ]
    )


def refusing() -> bytes:
    """The second filter. A launcher installs it, as strace itself needs some of these calls."""
    allow = _answer(_ALLOW)
    missing, forbid = _answer(_FAIL | errno.ENOSYS), _answer(_FAIL | errno.EPERM)
    families = [_when(_EQUAL, family, allow) for family in _FAMILIES]
    no_new_users = _argument(0) + _when(_ANY_BIT, kernel.NEW_USERS, forbid) + allow
    return b"".join(
        [
            _load(4) + _step(_EQUAL, _ARCHITECTURE, 1, 0) + allow,  # the first filter holds these
            _load(0) + _when(_ANY_BIT, _FOREIGN, allow) + _when(_ABOVE, _NEWEST_KNOWN, missing),
            *(_on(name, missing) for name in _MISSING),
            *(_on(name, forbid) for name in _FORBIDDEN),
            *(_on(name, no_new_users) for name in ("clone", "unshare")),
            _on("socket", _argument(0), *families, _answer(_FAIL | errno.EAFNOSUPPORT)),
            allow,
        ]
    )
