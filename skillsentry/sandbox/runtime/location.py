"""Where the runtime is kept on this machine."""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies

VARIABLE = "SKILLSENTRY_RUNTIME_CACHE"
# A subject can read these paths in its mount table, so they do not name us.
TREES, ARCHIVES = "runtime-trees", "runtime-archives"
UNUSED_SECONDS = 7 * 24 * 3600  # until then, another installed version may want what we do not


def home() -> Path:
    chosen = os.environ.get(VARIABLE) or os.environ.get("XDG_CACHE_HOME")
    return Path(chosen or os.path.expanduser("~/.cache")).absolute()


def folder(name: str) -> Path:
    """The user's own, on a file system that lets programs run."""
    if sys.platform == "win32":
        (home() / name).mkdir(parents=True, exist_ok=True)
        return home() / name
    for place in (home() / name, Path(tempfile.gettempdir(), f"{name}-{os.geteuid()}")):
        with contextlib.suppress(OSError):
            place.mkdir(0o700, parents=True, exist_ok=True)
            is_ours = {place.lstat().st_uid, place.stat().st_uid} == {os.geteuid()}
            runnable = name != TREES or not os.statvfs(place).f_flag & os.ST_NOEXEC
            if is_ours and runnable and os.access(place, os.W_OK):
                return place
    raise InfrastructureError(f"Cannot keep the box's runtime in {home()}.", remedies.CACHE)
