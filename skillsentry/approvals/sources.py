"""Which lock files' approvals count. Whoever can write a skill must not be able to approve it."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from skillsentry.config.decoding import decode_text
from skillsentry.config.settings import Settings
from skillsentry.domain.errors import InputError
from skillsentry.lock.file import Approval, parse_lock, read_lock
from skillsentry.lock.location import meant, named_lock, project_lock, shown, user_lock
from skillsentry.skill.repository import Repository, repository_root


@dataclass(frozen=True)
class ApprovalSource:
    path: Path
    approvals: tuple[Approval, ...]
    revision: str = ""  # when it was read from Git, and not from the disk
    withheld: str = ""  # why they do not count

    @property
    def label(self) -> str:
        return f"{shown(self.path)} at {self.revision}" if self.revision else shown(self.path)

    def for_package(self, package: Path | None) -> "ApprovalSource":
        """A link to the lock file, or the lock file behind a link, is the package's choice too."""
        places = (self.path, Path(os.path.realpath(self.path)))
        if package and not self.revision and any(place.is_relative_to(package) for place in places):
            return replace(self, withheld=self.withheld or "it lies inside what is audited")
        return self


def approval_sources(settings: Settings, current: Path) -> tuple[ApprovalSource, ...]:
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
    root = repository_root(path.parent)
    if settings.lock_ref and root and root == repository_root(current):
        return mine, _at(root, settings.lock_ref, path), _withheld(path, _not_yet(settings.lock_ref))
    if _in_ci() and root and root == repository_root(current):
        return mine, _withheld(path, "in CI it is part of the change. Name the base branch with --lock-ref")
    if settings.lock and not os.path.isdir(os.path.expanduser(settings.lock)) and not os.path.lexists(path):
        raise InputError(f"--lock: no such file or folder: {settings.lock}")
    return mine, ApprovalSource(path, read_lock(path).approvals)


def _at(root: Path, ref: str, path: Path) -> ApprovalSource:
    data = Repository(root).file_at(ref, path.relative_to(root).as_posix())
    source = ApprovalSource(path, (), ref)
    return replace(source, approvals=parse_lock(decode_text(data), source.label).approvals)


def _not_yet(ref: str) -> str:
    return f"the approval is not in {ref} yet, and a change cannot approve itself"


def _withheld(path: Path, why: str) -> ApprovalSource:
    """It is read only to explain itself, so a fault in it stops nothing."""
    with suppress(InputError):
        return ApprovalSource(path, read_lock(path).approvals, withheld=why)
    return ApprovalSource(path, (), withheld=why)


def _in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
