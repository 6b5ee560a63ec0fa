"""Applies approvals to a report, and says which approvals and exceptions had no effect."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from skillsentry.approvals.sources import ApprovalSource
from skillsentry.domain.contract import Waiver
from skillsentry.lock.file import Approval
from skillsentry.lock.location import user_lock
from skillsentry.report import document
from skillsentry.report.document import Report, UnresolvedItem
from skillsentry.report.summary import restated


@dataclass(frozen=True)
class Approvals:
    sources: Sequence[ApprovalSource] = ()
    exceptions: Sequence[Waiver] = ()

    @cached_property
    def _skills(self) -> frozenset[str]:
        approvals = (approval for source in self.sources for approval in source.approvals)
        return frozenset([*(one.skill for one in approvals), *(one.skill for one in self.exceptions)])

    def concern(self, name: str, digest: str) -> bool:
        """If not, `apply` would change nothing."""
        return name in self._skills or digest in self._skills

    def apply(self, report: Report, package: Path | None = None) -> Report:
        """`package` is where the skill lies on this machine. Findings stay as they are."""
        if not self.concern(report.skill.name, report.skill.digest):
            return report
        sources = [source.for_package(package) for source in self.sources]
        offered = [(s, one) for s in sources for one in s.approvals if one.skill == report.skill.name]
        in_force = {
            (one.item, one.content): document.Approval(
                reason=one.reason, approved=one.approved, expires=one.expires, lock=source.label
            )
            for source, one in offered
            if not source.withheld and not _expired(one.expires)
        }
        items = tuple(
            item.model_copy(update={"approval": in_force.get((item.id, item.content))})
            for item in report.unresolved or ()
        )
        unused = [_why_unused(source, one, items) for source, one in offered]
        unused += self._unused_exceptions(report)
        settled = report.verdict == "unresolved" and items and all(item.approval for item in items)
        changes = {
            "verdict": "no-verified-violation" if settled else report.verdict,
            "unresolved": items,
            "unused": tuple(dict.fromkeys(filter(None, unused))),
        }
        return restated(report.model_copy(update=changes))

    def for_other_skills(self, audited: Iterable[tuple[str, str]], approvals: bool = True) -> tuple[str, ...]:
        """Those that name none of the audited names and digests. A user's own serve many audits."""
        known = {word for pair in audited for word in pair}
        said = [
            f"The exception for {exception.finding} in {exception.skill} matches no skill in this audit."
            for exception in self.exceptions
            if exception.skill not in known
        ]
        said += [
            f"The approval of {one.where or 'an item'} in {one.skill} matches no skill in this audit."
            for source in self.sources
            if approvals and not source.withheld and source.path != user_lock()
            for one in source.approvals
            if one.skill not in known
        ]
        return tuple(dict.fromkeys(said))

    def _unused_exceptions(self, report: Report) -> Iterator[str]:
        found = {word for finding in report.findings for word in (finding.id, finding.kind)}
        for exception in self.exceptions:
            if exception.skill in (report.skill.name, report.skill.digest):
                if _expired(exception.expires):
                    yield f"The exception for {exception.finding} expired on {exception.expires}."
                elif exception.finding not in found:
                    yield f"The exception for {exception.finding} matches no finding."


def _why_unused(source: ApprovalSource, approval: Approval, items: Sequence[UnresolvedItem]) -> str:
    subject = f"The approval of {approval.where or 'an item'} in {source.label}"
    matching = [item for item in items if (item.id, item.content) == (approval.item, approval.content)]
    if source.withheld:
        wanted = any(item.approval is None for item in matching)
        return f"{subject} does not count: {source.withheld}." if wanted else ""
    if not matching:
        return f"{subject} matches nothing: what was reviewed has changed, or is no longer in doubt."
    return f"{subject} expired on {approval.expires}." if _expired(approval.expires) else ""


def _expired(day: date | None) -> bool:
    return day is not None and day < date.today()
