"""Applies operators: folds what is constant, and builds terms of the rest."""

import operator
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Any, cast

from skillsentry.analysis.evaluation.values import (
    LONGEST_CONSTANT,
    MISSING,
    Api,
    Choice,
    Closure,
    Handle,
    Items,
    Record,
    Source,
    Term,
    Value,
    as_text,
    choose,
    concat,
    is_constant,
    lift,
    plain,
    spelling,
)

_FOLDS: dict[str, Callable[[Any, Any], Value]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "mod": operator.mod,
    "xor": operator.xor,
    "pow": operator.pow,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
_OBJECTS = (Record, Items, Closure, Api, Handle)
_PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[-0-9.]*[sdrfbq]")


def truth(value: Value) -> bool | None:
    """Whether a value is true, or None if the world decides."""
    if is_constant(value) or value is MISSING:
        return bool(value)
    if isinstance(value, Items):
        return True if any(not isinstance(item, Term) for item in value.values) else None
    if isinstance(value, Closure | Record):
        return True if isinstance(value, Closure) or value.fields else None
    return None


def as_number(value: Value) -> float | int | None:
    if isinstance(value, int | float):
        return value
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d{1,30}(\.\d+)?\s*", value):
        return float(value) if "." in value else int(value)
    return None


def join_path(parts: Sequence[Value]) -> Value:
    joined: list[Value] = []
    for part in parts:
        if isinstance(part, Items):
            part = join_path(part.values)
        if spelling(part).startswith(("~", "/")):
            joined = []
        joined += ["/", part] if joined else [part]
    return concat(joined)


def fill(template: str, field: re.Pattern[str], values: Sequence[Value]) -> Value:
    """Puts values, in order, where a format string has fields."""
    pieces = field.split(template)
    filled = [v for i, piece in enumerate(pieces) for v in (piece, *values[i : i + 1])]
    return concat([*filled, *values[len(pieces) :]])


def apply(name: str, values: Sequence[Value]) -> Value:
    match name, values:
        case "concat", _:
            return concat(values)
        case "not", [value]:
            known = truth(value)
            return Term("not", value) if known is None else not known
        case "and" | "or", _:
            return _connect(name, values)
        case "trim", [value]:
            return _trim(value)
        case "unprefixed", [value, prefix]:
            return _unprefixed(value, prefix)
        case "len", [value]:
            return len(value) if isinstance(value, str | bytes) else Term("len", value)
        case "slice", [value, *bounds]:
            return _slice(value, bounds)
        case "flatten", [Items() as nested]:
            return Items(
                [v for item in nested.values for v in (item.values if isinstance(item, Items) else [item])]
            )
        case "eq", [left, right]:
            return _equal(left, right)
        case "like", [left, right]:
            return _like(left, right)
        case "in", [item, container]:
            return _contains(container, item)
        case _, [left, right] if name in _FOLDS:
            return _arithmetic(name, left, right)
    return Term(name, *values)


def _connect(name: str, values: Sequence[Value]) -> Value:
    decisive = name == "or"
    if any(truth(value) is decisive for value in values):
        return decisive
    unknown = [value for value in values if truth(value) is None]
    return Term(name, *unknown) if len(unknown) > 1 else unknown[0] if unknown else not decisive


def _trim(value: Value) -> Value:
    if isinstance(value, Term) and value.op == "concat" and isinstance(value.args[-1], str):
        return concat([*value.args[:-1], value.args[-1].rstrip("\n")])
    return value.rstrip("\n") if isinstance(value, str) else value


def _unprefixed(value: Value, prefix: Value) -> Value:
    first, *rest = value.args if isinstance(value, Term) and value.op == "concat" else (value,)
    if isinstance(first, str) and isinstance(prefix, str) and first.startswith(prefix) and "*" not in prefix:
        return concat([first.removeprefix(prefix), *rest])
    return Term("part", value)


def _slice(value: Value, bounds: Sequence[Value]) -> Value:
    limits = [bound if isinstance(bound, int) else None for bound in (*bounds, None, None, None)][:3]
    known = all(bound is None or isinstance(bound, int) for bound in bounds) and limits[2] != 0
    if known and isinstance(value, str | bytes):
        return value[slice(*limits)]
    if known and isinstance(value, Items):
        return Items(value.values[slice(*limits)])
    if known and isinstance(value, Source) and value.op == "argv" and isinstance(value.name, int):
        return Source("argv", value.name + (limits[0] or 0), value.place, value.guards)
    return Term("part", value)


def _equal(left: Value, right: Value) -> Value:
    if is_constant(left) and is_constant(right):
        return left == right or (None not in (left, right) and as_text(left) == as_text(right))
    if isinstance(left, Items) and isinstance(right, Items) and len(left.values) == len(right.values):
        return _connect("and", [_equal(a, b) for a, b in zip(left.values, right.values, strict=True)])
    if right is None and isinstance(left, Record | Closure | Items):
        return False
    if left is right and isinstance(left, Record | Api):
        return True
    return Term("eq", right, left) if is_constant(left) else Term("eq", left, right)


def _like(value: Value, pattern: Value) -> Value:
    if not isinstance(pattern, str) or not re.search(r"[*?\[]|[@+!]\(", pattern):
        return _equal(value, pattern)
    if pattern == "*":
        return True
    if is_constant(value) and "(" not in pattern:
        return fnmatchcase(as_text(value), pattern)
    return Term("like", value, pattern)


def _contains(container: Value, item: Value) -> Value:
    if isinstance(container, Record) and not container.unkeyed and container.fields:
        container = Items(list(container.fields))
    if isinstance(container, Items) and container.values:
        return _connect("or", [_equal(item, member) for member in container.values])
    if isinstance(container, str) and isinstance(item, str):
        return item in container
    return Term("contains", container, item)


def _arithmetic(name: str, left: Value, right: Value) -> Value:
    if name == "add" and (isinstance(left, Items) or isinstance(right, Items)):
        return Items(
            [
                v
                for side in (left, right)
                for v in (side.values if isinstance(side, Items) else [Term("element", side)])
            ]
        )
    if name in ("le", "ge") and _is_words(subset := left if name == "le" else right):
        whole = right if name == "le" else left
        return _connect("and", [_contains(whole, word) for word in cast(Items, subset).values])
    if name == "mod" and isinstance(left, str):
        return fill(left, _PERCENT_FIELD, right.values if isinstance(right, Items) else [right])
    if name == "div" and not isinstance(right, int | float) and not isinstance(left, int | float):
        return join_path([left, right])
    if is_constant(left) and is_constant(right):
        return _fold(name, left, right)
    if name == "add" and not isinstance(left, int | float) and not isinstance(right, int | float):
        return concat([left, right])
    if name in ("lt", "le", "gt", "ge") and isinstance(left, Items) and isinstance(right, Items):
        return Term("ordered", name, left, right)
    return Term(name, left, right)


def _is_words(value: Value) -> bool:
    """Whether it is a set of names, which `<=` tests for inclusion. A version's parts are ordered instead."""
    words = value.values if isinstance(value, Items) else []
    return bool(words) and all(isinstance(word, str) and not word.isdigit() for word in words)


def _fold(name: str, left: Value, right: Value) -> Value:
    numbers = as_number(left), as_number(right)
    if name == "add" and (isinstance(left, str) or isinstance(right, str)):
        left, right = as_text(left), as_text(right)
    elif None not in numbers:
        left, right = numbers
    sizes = [
        len(v) if isinstance(v, str | bytes) else abs(v) if isinstance(v, int | float) else 0
        for v in (left, right)
    ]
    is_text = isinstance(left, str | bytes) or isinstance(right, str | bytes)
    grows = sizes[0] * sizes[1] if name == "mul" else sum(sizes)
    if (grows > (LONGEST_CONSTANT if is_text else 1e30)) or (name == "pow" and sizes[1] > 64):
        return Term("other")
    try:
        result = _FOLDS[name](left, right)
    except (TypeError, ArithmeticError, ValueError):
        return Term("other")
    return result if is_constant(result) else Term("other")


def fold(function: Callable[..., object], *values: Value) -> Value:
    """Applies a pure function of ours to known values. MISSING if they are not known or it refuses."""
    try:
        return lift(function(*(plain(value) for value in values)))
    except Exception:  # whatever a decoder raises on a skill's text means only "not foldable"
        return MISSING


def map_choice(value: Value, change: Callable[[Value], Value], depth: int = 0) -> Value:
    if isinstance(value, Choice) and depth < 8:
        return choose(
            value.guards,
            map_choice(value.chosen, change, depth + 1),
            map_choice(value.otherwise, change, depth + 1),
        )
    return MISSING if value is MISSING else change(value)


def is_object(value: Value) -> bool:
    return isinstance(value, _OBJECTS) or (isinstance(value, Source) and value.op in ("environment", "argv"))
