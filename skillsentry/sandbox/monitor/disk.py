"""Lays out a world's files, and afterwards compares and removes them.

Both happen only while no process of the subject lives, and neither follows a link.
"""

import contextlib
import errno
import os
import shutil
import stat
import time
from collections.abc import Iterable
from typing import NamedTuple

from . import limits
from .run_log import RunLog

_AGE = 9 * 24 * 3600  # files made a moment ago would give the audit away
_WRITABLE = tuple(folder + "/" for folder in limits.WRITABLE)
_OFF_LIMITS = tuple(folder + "/" for folder in ("/proc", "/sys", "/dev", *limits.RUNTIME))
_MERGED = ("bin", "sbin", "lib", "lib64")


class DiskEntry(NamedTuple):
    mode: int  # with the file's type; 0 means that nothing may be there
    data: bytes | None  # a link's target; None for a folder


_FOLDER = DiskEntry(stat.S_IFDIR | 0o755, None)


def is_writable(path: str) -> bool:
    return path.startswith(_WRITABLE)


def _create(path: str, entry: DiskEntry, owner: int | None = None) -> None:
    if stat.S_ISLNK(entry.mode):
        os.symlink(entry.data or b".", path)
    elif entry.data is None:
        os.mkdir(path, entry.mode & 0o777)
    else:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, entry.mode & 0o777)
        try:
            if entry.data and os.write(descriptor, entry.data) < len(entry.data):
                raise OSError(errno.ENOSPC, "no space")
            os.utime(descriptor, (time.time() - _AGE,) * 2)
        finally:
            os.close(descriptor)
    if owner is not None:
        os.chown(path, owner, owner, follow_symlinks=False)


