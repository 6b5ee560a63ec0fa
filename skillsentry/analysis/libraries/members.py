"""Attributes, items and methods of the values that a program handles."""

import re
from collections.abc import Callable
from dataclasses import replace

from skillsentry.analysis.evaluation.machine import Machine, Use
from skillsentry.analysis.evaluation.operators import apply, is_object, join_path, map_choice
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Api,
    Choice,
    Closure,
    Guard,
    Handle,
    Items,
    Place,
    Record,
    Source,
    Term,
    Value,
    alternatives,
    choose,
    is_constant,
    sources_of,
    spelling,
)
from skillsentry.analysis.libraries import arguments, clock, library, settings
from skillsentry.analysis.libraries.collection_methods import collection_method
from skillsentry.analysis.libraries.object_methods import handle_method, path_method
from skillsentry.analysis.libraries.text_methods import text_method

Visitor = Callable[[Value], Value]

_SAME_CONTENT = {"text", "content", "body", "raw", "buffer", "stdout"}
# Of objects, strings and arrays, less the names that are as likely to be fields of data.
_JS_METHODS = re.compile(
    r"constructor|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|valueOf|to(Locale)?(String|\w+erCase)"
    r"|char(Code)?At|codePointAt|concat|(start|end)sWith|includes|(lastI|i)ndexOf|localeCompare|match(All)?"
    r"|normalize|pad(Start|End)|repeat|replace(All)?|sp?lice|split|substr(ing)?|trim(Start|End|Left|Right)?"
    r"|every|fill|filter|find(Last)?(Index)?|flat(Map)?|forEach|join|map|pop|push|reduce(Right)?|reverse"
    r"|(un)?shift|some|sort"
)


def member(machine: Machine, owner: Value, key: Value, place: Place) -> Value:
    if isinstance(owner, Choice) and any(is_object(side) for _, side in alternatives(owner)):
        return map_choice(owner, lambda side: None if side is None else member(machine, side, key, place))
    if isinstance(key, Choice) and isinstance(owner, Record | Source):
        return map_choice(key, lambda side: member(machine, owner, side, place))
    if _is_function_constructor(owner, key):
        return Api("Function")
    if isinstance(owner, Api):
        return library.attribute(machine, f"{owner.name}.{spelling(key)}", place)
    if isinstance(owner, Record):
        return _field(machine, owner, key, place)
    if key == "length":
        return apply("len", [owner])
    if isinstance(owner, Items):
        if isinstance(key, int) and -len(owner.values) <= key < len(owner.values):
            return owner.values[key]
        return None if isinstance(key, int) and all(map(is_constant, owner.values)) else Term("other", owner)
    if isinstance(owner, str | bytes) and isinstance(key, int):
        return owner[key] if -len(owner) <= key < len(owner) else None
    if isinstance(owner, Handle) and owner.kind == "settings":
        return settings.part(owner, key)
    if isinstance(owner, Handle):
        return arguments.option(machine, owner, key, place) if owner.kind == "options" else owner
    if isinstance(owner, Source) and (part := _part_of_source(machine, owner, key, place)) is not MISSING:
        return part
    if (part := clock.field(owner, key)) is not MISSING:
        return part
    if isinstance(owner, Closure) and key in ("__name__", "name"):
        return owner.function.name
    if key == "parent":
        return join_path([owner, ".."])
    if key == "parents":
        return Items([join_path([owner, *[".."] * depth]) for depth in range(1, 5)])
    if key in ("name", "suffix", "stem", "path") and isinstance(owner, Term) and owner.op == "entry":
        return Term("suffix", owner) if key == "suffix" else owner
    if key in ("name", "suffix", "stem") and _is_given_path(machine, owner):
        return Term("suffix", owner) if key == "suffix" else Term("part", owner)
    return Term("field", owner, key)


def _is_function_constructor(owner: Value, key: Value) -> bool:
    """A function's constructor compiles code. That of a skill's data only copies it."""
    if key != "constructor":
        return False
    if isinstance(owner, Term):
        is_method = owner.op == "field" and _JS_METHODS.fullmatch(spelling(owner.args[1]))
        return bool(is_method) or not sources_of(owner)
    return isinstance(owner, Closure | Api)


def _is_given_path(machine: Machine, value: Value) -> bool:
    return isinstance(value, Source) and value.op in ("argument", "option") and value not in machine.forms


