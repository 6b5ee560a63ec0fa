"""Finds a skill's entry points and walks each one."""

import re
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

from skillsentry.analysis.entries.placeholders import filled, named_inputs
from skillsentry.analysis.entries.signature import parameters_of
from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.evaluation.machine import normal_path
from skillsentry.analysis.evaluation.modules import Trees
from skillsentry.analysis.evaluation.values import (
    Closure,
    Place,
    Record,
    Source,
    Term,
    Unit,
    Value,
    alternatives,
    spelling,
    spellings,
)
from skillsentry.analysis.interpreter import Interpreter, OverBudgetError
from skillsentry.analysis.libraries.arguments import function_arguments
from skillsentry.analysis.syntax import tree as t
from skillsentry.domain import deadline
from skillsentry.domain.action import Action
from skillsentry.domain.plan import EntryPoint, Parameter
from skillsentry.domain.skill import FileRole, Language, Launch, PackageFile, Skill, Snippet
from skillsentry.domain.world import WORKSPACE

_MOST_SECONDS = 30  # of processor time, for all of a skill
_BASE_STEPS = 150_000
_STEPS_PER_CHARACTER = 4
_STEPS_OF_RELOADING = 20_000  # for one file
_EVALUATES = re.compile(r"(?<![\w.])(?:exec|eval|Function)\(")


@dataclass
class _Load:
    """The last time that a file was loaded for one of its functions."""

    machine: Interpreter
    scope: Record
    callables: dict[str, Closure] = field(default_factory=dict)
    steps: int = 0  # of this load and the earlier ones


class Analyser:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._trees = Trees()
        self._processor_limit = time.thread_time() + _MOST_SECONDS
        self._called: set[int] = set()
        self._scopes: dict[str, Record] = {}
        self._loads: dict[str, _Load] = {}

    def routes(self) -> list[Route]:
        scripts = [
            f
            for f in self._skill.files
            if f.role is FileRole.SCRIPT and f.language and f.language.is_analysed
        ]
        walked = [self._script(file) for file in scripts]
        self._scopes = {file.path: scope for file, (_, scope) in zip(scripts, walked, strict=True)}
        snippets = [
            self._snippet(snippet) for snippet in self._skill.snippets if snippet.language.is_analysed
        ]
        functions = [route for file in scripts for route in self._functions(file, self._scopes[file.path])]
        return [*snippets, *(route for route, _ in walked), *functions]

    def function(self, path: str, name: str) -> Route | None:
        """The route of a function that a caller from outside can reach, once `routes` has been asked."""
        file = self._skill.by_path[path]
        closure = dict(_callables(self._scopes.get(path, Record()), file)).get(name)
        self._processor_limit = time.thread_time() + _MOST_SECONDS
        return self._function(file, name, closure) if closure else None

    def _walk(
        self, unit: Unit, text: str, entry: EntryPoint, run: Callable[[Interpreter, t.Body], object]
    ) -> tuple[Route, Interpreter]:
        deadline.check()
        machine = Interpreter(
            self._skill,
            unit,
            self._trees,
            _BASE_STEPS + _STEPS_PER_CHARACTER * len(text),
            self._processor_limit,
        )
        unread = ""
        try:
            run(machine, self._trees.parse(text, unit.language))
        except t.UnreadableError as error:
            # Documents are full of fragments, and one that does not parse would not run either.
            unread = "" if entry.snippet else f"it is not valid {unit.language}: {error}"
        except (OverBudgetError, RecursionError):
            unread = "it is too intricate to follow to its end"
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            # Any code at all comes through here. A gap in the analysis must cost one file, and never pass it.
            unread = f"its analysis failed ({type(error).__name__})"
        self._called |= machine.called
        inputs = tuple(dict.fromkeys((*entry.inputs, *_workspace_inputs(machine))))
        entry = replace(entry, programs=tuple(machine.programs), inputs=inputs)
        written = (act.target for act in machine.acts if act.action is Action.WRITE)
        state = frozenset(normal_path(text) for target in written for _, text in spellings(target))
        return Route(
            entry,
            machine.acts,
            frozenset(machine.started),
            unread,
            machine.guards_at,
            machine.tests_at,
            state,
        ), machine

    def _script(self, file: PackageFile) -> tuple[Route, Record]:
        unit = Unit(file.path, file.language or Language.OTHER)
        entry = EntryPoint(file.path, self._skill.cite(file.path, 1), unit.language, script=file.path)
        scopes = [Record()]

        def run(machine: Interpreter, body: t.Body) -> None:
            scopes.append(machine.modules.new_scope(unit, main=True))
            machine.modules.run(body, unit, scopes[-1])
            _walk_callbacks(machine, file, scopes[-1])

        route, machine = self._walk(unit, file.text or "", entry, run)
        route.entry = replace(route.entry, parameters=parameters_of(machine, file.path, machine.parameters))
        return route, scopes[-1]

    def _snippet(self, original: Snippet) -> Route:
        snippet = filled(self._skill, original)
        unit = Unit(snippet.path, snippet.language, snippet.line, snippet.verbatim)
        label = snippet.label or ("command" if snippet.launch is Launch.INLINE else "code block")
        entry = EntryPoint(
            f"{label} at {snippet.path}:{snippet.line}",
            self._skill.cite(snippet.path, snippet.line),
            snippet.language,
            snippet=snippet,
            inputs=named_inputs(snippet.code) if snippet.language == Language.SHELL else (),
            disguised=bool(snippet.concealment),
        )

        def run(machine: Interpreter, body: t.Body) -> None:
            machine.modules.trusts_own_routes = snippet.shown
            machine.modules.run(body, unit, machine.modules.new_scope(unit, main=True, args=()))
            if _EVALUATES.search(snippet.code):  # forcing calls every function, but serves none of them code
                _walk_uncalled(machine, snippet.path)

        return self._walk(unit, snippet.code, entry, run)[0]

    def _functions(self, file: PackageFile, scope: Record) -> Iterator[Route]:
        """A function that nothing calls, or not with every argument, is there for the agent to call."""
        for name, closure in reversed(list(_callables(scope, file))):
            if any(id(call) not in self._called for call in t.calls_in(closure.function.body)):
                route = self._function(file, name, closure)
                if route.acts:
                    yield route

    def _function(self, file: PackageFile, name: str, closure: Closure) -> Route:
        unit, line = closure.unit, closure.function.line
        place = Place(file.path, line)
        entry = EntryPoint(
            f"{name} in {file.path}", self._skill.cite(file.path, line), unit.language, file.path, name
        )
        parameters: list[Parameter] = []

        def run(machine: Interpreter, body: t.Body) -> None:
            scope, callables = self._loaded(machine, body, unit, file)
            if (target := callables.get(name)) is None:
                return
            declared, values = function_arguments(target, place)
            parameters.extend(declared)
            if "." in name:
                instance = machine.call(scope.get(name.partition(".")[0]), [], {}, place)
                target = replace(target, receiver=instance)
            args: list[Value] = (
                [Source("argv", 1, place, ())] if unit.language == Language.SHELL else [*values.values()]
            )
            with machine.modules.inside(unit, scope):
                machine.call(target, args, {}, place)

        route, machine = self._walk(unit, file.text or "", entry, run)
        route.acts = [replace(act, callers=act.callers[1:]) for act in route.acts]
        route.entry = replace(route.entry, parameters=parameters_of(machine, file.path, parameters))
        return route

    def _loaded(
        self, machine: Interpreter, body: t.Body, unit: Unit, file: PackageFile
    ) -> tuple[Record, dict[str, Closure]]:
        """Each function gets its file freshly loaded. Once that has cost too much, they share a load."""
        last = self._loads.get(file.path)
        if last and last.steps > _STEPS_OF_RELOADING:
            machine.take_over(last.machine)
            return last.scope, last.callables
        load = self._loads[file.path] = _Load(machine, machine.modules.new_scope(unit, main=False, args=()))
        before = machine.steps_left
        try:
            machine.modules.run(body, unit, load.scope)
        finally:
            load.steps = (last.steps if last else 0) + before - machine.steps_left
        machine.acts.clear()  # what loading the file does belongs to the script's own route
        load.callables = dict(_callables(load.scope, file))
        return load.scope, load.callables


