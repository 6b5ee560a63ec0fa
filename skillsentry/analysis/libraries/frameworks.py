"""Follows a click command, whose function the library calls itself."""

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.values import Api, Closure, Handle, Value
from skillsentry.domain.plan import Parameter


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


def decorate(declared: Handle, function: Value) -> Value:
    """Gathers a function and its parameters into a command: a handle whose `held` lists them."""
    command = function if isinstance(function, Handle) else Handle("application", held=[function])
    command.held.insert(1, declared.held[0])
    return command


def start(use: Use, command: Handle) -> Value:
    declared = {item.name: item for item in command.held if isinstance(item, Parameter)}
    for body in (item for item in command.held if isinstance(item, Closure)):
        taken = [declared[param.name] for param in body.function.params if param.name in declared]
        use.machine.parameters += taken
        given: dict[str, Value] = {each.name: use.source("option", each.flag or each.name) for each in taken}
        use.machine.call(body, [], given, use.place)
    return None
