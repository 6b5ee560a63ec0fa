"""A study's report as one page that loads nothing and runs no script."""

from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader

from skillsentry.report.pages import html_pages
from skillsentry.study.report import wording
from skillsentry.study.report.document import StudyReport


def render_html(report: StudyReport) -> str:
    shared = html_pages()
    loaders = [FileSystemLoader(Path(__file__).with_name("templates")), *filter(None, [shared.loader])]
    template = shared.overlay(loader=ChoiceLoader(loaders)).get_template("study.html")
    return template.render(report=report, words=wording)
