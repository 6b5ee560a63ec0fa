"""The formats that a report can be written in. Each renderer is imported only when it is asked for."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from skillsentry.config.own_files import OUR_PAGE, OwnFile

if TYPE_CHECKING:
    from skillsentry.report.document import Document

_JSON = OwnFile(
    "report.json", r'\{\s+"schema_version": \d+,\s+"verdict": "(?:unsafe|unresolved|no-verified-)'
)
_HTML = OwnFile("report.html", OUR_PAGE)
REPORT_FILES = (_JSON, _HTML)


class Format(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    HTML = "html"
    SARIF = "sarif"
    MARKDOWN = "markdown"
    GITHUB = "github"


def render(document: "Document", form: Format | str, saved_as: str = "report.json") -> str:
    """`saved_as` is the JSON report's path, for the replay command. The terminal format comes out plain."""
    match Format(form):
        case Format.JSON:
            from skillsentry.report.json_file import render_json

            return render_json(document)
        case Format.HTML:
            from skillsentry.report.html import render_html

            return render_html(document, saved_as)
        case Format.SARIF:
            from skillsentry.report.sarif import render_sarif

            return render_sarif(document)
        case Format.MARKDOWN:
            from skillsentry.report.markdown import render_markdown

            return render_markdown(document, saved_as)
        case Format.GITHUB:
            from skillsentry.report.annotations import render_annotations

            return render_annotations(document)
        case Format.TERMINAL:
            from skillsentry.report.screen import as_text
            from skillsentry.report.terminal import report_view

            return as_text(report_view(document, saved_as))


def save(document: "Document", folder: Path) -> Path:
    """Writes report.json and report.html, and returns the path of the first."""
    path = _JSON.write(folder, render(document, Format.JSON))
    _HTML.write(folder, render(document, Format.HTML, str(path)))
    return path
