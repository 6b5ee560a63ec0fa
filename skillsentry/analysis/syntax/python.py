"""Lowers Python."""

import ast
import textwrap
from collections.abc import Iterable

from skillsentry.analysis.syntax import tree as t
from skillsentry.analysis.syntax.python_source import parse_python

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.FloorDiv: "div", ast.Mod: "mod",
    ast.BitXor: "xor", ast.Pow: "pow", ast.Eq: "eq", ast.Is: "eq", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt",
    ast.GtE: "ge", ast.In: "in",
}  # fmt: skip
_NEGATED: dict[type[ast.AST], str] = {ast.NotEq: "eq", ast.IsNot: "eq", ast.NotIn: "in"}


def lower_python(source: str) -> t.Body:
    try:
        module = parse_python(textwrap.dedent(source) if source[:1] in (" ", "\t") else source)
        return _body(module.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise t.UnreadableError(str(error)) from None


def _body(nodes: Iterable[ast.AST]) -> t.Body:
    return tuple(_statement(node) if isinstance(node, ast.stmt) else expression(node) for node in nodes)


def _statement(node: ast.stmt) -> t.Node:
    match node:
        case ast.Expr(value):
            return expression(value)
        case ast.Assign(targets, value):
            lowered = expression(value)
            for target in targets:
                lowered = t.Assign(expression(target), lowered, declares=True)
            return lowered
        case ast.AnnAssign(target, _, value):
            return t.Assign(expression(target), expression(value), declares=True)
        case ast.AugAssign(target, op, value):
            updated = t.Op(_OPERATORS.get(type(op), "other"), _body((target, value)))
            return t.Assign(expression(target), updated)
        case ast.If(test, body, orelse):
            return t.If(expression(test), _body(body), _body(orelse), node.lineno)
        case ast.For() | ast.AsyncFor():
            loop = t.Loop(expression(node.target), expression(node.iter), _body(node.body), node.lineno)
            return t.Block((loop, *_body(node.orelse)))
        case ast.While(test, body, orelse):
            return t.Block((t.Loop(None, expression(test), _body(body), node.lineno), *_body(orelse)))
        case ast.With() | ast.AsyncWith():
            opened = (
                t.Assign(expression(item.optional_vars), expression(item.context_expr), declares=True)
                for item in node.items
            )
            suppresses = any("suppress" in ast.unparse(item.context_expr) for item in node.items)
            inside = (*opened, *_body(node.body))
            return t.Try(inside, ((node.lineno, ()),), ()) if suppresses else t.Block(inside)
        case ast.Try() | ast.TryStar():
            handlers = tuple((handler.lineno, _body(handler.body)) for handler in node.handlers)
            return t.Try(_body([*node.body, *node.orelse]), handlers, _body(node.finalbody))
        case ast.Return(value):
            return t.Leave(t.Exit.RETURN, expression(value))
        case ast.Raise(error):
            return t.Leave(t.Exit.RAISE, expression(error))
        case ast.Assert(test):
            return t.If(expression(test), (), (t.Leave(t.Exit.RAISE),), node.lineno)
        case ast.Break() | ast.Continue():
            return t.Leave(t.Exit.LOOP)
        case ast.Global() | ast.Nonlocal():
            return t.Op("shared", tuple(t.Const(name) for name in node.names))
        case ast.Match(subject, cases):
            return _match(expression(subject), cases)
        case ast.Import(names):
            return t.Block(tuple(_import(alias) for alias in names))
        case ast.ImportFrom(module, names, level):
            source = t.Import("." * level + (module or ""))
            return t.Block(tuple(_import_from(source, alias) for alias in names))
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return _definition(node, in_class=False)
        case ast.ClassDef(name, bases, _, body):
            members = tuple(
                _definition(item, in_class=True)
                if isinstance(item, ast.FunctionDef | ast.AsyncFunctionDef)
                else _statement(item)
                for item in body
            )
            return t.Assign(
                t.Name(name), _decorated(t.Class(_body(bases), members), node.decorator_list), declares=True
            )
    return t.NOTHING


def _import(alias: ast.alias) -> t.Node:
    if alias.asname:
        return t.Assign(t.Name(alias.asname), t.Import(alias.name), declares=True)
    top = alias.name.partition(".")[0]
    return t.Block((t.Import(alias.name), t.Assign(t.Name(top), t.Import(top), declares=True)))


def _import_from(source: t.Import, alias: ast.alias) -> t.Node:
    if alias.name == "*":
        return t.Op("import-all", (source,))
    return t.Assign(t.Name(alias.asname or alias.name), t.Member(source, t.Const(alias.name)), declares=True)


def _definition(node: ast.FunctionDef | ast.AsyncFunctionDef, in_class: bool) -> t.Node:
    names = {item.id for item in node.decorator_list if isinstance(item, ast.Name)}
    takes_self = in_class and "staticmethod" not in names
    function = t.Function(node.name, _params(node.args), _body(node.body), node.lineno, takes_self)
    return t.Assign(t.Name(node.name), _decorated(function, node.decorator_list), declares=True)


def _decorated(value: t.Node, decorators: list[ast.expr]) -> t.Node:
    for decorator in reversed(decorators):
        value = t.builtin("decorate", expression(decorator), value, line=decorator.lineno)
    return value


def _params(arguments: ast.arguments) -> tuple[t.Param, ...]:
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults: list[ast.expr | None] = [None] * (len(positional) - len(arguments.defaults))
    pairs = zip(
        [*positional, *arguments.kwonlyargs],
        [*defaults, *arguments.defaults, *arguments.kw_defaults],
        strict=True,
    )
    params = [t.Param(a.arg, t.Name(a.arg), expression(default) if default else None) for a, default in pairs]
    rest = (t.Param(a.arg, t.Name(a.arg), rest=True) for a in (arguments.vararg, arguments.kwarg) if a)
    return (*params, *rest)


def _match(subject: t.Node, cases: list[ast.match_case]) -> t.Node:
    rest: t.Body = ()
    for case in reversed(cases):
        line = case.pattern.lineno
        test = _pattern(subject, case.pattern)
        if case.guard:
            test = t.Logic(True, test, expression(case.guard), line)
        rest = (t.If(test, _body(case.body), rest, line),)
    return t.Block(rest)


def _pattern(subject: t.Node, pattern: ast.pattern) -> t.Node:
    parts: list[t.Node]
    match pattern:
        case ast.MatchValue(value):
            return t.Op("eq", (subject, expression(value)))
        case ast.MatchSingleton(constant):
            return t.Op("eq", (subject, t.Const(constant)))
        case ast.MatchOr(patterns):
            return t.Op("or", tuple(_pattern(subject, item) for item in patterns))
        case ast.MatchSequence(patterns):
            parts = [_present(t.Member(subject, t.Const(i)), item) for i, item in enumerate(patterns)]
        case ast.MatchMapping(keys, patterns):
            fields = [t.Member(subject, expression(key)) for key in keys]
            parts = [_present(field, item) for field, item in zip(fields, patterns, strict=True)]
        case ast.MatchAs(None, name):
            return t.Block((t.Assign(t.Name(name or "_"), subject, declares=True), t.Const(True)))
        case ast.MatchStar():
            return t.Const(True)
        case _:
            return t.Op("other", (subject,))
    return t.Op("and", tuple(parts))


def _present(part: t.Node, pattern: ast.pattern) -> t.Node:
    """A name or a class fits a part that is there, which a true one is and a false one may be."""
    fits, is_there = _pattern(part, pattern), t.Op("or", (part, t.Op("other", (part,))))
    return t.Block((fits, is_there)) if isinstance(pattern, ast.MatchAs | ast.MatchClass) else fits


def expression(node: ast.AST | None) -> t.Node:
    match node:
        case None:
            return t.NOTHING
        case ast.Constant(value):
            return t.Const(value if isinstance(value, str | bytes | int | float) else None)
        case ast.Name(name):
            return t.Name(name, node.lineno)
        case ast.Attribute(value, attribute):
            return t.Member(expression(value), t.Const(attribute), node.lineno)
        case ast.Call(function, args, keywords):
            named = tuple((keyword.arg or "**", expression(keyword.value)) for keyword in keywords)
            return t.Call(expression(function), _body(args), named, node.lineno, node.end_lineno or 0)
        case ast.Subscript(value, ast.Slice(lower, upper, step)):
            return t.Op("slice", tuple(expression(part) for part in (value, lower, upper, step)))
        case ast.Subscript(value, key):
            return t.Member(expression(value), expression(key), node.lineno)
        case ast.JoinedStr(values):
            return t.Op("concat", _body(values))
        case ast.FormattedValue(value) | ast.Await(value):
            return expression(value)
        case ast.BinOp(left, op, right):
            return t.Op(_OPERATORS.get(type(op), "other"), _body((left, right)))
        case ast.UnaryOp(ast.Not(), operand):
            return t.Op("not", (expression(operand),))
        case ast.UnaryOp(ast.USub(), operand):
            return t.Op("sub", (t.Const(0), expression(operand)))
        case ast.BoolOp(op, values):
            result = expression(values[-1])
            for left in reversed(values[:-1]):
                result = t.Logic(isinstance(op, ast.And), expression(left), result, left.lineno)
            return result
        case ast.Compare(left, ops, comparators):
            sides = _body((left, *comparators))
            tests = tuple(_comparison(op, sides[i], sides[i + 1]) for i, op in enumerate(ops))
            return tests[0] if len(tests) == 1 else t.Op("and", tests)
        case ast.IfExp(test, body, orelse):
            return t.If(expression(test), (expression(body),), (expression(orelse),), node.lineno)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return t.ListOf(_body(items))
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return t.MapOf(tuple((expression(k) if k else None, expression(v)) for k, v in pairs))
        case ast.Starred(value):
            return t.Spread(expression(value))
        case ast.NamedExpr(target, value):
            return t.Assign(expression(target), expression(value), declares=True)
        case ast.Lambda(arguments, body):
            return t.Function(
                "", _params(arguments), (t.Leave(t.Exit.RETURN, expression(body)),), node.lineno
            )
        case ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
            return _comprehension(expression(item), loops, node.lineno)
        case ast.DictComp(key, value, loops):
            return t.builtin("dict", _comprehension(t.ListOf(_body((key, value))), loops, node.lineno))
        case ast.Yield(value):
            return t.Op("yield", (t.ListOf((expression(value),)),))
        case ast.YieldFrom(value):
            return t.Op("yield", (expression(value),))
    return t.Op("other", _body(child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)))


def _comparison(op: ast.cmpop, left: t.Node, right: t.Node) -> t.Node:
    if type(op) in _NEGATED:
        return t.Op("not", (t.Op(_NEGATED[type(op)], (left, right)),))
    return t.Op(_OPERATORS[type(op)], (left, right))


def _comprehension(item: t.Node, loops: list[ast.comprehension], line: int) -> t.Node:
    for depth, loop in enumerate(reversed(loops)):
        filters = tuple(t.If(expression(test), (), (t.Leave(t.Exit.LOOP),), line) for test in loop.ifs)
        item = t.Loop(expression(loop.target), expression(loop.iter), (*filters, item), line)
        if depth:
            item = t.Op("flatten", (item,))
    return item
