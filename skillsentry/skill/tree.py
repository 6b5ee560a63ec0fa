"""A source's bytes, read once, and their digest."""

import hashlib
import os
import posixpath
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from skillsentry.domain.errors import InputError
from skillsentry.skill.limits import Budget

MAIN_NAMES = ("skill.md", "skills.md")

_READ_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_MOST_HOPS = 40
_LONGEST_LINK = 1024


@dataclass(frozen=True)
class RawFile:
    path: str
    data: bytes = field(default=b"", repr=False)
    executable: bool = False
    link: str | None = None
    problem: str = ""  # why its content could not be read
    private: bool = field(default=False, compare=False)  # it holds a secret, so only its owner may read it


def digest_of(files: Iterable[RawFile]) -> str:
    total = hashlib.sha256()
    for file in sorted(files, key=lambda file: file.path):
        mode = "unread" if file.problem else "link" if file.link is not None else "x" * file.executable
        content = file.data if file.link is None else file.link.encode()
        total.update(f"{file.path}\0{mode}\0".encode() + hashlib.sha256(content).digest())
    return "sha256:" + total.hexdigest()


def printable_name(name: str) -> str:
    """A file name that is not UTF-8 keeps its odd bytes as `%XX`, so that it can be stored and shown."""
    return re.sub("[\ud800-\udfff]", lambda match: f"%{ord(match[0]) & 0xFF:02X}", name)


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, ending with "" for the top."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def resolve_link(path: str, links: Mapping[str, str]) -> str | None:
    """Where a path ends once every link on the way is followed, in memory. None if it leaves or loops."""
    done: list[str] = []
    pending = path.split("/")[::-1]
    hops = 0
    while pending:
        part = pending.pop()
        if part == "..":
            if not done:
                return None
            done.pop()
        elif part not in ("", "."):
            target = links.get(posixpath.join(*done, part))
            if target is None:
                done.append(part)
                continue
            hops += 1
            if (
                hops > _MOST_HOPS
                or len(target) > _LONGEST_LINK
                or re.match(r"[/\\]|[A-Za-z]:|.*\0|$", target)
            ):
                return None
            pending += target.split("/")[::-1]
    return "/".join(done)


def read_folder(root: Path, budget: Budget) -> list[RawFile]:
    """Follows no link and opens nothing but regular files. Sizes are summed before anything is read."""
    try:
        found = list(_walk(root, budget))
    except OSError as error:
        raise InputError(f"cannot read {error.filename or root}: {error.strerror}") from error
    return [_read(path, entry) for path, entry in found]


def _walk(root: Path, budget: Budget) -> Iterator[tuple[str, os.DirEntry[str]]]:
    pending = [(str(root), "")]
    # The history of a repository of skills is part of none of them, and can be huge.
    is_skill = any(name.lower() in MAIN_NAMES for name in os.listdir(root))
    skipped = () if is_skill else (".git",)
    while pending:
        folder, prefix = pending.pop()
        with os.scandir(folder) as entries:
            for entry in entries:
                path = prefix + printable_name(entry.name)
                if entry.is_dir(follow_symlinks=False):
                    budget.spend(path, 0)
                    if path not in skipped:
                        pending.append((entry.path, path + "/"))
                else:
                    budget.spend(path, entry.stat(follow_symlinks=False).st_size)
                    yield path, entry


def _read(path: str, entry: os.DirEntry[str]) -> RawFile:
    try:
        if entry.is_symlink():
            return RawFile(path, link=printable_name(os.readlink(entry.path)))
        listed = entry.stat(follow_symlinks=False)
        if not stat.S_ISREG(listed.st_mode):
            return RawFile(path, problem="a pipe, socket or device, which is never opened")
        with open(os.open(entry.path, _READ_FLAGS), "rb") as stream:
            data = stream.read(listed.st_size + 1) or b""
    except OSError as error:
        return RawFile(path, problem=f"cannot be read: {error.strerror}")
    if len(data) != listed.st_size:
        raise InputError(f"{path!r} changed while it was being read")
    return RawFile(path, data, executable=bool(listed.st_mode & stat.S_IXUSR))
