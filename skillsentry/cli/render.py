"""`skillsentry render`."""

from typing import TYPE_CHECKING

from skillsentry.cli import options, output
from skillsentry.report import formats
from skillsentry.report.formats import Format

if TYPE_CHECKING:
    from skillsentry.report.document import Document


def render(
    report: options.ReportPath, form: options.ReportFormat = Format.TERMINAL, debug: options.Debug = False
) -> None:
    """Print a saved report in another format."""
    from skillsentry.report.json_file import read_report

    print_report(read_report(report), form, str(report))


def print_report(document: "Document", form: Format, saved_as: str = "") -> None:
    if form is Format.TERMINAL:
        from skillsentry.report.terminal import report_view

        output.show(report_view(document, saved_as))
    else:
        output.emit(formats.render(document, form, saved_as or "report.json"))