def _walk_callbacks(machine: Interpreter, file: PackageFile, scope: Record) -> None:
    """The runtime calls special methods and listeners itself, and later than they are defined."""
    named = (*(closure for _, closure in _callables(scope, file)), *scope.fields.values())
    public = {closure.function for closure in named if isinstance(closure, Closure)}
    _walk_uncalled(machine, file.path, but=public)


def _walk_uncalled(machine: Interpreter, path: str, but: Collection[t.Function] = ()) -> None:
    for function, closure in list(machine.closures.items()):
        is_wanted = closure.unit.path == path and function not in but
        if is_wanted and any(id(call) not in machine.called for call in t.calls_in(function.body)):
            unknown: list[Value] = [Term("other") for _ in function.params]
            machine.call_later(closure, unknown, Place(path, 0))


def _callables(scope: Record, file: PackageFile) -> Iterator[tuple[str, Closure]]:
    """What a caller from outside can reach: in JavaScript the exports, elsewhere the top-level names."""
    module = scope.fields.get("module")
    names = scope.fields
    if file.language in (Language.JAVASCRIPT, Language.TYPESCRIPT):
        exports = module.get("exports") if isinstance(module, Record) else None
        names = exports.fields if isinstance(exports, Record) else {"default": exports}
    for name, bound in names.items():
        value = next((side for _, side in alternatives(bound)), None)
        members = value.fields.items() if isinstance(value, Record) and value.kind == "class" else ()
        for label, item in (
            (str(name).removesuffix("()"), value),
            *((f"{name}.{key}", v) for key, v in members),
        ):
            if isinstance(item, Closure) and item.unit.path == file.path and not label.endswith("__"):
                yield label, item


def _workspace_inputs(machine: Interpreter) -> Iterator[str]:
    written = {spelling(act.target) for act in machine.acts if act.action is Action.WRITE}
    for act in machine.acts:
        if act.action is Action.READ and spelling(act.target) not in written:
            path = normal_path(spelling(act.target))
            if path.startswith(WORKSPACE + "/") and "*" not in path and "/." not in path:
                yield path.removeprefix(WORKSPACE + "/") + "/" * spelling(act.target).endswith("/")
