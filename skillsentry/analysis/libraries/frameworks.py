"""Follows command-line frameworks that call the script's functions themselves: click, typer and commander."""

import re

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import apply
from skillsentry.analysis.evaluation.values import Api, Closure, Guard, Handle, Items, Record, Value, spelling
from skillsentry.analysis.libraries.arguments import Parser
from skillsentry.analysis.syntax.tree import Const
from skillsentry.domain.plan import Parameter

KINDS = ("application", "registration", "declaration", "commander")


def application(use: Use) -> Value:
    return Handle("application")


def declaration(use: Use) -> Value:
    """`click.option(…)` or `click.argument(…)`."""
    names = [name for name in use.args if isinstance(name, str)] or ["value"]
    flag = max((name.partition("/")[0] for name in names if name.startswith("-")), key=len, default="")
    name = (
        next((name for name in names if not name.startswith("-")), flag.lstrip("-")).replace("-", "_").lower()
    )
    is_switch = bool(use.keywords.get("is_flag")) or "/" in names[0]
    required = use.keywords.get("required", not flag) is True
    example = "2" if use.keywords.get("type") in (Api("int"), Api("float")) else ""
    return Handle("declaration", held=[Parameter(name, flag, required, not is_switch, example)])


def decorate(decorator: Handle, function: Value) -> Value:
    """Gathers a function and its parameters into a command: a handle whose `held` lists them."""
    command = function if isinstance(function, Handle) else Handle("application", held=[function])
    if decorator.kind == "declaration":
        command.held.insert(1, decorator.held[0])
    elif decorator.kind == "registration" and isinstance(parent := decorator.held[0], Handle):
        body = command.held[0]
        usual = body.function.name.replace("_", "-") if isinstance(body, Closure) else ""
        command.maker = decorator.maker or usual
        parent.held.append(command)
    return command


def method(use: Use, handle: Handle) -> Value:
    if handle.kind == "commander":
        return _commander(use, handle)
    if use.name == "add_command" and isinstance(command := use.arg(0), Handle):
        decorate(Handle("registration", held=[handle]), command)
    name = use.arg(0, "name")
    return Handle("registration", held=[handle], maker=name if isinstance(name, str) else "")


def start(use: Use, command: Handle, subcommand: str = "") -> Value:
    machine = use.machine
    declared = {item.name: item for item in command.held if isinstance(item, Parameter)}
    for body in (item for item in command.held if isinstance(item, Closure)):
        given: dict[str, Value] = {}
        for param in body.function.params:
            is_switch = isinstance(param.default, Const) and isinstance(param.default.value, bool)
            flag = f"--{param.name.replace('_', '-')}" if param.default else ""
            found = declared.get(param.name) or Parameter(param.name, flag, not flag, not is_switch)
            if param.name != "ctx":
                machine.parameters.append(
                    Parameter(
                        found.name, found.flag, found.required, found.takes_value, found.example, subcommand
                    )
                )
                given[param.name] = use.source("option", found.flag or found.name)
        machine.call(body, [], given, use.place)
    inner = [item for item in command.held if isinstance(item, Handle)]
    if len(inner) == 1 and inner == command.held:  # typer's only command needs no name
        return start(use, inner[0])
    for item in inner if not subcommand else ():
        machine.parameters.append(Parameter("", subcommand=item.maker))
        with machine.assuming((Guard(apply("eq", [use.source("subcommand"), item.maker]), True, use.place),)):
            machine.call_later(Handle("application", held=item.held, target=item.maker), [], use.place)
    return None


def commander(use: Use) -> Value:
    return Handle("commander", held=[Parser()])


def _commander(use: Use, program: Handle) -> Value:
    machine, parser, text = use.machine, program.held[0], spelling(use.arg(0))
    assert isinstance(parser, Parser)
    if use.name == "command":
        program = Handle("commander", held=[Parser()], maker=text.split(" ")[0])
        machine.parameters.append(Parameter("", subcommand=program.maker))
    if use.name in ("command", "argument", "arguments"):
        for bracket, name in re.findall(r"([<\[])(\w+)", text):
            machine.parameters.append(Parameter(name, required=bracket == "<", subcommand=program.maker))
            program.held.append(use.source("option", name))
    elif use.name in ("option", "requiredOption") and (found := re.search(r"--([\w-]+)", text)):
        name = re.sub(r"-(\w)", lambda letter: letter[1].upper(), found[1])
        parameter = Parameter(
            name, found[0], use.name != "option", "<" in text or "[" in text, "", program.maker
        )
        machine.parameters.append(parameter)
        parser.options[name] = (
            parameter,
            use.arg(2) if isinstance(use.arg(2), str | int | Items | Record) else None,
        )
    elif use.name == "opts":
        return Handle("options", held=[parser])
    elif use.name == "action":
        chosen = (Guard(apply("eq", [use.source("subcommand"), program.maker]), True, use.place),)
        with machine.assuming(chosen if program.maker else ()):
            use.call_back(*program.held[1:], Handle("options", held=[parser]))
    return program
