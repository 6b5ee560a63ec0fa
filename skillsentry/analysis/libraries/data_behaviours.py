"""Library behaviours that only compute."""

import json
import posixpath
import shlex
from dataclasses import replace

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import apply, as_number, fold, join_path
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Api,
    Closure,
    Handle,
    Items,
    Record,
    Term,
    Value,
    is_constant,
    sources_of,
    spelling,
)
from skillsentry.analysis.libraries import arguments, clock, decoders, frameworks, members
from skillsentry.analysis.libraries.library import Behaviour
from skillsentry.analysis.libraries.text_methods import matches


def _parse(use: Use) -> Value:
    """Parsed content stays the content itself, so that a field of it is a field of its source."""
    text = use.arg(0)
    use.machine.forms.update(dict.fromkeys(sources_of(text), "csv" if use.name.startswith("csv") else "json"))
    return fold(json.loads, text) or text if isinstance(text, str) else text


def _number(use: Use) -> Value:
    value = use.arg(0)
    use.machine.forms.update({source: "number" for source in sources_of(value) if source.op == "argument"})
    return value if as_number(value) is None else as_number(value)


def _dirname(use: Use) -> Value:
    path = use.arg(0)
    return posixpath.dirname(path) or "." if isinstance(path, str) else join_path([path, ".."])


def _collect(use: Use) -> Value:
    source = use.arg(0)
    if isinstance(source, Term):
        return source
    return use.machine.each(source, use.place, lambda item: item)


def _dictionary(use: Use) -> Value:
    machine, source = use.machine, use.arg(0)
    record = Record(born=machine.guards)

    def add(pair: Value) -> None:
        members.put(machine, record, machine.member(pair, 0, use.place), machine.member(pair, 1, use.place))

    if isinstance(source, Items):
        machine.each(source, use.place, add)
    elif isinstance(source, Term) and not use.keywords:
        return source
    else:
        members.merge(machine, record, source)
    record.fields.update(use.keywords.items())
    return record


def _map(use: Use) -> Value:
    machine, function = use.machine, use.arg(0)

    def visit(item: Value) -> Value:
        result = item if function is None else machine.call(function, [item], {}, use.place)
        return result if use.name == "map" else machine.either(result, item, MISSING, use.place)

    return Items([item for item in machine.each(use.arg(1), use.place, visit).values if item is not MISSING])


def _characters(use: Use) -> Value:
    codes = use.arg(0) if isinstance(use.arg(0), Items) else Items(use.args)
    text = fold(lambda numbers: "".join(map(chr, numbers)), codes)
    return use.machine.note_decoded(text) if text else use.arg(0)


def _decode(use: Use) -> Value:
    """`codecs.decode(text, name)` and `Buffer.from(text, name)`, or a function for one encoding."""
    encoding = (
        use.name
        if use.name in decoders.DECODERS
        else spelling(use.arg(1)).replace("_codec", "").replace("_", "")
    )
    return decoders.decode(use, encoding, use.arg(0)) if encoding in decoders.DECODERS else _characters(use)


def _decorate(use: Use) -> Value:
    decorator, function = use.args
    if isinstance(decorator, Closure):
        return use.machine.call(decorator, [function], {}, use.place)
    name = (
        decorator.name
        if isinstance(decorator, Api)
        else decorator.maker
        if isinstance(decorator, Handle)
        else ""
    )
    if name.endswith("property") and isinstance(function, Closure):
        return replace(function, is_property=True)
    if isinstance(decorator, Handle) and decorator.kind == "declaration":
        return frameworks.decorate(decorator, function)
    return function


def _tuple_class(use: Use) -> Value:
    given = use.arg(1, "field_names")
    names = given.values if isinstance(given, Items) else spelling(given).replace(",", " ").split()
    return Record({name: None for name in names if isinstance(name, str)}, kind="class")


def _super(use: Use) -> Value:
    scope = use.machine.scope
    own, instance = scope.get("__class__"), scope.get("this")
    if not isinstance(own, Record) or not isinstance(instance, Record):
        return Term("other")
    parent = Record(instance.fields, own.parents, instance.born)
    if use.args:
        use.machine.call(use.machine.member(parent, "__init__", use.place), use.args, {}, use.place)
    return parent


def _default_export(use: Use) -> Value:
    module = use.arg(0)
    return module.get("default") or module if isinstance(module, Record) else module


def _attribute(use: Use) -> Value:
    return use.machine.member(use.arg(0), use.arg(1), use.place)


def _promise(use: Use) -> Value:
    resolver = Handle("resolver")
    use.call_back(resolver, Handle("resolver"))
    results = [value for value in resolver.held if not is_constant(value)] or resolver.held
    return results[0] if len(results) == 1 else Term("either", *results)


BEHAVIOURS: dict[str, Behaviour] = {
    "same": lambda use: use.arg(0),
    "derive": lambda use: Term("other", *use.given, use.call_back(Term("other", *use.given)) or None),
    "parse": _parse,
    "number": _number,
    "length": lambda use: apply("len", [use.arg(0)]),
    "join": lambda use: join_path(use.args),
    "dirname": _dirname,
    "list": _collect,
    "dict": _dictionary,
    "map": _map,
    "characters": _characters,
    "decode": _decode,
    "attribute": _attribute,
    "import": lambda use: use.machine.load(spelling(use.arg(0))),
    "importer": lambda use: Api("require"),
    "default-export": _default_export,
    "decorate": _decorate,
    "super": _super,
    "tuple-class": _tuple_class,
    "parser": arguments.new_parser,
    "declaration": frameworks.declaration,
    "python-date": clock.python_date,
    "javascript-date": clock.javascript_date,
    "partial": lambda use: Handle("partial", held=list(use.args)) if use.args else None,
    "promise": _promise,
    "settings": lambda use: Handle("settings"),
    "split-words": lambda use: fold(shlex.split, use.arg(0)) or use.arg(0),
    "regex": lambda use: Handle("regex", use.arg(0)),
    "matches": lambda use: matches(use.arg(0), use.arg(1)),
}
