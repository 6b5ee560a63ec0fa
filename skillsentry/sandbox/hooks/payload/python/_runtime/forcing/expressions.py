"""Rewrites expressions, so that a part that fails gives an unknown value and the rest still happens."""

from __future__ import annotations

import ast

from _runtime.forcing.layout import Layout
from _runtime.forcing.shapes import Shape, bound_names, is_trivial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOAD, _STORE = ast.Load(), ast.Store()
_NEED_THEIR_FRAME = ("super", "locals", "globals", "vars", "dir")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Expressions:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.shape = Shape()
        self.place: dict[str, Any] = {}  # of the nodes that are being made

    def stand_at(self, node: Any) -> None:
        line = node.lineno
        self.place = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}

    def name(self, name: str, stored: bool = False) -> ast.Name:
        return ast.Name(name, _STORE if stored else _LOAD, **self.place)

    def helper(self, method: str, *values: Any) -> ast.Call:
        """A call of one of the unit's methods. Plain values become constants."""
        place = self.place
        function = ast.Attribute(ast.Name(self.layout.name, _LOAD, **place), method, _LOAD, **place)
        arguments = [v if isinstance(v, ast.expr) else ast.Constant(v, **place) for v in values]
        return ast.Call(function, arguments, [], **place)

    def open_shape(self) -> Shape:
        outer, self.shape = self.shape, Shape()
        return outer

    def close_shape(self, outer: Shape) -> Shape:
        inner, self.shape = self.shape, outer
        outer.absorb(inner)
        return inner

    def shaped(self, node: ast.expr, is_test: bool = False) -> tuple[ast.expr, Shape]:
        outer = self.open_shape()
        return self.value(node, is_test), self.close_shape(outer)

    def value(self, node: Any, is_test: bool = False) -> Any:
        """Of a test, only the truth is used."""
        kind = type(node)
        if kind is ast.Constant or node is None:
            return node
        if kind is ast.Name:
            if type(node.ctx) is ast.Load:
                self.shape.loads[node.id] = self.shape.loads.get(node.id, 0) + 1
            else:
                self.shape.stores.add(node.id)
            return node
        if kind is ast.BoolOp:
            return self._either(node, is_test)
        if kind is ast.UnaryOp and type(node.op) is ast.Not:
            return self.helper("negate", self.value(node.operand, True))
        if kind in _COMPREHENSIONS:
            return self._comprehension(node)
        special = getattr(self, "_of_" + kind.__name__.lower(), None)
        return special(node) if special else self._parts(node)

    def _parts(self, node: Any) -> Any:
        for field in node._fields:
            part = getattr(node, field, None)
            if isinstance(part, ast.expr):
                setattr(node, field, self.value(part))
            elif type(part) is list:
                part[:] = [self.value(each) if isinstance(each, ast.expr) else each for each in part]
        return node

    def _of_call(self, node: ast.Call) -> ast.expr:
        if isinstance(node.func, ast.Name) and node.func.id in _NEED_THEIR_FRAME and not node.args:
            return node
        self.shape.calls = True
        parts = [self.value(part) for part in (node.func, *node.args)]
        for keyword in node.keywords:
            value = self.value(keyword.value)
            keyword.value = value if keyword.arg else self.helper("mapping", value)
        self.stand_at(node)
        call = self.helper("call", self.layout.slot(), *parts)
        call.keywords = node.keywords
        return call

    def _of_starred(self, node: ast.Starred) -> ast.expr:
        node.value = self.value(node.value)
        if type(node.ctx) is ast.Load:
            node.value = self.helper("each", self.layout.slot(), node.value, False)
        return node

    def _of_attribute(self, node: ast.Attribute) -> Any:
        if type(node.ctx) is not ast.Load:
            self.shape.stores.add(".")
        elif not node.attr.startswith("__") or node.attr.endswith("__"):  # the compiler renames the others
            return self.helper("attribute", self.value(node.value), node.attr)
        return self._parts(node)

    def _of_subscript(self, node: ast.Subscript) -> Any:
        if type(node.ctx) is ast.Load:
            return self.helper("operate", "Item", self.value(node.value), self.value(node.slice))
        self.shape.stores.add(".")
        return self._parts(node)

    def _of_binop(self, node: ast.BinOp) -> ast.expr:
        left, right = self.value(node.left), self.value(node.right)
        if type(node.op) is ast.Pow:  # it may never finish
            return self.helper("power", self.layout.slot(), left, right)
        return self.helper("operate", type(node.op).__name__, left, right)

    def _of_compare(self, node: ast.Compare) -> Any:
        if len(node.ops) > 1:
            return self._parts(node)
        left, right = self.value(node.left), self.value(node.comparators[0])
        return self.helper("compare", type(node.ops[0]).__name__, left, right)

    def _of_formattedvalue(self, node: ast.FormattedValue) -> ast.expr:
        node.value = self.value(node.value)
        if node.format_spec and node.conversion == -1:
            node.value = self.helper("operate", "Format", node.value, self.value(node.format_spec))
            node.format_spec = None
        return node

    def _of_await(self, node: ast.Await) -> ast.expr:
        node.value = self.helper("awaited", self.value(node.value))
        return node

    def _of_ifexp(self, node: ast.IfExp) -> ast.expr:
        test, is_idle = self.value(node.test, True), is_trivial(node.body) and is_trivial(node.orelse)
        (node.body, yes), (node.orelse, no) = self.shaped(node.body), self.shaped(node.orelse)
        node.test = test if is_idle else self.helper("choose", self.layout.branch(node.lineno, yes, no), test)
        return node

    def _either(self, node: ast.BoolOp, is_test: bool) -> Any:
        made = self.value(node.values[0], is_test)
        for operand in node.values[1:]:
            chooses = not is_test and not is_trivial(operand)
            later, shape = self.shaped(operand, is_test)
            if chooses or shape.calls:
                index = self.layout.branch(node.lineno, shape, Shape())
                test = self.helper("goes_on", index, made, type(node.op) is ast.And, chooses)
                made = ast.IfExp(test, self.helper("after", later), self.helper("after", None), **self.place)
            else:
                made = ast.BoolOp(node.op, [made, later], **self.place)
        return made

    def _comprehension(self, node: Any) -> Any:
        stores = set(self.shape.stores)
        for loop in node.generators:
            slot, names = self.layout.slot(), bound_names(loop.target)
            if loop.is_async:
                continue
            loop.iter = self.helper("each", slot, self.value(loop.iter), True)
            test: ast.expr = ast.Constant(True, **self.place)
            if loop.ifs:
                whole = ast.BoolOp(ast.And(), loop.ifs, **self.place) if loop.ifs[1:] else loop.ifs[0]
                test, shape = self.shaped(whole, True)
                if shape.loads.keys().isdisjoint(names):  # it is a switch, and no filter
                    test = self.helper("choose", self.layout.branch(node.lineno, shape, Shape()), test)
            loop.ifs = [self.helper("passes", slot, test)]
        self._parts(node)
        self.shape.stores = stores
        return node

    def _of_lambda(self, node: ast.Lambda) -> ast.expr:
        node.body, shape = self.shaped(node.body)
        if not shape.calls:
            return node
        slot = self.layout.slot()
        node.body = ast.BoolOp(ast.Or(), [self.helper("mark", slot), node.body], **self.place)
        return self.helper("keep", slot, node)
