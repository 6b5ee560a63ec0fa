"""A recipe's lines are shell, which has hooks of its own. These only tell the shell which line it runs."""

import math
import re
from collections.abc import Iterator, Mapping
from shlex import quote

from skillsentry.analysis.outlines.makefile import Kind, Row, rows, targets
from skillsentry.sandbox.hooks.languages.rewriting import quoted
from skillsentry.sandbox.hooks.programs import MOUNT

_MOST_PASSES = 8
_REFERENCE = r"\$[({](?:[^(){}]|[({](?:[^(){}]|[({][^(){}]*[)}])*[)}])*[)}]"
_VARYING = re.compile(rf"(\$\$)|{_REFERENCE}|\$.|\s*\\\n\s*")
_SHELL_CALL = re.compile(rf"\$[({{]shell\s+((?:{_REFERENCE}|[^()])+)|^[\w ]+!=\s*(.+)")


def recipe_table(makefiles: Mapping[str, str]) -> bytes:
    """A `case` that finds a command's line. make tells none, so the closest pattern wins."""
    cases = [case for path, code in makefiles.items() for case in _cases(path, code)]
    text = "".join(case for _, case in sorted(cases, reverse=True))
    return f"case $BASH_EXECUTION_STRING in\n{text}esac\n".encode(errors="replace")


def _cases(path: str, code: str) -> Iterator[tuple[int, str]]:
    for row in rows(code):
        called = ("".join(groups) for groups in _SHELL_CALL.findall(row.head + row.command))
        for command in filter(None, (row.command, *called)):
            fixed = _VARYING.sub(lambda found: "$" if found[1] else "\0", command.strip())
            pattern = "*".join(map(quote, fixed.split("\0")))
            yield len(fixed.replace("\0", "")), f"*{pattern}*) _rt_place='{quoted(path)},{row.line}' ;;\n"


def forced(code: str, path: str) -> bytes:
    """Before anything else it starts make for all its targets, once for each arm of its conditionals."""
    listed = list(rows(code))
    arms = _arms(listed)
    passes = min(_MOST_PASSES, max((stride * count for _, stride, count in arms.values()), default=1))
    command = f"{MOUNT}/make/passes {passes} $(lastword $(MAKEFILE_LIST)) {' '.join(targets(code))}"
    text = f"$(if $(RUNTIME_ROUND),,$(shell {command}))\n"
    for row in listed:
        if row.kind is Kind.RECIPE:
            text += f"{row.head}_rt_place='{quoted(path)},{row.line}'; {row.command}"
        elif row in arms:
            index, stride, count = arms[row]
            chosen = " ".join(str(each) for each in range(passes) if each // stride % count == index)
            text += f"{'else ' * (row.kind is Kind.ELSE_IF)}ifneq ($(filter $(RUNTIME_ROUND),{chosen}),)\n"
        else:
            text += row.head
    return text.encode(errors="replace")


def _arms(listed: list[Row]) -> dict[Row, tuple[int, int, int]]:
    """For each test: its arm's number, how many passes in a row take an arm, and how many arms there are."""
    chains: list[tuple[list[Row], list[list[Row]]]] = []
    around: list[list[Row]] = []
    for row in listed:
        if row.kind is Kind.IF:
            chains.append(([row], list(around)))
            around.append(chains[-1][0])
        elif row.kind is Kind.ELSE_IF and around:
            around[-1].append(row)
        elif row.kind is Kind.END_IF:
            around[-1:] = []
    return {
        row: (index, math.prod(len(outer) + 1 for outer in outers), len(tests) + 1)
        for tests, outers in chains
        for index, row in enumerate(tests)
    }
