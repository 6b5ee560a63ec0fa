"""Library objects that only hold values: settings, records, counters and event emitters."""

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.values import (
    MISSING,
    TESTS,
    Handle,
    Items,
    Record,
    Term,
    Value,
    alternatives,
    spelling,
)

_GETTERS = ("get", "getint", "getfloat", "getboolean")
_LISTENS = ("on", "once", "addListener")


def settings_part(parser: Handle, *keys: Value) -> Value:
    content: Value = Term("ini", parser.held[-1]) if parser.held else Term("other")
    for key in keys:
        content = Term("field", content, key)
    return content


def settings_method(use: Use, parser: Handle) -> Value:
    """Of a ConfigParser."""
    machine, given = use.machine, use.arg(0, "filenames")
    if use.name in ("read", "read_file", "read_string"):
        paths = given.values if isinstance(given, Items) else [given]
        contents = [machine.read(path, use.place) for path in paths] if use.name == "read" else [given]
        contents = [*parser.held[-1:], *contents]
        parser.held.append(contents[0] if len(contents) == 1 else Term("either", *contents))
        return parser.held[-1]
    if use.name in (*_GETTERS, "has_option"):
        value, fallback = settings_part(parser, *use.args[:2]), use.keywords.get("fallback")
        return (
            typed(use, value)
            if fallback is None
            else machine.either(value, typed(use, value), fallback, use.place)
        )
    if use.name == "sections":
        return Term("part", settings_part(parser))
    if use.name == "has_section":
        return Term("contains", settings_part(parser), given)
    if use.name == "write" and isinstance(given, Handle) and given.kind == "file":
        machine.write(given.target, Term("other", parser), use.place)
    if use.name == "set":
        parser.held.append(Term("either", *parser.held[-1:], *use.args))
    return Term("other", parser)


def typed(use: Use, value: Value) -> Value:
    return Term("eq", value, True) if use.name == "getboolean" else value


def emitter_method(use: Use, emitter: Handle) -> Value:
    if use.name in _LISTENS:
        emitter.held.append(Items(use.args[:2]))
        return emitter
    if use.name == "emit":
        for pair in list(emitter.held):
            if isinstance(pair, Items) and spelling(pair.values[0]) == spelling(use.arg(0)):
                use.machine.call_later(pair.values[-1], use.args[1:], use.place)
        return True
    return MISSING


def field_default(use: Use) -> Value:
    """`dataclasses.field`."""
    factory = use.keywords.get("default_factory")
    return use.machine.call(factory, [], {}, use.place) if factory else use.keywords.get("default")


def tuple_class(use: Use) -> Value:
    given = use.arg(1, "field_names")
    names = given.values if isinstance(given, Items) else spelling(given).replace(",", " ").split()
    return Record({name: None for name in names if isinstance(name, str)}, kind="class")


def counter(use: Use) -> Value:
    counted = use.arg(0)
    return Term("counter", counted) if isinstance(counted, Term) else Handle("other", held=list(use.given))


def total(use: Use) -> Value:
    """A sum of ones, or of tests, counts the members that pass."""
    summed = use.arg(0)
    if isinstance(summed, Items) and summed.values and all(map(_is_one_or_nothing, summed.values)):
        return Term("len", Items([use.machine.either(v, v, MISSING, use.place) for v in summed.values]))
    return Term("other", *use.given)


def _is_one_or_nothing(value: Value) -> bool:
    return all(side == 1 or (isinstance(side, Term) and side.op in TESTS) for _, side in alternatives(value))
