"""A summary for a CI job or a pull request."""

from skillsentry.report.document import Document, Excerpt, ReportSet, reports_in, skipped_in
from skillsentry.report.pages import markdown_pages

_MOST_BYTES = 1_000_000  # GitHub drops a job summary above 1 MiB


def render_markdown(document: Document, saved_as: str = "report.json") -> str:
    template = markdown_pages().get_template("report.md")
    reports = reports_in(document)
    shown = len(reports)
    while True:
        text = template.render(
            document=document,
            several=isinstance(document, ReportSet),
            reports=reports[:shown],
            left_out=len(reports) - shown,
            skipped=skipped_in(document),
            saved_as=saved_as,
            listing=_listing,
        )
        if len(text.encode()) <= _MOST_BYTES or shown == 0:
            return text
        shown //= 2


def _listing(excerpt: Excerpt) -> str:
    return "\n".join(f"{'>' if line.cited else ' '} {line.number:>4} | {line.text}" for line in excerpt.lines)
