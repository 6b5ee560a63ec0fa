"""Folders that are built once and shared by every audit of this user."""

import atexit
import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

_NAME = "runtime-trees"  # a subject can read this path in its mount table, so it does not name us
_UNUSED_SECONDS = 24 * 3600


class Cache:
    """A folder that it has handed out is not pruned before `close`."""

    def __init__(self) -> None:
        self._folder = _location()
        self._held: list[int] = []

    def get(self, name: str, build: Callable[[Path], None]) -> Path:
        folder = self._folder / name
        if not self._hold(folder):
            with open(self._folder / "lock", "w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not self._hold(folder):
                    self._prune()
                    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=self._folder))
                    build(draft)
                    _open_to_all(draft)
                    draft.rename(folder)
                    self._hold(folder)
        return folder

    def close(self) -> None:
        while self._held:
            os.close(self._held.pop())

    def _hold(self, folder: Path) -> bool:
        try:
            self._held.append(os.open(folder, os.O_RDONLY))
            fcntl.flock(self._held[-1], fcntl.LOCK_SH)
        except FileNotFoundError:
            return False
        with contextlib.suppress(OSError):
            os.utime(folder)
        return folder.is_dir()

    def _prune(self) -> None:
        for folder in [path for path in self._folder.iterdir() if path.is_dir()]:
            if folder.name.startswith("draft-") or folder.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                handle = os.open(folder, os.O_RDONLY)
                with contextlib.suppress(OSError):
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder.rename(folder.with_name(f"draft-{folder.name}")))
                os.close(handle)


def _location() -> Path:
    with contextlib.suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / _NAME
        folder.mkdir(0o700, parents=True, exist_ok=True)
        runnable = not os.statvfs(folder).f_flag & os.ST_NOEXEC
        if folder.stat().st_uid == os.geteuid() and os.access(folder, os.W_OK) and runnable:
            return folder
    temporary = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return Path(temporary)


def _open_to_all(tree: Path) -> None:
    """Root's boxes run as nobody, whatever root's umask."""
    for parent, _, names in os.walk(tree):
        os.chmod(parent, 0o755)
        for path in (Path(parent, name) for name in names):
            if not path.is_symlink() and not path.stat().st_mode & 0o004:
                path.chmod(path.stat().st_mode | 0o044)
