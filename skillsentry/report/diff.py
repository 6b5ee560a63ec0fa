"""What changed between two reports."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from skillsentry.domain.behaviour import OWN_FOLDER
from skillsentry.report import behaviour, wording
from skillsentry.report.document import (
    GAP,
    Document,
    Part,
    Report,
    Text,
    UnresolvedItem,
    Use,
    Verdict,
    reports_in,
    skipped_in,
)
from skillsentry.report.unresolved import NOT_ANALYSED, approved_items, items_of, open_items

Changed = dict[object, str]
"""A sentence for each thing, by what makes it the same thing in another report."""


class SkillChanges(Part):
    name: Text
    old_verdict: Verdict | None  # None for a skill that only one of the reports holds
    new_verdict: Verdict | None
    same_package: bool
    new_findings: tuple[Text, ...] = ()
    gone_findings: tuple[Text, ...] = ()
    gained: tuple[Text, ...] = ()
    outward: tuple[Text, ...] = Field(default=(), description="Those of `gained` that fail the update.")
    lost: tuple[Text, ...] = ()
    new_doubts: tuple[Text, ...] = ()
    gone_doubts: tuple[Text, ...] = ()
    partly_compared: bool = Field(default=False, description="One report does not list what the skill does.")


class Changes(Part):
    schema_version: Literal[1] = 1
    verdict: Verdict = Field(description="Of what is new alone. A new outward capability is `unresolved`.")
    new_findings: int
    new_doubts: int
    new_outward: int
    skills: tuple[SkillChanges, ...]


def compare(old: Document, new: Document) -> Changes:
    skills = (*(_compare(before, after) for before, after in _pairs(old, new)), *_newly_skipped(old, new))
    findings = sum(len(skill.new_findings) for skill in skills)
    doubts = sum(len(skill.new_doubts) for skill in skills)
    outward = sum(len(skill.outward) for skill in skills)
    verdict: Verdict = (
        "unsafe" if findings else "unresolved" if doubts or outward else "no-verified-violation"
    )
    return Changes(
        verdict=verdict, new_findings=findings, new_doubts=doubts, new_outward=outward, skills=skills
    )


def is_outward(use: Use) -> bool:
    """Whatever a program or a plain variable leads to is listed itself."""
    if use.aspect == "variable":
        return use.private
    return use.aspect != "program" and not _is_own(use.name)


def _is_own(path: str) -> bool:
    return path.startswith(OWN_FOLDER) and not path.startswith(f"{OWN_FOLDER}/..")


def _pairs(old: Document, new: Document) -> Iterator[tuple[Report | None, Report | None]]:
    """Two single reports are versions of one skill even if it was renamed. Others pair by name."""
    if isinstance(old, Report) and isinstance(new, Report):
        yield old, new
        return
    unpaired = list(reports_in(old))
    for after in reports_in(new):
        namesakes = [report for report in unpaired if report.skill.name == after.skill.name]
        place = after.skill.repository_path
        before = min(namesakes, key=lambda report: report.skill.repository_path != place, default=None)
        if before:
            unpaired.remove(before)
        yield before, after
    yield from ((before, None) for before in unpaired)


def _newly_skipped(old: Document, new: Document) -> Iterator[SkillChanges]:
    known = {skipped.source for skipped in skipped_in(old)}
    for skipped in skipped_in(new):
        if skipped.source not in known:
            yield SkillChanges(
                name=skipped.source,
                old_verdict=None,
                new_verdict="unresolved",
                same_package=False,
                new_doubts=(f"It was not audited: {skipped.reason}",),
            )


def _compare(old: Report | None, new: Report | None) -> SkillChanges:
    same_package = bool(old and new and old.skill.digest == new.skill.digest)
    is_partial = bool(old and new and None in (old.behaviour, new.behaviour))
    had, has = (_abilities(report, is_partial) for report in (old, new))
    outward = list(filter(is_outward, new.behaviour or ())) if new else []
    doubts = list(open_items(new)) if new else []
    if old and is_partial:
        # Releases differ in what they look for, and an older one's silence is no sign of a change.
        files = {file.path for file in old.coverage.files}
        outward = [use for use in outward if use.path and use.path not in files]
        doubts = [item for item in doubts if not same_package and _is_new_since_older(item, old)]
        has |= _uses(outward)
    known = _doubts(items_of(old) if old else ())
    # An approval that the update ends leaves a doubt that the old version did not have.
    approved = {item.id: item.content for item in (approved_items(old) if old else ())}
    doubts = [
        item for item in doubts if item.id not in known or approved.get(item.id) not in (None, item.content)
    ]
    return SkillChanges(
        name=next(report.skill.name for report in (new, old) if report),
        old_verdict=old.verdict if old else None,
        new_verdict=new.verdict if new else None,
        same_package=same_package,
        new_findings=_only_in(_findings(new, waived=False), _findings(old, waived=True)),
        gone_findings=_only_in(_findings(old, waived=True), _findings(new, waived=True)),
        gained=_only_in(has, had),
        outward=_only_in(_uses(outward), had),
        lost=_only_in(had, has),
        new_doubts=_only_in(_doubts(doubts), {}),
        gone_doubts=() if is_partial else _only_in(known, _doubts(items_of(new) if new else ())),
        partly_compared=is_partial,
    )


def _is_new_since_older(item: UnresolvedItem, old: Report) -> bool:
    """An older report's items have no ids to go by, and its only gaps are files that could not be read."""
    if item.kind != GAP:
        tests = (test for test in old.tests if test.status == "unresolved")
        return item.quote not in {citation.quote for test in tests for citation in test.citations}
    before = next((file for file in old.coverage.files if file.path == item.path), None)
    if before is None:
        return bool(item.path)
    return item.reason in ("unreadable", NOT_ANALYSED) and before.handling != NOT_ANALYSED


def _only_in(these: Changed, those: Changed) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for key, text in these.items() if key not in those))


def _findings(report: Report | None, waived: bool) -> Changed:
    return {
        finding.id: f"{wording.place(finding.citations)}: {finding.summary}"
        for finding in (report.findings if report else ())
        if waived or not finding.waiver
    }


def _doubts(items: Iterable[UnresolvedItem]) -> Changed:
    return {item.id: wording.at(wording.where(item.path, item.line), wording.why(item)) for item in items}


def _abilities(report: Report | None, effects_only: bool) -> Changed:
    """What it does, and what the contract admits: a reworded description can widen that."""
    if not report:
        return {}
    by_effects = effects_only or report.behaviour is None
    lines = [wording.capability(capability) for capability in report.capabilities] if by_effects else []
    lines += [f"Contract grants {grant.family}" for grant in report.contract.grants]
    lines += [f"Contract allows {operation}" for operation in report.contract.operations]
    lines += [f"Declares the key {name}" for name in report.contract.declared_variables]
    lines += [f"Documents the host {host}" for host in report.contract.documented_hosts]
    return _uses(() if by_effects else report.behaviour or ()) | {line: line for line in lines}


def _uses(uses: Iterable[Use]) -> Changed:
    """More cargo to a known place is a change. How a use is known, and its line, are not."""
    found: Changed = {}
    for use in uses:
        act = (use.aspect, use.name, use.action, use.detail if use.aspect in ("hook", "setting") else "")
        basis = "" if use.basis == "seen" else behaviour.BASES[use.basis]
        how = ", ".join(filter(None, (wording.where(use.path, use.line), basis)))
        for cargo in ("", *use.carrying):
            found.setdefault((*act, cargo), behaviour.in_a_sentence(use) + (f" ({how})" if how else ""))
    return found
