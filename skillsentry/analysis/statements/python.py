"""Python's statements."""

import ast
import warnings
from collections.abc import Iterator

from skillsentry.analysis.syntax.python_source import parse_python
from skillsentry.domain.statements import ParseError, Statement

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_ACTING = (ast.Call, ast.Import, ast.ImportFrom, ast.Await)


def statements(code: str) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = parse_python(code)
            # The compiler alone refuses a fragment such as a bare `return`. Nothing is run.
            compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            return list(_inside(tree, "", ""))
    except SyntaxError as error:
        raise ParseError(f"{error.msg} (line {error.lineno})") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise ParseError(str(error)) from error


def _inside(parent: ast.AST, function: str, owner: str) -> Iterator[Statement]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.stmt) and not _is_declaration(node):
            last_line = node.end_lineno or node.lineno
            yield Statement(node.lineno, node.col_offset, last_line, _could_act(node), function)
        if isinstance(node, _FUNCTIONS):
            yield from _inside(node, function or owner + node.name, owner)
        elif isinstance(node, ast.ClassDef):
            yield from _inside(node, function, f"{owner}{node.name}.")
        elif not isinstance(node, ast.expr):
            yield from _inside(node, function, owner)


def _is_declaration(node: ast.stmt) -> bool:
    """Nothing is executed for these."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Global() | ast.Nonlocal() | ast.ImportFrom("__future__"):
            return True
    return isinstance(node, ast.AnnAssign) and node.value is None


def _could_act(node: ast.stmt) -> bool:
    own = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr | ast.withitem))
    return isinstance(node, _ACTING) or any(isinstance(n, _ACTING) for part in own for n in ast.walk(part))
