"""The parts that terminal views are made of. Untrusted text only ever becomes `Text`, and never markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skillsentry.report.text import counted, one_line

COLOURS = {"unsafe": "red", "error": "magenta", "unresolved": "yellow", "no-verified-violation": "green"}
LABEL_WIDTH = 11
MOST_LISTED = 4

Row = tuple[str, RenderableType]


def plain(text: str, style: str = "") -> Text:
    return Text(one_line(text, 2000), style, overflow="fold")


def clipped(text: str, style: str = "") -> Text:
    """Never more than one row."""
    return Text(one_line(text), style, no_wrap=True, overflow="ellipsis")


def badge(label: str, colour: str) -> Text:
    return Text(f" {label.upper()} ", f"bold reverse {colour}")


def labelled(rows: Iterable[Row], width: int = LABEL_WIDTH) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style="dim", width=width, no_wrap=True)
    table.add_column(ratio=1)
    for label, value in rows:
        table.add_row(plain(label), value)
    return table


def indented(part: RenderableType) -> Padding:
    return Padding(part, (0, 0, 0, 2))


def rest(items: Sequence[object], noun: str, shown: int = MOST_LISTED) -> Iterator[Text]:
    if len(items) > shown:
        more = counted(len(items) - shown, f"more {noun}")
        yield Text(f"and {more}, in the whole report (--out DIR)", "dim")
