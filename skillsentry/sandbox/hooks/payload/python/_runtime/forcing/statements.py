"""Rewrites statements, so that each one says when it starts, survives its errors, and can be steered."""

from __future__ import annotations

import ast

from _runtime.forcing.expressions import Expressions
from _runtime.forcing.layout import Layout
from _runtime.forcing.shapes import JUMPS, Shape, bound_names, is_bare_jump
from _runtime.forcing.unit import BOTH, FLIPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Block = list[ast.stmt]

_VALUE = "__value__"  # a name of this form is no field of a dataclass and no member of an enum
_CAPTURES = ("MatchAs", "MatchStar")


class Statements(Expressions):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._scope = self.shape
        self._function = -1  # its number in the unit
        self._class = -1
        self._names = 0

    def rewrite(self, tree: Any) -> None:
        self.place = dict.fromkeys(("lineno", "end_lineno", "col_offset", "end_col_offset"), 1)
        tree.body = self._body(tree.body) if isinstance(tree, ast.Module) else self.value(tree.body)

    def _body(self, nodes: Block) -> Block:
        """A docstring and imports from the future must stay first."""
        count = 0
        while count < len(nodes) and _is_declaration(nodes[count]):
            count += 1
        return [*nodes[:count], *self._block(nodes[count:])]

    def _block(self, nodes: Block, plan: str = "") -> Block:
        """`plan` names the variable that says whether both sides of the branch around it are being run."""
        made: Block = []
        for node in nodes:
            self.stand_at(node)
            if _is_declaration(node):
                if isinstance(node, (ast.Global, ast.Nonlocal)):
                    self.shape.stores.add(".")
                made.append(node)
                continue
            made.append(self._do(self.helper("at", self.layout.statement(node.lineno, node.col_offset))))
            if isinstance(node, JUMPS):
                made += self._jump(node, plan if node is nodes[-1] and is_bare_jump(node) else "")
            else:
                kind = type(node).__name__.lower().removeprefix("async").removesuffix("star")
                made += getattr(self, "_on_" + kind, self._simple)(node)
        return made or [ast.Pass(**self.place)]

    def _fresh(self) -> str:
        self._names += 1
        return f"__t{self._names}__"

    def _do(self, value: ast.expr) -> ast.stmt:
        return ast.Expr(value, **self.place)

    def _set(self, name: str, value: Any) -> ast.stmt:
        value = value if isinstance(value, ast.expr) else ast.Constant(value, **self.place)
        return ast.Assign([self.name(name, True)], value, **self.place)

    def _when(self, test: ast.expr, body: Block) -> ast.stmt:
        return ast.If(test, body, [], **self.place)

    def _is(self, name: str, operator: ast.cmpop, number: int) -> ast.expr:
        return ast.Compare(self.name(name), [operator], [ast.Constant(number, **self.place)], **self.place)

    def _guarded(self, node: ast.stmt, names: list[str]) -> ast.stmt:
        """Should it fail, the names are given an unknown value."""
        failure, targets = self.helper("failed"), [self.name(name, True) for name in names]
        rescue = ast.Assign([*targets], failure, **self.place) if names else self._do(failure)
        return ast.Try([node], [ast.ExceptHandler(None, None, [rescue], **self.place)], [], [], **self.place)

    def _evaluate(self, value: ast.expr, is_test: bool = False) -> ast.stmt:
        return self._guarded(self._set(_VALUE, self.value(value, is_test)), [_VALUE])

    def _bind(self, target: ast.expr) -> ast.stmt:
        binding = ast.Assign([self.value(target)], self.name(_VALUE), **self.place)
        return self._guarded(binding, bound_names(target))

    def _simple(self, node: Any) -> Block:
        annotation = getattr(node, "annotation", None)
        names = [name for target in getattr(node, "targets", ()) for name in bound_names(target)]
        if annotation:
            names, node.annotation = bound_names(node.target), None
        self._parts(node)
        if annotation:
            node.annotation = annotation
        return [self._guarded(node, names)]

    def _on_expr(self, node: ast.Expr) -> Block:
        return [self._guarded(self._do(self.value(node.value, True)), [])]

    def _on_augassign(self, node: ast.AugAssign) -> Block:
        stores = set(self.shape.stores)
        made = self._simple(node)
        self.shape.stores = stores  # it adds to a value, so running both sides loses neither
        return made

    def _on_assert(self, node: ast.Assert) -> Block:
        return [self._evaluate(part, True) for part in (node.test, node.msg) if part]

    def _on_import(self, node: Any) -> Block:
        made = []
        for alias in node.names:
            names = [] if alias.name == "*" else [alias.asname or alias.name.partition(".")[0]]
            fields = {field: getattr(node, field) for field in node._fields} | {"names": [alias]}
            made.append(self._guarded(type(node)(**fields, **self.place), names))
            self.shape.stores.update(names)
        return made

    _on_importfrom = _on_import

    def _jump(self, node: ast.stmt, plan: str) -> Block:
        made = []
        if isinstance(node, ast.Return) and node.value:
            made.append(self._evaluate(node.value))
            node.value = self.name(_VALUE)
        self.shape.jumps += not plan
        self.shape.leaves = True
        both = self._is(plan, ast.Eq(), BOTH) if plan else False
        return [*made, self._when(self.helper("leaves", self._function, both), [node])]

    def _side(self, nodes: Block, plan: str) -> tuple[Block, Shape]:
        outer = self.open_shape()
        return self._block(nodes, plan), self.close_shape(outer)

    def _sides(self, node: Any, test: ast.expr, body: Block, orelse: Block, repair: Block) -> Block:
        plan = self._fresh()
        (body, yes), (orelse, no) = self._side(body, plan), self._side(orelse, plan)
        self.stand_at(node)
        index = self.layout.branch(node.lineno, yes, no, self._scope)
        return [
            self._set(plan, self.helper("plan", index, test, self._function)),
            *([self._when(self._is(plan, ast.Eq(), FLIPPED), repair)] if repair else []),
            self._when(self.name(plan), body),
            self._when(
                ast.BoolOp(ast.Or(), [self._is(plan, ast.Eq(), n) for n in (0, BOTH)], **self.place), orelse
            ),
        ]

    def _on_if(self, node: ast.If) -> Block:
        test, repair = node.test, []
        if isinstance(test, ast.Compare) and type(test.ops[0]) is ast.Eq:
            left, right = test.left, test.comparators[0]
            if isinstance(left, ast.Name) and left.id == "__name__" and not node.orelse:
                node.body = self._block(node.body)  # every script gets a start of its own
                return [node]
            if isinstance(right, ast.Constant) and (target := self._as_target(left)):
                # Later tests of the same value then agree with this one.
                repair = [self._guarded(ast.Assign([target], right, **self.place), [])]
        return [
            self._evaluate(test, True),
            *self._sides(node, self.name(_VALUE), node.body, node.orelse, repair),
        ]

    def _as_target(self, node: ast.expr) -> ast.expr | None:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            return ast.Attribute(self.name(node.value.id), node.attr, ast.Store(), **self.place)
        if isinstance(node, ast.Name) and (self._function < 0 or node.id in self._scope.stores):
            return self.name(node.id, True)
        return None

    def _loop_body(self, nodes: Block) -> tuple[int, Block]:
        """The slot that shows whether it ever started, and the body."""
        slot = self.layout.slot()
        return slot, [self._do(self.helper("mark", slot)), *self._block(nodes)]

    def _with_else(self, loop: Any, ended: str, orelse: Block) -> Block:
        if not orelse:
            return [loop]
        slot, body = self._loop_body(orelse)
        return [
            self._set(ended, False),
            loop,
            self._when(self.helper("enters", slot, self.name(ended)), body),
        ]

    def _on_for(self, node: Any) -> Block:
        start, binding, ended = self._evaluate(node.iter), self._bind(node.target), self._fresh()
        slot, body = self._loop_body(node.body)
        self.stand_at(node)
        items = self.helper("each" if type(node) is ast.For else "each_async", slot, self.name(_VALUE), True)
        loop = type(node)(
            self.name(_VALUE, True), items, [binding, *body], [self._set(ended, True)], **self.place
        )
        return [start, *self._with_else(loop, ended, node.orelse)]

    def _on_while(self, node: ast.While) -> Block:
        test, rounds, ended = self._evaluate(node.test, True), self._fresh(), self._fresh()
        slot, body = self._loop_body(node.body)
        self.stand_at(node)
        is_endless = isinstance(node.test, ast.Constant)
        count = self._set(
            rounds, self.helper("again", slot, self.name(_VALUE), self.name(rounds), is_endless)
        )
        stop = self._when(self._is(rounds, ast.Eq(), 0), [self._set(ended, True), ast.Break(**self.place)])
        loop = ast.While(ast.Constant(True, **self.place), [test, count, stop, *body], [], **self.place)
        return [self._set(rounds, 0), *self._with_else(loop, ended, node.orelse)]

    def _on_with(self, node: Any) -> Block:
        item, *others = node.items
        start = self._evaluate(item.context_expr)
        binding = [self._bind(item.optional_vars)] if item.optional_vars else []
        entered = ast.withitem(self.helper("context", self.name(_VALUE)), self.name(_VALUE, True))
        place, node.items = self.place, others
        body = self._on_with(node) if others else self._block(node.body)
        return [start, type(node)([entered], [*binding, *body], **place)]

    def _on_try(self, node: ast.Try) -> Block:
        """Nothing in the body raises any more, so each handler is a branch that follows it."""
        mark = self._fresh()
        start, outer = self._set(mark, self.helper("failures")), self.open_shape()
        made = self._block([*node.body, *node.orelse])
        handlers: Block = []
        leaves = self.shape.leaves
        for handler in node.handlers:
            self.stand_at(handler)
            handlers.append(self._evaluate(handler.type or ast.Constant(None, **self.place)))
            test = self.helper("catches", self.name(mark), self.name(_VALUE))
            if handler.name:
                handlers.append(self._set(handler.name, self.helper("error", self.name(mark))))
            handlers += self._sides(handler, test, handler.body, [], [])
        made = self._then(made, handlers, leaves)
        leaves = self.shape.leaves
        made = self._then(made, self._block(node.finalbody) if node.finalbody else [], leaves)
        self.close_shape(outer)
        return [start, *made]

    def _then(self, first: Block, second: Block, even_after_a_jump: bool) -> Block:
        if second and even_after_a_jump:
            return [ast.Try(first, [], [], second, **self.place)]
        return first + second

    def _on_match(self, node: Any) -> Block:
        start, chosen = self._evaluate(node.subject), self._fresh()
        cases: Block = []
        for number, case in enumerate(node.cases, 1):
            body, case.body, case.guard = case.body, [self._set(chosen, number)], self.value(case.guard)
            captures = (part for part in ast.walk(case.pattern) if type(part).__name__ in _CAPTURES)
            self.shape.stores.update(filter(None, (getattr(part, "name", "") for part in captures)))
            cases += self._sides(case.pattern, self._is(chosen, ast.Eq(), number), body, [], [])
        node.subject = self.name(_VALUE)
        return [start, self._set(chosen, 0), self._guarded(node, []), *cases]

    def _decorated(self, node: Any, keeper: ast.expr) -> Block:
        node.decorator_list = [
            *(self.helper("decorator", self.value(d)) for d in node.decorator_list),
            keeper,
        ]
        self.shape.stores.add(node.name)
        return [self._guarded(node, [node.name])]

    def _on_classdef(self, node: ast.ClassDef) -> Block:
        node.bases = [
            b if isinstance(b, ast.Starred) else self.helper("base", self.value(b)) for b in node.bases
        ]
        outer, self._class = self._class, self.layout.slot()
        stores, number = set(self.shape.stores), self._class
        node.body = self._body(node.body)
        self._class, self.shape.stores = outer, stores
        self.stand_at(node)
        return self._decorated(node, self.helper("class_keeper", number))

    def _on_functiondef(self, node: Any) -> Block:
        arguments = node.args
        arguments.defaults = [self.value(value) for value in arguments.defaults]
        arguments.kw_defaults = [self.value(value) for value in arguments.kw_defaults]
        given = (
            *arguments.posonlyargs,
            *arguments.args,
            *arguments.kwonlyargs,
            arguments.vararg,
            arguments.kwarg,
        )
        bound = {argument.arg for argument in given if argument}
        bound.update(
            n for part in _own(node) if isinstance(part, (ast.Global, ast.Nonlocal)) for n in part.names
        )
        around = self.shape, self._scope, self._function, self._class
        number = self.layout.open_function(self._class)
        scope = self.shape = self._scope = Shape()
        scope.stores |= bound
        self._function, self._class = number, -1
        body = self._body(node.body)
        self.stand_at(node)
        count = int(ast.get_docstring(node, False) is not None)
        unset = [self.name(name, True) for name in sorted(scope.stores - bound - {"."})]
        if unset:  # a skipped statement may have been the one to set them
            body.insert(count, ast.Assign([*unset], self.helper("unknown"), **self.place))
        node.body = body
        self.layout.close_function(number)
        self.shape, self._scope, self._function, self._class = around
        for name in scope.loads.keys() - scope.stores:
            self.shape.loads[name] = self.shape.loads.get(name, 0) + 1
        return self._decorated(node, self.helper("keeper", number))


def _own(node: ast.AST) -> list[ast.AST]:
    """The statements of a function, without those of the functions inside it."""
    found = [node]
    for parent in found:
        if parent is node or not isinstance(parent, (ast.FunctionDef, ast.AsyncFunctionDef)):
            for field in ("body", "orelse", "handlers", "finalbody", "cases"):
                found += getattr(parent, field, ())
    return found


def _is_declaration(node: ast.stmt) -> bool:
    """Nothing is executed for these, and the host does not list them."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__"
    return isinstance(node, (ast.Global, ast.Nonlocal)) or (
        isinstance(node, ast.AnnAssign) and not node.value
    )
