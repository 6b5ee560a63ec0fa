"""What changed between two reports, on a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from skillsentry.report.diff import Changes, SkillChanges
from skillsentry.report.text import counted
from skillsentry.report.widgets import COLOURS, badge, labelled, plain

_PARTLY = (
    "One report is from a release that did not list what a skill does, so only part of that was compared. "
    "Audit that version again to compare all of it."
)


def diff_view(changes: Changes) -> RenderableType:
    parts: list[RenderableType] = [badge(_headline(changes), COLOURS[changes.verdict])]
    unchanged = [skill for skill in changes.skills if _is_unchanged(skill) and len(changes.skills) > 1]
    for skill in changes.skills:
        if skill not in unchanged:
            parts += _skill(skill)
    if unchanged:
        parts += [Text(), plain(f"Unchanged: {', '.join(skill.name for skill in unchanged)}", "dim")]
    if any(skill.partly_compared and not skill.same_package for skill in changes.skills):
        parts += [Text(), plain(_PARTLY, "yellow")]
    return Group(*parts)


def _headline(changes: Changes) -> str:
    outward = "capability" if changes.new_outward == 1 else "capabilities"
    counts = (
        (changes.new_findings, counted(changes.new_findings, "new finding")),
        (changes.new_doubts, counted(changes.new_doubts, "new unresolved item")),
        (changes.new_outward, f"{changes.new_outward} new outward {outward}"),
    )
    said = ", ".join(text for count, text in counts if count)
    return said or "no new finding, unresolved item or outward capability"


def _sections(skill: SkillChanges) -> list[tuple[str, str, str, tuple[str, ...]]]:
    sections = (
        ("New finding", "+", "bold red", skill.new_findings),
        ("Unresolved", "+", "yellow", skill.new_doubts),
        ("Outward", "+", "yellow", skill.outward),
        ("Gained", "+", "", tuple(line for line in skill.gained if line not in skill.outward)),
        ("Lost", "-", "", skill.lost),
        ("Doubt gone", "-", "green", skill.gone_doubts),
        ("Finding gone", "-", "green", skill.gone_findings),
    )
    return [section for section in sections if section[-1]]


def _is_unchanged(skill: SkillChanges) -> bool:
    return skill.same_package and skill.old_verdict == skill.new_verdict and not _sections(skill)


def _skill(skill: SkillChanges) -> Iterator[RenderableType]:
    verdicts = f"{skill.old_verdict or 'absent'} → {skill.new_verdict or 'absent'}"
    yield Text()
    yield Text("  ").join([plain(skill.name, "bold"), plain(verdicts)])
    rows = [
        (label, labelled(((sign, plain(line, style)) for line in lines), 1))
        for label, sign, style, lines in _sections(skill)
    ]
    same = "The package is the same." if skill.same_package else "No change in behaviour was seen."
    yield labelled(rows, 13) if rows else plain(same, "dim")
