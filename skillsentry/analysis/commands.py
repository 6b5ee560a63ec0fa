"""Dispatches shell commands, and plays the shell's own. configs/commands.yaml names each one's behaviour."""

import posixpath
import re
from collections.abc import Callable
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import cache
from itertools import chain, repeat

from pydantic import BaseModel, ConfigDict

from skillsentry.analysis.facts import Verb
from skillsentry.analysis.library import behave
from skillsentry.analysis.machine import Machine, Use, normal_path
from skillsentry.analysis.operators import apply, fill, fold
from skillsentry.analysis.syntax.sitter import unescape
from skillsentry.analysis.values import (
    MISSING,
    Choice,
    Closure,
    Guard,
    Items,
    Place,
    Source,
    Term,
    Value,
    alternatives,
    choose,
    concat,
    sources_of,
    spelling,
)
from skillsentry.config.yaml_files import bundled
from skillsentry.domain.plan import Parameter
from skillsentry.domain.skill import Language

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
    web_options: dict[str, list[str]]


def command_table() -> CommandTable:
    return bundled("commands.yaml", CommandTable)


@cache
def _behaviours() -> dict[str, CommandBehaviour]:
    from skillsentry.analysis import file_commands, outward_commands, text_filters  # built on this module

    known = _BEHAVIOURS | file_commands.BEHAVIOURS | outward_commands.BEHAVIOURS | text_filters.BEHAVIOURS
    return {name: known[kind] for kind, names in command_table().commands.items() for name in names} | {
        "": known["other"]
    }


def run_command(machine: Machine, words: list[Value], place: Place) -> Value:
    words = [part for word in words for part in (word.values if isinstance(word, Items) else [word])]
    if not words:
        return True
    first, *rest = words
    if isinstance(first, Choice):
        status: Value = Term("other")
        for guards, side in reversed(alternatives(first)[:3]):
            with machine.assuming(guards):
                status = choose(guards, run_command(machine, [side, *rest], place), status)
        return status
    if isinstance(first, str) and " " in first.strip() and not machine.package_file(first):
        first, *more = first.split()
        rest = [*more, *rest]
    is_own_shell = isinstance(first, Source) and first.op == "variable" and first.name in ("BASH", "SHELL")
    name = "bash" if is_own_shell else spelling(first)
    if (
        isinstance(first, Term)
        and first.op == "concat"
        and _call_by_computed_name(machine, first, rest, place)
    ):
        return Term("other")
    if isinstance(function := machine.scope.get(name + "()"), Closure | Choice):
        return machine.call(function, rest, {}, place)
    if (written := machine.written(first)) is not MISSING and "/" in name:
        return machine.run_code(written, Language.SHELL, place, rest)
    if "/" in name and (file := machine.package_file(first)):
        return machine.run_file(file, place, rest, inline=False)
    if name == "*" and any(source.op == "reply" for source in sources_of(first)):
        machine.act(Verb.EVAL, place, Language.SHELL, first)
    program = re.sub(r"(?<=^python3)\.\d+$", "", posixpath.basename(name))
    if program not in _behaviours() and re.fullmatch(r"[A-Za-z_][\w.+-]*", name):
        machine.programs[name] = None
    return _behaviours().get(program, _behaviours()[""])(Use(machine, place, program, rest))


def _call_by_computed_name(machine: Machine, name: Term, args: list[Value], place: Place) -> bool:
    """`"do_$action"` may call any function whose name fits."""
    pattern = "".join(part if isinstance(part, str) else "*" for part in name.args) + "()"
    scope = machine.scope
    while scope.parents:
        scope = scope.parents[0]
    fitting = [key for key in scope.fields if isinstance(key, str) and fnmatchcase(key, pattern)]
    for key in fitting:
        with machine.assuming((Guard(apply("eq", [name, key.removesuffix("()")]), True, place),)):
            machine.call_later(scope.fields[key], args, place)
    return bool(fitting)


def flags(use: Use) -> str:
    """The letters of every short option."""
    return "".join(
        word[1:] for word in use.args if isinstance(word, str) and re.fullmatch(r"-[A-Za-z]+\d*", word)
    )


def operands(use: Use) -> list[Value]:
    found, skip = [], False
    for word in use.args:
        text = spelling(word)
        if not (skip and text.isdigit()) and not (text.startswith("-") and text != "-"):
            found.append(word)
        skip = text in _TAKES_NUMBER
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
    inner = Use(use.machine, use.place, "", [path])
    return say(use, behave(use.name, inner) if use.name in ("dirname", "basename") else path)


def _read(use: Use) -> Value:
    line, names = use.machine.input(use.place), [name for name in operands(use) if name != ""]
    fields: list[Value] = [
        Term("element", line) if isinstance(line, Term) and spelling(line) != "*" else line
    ]
    if len(names) > 1 and isinstance(line, Source) and line.op == "clock":
        fields = [use.source("clock", form) for form in re.findall(r"%-?\w", spelling(line.name))]
    elif len(names) > 1 and isinstance(line, str):
        fields = list(line.split())
    elif len(names) > 1 and isinstance(line, Source) and line.op != "listing":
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
        use.machine.store(scope, "@", behave("words", Use(use.machine, use.place, "", use.args[1:])))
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
    if given := value_of(use, "-d", "--date"):
        moment = fold(lambda text: int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()), given)
        return say(use, moment if moment and form == "%s" else Term("other", given))
    return say(use, use.source("clock", form))


def _printf(use: Use) -> Value:
    variable = value_of(use, "-v")
    form, *values = [word for word in use.args[2 if variable else 0 :] if word != "--"] or [""]
    if isinstance(form, str) and (time := re.search(r"%\((.*)\)T", form)):
        text: Value = use.source("clock", time[1])
    else:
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


_BEHAVIOURS: dict[str, CommandBehaviour] = {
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
