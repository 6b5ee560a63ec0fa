"""A skill's own files, as they are written and as they are found on disk later."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from skillsentry.domain.skill import Skill
from skillsentry.skill.caches import without_caches
from skillsentry.skill.limits import Budget
from skillsentry.skill.sources import read_source
from skillsentry.skill.tree import RawFile

_NESTED = "!/"


class FileChange(NamedTuple):
    path: str
    how: Literal["added", "removed", "changed"]


def files_of(skill: Skill) -> list[RawFile]:
    """An archive is installed whole, so the members that were audited inside it are left out."""
    own = (file for file in skill.files if _NESTED not in file.path)
    return [
        RawFile(file.path, file.data, file.executable, file.link, private=bool(file.withheld)) for file in own
    ]


def read_installed(folder: Path) -> list[RawFile]:
    """Raises InputError if it cannot be read."""
    return without_caches(read_source(folder, Budget()).files) if os.path.isdir(folder) else []


def fingerprints(files: Iterable[RawFile]) -> dict[str, str]:
    return {file.path: _fingerprint(file) for file in sorted(files, key=lambda file: file.path)}


def changed_files(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[FileChange, ...]:
    return tuple(
        FileChange(path, "added" if path not in old else "removed" if path not in new else "changed")
        for path in sorted(old.keys() | new.keys())
        if old.get(path) != new.get(path)
    )


def _fingerprint(file: RawFile) -> str:
    if file.link is not None:
        return f"link to {file.link}"
    return hashlib.sha256(file.data).hexdigest()[:16] + " executable" * file.executable
