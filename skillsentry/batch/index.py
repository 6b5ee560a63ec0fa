"""index.html: one file that loads nothing. The rows are data, and a script shows a page of them at a time."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from skillsentry.batch.changes import change_tally
from skillsentry.batch.results import WORST_FIRST, Change, Doubt, Line, Sighting, Summary
from skillsentry.report import wording
from skillsentry.report.behaviour import ASPECTS, BASES, name_of
from skillsentry.report.pages import html_pages
from skillsentry.report.text import visible

_TEMPLATES = Path(__file__).with_name("templates")
_GROUPINGS = {"finding": "Findings", "doubt": "Unresolved", **ASPECTS}
_MOST_GROUNDS = 3


def render_index(lines: Sequence[Line], summary: Summary) -> str:
    page, style, script = (
        (_TEMPLATES / f"index.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    numbers: dict[tuple[str, str], int] = {}
    changes = {change.path: change for change in summary.changes or ()}
    rows = [_row(line, numbers, changes.get(line.path)) for line in lines]
    data = {
        "verdicts": WORST_FIRST,
        "bases": list(BASES.values()),
        "rows": rows,
        "traits": [(grouping, visible(name)) for grouping, name in numbers],
        "removed": [(visible(c.name), visible(c.path)) for c in changes.values() if c.change == "removed"],
    }
    groupings = {grouping for grouping, _ in numbers}
    return (
        html_pages()
        .from_string(page)
        .render(
            summary=summary,
            changed=None if summary.changes is None else change_tally(summary.changes),
            kinds=sorted(name for grouping, name in numbers if grouping == "kind"),
            groupings={key: title for key, title in _GROUPINGS.items() if key in groupings},
            style=Markup(style),
            script=Markup(script),
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            data=Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
        )
    )


def _row(line: Line, numbers: dict[tuple[str, str], int], change: Change | None) -> tuple[object, ...]:
    """A trait is what a skill can be grouped by. It stands as its number and that of its basis."""
    traits = [(numbers.setdefault(trait, len(numbers)), basis) for trait, basis in _traits(line).items()]
    grounds = [
        tuple(map(visible, (_title(each), wording.where(each.path, each.line), each.detail)))
        for each in line.grounds()[:_MOST_GROUNDS]
    ]
    said = line.reason or ("" if grounds else line.summary.removesuffix(wording.PROSE))
    return (
        WORST_FIRST.index(line.verdict),
        *map(visible, (line.name, line.path, said)),
        grounds,
        len(line.grounds()),
        line.runs,
        line.digest or "",
        (line.report or "").removesuffix("/report.json"),
        traits,
        change and (change.change, change.old_verdict, list(map(visible, change.news))),
    )


def _title(ground: Sighting | Doubt) -> str:
    if isinstance(ground, Sighting):
        return wording.kind_info(ground.kind).title
    return f"{wording.title_of(ground.kind, ground.reason)} ({ground.reason})"


def _traits(line: Line) -> dict[tuple[str, str], int]:
    traits = {
        ("finding", f"{_title(each)}: {each.destination}")
        if isinstance(each, Sighting)
        else ("doubt", _title(each)): 0
        for each in line.grounds()
    }
    traits |= {("kind", each.kind): 0 for each in line.grounds() if isinstance(each, Sighting)}
    bases = list(BASES)
    return traits | {
        (used.aspect, name_of(used.aspect, used.name)): bases.index(used.basis)
        for used in line.behaviour or ()
    }
