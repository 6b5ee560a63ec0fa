"""From source to forced code. It is slow to import, and only the first process to load a file needs it."""

from __future__ import annotations
import __future__

import ast
import sys

from _runtime.forcing.layout import Layout
from _runtime.forcing.statements import Statements

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


def rewrite(source: str | bytes, filename: str, mode: str, name: str, compiler: Any) -> dict[str, Any]:
    """The code, the names that it reads from outside, and its layout."""
    tree, layout = compiler(source, filename, mode, ast.PyCF_ONLY_AST, True), Layout(name)
    rewriter, limit = Statements(layout), sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 4000)
    try:
        rewriter.rewrite(tree)
        code = compiler(tree, filename, mode, _FLAGS, True)
    finally:
        sys.setrecursionlimit(limit)
    return {"code": code, "names": set(rewriter.shape.loads), **layout.as_data()}
