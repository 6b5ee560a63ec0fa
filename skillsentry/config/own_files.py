"""Writes the files of our commands. None may replace a file that SkillSentry did not write."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError, InputError

OUR_PAGE = r"<!doctype html>.*default-src 'none'.*<title>[^<]*SkillSentry"

_OPENING_BYTES = 16_384


@dataclass(frozen=True)
class OwnFile:
    """A file that a command writes, known again by how it starts."""

    name: str
    opening: str  # a pattern, which must also match what every earlier release wrote

    def check(self, folder: Path) -> None:
        path = folder / self.name
        if os.path.lexists(path) and not self._is_at(path):
            raise InputError(f"this command did not write {path}, and will not replace it: move that file")

    def write(self, folder: Path, text: str) -> Path:
        if not self._opens(text[:_OPENING_BYTES].encode()):
            raise ValueError(f"the next run would not know this {self.name} as its own")
        self.check(folder)
        write_whole(folder / self.name, text)
        return folder / self.name

    def _is_at(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return False
        try:
            with path.open("rb") as file:
                return self._opens(file.read(_OPENING_BYTES))
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error

    def _opens(self, start: bytes) -> bool:
        """An empty file, which a power cut can leave, holds nothing to lose."""
        return not start or re.match(self.opening.encode(), start, re.DOTALL) is not None


def prepare_folder(folder: Path, *files: OwnFile) -> None:
    """Fails before the work rather than after it, if `files` could not be written there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write to the folder {folder}")
    for file in files:
        file.check(folder)


def write_whole(path: Path, text: str) -> None:
    """Leaves the old file or the new one, never a part. The caller knows that the path is free or ours."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
        draft.replace(path)
    except OSError as error:
        raise InfrastructureError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
