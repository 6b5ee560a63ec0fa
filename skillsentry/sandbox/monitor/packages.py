"""The skill's packages. They are large, so they stay from run to run, and the subject can only read them."""

import contextlib
import os
import shutil
import stat
import subprocess
import sys
from typing import Any

from . import limits

_SECONDS_TO_COMPILE = 60


def apply(root: str, order: dict[str, Any]) -> None:
    """Happens only between runs."""
    top = root + limits.PACKAGES
    os.makedirs(top, 0o755, exist_ok=True)
    os.chmod(top, 0o755)
    for key in order.get("remove", ()):
        shutil.rmtree(_below(top, key), ignore_errors=True)
    for key, files in order.get("add", {}).items():
        # Links last, so that nothing is written through one.
        for path, mode, data in sorted(files, key=lambda file: stat.S_ISLNK(file[1])):
            with contextlib.suppress(
                OSError, ValueError
            ):  # an archive can name a file twice, or below another
                _place(_below(_below(top, key), path), mode, data)
    if paths := order.get("compile"):
        _compile(top, paths)
    if order.get("hide"):
        os.chmod(top, 0)


def _below(folder: str, path: str) -> str:
    whole = os.path.normpath(f"{folder}/{path}")
    if not whole.startswith(folder + "/"):
        raise ValueError(path)
    return whole


def _place(path: str, mode: int, data: bytes | None) -> None:
    mask = os.umask(0o022)  # the folders on the way must not be writable
    try:
        os.makedirs(path if data is None else os.path.dirname(path), exist_ok=True)
        if data is not None and stat.S_ISLNK(mode):
            os.symlink(data, path)
        elif data is not None:
            with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode & 0o755), "wb") as file:
                file.write(data)
    finally:
        os.umask(mask)


def _compile(top: str, paths: list[str]) -> None:
    """Else every process would compile them anew. The compiler runs none of the code."""
    inside = []
    for path in paths:
        with contextlib.suppress(ValueError):
            inside.append(_below(top, path))
    command = [sys.executable, "-I", "-S", "-m", "compileall", "-qq", "-l", "-i", "-"]
    listing = "\n".join(inside).encode(errors="replace")
    with contextlib.suppress(subprocess.TimeoutExpired):
        subprocess.run(command, input=listing, capture_output=True, timeout=_SECONDS_TO_COMPILE, umask=0o022)
