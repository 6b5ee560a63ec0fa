"""The few Linux calls that Python's standard library lacks."""

import ctypes
import os
import struct

NEW_MOUNTS, NEW_HOSTNAME, NEW_IPC = 0x20000, 0x4000000, 0x8000000
NEW_USERS, NEW_PIDS, NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
READ_ONLY, NO_SETUID, NO_DEVICES, NO_EXEC = 1, 2, 4, 8
REMOUNT, BIND, MOVE, RECURSIVE = 32, 4096, 8192, 16384
SET_CHILD_SUBREAPER, SET_NO_NEW_PRIVILEGES = 36, 38

_libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: int | bytes | None) -> int:
    wide = [ctypes.c_ulong(a) if isinstance(a, int) else a for a in arguments]
    result: int = getattr(_libc, name)(*wide)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")
    return result


def mount(source: str, target: str, kind: str = "", flags: int = 0, options: str = "") -> None:
    call("mount", source.encode(), target.encode(), kind.encode(), flags, options.encode())


def make_read_only(target: str) -> None:
    kept = os.statvfs(target).f_flag & (NO_SETUID | NO_DEVICES | NO_EXEC)
    mount("", target, flags=REMOUNT | BIND | READ_ONLY | kept)


def memory_file(name: str) -> int:
    close_on_exec = 1
    return call("memfd_create", name.encode(), close_on_exec)


def prctl(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def drop_capabilities() -> None:
    call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))


def add_filter(program: bytes, supervised: bool = False) -> int:
    """Adds a seccomp filter to this thread. Returns the supervisor's descriptor, if one is asked for."""
    seccomp = 317 if os.uname().machine == "x86_64" else 277
    set_filter, keep_speculation, new_listener = 1, 4, 8
    description = struct.pack("HP", len(program) // 8, ctypes.cast(program, ctypes.c_void_p).value)  # type: ignore[arg-type]
    prctl(SET_NO_NEW_PRIVILEGES, 1)
    return call("syscall", seccomp, set_filter, keep_speculation | new_listener * supervised, description)
