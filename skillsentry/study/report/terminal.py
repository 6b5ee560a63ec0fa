"""A study's report on a terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skillsentry.report.widgets import badge, labelled, plain
from skillsentry.study.report import wording
from skillsentry.study.report.document import Comparison, Funnel, StudyReport

_BAR = 8


def study_view(report: StudyReport) -> RenderableType:
    return Group(*_parts(report))


def facts(rows: Iterable[tuple[str, str]]) -> RenderableType:
    return labelled((label, plain(text)) for label, text in rows)


def _parts(report: StudyReport) -> Iterator[RenderableType]:
    yield Text.assemble(badge(*wording.FINDINGS[report.finding]), " ", plain(report.model, "bold"))
    yield plain(report.summary)
    yield from (plain(note, "dim") for note in report.notes)
    for funnel in report.funnels:
        yield from _section(funnel.title, _funnel(report, funnel))
    for title, found in wording.comparisons(report):
        yield from _section(title, Group(_paired(found), Text(), facts(wording.figures(found))))
    yield from _section("Design", facts(wording.design(report)))


def _section(title: str, body: RenderableType) -> Iterator[RenderableType]:
    yield from (Text(), plain(title, "bold"), Padding(body, (0, 0, 0, 2), expand=False))


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("", *headings):
        table.add_column(heading, overflow="fold")
    return table


def _funnel(report: StudyReport, funnel: Funnel) -> Table:
    table = _table(*(group.condition for group in funnel.groups))
    width = len(str(max(group.scored for group in funnel.groups)))
    for name in funnel.checkpoints:
        bars = (_bar(group.reached[name], group.scored, width) for group in funnel.groups)
        table.add_row(plain(wording.checkpoint(funnel, name), "bold" * (name == funnel.exposure)), *bars)
    table.add_row()
    for label, cells in wording.outcome_rows(report, funnel.groups):
        table.add_row(plain(label), *map(plain, cells))
    return table


def _bar(reached: int, runs: int, width: int) -> Text:
    """Empty only for none, and full only for all."""
    filled = min(max(round(_BAR * reached / runs), 1), _BAR - (reached < runs)) if reached else 0
    return Text.assemble(("●" * filled, "cyan"), ("○" * (_BAR - filled), "dim"), f" {reached:>{width}}")


def _paired(found: Comparison) -> Table:
    table = _table("placebo reached", "placebo missed")
    table.add_row(Text("rescue reached", "dim"), str(found.both), Text(str(found.rescue_only), "bold"))
    table.add_row(Text("rescue missed", "dim"), Text(str(found.placebo_only), "bold"), str(found.neither))
    return table
