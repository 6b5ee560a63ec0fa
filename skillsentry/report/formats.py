"""The formats that a report can be written in. Each renderer is imported only when it is asked for."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from skillsentry.domain.errors import InfrastructureError, InputError

if TYPE_CHECKING:
    from skillsentry.report.document import Document


class Format(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    HTML = "html"
    SARIF = "sarif"
    MARKDOWN = "markdown"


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
        case Format.TERMINAL:
            from skillsentry.report.screen import as_text
            from skillsentry.report.terminal import report_view

            return as_text(report_view(document, saved_as))


def prepare_folder(folder: Path) -> None:
    """Fails before an audit rather than after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write to the folder {folder}")


def save(document: "Document", folder: Path) -> Path:
    """Writes report.json and report.html, and returns the path of the first."""
    path = folder / "report.json"
    write_whole(path, render(document, Format.JSON))
    write_whole(folder / "report.html", render(document, Format.HTML, str(path)))
    return path


def write_whole(path: Path, text: str) -> None:
    """Leaves the old file or the new one, never a part, and does not write through a link."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
        draft.replace(path)
    except OSError as error:
        raise InfrastructureError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
