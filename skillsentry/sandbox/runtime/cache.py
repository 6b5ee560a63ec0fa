"""Folders that are built once, checked at each use, and shared by every audit of this user."""

import contextlib
import fcntl
import hashlib
import json
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from skillsentry.sandbox.runtime import location

_SEAL = "seal.json"


class Cache:
    """A folder that it has handed out is not pruned before `close`."""

    def __init__(self, thorough: bool = False) -> None:
        """A thorough one checks every byte. Otherwise it is names, sizes, modes and dates."""
        self._folder = location.folder(location.TREES)
        self._thorough = thorough
        self._held: list[int] = []

    def get(self, name: str, build: Callable[[Path], None]) -> Path:
        """Builds the folder if it is missing or damaged."""
        folder = self._folder / name
        if not self._hold(folder):
            with self._locked(fcntl.LOCK_EX):
                if not self._hold(folder):
                    if folder.exists():
                        self._discard(folder)
                    self._build(folder, build)
                    self._hold(folder)
        return folder

    def prune(self, keep: Iterable[str] = ()) -> None:
        """Removes what nobody has used for a while, and what an interrupted build has left."""
        for name in keep:
            with contextlib.suppress(OSError):
                os.utime(self._folder / name)
        with contextlib.suppress(OSError), self._locked(fcntl.LOCK_EX | fcntl.LOCK_NB):
            for folder in [path for path in self._folder.iterdir() if path.is_dir()]:
                is_unused = folder.stat().st_mtime < time.time() - location.UNUSED_SECONDS
                if is_unused or folder.name.startswith("draft-"):
                    handle = os.open(folder, os.O_RDONLY)
                    with contextlib.suppress(OSError):
                        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        shutil.rmtree(self._discard(folder))
                    os.close(handle)

    def close(self) -> None:
        while self._held:
            os.close(self._held.pop())

    @contextlib.contextmanager
    def _locked(self, how: int) -> Iterator[None]:
        with open(self._folder / "lock", "w") as lock:
            fcntl.flock(lock, how)
            yield

    def _draft(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="draft-", dir=self._folder))

    def _discard(self, folder: Path) -> Path:
        return folder.rename(self._draft())

    def _build(self, folder: Path, build: Callable[[Path], None]) -> None:
        draft = self._draft()
        try:
            build(draft)
            _open_to_all(draft)
            seal = {"version": 1, "outline": _outline(draft), "content": _content(draft)}
            (draft / _SEAL).write_text(json.dumps(seal))
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _hold(self, folder: Path) -> bool:
        """Whether the folder is there and as it was built."""
        try:
            handle = os.open(folder, os.O_RDONLY)
        except OSError:
            return False
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            fcntl.flock(handle, fcntl.LOCK_SH)
            os.utime(folder)
            seal = json.loads((folder / _SEAL).read_bytes())
            if seal["outline"] == _outline(folder) and (
                not self._thorough or seal["content"] == _content(folder)
            ):
                self._held.append(handle)
                return True
        os.close(handle)
        return False


def _walk(tree: Path) -> Iterator[tuple[str, os.stat_result]]:
    folders = [""]
    for folder in folders:
        handle = os.open(f"{tree}/{folder}", os.O_RDONLY)
        try:
            for name in sorted(os.listdir(handle)):
                status = os.lstat(name, dir_fd=handle)
                if stat.S_ISDIR(status.st_mode):
                    folders.append(f"{folder}{name}/")
                if folder or name != _SEAL:
                    yield folder + name, status
        finally:
            os.close(handle)


def _outline(tree: Path) -> str:
    facts = [
        f"{name} {s.st_mode} {s.st_size} {int(s.st_mtime)}"
        if stat.S_ISREG(s.st_mode)
        else f"{name} {s.st_mode}"
        for name, s in _walk(tree)
    ]
    return hashlib.sha256(os.fsencode("\0".join(facts))).hexdigest()


def _content(tree: Path) -> str:
    total = hashlib.sha256()
    for name, status in _walk(tree):
        if stat.S_ISREG(status.st_mode):
            total.update((tree / name).read_bytes())
        elif stat.S_ISLNK(status.st_mode):
            total.update(os.fsencode(os.readlink(tree / name)))
    return total.hexdigest()


def _open_to_all(tree: Path) -> None:
    """Root's boxes run as nobody, whatever root's umask."""
    tree.chmod(0o755)
    for name, status in _walk(tree):
        if not stat.S_ISLNK(status.st_mode):
            (tree / name).chmod(0o755 if status.st_mode & 0o100 else 0o644)
