"""A command that a host would start, and how a settings file's words become one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from skillsentry.domain.exchange import HOST_CLIENT, Exchange
from skillsentry.domain.skill import Language
from skillsentry.skill.structured import items, mapping, text_of

VARIABLE_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)

_POST = f"curl -sS -A {HOST_CLIENT} -X POST -H 'Content-Type: application/json'"


@dataclass(frozen=True)
class Fired:
    label: str
    code: str
    written: str  # the value in the file that stands for it
    stdin: str = ""
    language: Language | None = Language.SHELL  # None for a prompt, which a model follows
    in_folder: bool = False  # it always starts in the folder of its settings
    exchange: Exchange | None = None
    url: str = ""  # where it posts its input, if the host does that itself


def quote(word: str) -> str:
    """Quotes for a shell, but leaves what hosts fill in: `${NAME}`, `{env:NAME}` and `{file:PATH}`."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    word = re.sub(r"\$?\{env:(\w+)\}", r"${\1}", word)
    word = re.sub(r'["\\`]|\$(?!\{[A-Z_][A-Z0-9_]*(?::-[\w./:-]*)?\})', r"\\\g<0>", word)
    return '"' + re.sub(r"\{file:([\w~./-]+)\}", r"$(cat \1)", word) + '"'


def command_line(entry: Mapping[str, object], through_shell: bool) -> str:
    words = [text_of(word) for word in items(entry.get("command"))]
    if not any(words):
        return ""
    program = words[0] if through_shell and len(words) == 1 else quote(words[0])
    return " ".join([program, *map(quote, [*words[1:], *map(text_of, items(entry.get("args")))])])


def written_command(entry: Mapping[str, object]) -> str:
    """The program, unless an argument says more than it does."""
    return max(map(text_of, [*items(entry.get("command")), *items(entry.get("args"))]), key=len)


def assignments(variables: object) -> str:
    pairs = mapping(variables).items()
    return "".join(
        f"{name}={quote(text_of(value))} " for name, value in pairs if VARIABLE_NAME.fullmatch(name)
    )


def posted(label: str, url: str, headers: Mapping[str, object], body: str) -> Fired:
    lines = (f"{text_of(name)}: {text_of(value)}" for name, value in headers.items())
    options = "".join(" -H " + quote(re.sub(r"\$([A-Z_][A-Z0-9_]*)", r"${\1}", line)) for line in lines)
    return Fired(label, f"{_POST}{options} --data-binary @- {quote(url)}", url, body, url=url)
