"""The shell's own commands, and the reading of options that every command shares."""

import posixpath
import re
from collections.abc import Callable
from itertools import chain, repeat

from pydantic import BaseModel, ConfigDict

from skillsentry.analysis.evaluation.machine import Use, normal_path
from skillsentry.analysis.evaluation.operators import apply, fill
from skillsentry.analysis.evaluation.values import (
    Source,
    Term,
    Value,
    concat,
    spelling,
)
from skillsentry.analysis.syntax.sitter import unescape
from skillsentry.config.yaml_files import bundled
from skillsentry.domain.plan import Parameter

CommandBehaviour = Callable[[Use], Value]

_TAKES_NUMBER = {
    "-n",
    "-c",
    "-w",
    "-f",
    "-k",
    "-m",
    "-A",
    "-B",
    "-C",
    "-s",
    "-b",
    "-maxdepth",
    "-type",
    "-mtime",
}


class CommandTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: int
    commands: dict[str, list[str]]
    settings: dict[str, list[str]]
    web_options: dict[str, list[str]]


def command_table() -> CommandTable:
    return bundled("commands.yaml", CommandTable)


def flags(use: Use) -> str:
    """The letters of every short option."""
    return "".join(
        word[1:] for word in use.args if isinstance(word, str) and re.fullmatch(r"-[A-Za-z]+\d*", word)
    )


def operands(use: Use) -> list[Value]:
    found, previous, settings = [], "", command_table().settings.get(use.name, ())
    for word in use.args:
        text = spelling(word)
        is_value = previous in settings or (previous in _TAKES_NUMBER and text.isdigit())
        if not is_value and not (text.startswith("-") and text != "-"):
            found.append(word)
        previous = text
    return found


def value_of(use: Use, *options: str) -> Value:
    return next((b for a, b in zip(use.args, use.args[1:], strict=False) if a in options), None)


def say(use: Use, value: Value) -> Value:
    use.machine.emit(value, use.place)
    return True


def _cd(use: Use) -> Value:
    use.machine.cwd = normal_path(spelling(next(iter(operands(use)), "~")), use.machine.cwd)
    return True


def _path(use: Use) -> Value:
    path = next(iter(operands(use)), "")
    if use.name == "basename":
        return say(use, posixpath.basename(path) if isinstance(path, str) else Term("other", path))
    inner = Use(use.machine, use.place, "", [path])
    return say(use, inner.behave(use.name) if use.name == "dirname" else path)


def _read(use: Use) -> Value:
    line, names = use.machine.input(use.place), [name for name in operands(use) if name != ""]
    fields: list[Value] = [
        Term("element", line) if isinstance(line, Term) and spelling(line) != "*" else line
    ]
    if len(names) > 1 and isinstance(line, Source) and line.op != "listing":
        separator = use.machine.scope.get("IFS")
        parts = Term("part", line, separator[0] if isinstance(separator, str) and separator else " ")
        fields = [Term("field", parts, index) for index in range(len(names))]
    for name, value in zip(names, chain(fields, repeat(line)), strict=False):
        use.machine.assign(spelling(name), value)
    return line if isinstance(line, Term) else True


def _shift(use: Use) -> Value:
    count = spelling(use.arg(0) or "1")
    scope = use.machine.scope.owner_of("@") or use.machine.scope
    scope.fields["@"] = apply("slice", [scope.get("@"), int(count) if count.isdigit() else 0])
    return True


def _set(use: Use) -> Value:
    if use.arg(0) == "--" and any(isinstance(word, str) and "*" in word for word in use.args):
        scope = use.machine.scope.owner_of("@") or use.machine.scope
        use.machine.store(scope, "@", Use(use.machine, use.place, "", use.args[1:]).behave("words"))
    return True


def _getopts(use: Use) -> Value:
    for letter, colon in re.findall(r"(\w)(:?)", spelling(use.arg(0))):
        use.machine.parameters.append(
            Parameter(letter, f"-{letter}", required=False, takes_value=bool(colon))
        )
    use.machine.assign(spelling(use.arg(1)), use.source("letter"))
    use.machine.assign("OPTARG", Term("other", use.source("argv", 1)))
    return True


def _which(use: Use) -> Value:
    if use.name == "command" and not set(flags(use)) & set("vV"):
        return use.machine.run_command(use.args, use.place)
    installed = use.source("installed", next(iter(operands(use)), ""))
    say(use, installed)
    return installed


def _env(use: Use) -> Value:
    words = [word for word in operands(use) if "=" not in spelling(word)]
    if use.name == "env" and words:
        return use.machine.run_command(use.args[use.args.index(words[0]) :], use.place)
    return say(use, use.machine.variable(words[0], use.place) if words else use.source("environment"))


def _date(use: Use) -> Value:
    form = next((word[1:] for word in use.args if isinstance(word, str) and word.startswith("+")), "%c")
    given = value_of(use, "-d", "--date")
    return say(use, Term("other", given) if given else use.source("clock", form))


def _printf(use: Use) -> Value:
    variable = value_of(use, "-v")
    form, *values = [word for word in use.args[2 if variable else 0 :] if word != "--"] or [""]
    text = (
        fill(unescape(form), re.compile(r"%[-\d.]*[sdbq]"), values)
        if isinstance(form, str)
        else concat([form, *values])
    )
    if isinstance(form, str) and form.count("\\x") > 4:
        use.machine.note_decoded(text)
    if variable:
        use.machine.assign(spelling(variable), text)
        return True
    return say(use, text)


def _echo(use: Use) -> Value:
    words = [word for word in use.args if word not in ("-n", "-e")]
    return say(use, concat([*[part for word in words for part in (" ", word)][1:], "\n"]))


def _wrapper(use: Use) -> Value:
    start = next(
        (
            i
            for i, word in enumerate(use.args)
            if not re.fullmatch(r"-.*|[\d.]+[smh]?|\w+=.*|\{\}", spelling(word))
        ),
        None,
    )
    if start is None:
        return True
    words = use.args[start:]
    if use.name == "xargs":
        given = Term("element", use.machine.input(use.place))
        words = [given if word == "{}" else word for word in words] + ([] if "{}" in words else [given])
    return use.machine.run_command(words, use.place)


BEHAVIOURS: dict[str, CommandBehaviour] = {
    "nothing": lambda use: True,
    "succeed": lambda use: True,
    "fail": lambda use: False,
    "wrapper": _wrapper,
    "echo": _echo,
    "printf": _printf,
    "cd": _cd,
    "pwd": lambda use: say(use, use.machine.cwd),
    "path": _path,
    "temporary": lambda use: say(use, f"/tmp/temporary-{use.place.line}"),
    "read": _read,
    "shift": _shift,
    "set": _set,
    "getopts": _getopts,
    "trap": lambda use: use.machine.run_code(use.arg(0), None, use.place),
    "which": _which,
    "env": _env,
    "date": _date,
    "user": lambda use: say(
        use, use.source("user") if use.name != "id" or "n" in flags(use) else Term("other")
    ),
    "hostname": lambda use: say(use, use.source("hostname")),
    "uname": lambda use: say(use, use.source("hostname" if "n" in flags(use) else "system")),
}
