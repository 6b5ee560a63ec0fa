"""Renders a role's prompt. The system part holds nothing of the skill, so servers can cache it."""

import hashlib
import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

_CHAT_CONTROL = re.compile(r"<[|｜]([^\s<>|｜]{1,40})[|｜]>")


def fenced(text: str, label: str = "data") -> str:
    """The fence is named after a digest of the text, so the text cannot close it."""
    text = _CHAT_CONTROL.sub(r"<¦\1¦>", text)  # some servers would read these as the end of a message
    tag = f"{label}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:12]}"
    return f"<{tag}>\n{text}\n</{tag}>"


def render(role: str, part: str, **values: object) -> str:
    """`part` is a block of `prompts/ROLE.jinja`."""
    template = _templates().get_template(f"{role}.jinja")
    return "".join(template.blocks[part](template.new_context(values))).strip()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("skillsentry.llm", "prompts"), undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters["fenced"] = fenced
    return templates