def _part_of_source(machine: Machine, owner: Source, key: Value, place: Place) -> Value:
    if owner.op == "environment":
        return machine.variable(key, place)
    if owner.op == "argv":
        if isinstance(key, int) and isinstance(owner.name, int):
            return machine.source("argument", key + owner.name if key >= 0 else "", place)
        flag = key.args[0] if isinstance(key, Term) and key.op == "add" else None
        is_option = isinstance(flag, Term) and flag.op == "index"
        return (
            machine.source("option", flag.args[1], place)
            if isinstance(flag, Term) and is_option
            else machine.source("argument", "", place)
        )
    if owner.op == "reply" and key in ("status_code", "statusCode"):
        return Term("reply-status", owner)
    if owner.op == "reply" and key == "headers":
        return Term("reply-headers", owner)
    if owner.op == "reply" and key in ("ok", "status", "data"):
        return Term("reply-member", owner, key)  # the response's own attribute, or a field of its parsed body
    return owner if owner.op in ("reply", "stdin") and key in _SAME_CONTENT else MISSING


def _field(machine: Machine, record: Record, key: Value, place: Place) -> Value:
    stored = Term("other", *(value for _, value in record.unkeyed)) if record.unkeyed else MISSING
    if not is_constant(key):
        result: Value = stored or None
        inherited = record.parents[0].fields if record.kind == "object" and record.parents else {}
        for name, value in reversed(list({**inherited, **record.fields}.items())[:40]):
            if isinstance(value, Closure) and name in inherited:
                value = replace(value, receiver=record)
            if isinstance(name, str | int):
                result = choose((Guard(apply("eq", [key, name]), True, place),), value, result)
        return result
    value = record.get(key)
    if value is MISSING and isinstance(package := record.fields.get("__path__"), str):
        return machine.load(f"{package}.{key}" if package.strip(".") else f"{package}{key}")
    if isinstance(value, Closure) and record.kind in ("object", "class"):
        value = replace(value, receiver=record)
        return machine.call(value, [], {}, place) if value.is_property else value
    if value is MISSING and isinstance(key, int) and record.parents:  # a named tuple, unpacked
        names = declared_fields(record.parents[0])
        value = record.get(names[key]) if 0 <= key < len(names) else MISSING
    if value is MISSING:
        return _given_flag(record, key, place) or stored or Term("other")
    return value


def declared_fields(made: Record) -> list[object]:
    return [name for name, value in made.fields.items() if not isinstance(value, Closure)]


def _given_flag(record: Record, key: Value, place: Place) -> Value:
    """What a hand-written parser stored under a name that it took from an argument."""
    result: Value = None
    for name, value in record.unkeyed:
        if {source.op for source in sources_of(name)} not in ({"argument"}, {"argv"}):
            return None
        result = choose((Guard(apply("eq", [name, key]), True, place),), value, result)
    return result


def put(machine: Machine, owner: Value, key: Value, value: Value) -> None:
    if isinstance(owner, Record) and is_constant(key):
        machine.store(owner, key, value)
    elif isinstance(owner, Record):
        owner.unkeyed.append((key, choose(machine.since(owner.born), value, MISSING)))
    elif isinstance(owner, Items):
        machine.append(owner, value)
    elif isinstance(owner, Handle):
        owner.held.append(value)
    elif isinstance(owner, Source) and owner.op == "environment":
        machine.environment[spelling(key)] = value
    elif isinstance(owner, Term):
        owner.sources = Term("other", owner, value).sources


def merge(machine: Machine, record: Record, other: Value) -> None:
    if isinstance(other, Record):
        for key, value in other.fields.items():
            machine.store(record, key, value)
        record.unkeyed += other.unkeyed
    elif other is not None:
        put(machine, record, Term("element", other), Term("other", other))


def call_method(use: Use, owner: Value, key: Value) -> Value:
    machine, name = use.machine, spelling(key)
    if (
        isinstance(owner, Api)
        or not isinstance(key, str)
        or _is_function_constructor(owner, key)
        or (isinstance(owner, Record) and _defines(owner, key))
    ):
        return machine.call(machine.member(owner, key, use.place), use.args, use.keywords, use.place)
    use.name = name
    if isinstance(owner, Closure) and name in ("call", "apply", "bind"):
        return owner if name == "bind" else machine.call(owner, use.args[1:], {}, use.place)
    if isinstance(owner, Record) and name == "update":
        for other in (*use.args, Record(dict(use.keywords.items()))):
            merge(machine, owner, other)
        return None
    if isinstance(owner, Record) and name in ("set", "setdefault"):
        if name == "set" or not owner.owner_of(use.arg(0) if is_constant(use.arg(0)) else MISSING):
            put(machine, owner, use.arg(0), use.arg(1))
        return machine.member(owner, use.arg(0), use.place)
    for method in (handle_method, clock.method, collection_method, text_method, path_method):
        if (result := method(use, owner)) is not MISSING:
            return result
    if re.fullmatch(r"get|post|put|patch|request|send", name) and library.looks_like_url(use.arg(0, "url")):
        return machine.send(use.arg(0, "url"), Items([owner, *use.given]), use.place)
    return library.unknown(use, owner)


def _defines(record: Record, key: str) -> bool:
    value = record.get(key)
    return record.kind in ("scope", "module") or (value is not MISSING and not is_constant(value))
