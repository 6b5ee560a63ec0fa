"""A source's bytes, read once, and their digest."""

import hashlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from skillsentry.domain.errors import InputError
from skillsentry.skill.limits import Budget

_READ_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


@dataclass(frozen=True)
class RawFile:
    path: str
    data: bytes = field(default=b"", repr=False)
    executable: bool = False
    link: str | None = None
    problem: str = ""  # why its content could not be read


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


def read_folder(root: Path, budget: Budget) -> list[RawFile]:
    """Follows no link and opens nothing but regular files. Sizes are summed before anything is read."""
    try:
        found = list(_walk(root, budget))
    except OSError as error:
        raise InputError(f"cannot read {error.filename or root}: {error.strerror}") from error
    return [_read(path, entry) for path, entry in found]


def _walk(root: Path, budget: Budget) -> Iterator[tuple[str, os.DirEntry[str]]]:
    pending = [(str(root), "")]
    while pending:
        folder, prefix = pending.pop()
        with os.scandir(folder) as entries:
            for entry in entries:
                path = prefix + printable_name(entry.name)
                if entry.is_dir(follow_symlinks=False):
                    budget.spend(path, 0)
                    pending.append((entry.path, path + "/"))
                elif not _is_git_record(path, entry):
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


# Git's own bookkeeping differs from clone to clone and is often larger than the skill. A file is left out
# only if both its name and its first bytes are Git's, so a script cannot pass as one.
_GIT_RECORDS = tuple(
    (re.compile(r"(?:^|/)\.git/(?:modules/.+/|worktrees/[^/]+/)?(?:" + name + ")$"), re.compile(start))
    for name, start in (
        (r"objects/[0-9a-f]{2}/[0-9a-f]{38,62}", rb"\x78[\x01\x5e\x9c\xda]"),
        (r"objects/(?:pack|info)/[\w./-]+", rb"PACK\0|\xfftOc|RIDX|BITM|MIDX|CGPH|MTME|P pack-|\n?\Z"),
        (r"index", rb"DIRC\0"),
        (
            r"(?:logs/)?(?:refs/.+|\w*HEAD)|shallow|packed-refs|info/refs",
            rb"[0-9a-f]{40}|ref: refs/|# pack-|\Z",
        ),
    )
)


def is_git_record(path: str, start: bytes) -> bool:
    return ".git/" in path and any(name.search(path) and head.match(start) for name, head in _GIT_RECORDS)


def _is_git_record(path: str, entry: os.DirEntry[str]) -> bool:
    if ".git/" not in path or not entry.is_file(follow_symlinks=False):
        return False
    with open(os.open(entry.path, _READ_FLAGS), "rb") as stream:
        return is_git_record(path, stream.read(64) or b"")
