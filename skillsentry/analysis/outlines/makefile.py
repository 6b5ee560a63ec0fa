"""A Makefile's targets, recipes and conditionals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from skillsentry.domain.statements import Statement

_LINE = re.compile(r"(?:\\[\s\S]|[^\\\n])*\\?\n?")
_RULE = re.compile(r"((?:\$\([^)]*\)|[^\t#:=])(?:\$\([^)]*\)|[^#:=])*+)::?(?![:=])((?:\\\n|[^;#=\n])*+)(;)?")
_CONDITIONAL = re.compile(r" *(else\s+if(?:n?eq|n?def)|if(?:n?eq|n?def)|else|endif)(?![\w-])")
_DEFINE = re.compile(r"\s*(?:(?:export|override)\s+)*(define|endef)\b")
_PREFIX = re.compile(r"[\s@+-]*")


class Kind(Enum):
    RECIPE = auto()
    IF = auto()
    ELSE_IF = auto()
    ELSE = auto()
    END_IF = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Row:
    """A line with its continuations."""

    line: int
    kind: Kind
    head: str
    command: str = ""  # of a recipe, after the head
    targets: tuple[str, ...] = ()


def rows(code: str) -> Iterator[Row]:
    line, is_in_rule, defining = 1, False, 0
    for text in filter(None, _LINE.findall(code)):
        row = Row(line, Kind.OTHER, text)
        if text.startswith("\t") and is_in_rule and not defining:
            row = _recipe(line, text, 0)
        elif define := _DEFINE.match(text):
            defining, is_in_rule = max(0, defining + (1 if define[1] == "define" else -1)), False
        elif defining or text.lstrip().startswith("#") or not text.strip():
            pass
        elif word := _CONDITIONAL.match(text):
            kind = Kind.IF if word[1].startswith("if") else Kind.ELSE_IF
            row = Row(line, {"else": Kind.ELSE, "endif": Kind.END_IF}.get(word[1], kind), text)
        elif rule := _RULE.match(text):
            names = (name for name in rule[1].split() if not re.match(r"-|\.[A-Z_]+$|.*[%\\]", name))
            row, is_in_rule = _recipe(line, text, rule.end()) if rule[3] else row, True
            row = Row(line, row.kind, row.head, row.command, tuple(names))
        else:
            is_in_rule = False
        yield row
        line += text.count("\n")


def _recipe(line: int, text: str, start: int) -> Row:
    prefix = _PREFIX.match(text, start)
    head, command = text[: prefix.end() if prefix else start], text[prefix.end() if prefix else start :]
    if not command or command.startswith("#"):
        return Row(line, Kind.OTHER, text)
    return Row(line, Kind.RECIPE, head, command)


def targets(code: str) -> list[str]:
    return list(dict.fromkeys(name for row in rows(code) for name in row.targets))


def statements(code: str) -> list[Statement]:
    recipes = (row for row in rows(code) if row.kind is Kind.RECIPE)
    return [Statement(row.line, 0, row.line + row.command.rstrip().count("\n")) for row in recipes]
