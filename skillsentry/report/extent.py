"""Puts how much of a skill ran into words, for every format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillsentry.report import dependencies, wording
from skillsentry.report.document import EntryOutcome, Listing, Report, Statements
from skillsentry.report.text import counted

_STATES = {"r": "run", "f": "forced", "m": "missed"}
_ENDINGS = {
    None: "never started",
    "idle": "was stopped while it waited",
    "timeout": "was stopped by the time limit",
    "capped": "was stopped by a cap",
}


@dataclass(frozen=True)
class ShadedLine:
    number: int
    text: str
    state: str


def total(report: Report) -> Statements:
    files = report.coverage.statements
    run, forced, missed = (sum(getattr(file, state) for file in files) for state in _STATES.values())
    return Statements(path="", run=run, forced=forced, missed=missed)


def statements(counts: Statements) -> str:
    """Empty when there are none."""
    whole = counts.run + counts.forced + counts.missed
    return f"{counted(whole, 'statement')}: {shares(counts)}" if whole else ""


def shares(counts: Statements) -> str:
    return f"{counts.run} run, {counts.forced} forced, {counts.missed} missed"


def failed(report: Report) -> list[EntryOutcome]:
    return [entry for entry in report.coverage.entries if (entry.ending, entry.exit_code) != ("exited", 0)]


def failures(report: Report) -> list[str]:
    """Each error once. Scripts come first, since a document's commands often only lack real input."""
    labels: dict[str, list[str]] = {}
    for entry in sorted(failed(report), key=lambda entry: entry.label != entry.path):
        labels.setdefault(ending(entry) + (f": {entry.error}" if entry.error else ""), []).append(entry.label)
    return [
        f"{first}{f' (and {len(more)} more)' if more else ''} {end}" for end, (first, *more) in labels.items()
    ]


def ending(entry: EntryOutcome) -> str:
    return _ENDINGS.get(entry.ending) or f"exited {entry.exit_code}"


def limits(report: Report) -> list[str]:
    """What the audit did not cover, apart from stand-ins and unresolved items."""
    said = list(report.coverage.not_exercised)
    if not any(line.startswith("Dependencies") for line in said):
        said[:0] = dependencies.not_audited(report)
    gaps = (gap for gap in report.coverage.gaps if not gap.could_act)
    return [*said, *(wording.at(wording.where(gap.path, gap.line), gap.detail) for gap in gaps)]


def shaded(source: Sequence[Listing]) -> Iterator[ShadedLine]:
    for listing in source:
        for offset, (text, mark) in enumerate(zip(listing.text.split("\n"), listing.marks, strict=False)):
            yield ShadedLine(listing.line + offset, text, _STATES.get(mark, ""))
