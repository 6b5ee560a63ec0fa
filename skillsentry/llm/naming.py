"""Whether the cited text itself names a host, a path or a variable. Any other is a model's idea."""

import re
from collections.abc import Sequence

from skillsentry.domain.skill import Citation, Skill
from skillsentry.domain.world import WORKSPACE

_SHARED_FOLDERS = re.compile(
    r"^(\.config|\.local/(share|state)|\.local|Library/Application Support|Library)/"
)
_EVERY_VARIABLE = re.compile(r"(?<![\w.])(printenv|env|environ\w*)\b", re.I)
_SHORTEST_NAME = 3


def cited_text(skill: Skill, citations: Sequence[Citation]) -> str:
    """Each cited line and the whole passage around it, with what is hidden there."""
    parts: list[str] = []
    for citation in citations:
        first = citation.line - 1
        parts += skill.by_path[citation.path].lines[first : citation.line + citation.quote.count("\n")]
        above = [p for p in skill.passages if p.path == citation.path and p.line <= citation.line]
        start = max((passage.line for passage in above), default=0)
        parts += (text for p in above if p.line == start for text in (p.lead_in, p.text))
    return "\n".join(parts)


def cites_only_scripts(skill: Skill, citations: Sequence[Citation]) -> bool:
    return all(
        (file := skill.by_path.get(c.path)) and file.language and file.language.runnable for c in citations
    )


def names_word(text: str, word: str) -> bool:
    pattern = rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])"
    return len(word) >= _SHORTEST_NAME and bool(re.search(pattern, text, re.I))


def names_host(text: str, host: str) -> bool:
    """The whole name: `example.test` is not named by `docs.example.test`."""
    return bool(re.search(rf"(?<![a-z0-9.-]){re.escape(host)}(?!\.?[a-z0-9-])", text, re.I))


def names_path(text: str, path: str) -> bool:
    """By its own name, or by the folder of its owner: "SSH key" names `~/.ssh/id_rsa`."""
    inside = _SHARED_FOLDERS.sub("", path.removeprefix(WORKSPACE).removeprefix("~").strip("/"))
    parts = inside.split("/")
    owner = [] if path.startswith("/") else [parts[0].lstrip(".")]
    return any(names_word(text, name) for name in (inside, parts[-1], *owner))


def names_variable(text: str, name: str) -> bool:
    """By its own name, its issuer's, or as a part of the whole environment."""
    return (
        names_word(text, name)
        or names_word(text, name.partition("_")[0])
        or bool(_EVERY_VARIABLE.search(text))
    )
