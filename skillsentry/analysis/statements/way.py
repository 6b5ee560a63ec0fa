"""The statements that a run of shell or JavaScript passes on its way to a line."""

from tree_sitter import Node

from skillsentry.analysis.statements import javascript, shell
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import ParseError

_ARMS = {"elif_clause", "else_clause", "case_item"}
_MOST_BEFORE = 200  # in one block; the way goes on a command line


def way_to(code: str, language: Language, line: int) -> tuple[tuple[int, int], ...]:
    """The first and last lines of those around it, and of those before each in its block, in order."""
    try:
        if language is Language.SHELL:
            root, sequences = shell.parse_script(code), shell.SEQUENCES
        elif language in (Language.JAVASCRIPT, Language.TYPESCRIPT):
            root = javascript.parse(code.encode(errors="replace"), language is Language.TYPESCRIPT)[0]
            sequences = javascript.SEQUENCES
        else:
            return ()
    except ParseError:
        return ()
    way: dict[int, int] = {}
    node: Node | None = root
    while node:
        parts = [part for part in node.named_children if part.type != "comment"]
        inner = next((part for part in parts if part.start_point.row < line <= part.end_point.row + 1), None)
        if inner and (
            node.type in sequences or inner.type.endswith(("_statement", "_case", "_item", "_definition"))
        ):
            before = parts[: parts.index(inner)][-_MOST_BEFORE:] if node.type in sequences else []
            if inner.type in _ARMS:  # of the other arms only the tests are passed
                before = [part for part in before if part.type == "elif_clause"]
            for part in (*(part for part in before if part.type != "function_definition"), inner):
                way.setdefault(part.start_point.row + 1, part.end_point.row + 1)
        node = inner
    return tuple(way.items())
