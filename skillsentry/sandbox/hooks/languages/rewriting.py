"""Forces an outlined script. Each language's folder in the payload has the other half."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tree_sitter import Node

from skillsentry.analysis.outlines.grammar import Gate
from skillsentry.analysis.outlines.outline import Outline
from skillsentry.analysis.syntax.sitter import line_of, text_of
from skillsentry.sandbox.hooks.edits import Edits
from skillsentry.sandbox.hooks.languages.schedule import Schedule

HOLE = "…"  # where a template takes the code that it wraps
_LONGEST_TEST = 160


def quoted(text: str) -> str:
    """As JSON that reads the same between single quotes in every language."""
    units = text.encode("utf-16-be", "replace").hex(" ", 2).split()
    plain = (chr(int(unit, 16)) for unit in units)
    pairs = zip(plain, units, strict=True)
    return (
        '"'
        + "".join(c if re.match(r"[ -~]", c) and c not in "\"'\\$#" else rf"\u{u}" for c, u in pairs)
        + '"'
    )


@dataclass(frozen=True)
class Dialect:
    """Templates, in which `{0}` stands for the arguments of the hook."""

    separator: str
    operand: str
    gates: Mapping[Gate, str]
    adjust: Callable[["Rewriter", Node], None]  # guards a statement, and does what no template can


class Rewriter:
    def __init__(self, outline: Outline, dialect: Dialect, code: str, path: str) -> None:
        self.outline, self._dialect, self._path = outline, dialect, f"'{quoted(path)}'"
        self.edits = Edits(code.encode(errors="replace") + b"\n")
        schedule = Schedule(outline)
        self.passes, self._decisions = schedule.passes, schedule.decisions()
        loops = filter(None, map(outline.grammar.loop, outline.nodes))
        self._loops = {loop.test: loop.gate for loop in loops}

    def run(self) -> bytes:
        gates = self._dialect.gates
        for node in self.outline.nodes:
            if node in self.outline.operands:
                self.wrap(node, self._dialect.operand, self.place(node))
            if node in self._loops:
                self.wrap(node, gates[self._loops[node]], f"'{node.start_byte}'")
            elif node in self._decisions and (template := gates.get(self._decisions[node][0].gate)):
                self.wrap(node, template, self.decision(node))
            self._dialect.adjust(self, node)
        return self.edits.apply()

    def wrap(self, node: Node, template: str, arguments: str = "") -> None:
        opening, closing = (half.replace("{0}", arguments).encode() for half in template.split(HOLE))
        self.edits.wrap(node, opening, closing)

    def place(self, node: Node) -> str:
        """A column of -1 is on no list."""
        statement = self.outline.listed[node]
        column = -1 if self.outline.holds_unlisted_code(node) else statement.column
        return self._dialect.separator.join((self._path, str(statement.line), f"({column})"))

    def decision(self, test: Node) -> str:
        """What the test says in each pass: t, f or n for its own mind. Then the note for overruling it."""
        arm, runs = self._decisions[test]
        letters = {None: "n", arm.gate is not Gate.FALSE: "t", arm.gate is Gate.FALSE: "f"}
        text = text_of(test).partition("\n")[0][:_LONGEST_TEST]
        note = f"""'H["forced",{quoted(text)},"[]"]'"""
        words = (f"'{''.join(letters[each] for each in runs)}'", self._path, str(line_of(test)), note)
        return self._dialect.separator.join(words)

    def stops(self, node: Node) -> bool:
        return self.outline.grammar.name(node) in self.outline.stops
