"""Tells, with no box, whether what is installed is still what was audited."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from skillsentry.domain.errors import InputError
from skillsentry.install.contents import FileChange, changed_files, fingerprints, read_installed
from skillsentry.lock.file import Installed, read_lock
from skillsentry.lock.location import meant
from skillsentry.skill.tree import digest_of

State = Literal["unchanged", "changed", "missing", "unknown"]


@dataclass(frozen=True)
class Checked:
    path: Path
    state: State
    entry: Installed | None = None  # for another installer's copy, the entry that it is a copy of
    changes: tuple[FileChange, ...] = ()
    problem: str = ""  # why it could not be read


def pinned(locks: Iterable[Path]) -> dict[Path, Installed]:
    """Of two entries for one place, that of the earlier lock."""
    entries: dict[Path, Installed] = {}
    for lock in dict.fromkeys(locks):
        for entry in read_lock(lock).skills:
            entries.setdefault(meant(entry.path, lock), entry)
    return entries


def verify(entries: Mapping[Path, Installed], found: Iterable[Path], within: Path | None) -> list[Checked]:
    """Every entry `within` a folder, and every skill that was `found` and has none."""
    checked = [
        check(path, entry) for path, entry in entries.items() if not within or path.is_relative_to(within)
    ]
    covered = {Path(os.path.realpath(one.path)) for one in checked}
    by_digest = {entry.digest: entry for entry in entries.values()}
    for path in dict.fromkeys(found):
        if path not in covered:
            checked.append(check(path, entries[path]) if path in entries else _unlisted(path, by_digest))
    return sorted(checked, key=lambda one: one.path)


def check(path: Path, entry: Installed) -> Checked:
    if not os.path.lexists(path):
        return Checked(path, "missing", entry)
    try:
        files = read_installed(path)
    except InputError as error:
        return Checked(path, "changed", entry, problem=str(error))
    if digest_of(files) == entry.digest:
        return Checked(path, "unchanged", entry)
    return Checked(path, "changed", entry, changed_files(entry.files, fingerprints(files)))


def _unlisted(path: Path, by_digest: Mapping[str, Installed]) -> Checked:
    try:
        original = by_digest.get(digest_of(read_installed(path)))
    except InputError as error:
        return Checked(path, "unknown", problem=str(error))
    return Checked(path, "unchanged" if original else "unknown", original)
