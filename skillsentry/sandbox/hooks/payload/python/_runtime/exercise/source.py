"""What a file's text says: the statements on the way to a line, and what each one works with."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_MOST_CALLERS = 6


class Source:
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            data = file.read()
        self.text, self.tree = data.decode(errors="replace"), ast.parse(data, path)
        self.statements: dict[int, ast.stmt] = {}  # the innermost one, for each line
        self.handlers: dict[int, list[ast.ExceptHandler]] = {}  # for each line inside a `try`
        for node in ast.walk(self.tree):
            if isinstance(node, ast.stmt):
                self.statements.update(dict.fromkeys(lines_of(node), node))
            if isinstance(node, ast.Try) and node.handlers:
                for line in range(node.lineno, node.handlers[0].lineno):
                    self.handlers[line] = [*node.handlers, *self.handlers.get(line, ())]

    def way_to(self, line: int) -> list[ast.stmt]:
        """The statements of its function that are around the line, or come before it in the same block."""
        way, node = list[ast.stmt](), self.tree
        while block := next((each for each in _blocks(node) if _spans(each, line)), None):
            way = [] if isinstance(node, _FUNCTIONS) else way
            way += [statement for statement in block if statement.lineno <= line]
            node = way[-1]  # type: ignore[assignment]
        return way

    def is_chosen(self, line: int) -> bool:
        """Whether the line uses a name that a branch on the way to it sets."""
        used = {_word(node) for node in own_parts(self.statements[line])}
        branches = (
            s for s in self.way_to(line) if any(isinstance(n, (ast.If, ast.IfExp)) for n in ast.walk(s))
        )
        nodes = (node for branch in branches if line not in lines_of(branch) for node in ast.walk(branch))
        return any(
            isinstance(getattr(node, "ctx", None), ast.Store) and _word(node) in used for node in nodes
        )

    def calls_leading_to(self, name: str) -> dict[str, list[int]]:
        """The lines that mention the function or one of its callers, by caller, nearest first."""
        found: dict[str, list[int]] = {}
        names = [name]
        for wanted in names:
            word = wanted.removesuffix(".__init__").rpartition(".")[2]
            for caller, body in _functions(self.tree):
                lines = [n.lineno for n in ast.walk(body) if _word(n) == word] if caller != wanted else []  # type: ignore[attr-defined]
                if lines and caller != name and len(found) < _MOST_CALLERS:
                    names += [caller] if caller and caller not in found else []
                    found.setdefault(caller, []).extend(lines)
        return found


@cache
def source_of(path: str) -> Source:
    return Source(path)


def lines_of(node: ast.stmt | ast.ExceptHandler) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def own_parts(statement: ast.stmt) -> Iterator[ast.AST]:
    """Its nodes, without the statements inside it and the text of its messages."""
    pending: list[ast.AST] = [statement]
    for node in pending:
        yield node
        if not isinstance(node, (ast.JoinedStr, ast.Raise)):
            pending += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.stmt))


def _spans(block: list[ast.stmt], line: int) -> bool:
    return bool(block) and block[0].lineno <= line <= lines_of(block[-1])[-1]


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield from (getattr(part, name, []) for name in ("body", "orelse", "finalbody"))


def _word(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _functions(tree: ast.Module) -> Iterator[tuple[str, ast.AST]]:
    """The script's own top level has no name."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from ((f"{node.name}.{m.name}", m) for m in node.body if isinstance(m, _FUNCTIONS))
        else:
            yield node.name if isinstance(node, _FUNCTIONS) else "", node
