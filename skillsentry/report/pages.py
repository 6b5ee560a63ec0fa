"""The templates of the HTML and Markdown reports. Every value is escaped unless it is `Markup`."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from skillsentry.report import behaviour, dependencies, extent, unresolved, wording
from skillsentry.report.text import counted, first_few, one_line, sentence, visible

_MARKDOWN_SIGNS = re.compile(
    r"[\\`*_\[\]<>|&~$#!@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.IGNORECASE
)


@cache
def html_pages() -> Environment:
    environment = _environment(autoescape=True)
    environment.finalize = lambda value: visible(value) if type(value) is str else value
    environment.filters["marked"] = _marked
    return environment


@cache
def markdown_pages() -> Environment:
    environment = _environment(autoescape=False)
    environment.finalize = lambda value: value if isinstance(value, Markup) else _markdown_text(str(value))
    environment.filters.update(block=_markdown_block)
    return environment


def _environment(autoescape: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=autoescape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals.update(wording=wording, behaviour=behaviour, extent=extent, unresolved=unresolved)
    environment.globals.update(dependencies=dependencies)
    environment.globals.update(counted=counted, first_few=first_few, sentence=sentence)
    return environment


def _marked(text: str, markers: Sequence[str]) -> Markup:
    pieces = re.split(f"({'|'.join(map(re.escape, markers))})", text) if markers else [text]
    shapes = (Markup("{}"), Markup("<mark>{}</mark>"))
    return Markup().join(shapes[n % 2].format(visible(piece)) for n, piece in enumerate(pieces))


def _markdown_text(text: str) -> str:
    """One line with no markup. A word joiner keeps GitHub from making links and mentions of it."""
    escaped = _MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], one_line(text, 1000))
    return re.sub(r"\\[@#]", lambda sign: sign[0] + "&#8288;", escaped)


def _markdown_block(text: str) -> Markup:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f"{fence}text\n{visible(text).rstrip()}\n{fence}")
