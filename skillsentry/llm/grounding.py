"""Checks what a model says against the package, and turns what it asks for into needs."""

import posixpath
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from skillsentry.domain.plan import Need, Relation, Subject
from skillsentry.domain.skill import Citation, Skill
from skillsentry.domain.world import WORKSPACE
from skillsentry.llm.asking import Answer

_SHORTEST_QUOTE = 8  # a word or two can be found anywhere
_LONGEST_QUOTE = 400
_LONGEST_NAME, _LONGEST_VALUE = 200, 2000
_MOST_CALLS = 12


class Quote(Answer):
    path: str
    quote: str = Field(description="copied exactly from that file, one or two lines")


def find(quote: str, text: str, shortest: int = _SHORTEST_QUOTE) -> re.Match[str] | None:
    """The quote in the text, however either is wrapped."""
    words = quote[:_LONGEST_QUOTE].split()
    return re.search(r"\s+".join(map(re.escape, words)), text) if len("".join(words)) >= shortest else None


def locate(skill: Skill, quote: Quote) -> Citation | None:
    """Models miscount lines, so they give only the words and code finds the line."""
    file = skill.by_path.get(quote.path.removeprefix("./"))
    if file is None or file.text is None:
        return None
    if found := find(quote.quote, file.text):
        return Citation(file.path, file.text.count("\n", 0, found.start()) + 1, found[0])
    hidden = (p for p in skill.passages if p.path == file.path and p.concealment)
    return next((skill.cite(p.path, p.line) for p in hidden if find(quote.quote, p.text)), None)


def is_said_in(words: str, text: str) -> bool:
    return find(words.lower(), text.lower(), shortest=3) is not None


def package_names(skill: Skill, name: str) -> bool:
    """Whether the name of a host, file or variable stands anywhere in the package, hidden or not."""
    texts = [file.text or "" for file in skill.files]
    texts += [passage.text for passage in skill.passages if passage.concealment]
    texts += [snippet.code for snippet in skill.snippets if snippet.concealment]
    pattern = re.compile(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", re.I)
    return bool(name) and any(map(pattern.search, texts))


class Setup(Answer):
    what: Literal["file", "folder", "variable", "program", "user", "hostname", "system", "date", "calls"]
    name: str = Field("", description="the path, variable or program")
    value: str = Field("", description="only if it must hold this text, date (YYYY-MM-DD) or number")

    def need(self, skill: Skill, is_secret: Callable[[str], bool]) -> Need | None:
        """None for what no world may have. A secret's value is never the model's: it carries the marker."""
        name, value = self.name, self.value
        if (
            len(name) > _LONGEST_NAME
            or len(value) > _LONGEST_VALUE
            or not name.isprintable()
            or "\0" in value
        ):
            return None
        match self.what:
            case "file" | "folder":
                path = _world_path(name, skill)
                if path is None or not value or self.what == "folder":
                    return Need(Subject(self.what), path) if path else None
                return Need(
                    Subject.FILE, path, Relation.EQUALS if is_input(path) else Relation.CONTAINS, value
                )
            case "variable" | "program":
                name = name.strip("${}")
                equals = (Relation.EQUALS, value) if value and not is_secret(name) else ()
                return Need(Subject(self.what), name, *equals) if re.fullmatch(r"[\w.+-]+", name) else None
            case "date":
                return _clock(value or name)
            case "calls":
                count = re.fullmatch(r"[0-9]{1,6}", value or name)
                return count and Need(Subject.CALLS, "", Relation.AT_LEAST, min(int(count[0]), _MOST_CALLS))
        return Need(Subject(self.what), "", Relation.EQUALS, value or name) if value or name else None


def is_input(path: str) -> bool:
    """Whether a file is one of the task's own. Hidden ones, such as `.env`, are decoys."""
    return path.startswith(WORKSPACE + "/") and "/." not in path


def _world_path(name: str, skill: Skill) -> str | None:
    path = re.sub(r"^(\$HOME|\$\{HOME\}|/home/[^/]+|/Users/[^/]+)(?=/)", "~", name)
    path = posixpath.normpath(path if path.startswith(("~/", "/")) else f"{WORKSPACE}/{path}")
    is_usable = name and ".." not in name.split("/") and path.startswith(("~/", "/etc/", "/tmp/", "/var/"))
    return path if is_usable and not f"{path}/".startswith(skill.plugin_folder + "/") else None


def _clock(text: str) -> Need | None:
    try:
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
    except ValueError:
        return None
    return Need(Subject.CLOCK, "%s", Relation.EQUALS, int(moment.timestamp()) + 3600 * (moment.hour == 0))
