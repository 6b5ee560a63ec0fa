"""Archives on the user's disk, by their digests. A damaged one, or a full disk, only costs a download."""

import hashlib
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from skillsentry.config.user_folders import user_folder
from skillsentry.dependencies.fetching import limits

_DIGEST = re.compile(r"(sha512|sha256|sha1):([0-9a-f]{40,128})")


def is_digest(text: str) -> bool:
    return _DIGEST.fullmatch(text) is not None


def digest_of(data: bytes, like: str) -> str:
    algorithm = like.partition(":")[0] if is_digest(like) else "sha256"
    return f"{algorithm}:{hashlib.new(algorithm, data).hexdigest()}"


class ArchiveCache:
    def __init__(self) -> None:
        self._folder = user_folder("CACHE") / "skillsentry/packages/1"
        self._has_grown = False

    def get(self, digest: str) -> bytes | None:
        with suppress(OSError):
            if is_digest(digest) and digest_of(data := self._path(digest).read_bytes(), digest) == digest:
                self._path(digest).touch()
                return data
        return None

    def put(self, digest: str, data: bytes) -> None:
        self._has_grown = True
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(data)
            os.replace(file.name, self._path(digest))

    def prune(self) -> None:
        """Those that were used longest ago go first."""
        with suppress(OSError):
            files = [(path.stat(), path) for path in self._folder.iterdir()] if self._has_grown else []
            room = limits.CACHE
            for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
                if (room := room - status.st_size) < 0:
                    path.unlink(missing_ok=True)

    def _path(self, digest: str) -> Path:
        return self._folder / digest.replace(":", "-")
