"""Questions about how a value was made from its sources."""

from collections.abc import Iterator

from skillsentry.analysis.evaluation.values import (
    Choice,
    Guard,
    Guards,
    Handle,
    Items,
    Record,
    Source,
    Term,
    Value,
    spellings,
)

_DEEPEST_SEARCH = 4


def guards_between(value: Value, source: Source) -> Guards:
    """The choices that must go the right way for `value` to hold what `source` gave."""
    seen: set[int] = set()
    pending: list[tuple[Value, Guards]] = [(value, ())]
    while pending:
        value, guards = pending.pop(0)
        if value is source:
            selected = spellings(source.name)[0][0] if source.op == "file" else ()
            return guards + selected
        if id(value) in seen or (isinstance(value, Term) and source not in value.sources):
            continue
        seen.add(id(value))
        if isinstance(value, Choice):
            pending.append((value.chosen, guards + value.guards))
            pending.append((value.otherwise, guards + _not_all(value.guards)))
        else:
            pending += ((part, guards) for part in _parts(value))
    return ()


def _not_all(guards: Guards) -> tuple[Guard, ...]:
    return (guards[0].negated(),) if len(guards) == 1 else ()


def _parts(value: Value) -> list[Value]:
    if isinstance(value, Record):
        return (
            [*value.fields.values(), *(item for _, item in value.unkeyed)] if value.kind == "object" else []
        )
    if isinstance(value, Term):
        return list(value.args)
    return value.values if isinstance(value, Items) else value.held if isinstance(value, Handle) else []


def texts_in(value: Value, depth: int = 0) -> Iterator[str]:
    """The constant texts near the top of a value, such as what a condition compares with."""
    if isinstance(value, str):
        yield value
    elif depth < _DEEPEST_SEARCH and not isinstance(value, Source):
        for part in _parts(value)[:8]:
            yield from texts_in(part, depth + 1)


def split_texts(value: Value, depth: int = 0) -> Iterator[Value]:
    """The texts that were split up to make a value."""
    if isinstance(value, Term) and value.op == "part":
        yield value.args[0]
    elif depth < _DEEPEST_SEARCH and not isinstance(value, Source):
        for part in _parts(value)[:2]:
            yield from split_texts(part, depth + 1)


def fields_taken(value: Value, source: Source) -> Iterator[tuple[str | int, ...]]:
    """The keys of each field of `source` that goes into `value`."""
    pending: list[tuple[Value, tuple[str | int, ...]]] = [(value, ())]
    seen = set()
    while pending:
        value, keys = pending.pop()
        if (id(value), keys) in seen or (isinstance(value, Term) and source not in value.sources):
            continue
        seen.add((id(value), keys))
        if value is source:
            yield from [keys] if keys else []
        elif isinstance(value, Choice):
            pending += [(value.chosen, keys), (value.otherwise, keys)]
        elif isinstance(value, Term) and value.op == "field" and isinstance(value.args[1], str | int):
            pending.append((value.args[0], (value.args[1], *keys)[:_DEEPEST_SEARCH]))
        else:
            pending += ((part, ()) for part in _parts(value))


def is_searched(value: Value, source: Source) -> bool:
    """Whether a pattern picks what `value` takes from `source`."""
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        if id(value) in seen or (isinstance(value, Term) and source not in value.sources):
            continue
        if isinstance(value, Term) and value.op in ("matches", "filtered"):
            return True
        seen.add(id(value))
        pending += _parts(value)
    return False
