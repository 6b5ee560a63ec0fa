"""Turns a report's unresolved items into approvals, and records them."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from skillsentry.lock.file import Approval, Lock, read_lock, write_lock
from skillsentry.lock.location import spelled, user_lock
from skillsentry.report import wording
from skillsentry.report.document import Report, UnresolvedItem
from skillsentry.report.text import one_line

NOW_TRUSTED = "From now on the earlier approvals in that file count for you too."


def approval_of(report: Report, item: UnresolvedItem, reason: str, expires: date | None = None) -> Approval:
    return Approval(
        skill=report.skill.name,
        where=one_line(wording.where(item.path, item.line)),
        what=f"{wording.title(item)} ({item.reason})",  # never a quote: agents read a project's files too
        reason=reason,
        approved=date.today(),
        expires=expires,
        item=item.id,
        content=item.content,
    )


def with_approvals(lock: Lock, approvals: Iterable[Approval]) -> Lock:
    """One for an earlier version stays: that version may still be installed, or on the main branch."""
    merged = {approval.key: approval for approval in (*lock.approvals, *approvals)}
    return lock.model_copy(update={"approvals": tuple(merged.values())})


def trust(path: Path) -> bool:
    """A project in which the user approves something is theirs. True if that is news."""
    own = read_lock(user_lock())
    if path == user_lock() or spelled(path) in own.trusted:
        return False
    write_lock(user_lock(), own.model_copy(update={"trusted": (*own.trusted, spelled(path))}))
    return True
