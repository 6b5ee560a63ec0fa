"""One self-contained page that loads nothing and runs no script."""

from skillsentry.report.document import Document, ReportSet, reports_in, skipped_in
from skillsentry.report.pages import html_pages


def render_html(document: Document, saved_as: str = "report.json") -> str:
    template = html_pages().get_template("report.html")
    return template.render(
        document=document,
        several=isinstance(document, ReportSet),
        reports=reports_in(document),
        skipped=skipped_in(document),
        saved_as=saved_as,
    )
