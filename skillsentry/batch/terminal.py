"""A batch's summary, for people."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text

from skillsentry.batch.changes import change_tally
from skillsentry.batch.pace import duration
from skillsentry.batch.results import Change, Summary
from skillsentry.report.text import counted, one_line
from skillsentry.report.widgets import COLOURS, Row, badge, labelled, plain

_MOST_LISTED = 5


def summary_view(summary: Summary, out: Path) -> RenderableType:
    counts = ", ".join(f"{n} {verdict.replace('-', ' ')}" for verdict, n in summary.verdicts.items() if n)
    extent, work = summary.extent, summary.work
    part = f" in shard {extent.shard}/{extent.shards}" if extent.shards > 1 else ""
    resumed = f" ({work.resumed} resumed)" if work.resumed else ""
    done = f"{work.audited} audited{resumed} in {counted(work.runs, 'run')}, {work.reused} reused"
    reasons = ", ".join(f"{count} {reason}" for reason, count in summary.doubts.items())
    rows = [
        *_listed(
            "Findings",
            [f"{counted(c.skills, 'skill')}: {c.kind}, {c.destination}" for c in summary.campaigns],
        ),
        *([("Unresolved", plain(reasons))] if reasons else []),
        *_changes(summary.changes),
        *_listed("Unreadable", [f"{problem.path}: {problem.reason}" for problem in summary.unreadable]),
        *_listed("Failed", [f"{problem.path}: {problem.reason}" for problem in summary.failures]),
        *([("", plain("Add --retry-failed to audit these again.", "yellow"))] if summary.failures else []),
        *_listed("No effect", [*summary.unused, *(summary.unmatched if extent.shards == 1 else ())]),
        ("Work", plain(f"{done}; {duration(work.seconds)}")),
        ("Results", plain(str(out / "index.html"))),
    ]
    heading = badge(summary.verdict.replace("-", " "), COLOURS[summary.verdict])
    total = f"{counted(summary.skills, 'skill')}{part}" + (f": {counts}" if counts else "")
    return Group(Text.assemble(heading, " ", plain(total, "bold")), Text(), labelled(rows))


def _changes(changes: Sequence[Change] | None) -> Iterator[Row]:
    if changes is not None:
        yield "Changed", plain(change_tally(changes))
        yield from _listed("", [f"{change.path}: {change.news[0]}" for change in changes if change.news])


def _listed(label: str, texts: Sequence[str]) -> Iterator[Row]:
    for number, text in enumerate(texts[:_MOST_LISTED]):
        yield "" if number else label, plain(one_line(text, 250))
    if len(texts) > _MOST_LISTED:
        yield "", plain(f"and {len(texts) - _MOST_LISTED} more", "dim")
