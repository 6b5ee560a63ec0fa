"""results.csv: a batch's lines, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from skillsentry.batch.results import Line
from skillsentry.report import wording
from skillsentry.report.text import one_line

_FORMULA_SIGNS = "=+-@＝＋－＠"
_ASPECTS = {"hosts": "host", "files": "file", "hooks": "hook", "packages": "package"}
_COLUMNS = ("path", "name", "verdict", "kinds", "destinations", "detail", "runs", "digest", "report")
_COLUMNS_OF_GROUNDS = ("kind", "reason", "line", "why")


def render_csv(lines: Sequence[Line]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without it, Excel does not read UTF-8
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    table.writerow((*_COLUMNS, *_COLUMNS_OF_GROUNDS, *_ASPECTS))
    for line in lines:
        table.writerow(_as_text("" if cell is None else str(cell)) for cell in _cells(line))
    return text.getvalue()


def _cells(line: Line) -> Iterable[object]:
    yield from (line.path, line.name, line.verdict)
    yield " ".join(dict.fromkeys(finding.kind for finding in line.findings))
    yield " ".join(dict.fromkeys(finding.destination for finding in line.findings))
    yield from (line.reason or line.summary, line.runs, line.digest, line.report)
    if first := next(iter(line.grounds()), None):
        yield from (first.kind, first.reason, wording.where(first.path, first.line), first.detail)
    else:
        yield from ("", line.cause, "", line.reason)
    for aspect in _ASPECTS.values():
        yield " | ".join(used.name for used in line.behaviour or () if used.aspect == aspect)


def _as_text(cell: str) -> str:
    """No formula may start a cell, nor follow a semicolon, where some locales split the line."""
    pieces = one_line(cell, 30_000).split(";")
    return ";".join(
        "'" + piece if piece.lstrip(' "').startswith(tuple(_FORMULA_SIGNS)) else piece for piece in pieces
    )
