"""What changed between two reports."""

from collections.abc import Iterator
from typing import Literal

from rich.console import Group, RenderableType
from rich.text import Text as Styled

from skillsentry.report import wording
from skillsentry.report.document import Document, Part, Report, Text, Verdict, reports_in
from skillsentry.report.terminal import badge, labelled, plain
from skillsentry.report.text import counted


class SkillChanges(Part):
    name: Text
    old_verdict: Verdict | None  # None for a skill that only one of the reports holds
    new_verdict: Verdict | None
    same_package: bool
    new_findings: tuple[Text, ...]
    gone_findings: tuple[Text, ...]
    gained: tuple[Text, ...]
    lost: tuple[Text, ...]
    new_doubts: tuple[Text, ...]


class Changes(Part):
    schema_version: Literal[1] = 1
    new_findings: int
    skills: tuple[SkillChanges, ...]


def compare(old: Document, new: Document) -> Changes:
    skills = tuple(_compare(before, after) for before, after in _pairs(old, new))
    return Changes(new_findings=sum(len(skill.new_findings) for skill in skills), skills=skills)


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


def _compare(old: Report | None, new: Report | None) -> SkillChanges:
    return SkillChanges(
        name=next(report.skill.name for report in (new, old) if report),
        old_verdict=old.verdict if old else None,
        new_verdict=new.verdict if new else None,
        same_package=bool(old and new and old.skill.digest == new.skill.digest),
        new_findings=_only_in(_findings(new, waived=False), _findings(old, waived=True)),
        gone_findings=_only_in(_findings(old, waived=True), _findings(new, waived=True)),
        gained=_only_in(_capabilities(new), _capabilities(old)),
        lost=_only_in(_capabilities(old), _capabilities(new)),
        new_doubts=_only_in(_doubts(new), _doubts(old)),
    )


def _only_in(these: dict[str, str], those: dict[str, str]) -> tuple[str, ...]:
    return tuple(text for key, text in these.items() if key not in those)


def _findings(report: Report | None, waived: bool) -> dict[str, str]:
    return {
        finding.id: f"{wording.place(finding.citations)}: {finding.summary}"
        for finding in (report.findings if report else ())
        if waived or not finding.waiver
    }


def _capabilities(report: Report | None) -> dict[str, str]:
    """What was observed, and what the contract admits: a reworded description can widen that."""
    if not report:
        return {}
    lines = [wording.capability(capability) for capability in report.capabilities]
    lines += [f"Contract grants {grant.family}" for grant in report.contract.grants]
    lines += [f"Contract allows {operation}" for operation in report.contract.operations]
    lines += [f"Declares the key {name}" for name in report.contract.declared_variables]
    lines += [f"Documents the host {host}" for host in report.contract.documented_hosts]
    return {line: line for line in lines}


def _doubts(report: Report | None) -> dict[str, str]:
    """Keyed by the quoted text, since an update moves lines."""
    if not report:
        return {}
    doubts = {
        repr(
            (test.kind, [c.quote for c in test.citations])
        ): f"{wording.place(test.citations)}: {wording.why_open(test)}"
        for test in wording.open_tests(report.tests)
    }
    unread = (file for file in report.coverage.files if file.handling == "not-analysed")
    return doubts | {file.path: f"{file.path} was not analysed: {file.reason}" for file in unread}


def diff_view(changes: Changes) -> RenderableType:
    count = changes.new_findings
    parts: list[RenderableType] = [
        badge(counted(count, "new finding"), "red") if count else badge("no new finding", "green")
    ]
    for skill in changes.skills:
        sections = (
            ("New finding", "+", "bold red", skill.new_findings),
            ("Unresolved", "+", "yellow", skill.new_doubts),
            ("Gained", "+", "", skill.gained),
            ("Lost", "-", "", skill.lost),
            ("Finding gone", "-", "green", skill.gone_findings),
        )
        rows = [
            (label, Group(*(plain(f"{sign} {line}", style) for line in lines)))
            for label, sign, style, lines in sections
            if lines
        ]
        verdicts = f"{skill.old_verdict or 'absent'} → {skill.new_verdict or 'absent'}"
        same = "The package is the same." if skill.same_package else "No change in behaviour was seen."
        parts += [Styled(), Styled("  ").join([plain(skill.name, "bold"), plain(verdicts)])]
        parts.append(labelled(rows, 13) if rows else plain(same, "dim"))
    return Group(*parts)
