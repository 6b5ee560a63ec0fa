"""index.html: one file that loads nothing. The rows are data, and a script shows a page of them at a time."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from skillsentry.batch.results import WORST_FIRST, Line, Summary, campaigns
from skillsentry.report.pages import html_pages
from skillsentry.report.text import visible
from skillsentry.report.wording import kind_info

_TEMPLATES = Path(__file__).with_name("templates")


def render_index(lines: Sequence[Line], summary: Summary) -> str:
    page, style, script = (
        (_TEMPLATES / f"index.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    data = {
        "verdicts": WORST_FIRST,
        "rows": [_row(line) for line in lines],
        "campaigns": [
            (kind, kind_info(kind).title, visible(destination), members)
            for (kind, destination), members in campaigns(lines).items()
        ],
    }
    return (
        html_pages()
        .from_string(page)
        .render(
            summary=summary,
            style=Markup(style),
            script=Markup(script),
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            data=Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
        )
    )


def _row(line: Line) -> tuple[object, ...]:
    texts = map(visible, (line.name, line.path, line.reason or line.summary))
    folder = (line.report or "").removesuffix("/report.json")
    return WORST_FIRST.index(line.verdict), *texts, len(line.findings), line.runs, line.digest or "", folder
