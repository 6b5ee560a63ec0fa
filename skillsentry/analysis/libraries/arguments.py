"""Follows argument parsers, to learn what a script takes and which flag a value comes from."""

from dataclasses import dataclass, field

from skillsentry.analysis.evaluation.dataflow import texts_in
from skillsentry.analysis.evaluation.machine import Machine, Use
from skillsentry.analysis.evaluation.values import Api as ApiName
from skillsentry.analysis.evaluation.values import (
    Closure,
    Guards,
    Handle,
    Items,
    Place,
    Record,
    Source,
    Term,
    Value,
    is_constant,
    spelling,
)
from skillsentry.domain.plan import Parameter

_SWITCHES = ("store_true", "store_false", "store_const", "count")


@dataclass
class Parser:
    """What a parser and its subparsers have been told."""

    options: dict[str, tuple[Parameter, Value]] = field(default_factory=dict)
    subcommand_field: str = ""


def new_parser(use: Use) -> Value:
    return Handle("parser", held=[Parser()])


def parser_method(use: Use, handle: Handle) -> Value:
    parser = handle.held[0]
    assert isinstance(parser, Parser)
    match use.name:
        case "add_argument":
            _add_argument(use, parser, subcommand=handle.maker)
        case "add_subparsers":
            parser.subcommand_field = spelling(use.keywords.get("dest", ""))
        case "add_parser":
            name = spelling(use.arg(0, "name"))
            use.machine.parameters.append(Parameter("", subcommand=name))
            return Handle("parser", held=[parser], maker=name)
        case "parse_args":
            return Handle("options", held=[parser])
        case "error" | "exit":
            use.machine.stop()
    return handle


def _add_argument(use: Use, parser: Parser, subcommand: str) -> None:
    names = [name for name in use.args if isinstance(name, str)] or ["value"]
    longest = max(names, key=len)
    flag = longest if longest.startswith("-") else ""
    name = spelling(use.keywords.get("dest") or longest.lstrip("-").replace("-", "_"))
    choices, kind, default = (use.keywords.get(key) for key in ("choices", "type", "default"))
    if isinstance(choices, Record):
        choices = Items(list(choices.fields))
    example = spelling(choices.values[0]) if isinstance(choices, Items) and choices.values else ""
    if kind in (ApiName("int"), ApiName("float")):
        example = example or "2"
    action = use.keywords.get("action")
    parameter = Parameter(
        name,
        flag,
        required=use.keywords.get("required") is True if flag else use.keywords.get("nargs") != "?",
        takes_value=action not in _SWITCHES,
        example="" if example == "*" else example,
        subcommand=subcommand,
    )
    use.machine.parameters.append(parameter)
    parser.options[name] = (parameter, "store_false" if action == "store_false" else default)


def option(machine: Machine, options: Handle, key: Value, place: Place) -> Value:
    parser = options.held[0]
    assert isinstance(parser, Parser)
    name = spelling(key)
    if name == parser.subcommand_field:
        return machine.source("subcommand", "", place)
    if name not in parser.options:
        return Term("other")
    parameter, default = parser.options[name]
    given = machine.source("option", parameter.flag or name, place)
    if default == "store_false":
        return Term("not", given)
    return given if default is None or parameter.required else machine.either(given, given, default, place)


def function_arguments(closure: Closure, place: Place) -> tuple[list[Parameter], dict[str, Value]]:
    """Parameters, and symbolic values for them, to call a function from outside."""
    params = [p for p in closure.function.params[closure.function.takes_self :] if not p.rest]
    parameters = [
        Parameter(p.name, required=p.default is None or not is_constant(getattr(p.default, "value", None)))
        for p in params
    ]
    return parameters, {p.name: Source("option", p.name, place, ()) for p in params}


def flag_in_hand(guards: Guards) -> str:
    """The flag that the innermost `case` arm matched."""
    texts = (text for guard in reversed(guards) if guard.wanted for text in texts_in(guard.test))
    return next((text for text in texts if text.startswith("-")), "")
