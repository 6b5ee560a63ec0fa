"""Reads the lines of `strace -f -y -xx`.

Every string and path is printed in hexadecimal, so no text of the subject's can pass for syntax.
"""

import re
from typing import NamedTuple

TRACED = (
    "open,openat,openat2,creat,truncate,mknod,mknodat,stat,lstat,newfstatat,statx,access,faccessat,"
    "faccessat2,chdir,fchdir,unlink,unlinkat,rmdir,rename,renameat,renameat2,link,linkat,symlink,symlinkat,"
    "chmod,fchmod,fchmodat,mkdir,mkdirat,execve,execveat,clone,fork,vfork,dup,dup2,dup3,memfd_create"
)
OPTIONS = (
    "-f", "--seccomp-bpf", "--pidns-translation", "-q", "-y", "-xx", "-a0", "-s131072",
    "-everbose=execve,execveat,openat2", "-esignal=!SIGCHLD",
    "-etrace=" + ",".join("?" + name for name in TRACED.split(",")),
)  # fmt: skip

FORKS = ("clone", "fork", "vfork")
_UNFINISHED = " <unfinished ...>"
_CALL = re.compile(r"(\w+|\?+)\((.*)\) += (-?\d+|\?|0x[0-9a-f]+)(.*)")
_RESUMED = re.compile(r"<\.\.\. \S+ resumed>")
_MOVED = re.compile(r" <pid changed to \d+ \.\.\.>$")
_ENDED = re.compile(
    r"\+\+\+ (?:exited with (\d+)|killed by (\w+).*|superseded by execve in pid (\d+)) \+\+\+"
)
_TEXT = re.compile(r'["<]([\\x0-9a-f]*)[">]')
_OUTER_PID = re.compile(r" /\* (\d+) in strace's PID NS \*/")


class Unreadable(ValueError):
    """A line that strace should not have written."""


class Syscall(NamedTuple):
    thread: int
    name: str
    arguments: list[str]  # split at every comma, also inside lists and structures
    result: str  # a number, and whatever strace says about it
    error: str


class Ended(NamedTuple):
    thread: int
    code: int | None
    signal: str = ""


class LineReader:
    """Joins the halves of calls that strace printed around another thread's."""

    def __init__(self) -> None:
        self._unfinished: dict[int, str] = {}

    @property
    def is_forking(self) -> bool:
        return any(text.startswith(FORKS) for text in self._unfinished.values())

    def join(self, thread: int, text: str) -> tuple[str, ...]:
        """The whole lines that this one completes."""
        if text.endswith("...>"):
            self._unfinished[thread] = _MOVED.sub("", text.removesuffix(_UNFINISHED))
            return ()
        if text.startswith("<"):
            resumed = _RESUMED.match(text)
            if not resumed:
                raise Unreadable(text)
            start = self._unfinished.pop(thread, None)
            return () if start is None else (start + text[resumed.end() :],)
        if text.startswith("+"):
            self._unfinished.pop(thread, None)
            ended = _ENDED.fullmatch(text)
            if ended and ended[3]:
                # Another thread's exec took this one's place. It succeeded, whatever strace says next.
                start = self._unfinished.pop(int(ended[3]), None)
                return (text,) if start is None else (text, start + ") = 0")
        return (text,)


def split(line: str) -> tuple[int, str]:
    thread, _, text = line.partition(" ")
    if not (thread.isascii() and thread.isdigit() and len(thread) < 10):
        raise Unreadable(line)
    return int(thread), text.lstrip(" ")


def parse(thread: int, text: str) -> Syscall | Ended | None:
    """None for a signal, and for a call that was interrupted before it did anything."""
    if call := _CALL.fullmatch(text):
        name, arguments, value, rest = call.groups()
        if value == "?" or name.startswith("?"):
            return None
        error = (rest.split() or ["EIO"])[0] if value.startswith("-") else ""
        return Syscall(thread, name, arguments.split(", "), value + rest, error)
    if ended := _ENDED.fullmatch(text):
        if ended[3]:
            return Ended(int(ended[3]), None)
        return Ended(thread, int(ended[1]) if ended[1] else None, ended[2] or "")
    if text.startswith("--- "):
        return None
    raise Unreadable(text)


def text_in(argument: str) -> str | None:
    """A quoted string, or the path that follows a descriptor. None for a null or bad pointer."""
    found = _TEXT.search(argument)
    if not found:
        return None
    return bytes.fromhex(found[1].replace("\\x", "")).decode(errors="backslashreplace")


def child_in(result: str) -> int | None:
    """The new thread's id as strace knows it, if it differs from the one that its parent sees."""
    found = _OUTER_PID.search(result)
    return int(found[1]) if found else None


def hexadecimal(text: str) -> str:
    return "".join(f"\\x{byte:02x}" for byte in text.encode())
