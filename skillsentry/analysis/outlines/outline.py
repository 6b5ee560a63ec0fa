"""A parsed script: its statements, and which of them could act."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal

from tree_sitter import Node

from skillsentry.analysis.outlines import perl, php, powershell, ruby
from skillsentry.analysis.outlines.grammar import Grammar, children, descendants
from skillsentry.analysis.syntax.sitter import first_error, last_line_of, line_of, parse, text_of
from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import ParseError, Statement

GRAMMARS = {
    Language.RUBY: ruby.GRAMMAR,
    Language.PHP: php.GRAMMAR,
    Language.PERL: perl.GRAMMAR,
    Language.POWERSHELL: powershell.GRAMMAR,
}
_MOST_DISGUISED = 20


class _Names(StrictModel):
    stops: str
    messages: str
    compiles: str
    local: str


class _Languages(StrictModel):
    version: Literal[1]
    languages: dict[Language, _Names]


class Outline:
    def __init__(self, code: str, language: Language) -> None:
        self.grammar = grammar = GRAMMARS[language]
        self.root, self._hidden = _parsed(code, grammar)
        names = bundled("languages.yaml", _Languages).languages[language]
        self.stops, self._compiles = set(names.stops.split()), set(names.compiles.split())
        self._messages = self.stops | set(names.messages.split())
        self._local = self._messages | set(names.local.split())
        self.nodes = list(descendants(self.root))
        self.statements = {part for node in self.nodes for part in grammar.statements(node)}
        arms = (arm for node in self.nodes for arm in grammar.arms(node) if arm.is_operand)
        operands = (part for arm in arms for part in arm.body if part not in self.statements)
        self.operands = {part for part in operands if any(map(grammar.name, descendants(part)))}

    @cached_property
    def listed(self) -> dict[Node, Statement]:
        """The statements, and the operands that can be skipped and call something."""
        found: dict[Node, Statement] = {}
        taken: set[tuple[int, int]] = set()
        for node in filter(self._is_listed, self.nodes):
            line, column = line_of(node), node.start_point.column
            while (line, column) in taken:  # as in `act if test`
                column += 1
            taken.add((line, column))
            found[node] = Statement(line, column, last_line_of(node), not self._is_idle(node))
        return found

    @cached_property
    def reaches_out(self) -> bool:
        """Whether it uses any name that is not known to stay on the machine and in the process."""
        definitions = (node for node in self.nodes if node.type in self.grammar.definitions)
        names = (n.child_by_field_name("name") or children(n, "function_name")[0] for n in definitions)
        own = {form for name in map(text_of, names) for form in (name, name.lower())}
        used = set(filter(None, map(self.grammar.name, self.nodes)))
        return bool(self._hidden) or not used <= self._local | own

    def holds_unlisted_code(self, node: Node) -> bool:
        """As when it runs a text as code. Running such a statement does not settle it."""
        own = list(self.own(node))
        hidden = (self._hidden.get(line_of(part), "") for part in own)
        return not self._compiles.isdisjoint(map(self.grammar.name, own)) or any(
            self.grammar.has_parts(line) or any(name in line.lower() for name in self._compiles)
            for line in filter(None, hidden)
        )

    def only_chooses(self, node: Node) -> bool:
        inside = list(descendants(node))
        is_local = set(filter(None, map(self.grammar.name, inside))) <= self._local
        return is_local and any(part.type in self.grammar.assignments for part in inside)

    def own(self, node: Node) -> Iterator[Node]:
        """A statement's nodes, without the statements inside it."""
        return descendants(node, self._is_listed)

    def _is_listed(self, node: Node) -> bool:
        return node in self.statements or node in self.operands

    def _is_idle(self, node: Node) -> bool:
        """It only prints, stops or leads to other statements, so no act can depend on it."""
        own = list(self.own(node))
        names = list(filter(None, map(self.grammar.name, own)))
        if not set(names) <= self._local or any(part.type in self.grammar.assignments for part in own):
            return False
        leads_on = any(self._is_listed(child) for part in own for child in part.named_children)
        is_bare_jump = len(own) <= 2 and not names and self.grammar.jump(own[-1]) is not None
        return leads_on or is_bare_jump or (bool(names) and names[0] in self._messages)


def _parsed(code: str, grammar: Grammar) -> tuple[Node, dict[int, str]]:
    """The tree, and by number the lines that the parser took only in the disguise of a plain command."""
    # Some of the grammars want a last line that ends.
    lines = grammar.respelt((code + "\n").encode(errors="replace")).split(b"\n")
    hidden: dict[int, str] = {}

    def tree(of: list[bytes]) -> Node:
        return parse(b"\n".join(of).decode(), grammar.module, grammar.function)

    root = tree(lines)
    while root.has_error:
        number = line_of(first_error(root))
        line = lines[number - 1]
        if not grammar.disguise or number in hidden or len(hidden) == _MOST_DISGUISED:
            raise ParseError(f"invalid syntax (line {number})")
        hidden[number], lines[number - 1] = line.decode(), grammar.disguise(line)
        root = tree(lines)
    return root, hidden


@lru_cache(maxsize=64)
def outline_of(code: str, language: Language) -> Outline:
    """Raises ParseError."""
    try:
        return Outline(code, language)
    except LookupError as error:
        raise ParseError("a form that is not known") from error


def may_reach_out(code: str, language: Language) -> bool:
    try:
        return language not in GRAMMARS or outline_of(code, language).reaches_out
    except ParseError:
        return True


def variables_in(code: str, language: Language) -> list[str]:
    return re.findall(GRAMMARS[language].variable, code) if language in GRAMMARS else []
