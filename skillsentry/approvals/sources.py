"""Which lock files' approvals count. Whoever can write a skill must not be able to approve it."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from skillsentry.config.decoding import decode_text
from skillsentry.config.settings import Settings
from skillsentry.domain.errors import InputError
from skillsentry.lock.file import Approval, parse_lock, read_lock
from skillsentry.lock.location import meant, named_lock, project_lock, shown, user_lock
from skillsentry.skill.repository import Repository, repository_root

_PART_OF_CHANGE = "it is part of the change under review. Name the base branch with --lock-ref"


@dataclass(frozen=True)
class ApprovalSource:
    path: Path
    approvals: tuple[Approval, ...]
    revision: str = ""  # when it was read from Git, and not from the disk
    withheld: str = ""  # why they do not count
    reviewing: bool = False  # whether what is audited is somebody's proposed change

    @property
    def label(self) -> str:
        return f"{shown(self.path)} at {_short(self.revision)}" if self.revision else shown(self.path)

    def for_package(self, package: Path | None) -> "ApprovalSource":
        """A link to the lock file, or the lock file behind a link, is the package's choice too."""
        if package is None or self.revision or self.withheld:
            return self
        if any(place.is_relative_to(package) for place in (self.path, Path(os.path.realpath(self.path)))):
            return replace(self, withheld="it lies inside what is audited")
        if self.reviewing and _comes_with(self.path, package):
            return replace(self, withheld=_PART_OF_CHANGE)
        return self


def approval_sources(settings: Settings, current: Path, since: str = "") -> tuple[ApprovalSource, ...]:
    """The user's own lock file, and the one that was named or else the current project's."""
    own = read_lock(user_lock())
    mine = ApprovalSource(user_lock(), own.approvals)
    path = named_lock(settings.lock) if settings.lock else project_lock(current)
    if path is None or path == mine.path:
        return (mine,)
    if not settings.lock and path not in (meant(trusted, mine.path) for trusted in own.trusted):
        # A stranger's clone is a project too.
        folder = os.path.relpath(path.parent, current)
        return mine, _withheld(path, f"it may be a stranger's. If the project is yours, add --lock {folder}")
    is_here = _comes_with(path, current)
    if ref := settings.lock_ref or (since if is_here else ""):
        why = f"it is not in {_short(ref)} yet, and a change cannot approve itself"
        return mine, _at(ref, path), _withheld(path, why)
    if _in_ci() and is_here:
        return mine, _withheld(path, _PART_OF_CHANGE)
    if settings.lock and not os.path.isdir(os.path.expanduser(settings.lock)) and not os.path.lexists(path):
        raise InputError(f"--lock: no such file or folder: {settings.lock}")
    return mine, ApprovalSource(path, read_lock(path).approvals, reviewing=bool(since) or _in_ci())


def _comes_with(lock: Path, place: Path) -> bool:
    """Whether one checkout holds both. It may have been made without Git."""
    root = repository_root(lock.parent)
    return root == repository_root(place) and (root is not None or place.is_relative_to(lock.parent))


def _at(ref: str, path: Path) -> ApprovalSource:
    root = repository_root(path.parent)
    if root is None:
        raise InputError(f"cannot read {shown(path)} at {ref}: it is not in a Git repository")
    data = Repository(root).file_at(ref, path.relative_to(root).as_posix())
    source = ApprovalSource(path, (), ref)
    return replace(source, approvals=parse_lock(decode_text(data), source.label).approvals)


def _short(ref: str) -> str:
    return ref[:12] if re.fullmatch("[0-9a-f]{40,}", ref) else ref


def _withheld(path: Path, why: str) -> ApprovalSource:
    """It is read only to explain itself, so a fault in it stops nothing."""
    with suppress(InputError):
        return ApprovalSource(path, read_lock(path).approvals, withheld=why)
    return ApprovalSource(path, (), withheld=why)


def _in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