class WritableFolders:
    """The only places that the subject can change."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._owner = None if os.getuid() == limits.SUBJECT_ID else limits.SUBJECT_ID
        self._before: dict[str, DiskEntry] = {}

    def lay_out(self, entries: dict[str, DiskEntry], record: RunLog) -> None:
        self._before = {}
        for folder in limits.WRITABLE:
            os.chmod(self._root + folder, 0o755 if folder == "/home" else 0o1777)
        for path, entry in entries.items():
            try:
                self._place(path, entry)
            except (OSError, ValueError) as error:
                if getattr(error, "errno", 0) == errno.ENOSPC:
                    record.gap("the world's files do not fit in the box")

    def _place(self, path: str, entry: DiskEntry) -> None:
        parent = path.rpartition("/")[0]
        if parent not in limits.WRITABLE:
            if parent not in self._before:
                self._place(parent, _FOLDER)
            if self._before[parent].data is not None:
                raise NotADirectoryError(parent)
        if entry.data is None and path in self._before and self._before[path].data is None:
            os.chmod(self._root + path, entry.mode & 0o777)
        else:
            _create(self._root + path, entry, self._owner)
        self._before[path] = entry

    def check_space(self, record: RunLog) -> None:
        for folder in limits.WRITABLE:
            space = os.statvfs(self._root + folder)
            if not space.f_bavail or space.f_files - space.f_ffree >= limits.FOLDER_ENTRIES:
                size = limits.FOLDER_SIZE // limits.MEGABYTE
                record.cap(f"the disk cap ({size} MB or {limits.FOLDER_ENTRIES} files a folder) was hit")

    def compare_and_clear(
        self, record: RunLog
    ) -> tuple[list[tuple[str, DiskEntry | None, DiskEntry | None]], bool]:
        """What changed, and whether the folders are empty again."""
        before, self._before = self._before, {}
        changes: list[tuple[str, DiskEntry | None, DiskEntry | None]] = []
        budget, clean = limits.CHANGED_FILES, True
        folders = list(limits.WRITABLE)
        for folder in folders:  # grows meanwhile, and breadth first, so that a flood hides no start-up file
            try:
                for name in sorted(os.listdir(self._root + folder)):
                    path = f"{folder}/{name}"
                    old = before.pop(path, None)
                    new = self._take(path, old, _allowance(budget))
                    if new.data is None:
                        folders.append(path)
                    if new != old:
                        changes.append((path, _cut(old, budget), _cut(new, budget)))
                        size = sum(len(e.data or b"") for e in changes[-1][1:] if e) + len(path)
                        budget = max(0, budget - size)
            except OSError:
                record.gap("a folder was nested too deeply to compare")
                clean = False
        for path, old in before.items():
            changes.append((path, _cut(old, budget), None))
            budget = max(0, budget - min(len(old.data or b""), limits.CHANGED_FILE))
        if len(changes) > limits.CHANGES:
            record.gap(f"the cap on changed files ({limits.CHANGES}) was hit")
            changes.sort(key=lambda change: change[1] is None)
        return changes[: limits.CHANGES], clean and self._remove(folders)

    def _take(self, path: str, old: DiskEntry | None, wanted: int) -> DiskEntry:
        real = self._root + path
        status = os.lstat(real)
        if stat.S_ISDIR(status.st_mode):
            return DiskEntry(status.st_mode, None)
        data = b""
        if stat.S_ISLNK(status.st_mode):
            data = os.fsencode(os.readlink(real))
        elif stat.S_ISREG(status.st_mode) and status.st_size:
            descriptor = os.open(real, os.O_RDONLY)
            data = os.read(descriptor, max(wanted, len(old.data or b"") + 1 if old else 0))
            os.close(descriptor)
        os.unlink(real)
        return DiskEntry(status.st_mode, data)

    def _remove(self, folders: list[str]) -> bool:
        try:
            for folder in reversed(folders[len(limits.WRITABLE) :]):
                os.rmdir(self._root + folder)
            return not any(os.listxattr(self._root + folder) for folder in limits.WRITABLE)
        except OSError:
            return False


def _allowance(budget: int) -> int:
    return max(limits.CHANGED_FILE_START, min(budget, limits.CHANGED_FILE))


def _cut(entry: DiskEntry | None, budget: int) -> DiskEntry | None:
    if entry is None or entry.data is None:
        return entry
    return DiskEntry(entry.mode, entry.data[: _allowance(budget)])


class SystemFiles:
    """Files that the subject can only read. Most are the same from run to run, and then stay in place."""

    def __init__(self, root: str, attic: str) -> None:
        self._root = root
        self._attic = attic
        self._placed: dict[str, DiskEntry] = {}
        self._displaced: dict[str, str] = {}
        self._folders: list[str] = []
        self._count = 0

    def lay_out(self, entries: dict[str, DiskEntry]) -> None:
        ordered = sorted(entries.items(), key=lambda item: item[1].mode != 0)  # a file wins over its absence
        merged = {self._merged(path): entry for path, entry in ordered}
        wanted = {path: entry for path, entry in merged.items() if not (path + "/").startswith(_OFF_LIMITS)}
        self._take_back([path for path, entry in self._placed.items() if wanted.get(path) != entry])
        for path, entry in wanted.items():
            if path not in self._placed:
                with contextlib.suppress(OSError, ValueError):  # the runtime is in the way
                    self._place(path, entry)

    def _merged(self, path: str) -> str:
        top = path.split("/")[1]
        return "/usr" + path if top in _MERGED and os.path.islink(f"{self._root}/{top}") else path

    def _take_back(self, paths: Iterable[str]) -> None:
        for path in paths:
            entry, real = self._placed.pop(path), self._root + path
            if entry.data is not None and entry.mode:
                with contextlib.suppress(OSError):
                    os.unlink(real)
            if path in self._displaced:
                shutil.move(self._displaced.pop(path), real)
        for folder in self._folders[::-1]:
            if folder not in self._placed:
                with contextlib.suppress(OSError):  # not empty: still in use
                    os.rmdir(self._root + folder)
                    self._folders.remove(folder)

    def _make_folder(self, path: str) -> None:
        if not path:
            return
        self._make_folder(path.rpartition("/")[0])
        if not os.path.lexists(self._root + path):
            os.mkdir(self._root + path, 0o755)
            self._folders.append(path)
        elif not stat.S_ISDIR(os.lstat(self._root + path).st_mode):
            raise NotADirectoryError(path)

    def _place(self, path: str, entry: DiskEntry) -> None:
        real = self._root + path
        if stat.S_ISDIR(entry.mode):
            self._make_folder(path)
            self._placed[path] = entry
            return
        if entry.mode or os.path.lexists(real):
            self._make_folder(path.rpartition("/")[0])
        if os.path.ismount(real) and os.path.isfile(real):  # Docker's /etc/hosts and its like
            with open(real, "wb") as file:
                file.write(entry.data or b"")
            return
        if os.path.lexists(real):
            self._displace(path)
        self._placed[path] = entry
        if entry.mode:
            readable = entry.mode & ~0o022 | (entry.mode & 0o500) >> 6  # its owner may be root
            _create(real, DiskEntry(readable, entry.data))

    def _displace(self, path: str) -> None:
        real = self._root + path
        if stat.S_ISDIR(os.lstat(real).st_mode) or not os.access(os.path.dirname(real), os.W_OK):
            raise IsADirectoryError(path)
        kept = f"{self._root}{limits.REAL_PROGRAMS}/{os.path.basename(path)}"
        if os.path.islink(kept) and os.readlink(kept) == path:  # in a user's image
            os.unlink(kept)
            shutil.copy2(real, kept)
        self._count += 1
        self._displaced[path] = shutil.move(real, f"{self._attic}/{self._count}")
