"""Methods of lists, dictionaries, promises and streams."""

from collections.abc import Callable

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import apply, fold
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Guard,
    Handle,
    Items,
    Record,
    Source,
    Term,
    Value,
    choose,
    concat,
    is_constant,
    spelling,
)

_UNCHANGED = {"copy", "sort", "finally", "toSorted", "flat", "valueOf"}


def collection_method(use: Use, owner: Value) -> Value:
    machine, name, first = use.machine, use.name, use.arg(0)
    if name in _UNCHANGED:
        use.call_back(Term("other"), Term("other"))
        return owner
    if name in ("append", "push", "add", "insert", "unshift", "extend") and isinstance(owner, Items):
        added = first if name == "extend" else Items(use.args[name == "insert" :])
        machine.each(added, use.place, lambda item: machine.append(owner, item))
        return None
    if (
        name in ("get", "pop")
        and use.args
        and not isinstance(owner, Items | Handle)
        and "://" not in spelling(first)
    ):
        return _get(use, owner)
    if name in ("keys", "values", "items", "entries"):
        return _view(use, owner, name)
    if name in ("includes", "has", "hasOwnProperty"):
        return apply("in", [first, owner])
    if name in ("indexOf", "find", "index", "count") and (is_constant(first) or isinstance(first, Term)):
        return Term("count" if name == "count" else "index", owner, first)
    if name in ("slice", "substring"):
        return apply("slice", [owner, *use.args])
    if name in ("at", "shift", "pop"):
        return machine.member(owner, {"at": first, "shift": 0, "pop": -1}[name], use.place)
    if name == "reverse" and isinstance(owner, Items):
        owner.values.reverse()
        return owner
    if name == "concat":
        return (
            apply("flatten", [Items([owner, *use.args])])
            if isinstance(owner, Items)
            else concat([owner, *use.args])
        )
    if name == "join":
        is_javascript = isinstance(owner, Items) or is_constant(first)
        return _join(use, *((owner, "," if first is None else first) if is_javascript else (first, owner)))
    return _with_callback(use, owner)


def _get(use: Use, owner: Value) -> Value:
    key, default = use.arg(0), use.arg(1, "default")
    if isinstance(owner, Record) and is_constant(key) and not owner.unkeyed and not owner.owner_of(key):
        return default
    value = (
        Term("field", owner, key)
        if isinstance(owner, Source) and owner.op == "reply"
        else use.machine.member(owner, key, use.place)
    )
    return (
        value
        if default is None or isinstance(owner, Record)
        else use.machine.either(value, value, default, use.place)
    )


def _view(use: Use, owner: Value, name: str) -> Value:
    pairs: list[tuple[Value, Value]]
    if isinstance(owner, Record):
        pairs = [*owner.fields.items(), *owner.unkeyed]
    elif isinstance(owner, Items):
        pairs = [(Term("other"), value) for value in owner.values]
    else:
        pairs = [(Term("element", owner), Term("other", owner))]

    def shown(key: Value, value: Value) -> Value:
        return key if name == "keys" else value if name == "values" else Items([key, value])

    return Items([shown(key, value) for key, value in pairs], use.machine.guards)


def _join(use: Use, items: Value, separator: Value) -> Value:
    folded = fold(lambda parts, glue: glue.join(parts), items, separator)
    if folded is not MISSING:
        return (
            use.machine.note_decoded(folded)
            if separator == "" and isinstance(items, Items) and len(items.values) > 12
            else folded
        )
    if isinstance(items, Items):
        return concat([part for item in items.values for part in (separator, item)][1:])
    return Term("part", items)


def _with_callback(use: Use, owner: Value) -> Value:
    machine, name, callback, place = use.machine, use.name, use.arg(0), use.place

    def called(item: Value) -> Value:
        return machine.call(callback, [item, Term("other")], {}, place)

    def kept(item: Value) -> Value:
        return machine.either(called(item), item, MISSING, place)

    over: Callable[[Callable[[Value], Value]], Items] = lambda visit: machine.each(owner, place, visit)  # noqa: E731
    match name:
        case "map" | "forEach":
            return over(called)
        case "filter":
            return Items([item for item in over(kept).values if item is not MISSING])
        case "then":
            return machine.call_later(callback, [owner], place)
        case "catch":
            with machine.assuming(
                failed := (Guard(Term("failure", *Term("other", owner).sources), True, place),)
            ):
                return choose(failed, machine.call_later(callback, [Term("other")], place), owner)
        case "on" | "once" | "addEventListener":
            failure = (Guard(Term("failure", *Term("other", owner).sources), True, place),)
            with machine.assuming(failure if callback in ("error", "timeout") else ()):
                use.call_back(owner)
            return owner
    return MISSING
