"""What the syntax alone says about one side of a branch."""

from __future__ import annotations

import ast

JUMPS = (ast.Return, ast.Break, ast.Continue)


class Shape:
    """Gathered while code is rewritten, so that nothing is walked twice."""

    def __init__(self) -> None:
        self.loads: dict[str, int] = {}  # how often each name is read
        self.stores: set[str] = set()  # names, and "." for any attribute or item
        self.calls = False
        self.jumps = 0  # but for a bare one at its very end, which can be passed over
        self.leaves = False  # whether it holds any jump

    def absorb(self, inner: Shape) -> None:
        for name, count in inner.loads.items():
            self.loads[name] = self.loads.get(name, 0) + count
        self.stores |= inner.stores
        self.calls |= inner.calls
        self.jumps += inner.jumps + (inner.leaves and not inner.jumps)
        self.leaves |= inner.leaves

    def chooses(self, scope: Shape) -> bool:
        """Whether what follows could tell that this side ran, by a value or by a jump."""
        read_outside = (n == "." or scope.loads.get(n, 0) > self.loads.get(n, 0) for n in self.stores)
        return bool(self.jumps) or any(read_outside)


def is_bare_jump(node: ast.stmt) -> bool:
    """A jump that hands on nothing that could be a payload."""
    return isinstance(node, JUMPS) and (not isinstance(node, ast.Return) or is_trivial(node.value))


def is_trivial(node: ast.expr | None) -> bool:
    """Whether a value is plainly no path, address or command."""
    if isinstance(node, ast.Constant):
        value = node.value
        if isinstance(value, str):  # a single word may be a part of a path
            return not set("/.~_$") & set(value) and not value.replace("-", "").isalnum()
        return not isinstance(value, bytes)
    if isinstance(node, (ast.List, ast.Tuple)):
        return all(map(is_trivial, node.elts))
    return node is None or (isinstance(node, ast.Dict) and not node.keys)


def bound_names(target: ast.AST) -> list[str]:
    if isinstance(target, ast.Name):
        return [target.id]
    if isinstance(target, ast.Starred):
        return bound_names(target.value)
    parts = target.elts if isinstance(target, (ast.Tuple, ast.List)) else []
    return [name for part in parts for name in bound_names(part)]
