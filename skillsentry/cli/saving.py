"""`--out`, for the commands that audit."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from skillsentry.report.formats import REPORT_FILES, save
from skillsentry.skill.receipts import issue_receipts, prepare_output

if TYPE_CHECKING:
    from skillsentry.report.document import Document


def prepare_saving(out: Path | None, sources: Sequence[str]) -> None:
    if out:
        prepare_output(out, REPORT_FILES, sources)


def save_report(document: "Document", out: Path | None, sources: Sequence[str]) -> str:
    """Returns the JSON report's path, if there is one."""
    if not out:
        return ""
    path = save(document, out)
    issue_receipts(out, REPORT_FILES, sources)
    return str(path)
