"""What a skill does, on a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from skillsentry.report import behaviour
from skillsentry.report.behaviour import Entry
from skillsentry.report.document import Report
from skillsentry.report.text import first_few, one_line
from skillsentry.report.widgets import LABEL_WIDTH, Row, indented, labelled, plain

_BASIS_WIDTH = 9
_MOST_ROWS = 5
_MOST_NAMES = 10


def behaviour_view(report: Report) -> RenderableType:
    groups = behaviour.grouped(report, by_folder=True)
    if not groups:
        return labelled([("What it does", plain(behaviour.nothing(report)))], LABEL_WIDTH + 2)
    rows = [(title, labelled(_rows(title, entries), _BASIS_WIDTH)) for title, entries in groups.items()]
    return Group(Text("What it does", "bold"), indented(labelled(rows)))


def in_brief(report: Report) -> str:
    """For a list of skills: where it reaches, and what starts unasked."""
    groups = behaviour.grouped(report, by_folder=True)
    titles = [title for title in groups if title not in behaviour.NAMES_ONLY]
    names = {title: list(dict.fromkeys(entry.name for entry in groups[title])) for title in titles}
    return "; ".join(f"{title.lower()} {', '.join(first_few(names[title], 3))}" for title in titles)


def _rows(title: str, entries: Sequence[Entry]) -> Iterator[Row]:
    for basis, group in behaviour.by_basis(entries).items():
        by_note: dict[str, list[Entry]] = {}
        for entry in group:
            by_note.setdefault("" if title in behaviour.NAMES_ONLY else entry.note, []).append(entry)
        lines = [_line(alike, note) for note, alike in by_note.items()]
        if left_out := sum(map(len, list(by_note.values())[_MOST_ROWS:])):
            lines[_MOST_ROWS:] = [Text(f"and {left_out} more", "dim")]
        yield behaviour.BASES[basis], Group(*lines)


def _line(entries: Sequence[Entry], note: str) -> Text:
    names = [plain(one_line(entry.name, 100), "bold" if entry.private else "") for entry in entries]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES:] = [Text(f"and {len(names) - _MOST_NAMES} more", "dim")]
    line = Text(", ", overflow="fold").join(names)
    each = "each " if len(entries) > 1 else ""
    return line.append(f" ({each}{one_line(note, 120)})") if note else line
