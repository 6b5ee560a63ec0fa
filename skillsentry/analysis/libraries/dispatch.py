"""Finds what a shell command is: a function, a script, or a behaviour that configs/commands.yaml names."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import cache

from skillsentry.analysis.evaluation.machine import Machine, Use
from skillsentry.analysis.evaluation.operators import apply
from skillsentry.analysis.evaluation.values import (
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
    sources_of,
    spelling,
)
from skillsentry.analysis.libraries import commands, file_commands, outward_commands
from skillsentry.analysis.libraries.commands import CommandBehaviour, command_table
from skillsentry.domain.action import Action
from skillsentry.domain.skill import Language


@cache
def _behaviours() -> dict[str, CommandBehaviour]:
    known = commands.BEHAVIOURS | file_commands.BEHAVIOURS | outward_commands.BEHAVIOURS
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
        machine.act(Action.RUN_CODE, place, Language.SHELL, first)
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
