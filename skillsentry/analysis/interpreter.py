"""Evaluates a program without running it, keeping what the world decides as symbols."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence

from skillsentry.analysis.evaluation.flow import EVERY_EXIT, Flow, Frame, is_telling
from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.modules import Modules, Trees
from skillsentry.analysis.evaluation.operators import apply, is_object
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Api,
    Choice,
    Closure,
    Items,
    Place,
    Record,
    Source,
    Term,
    Unit,
    Value,
    alternatives,
    choose,
    is_constant,
    settle,
    sources_of,
)
from skillsentry.analysis.libraries import arguments, data_behaviours, library, members, world_behaviours
from skillsentry.analysis.libraries.dispatch import run_command
from skillsentry.analysis.syntax import tree as t
from skillsentry.domain import deadline
from skillsentry.domain.skill import Language, PackageFile, Skill

_DEEPEST_CALL = 24
_WALKS_WITH_SAME_ARGUMENTS = 2
_STEPS_FOR_ONE_FUNCTION = 400  # after this, it is walked again only with arguments that matter
_GUARDS_WORTH_A_STEP = 64  # most steps go through all the guards in force
_STEPS_BETWEEN_CHECKS = 64
_BEHAVIOURS = data_behaviours.BEHAVIOURS | world_behaviours.BEHAVIOURS


class OverBudgetError(Exception):
    """The walk took more steps than its size allows."""


class Interpreter(Flow):
    def __init__(self, skill: Skill, unit: Unit, trees: Trees, steps: int, processor_limit: float) -> None:
        super().__init__(skill, unit, steps)
        self._processor_limit = processor_limit  # single steps on huge values can be slow
        self._next_check = steps - _STEPS_BETWEEN_CHECKS
        self.modules = Modules(self, trees)
        self.called: set[int] = set()  # the identities of the calls and commands that were walked
        self.closures: dict[t.Function, Closure] = {}
        self._spent: Counter[t.Function] = Counter()
        self._results: dict[t.Function, Value] = {}
        self._walks: dict[tuple[t.Function, object], list[Value]] = {}

    def evaluate(self, node: t.Node) -> Value:
        self.steps_left -= 1 + len(self.guards) // _GUARDS_WORTH_A_STEP
        if self.steps_left < self._next_check:
            self._next_check = self.steps_left - _STEPS_BETWEEN_CHECKS
            deadline.check()
            if self.steps_left <= 0 or time.thread_time() > self._processor_limit:
                raise OverBudgetError
        match node:
            case t.Const():
                return node.value
            case t.Name():
                return self._look_up(node)
            case t.Member():
                return self.member(
                    self.evaluate(node.owner), self.evaluate(node.key), self.unit.place(node.line)
                )
            case t.Call():
                self.called.add(id(node))
                return self._call_node(node)
            case t.Op():
                return self._operate(node.name, [self.evaluate(operand) for operand in node.operands])
            case t.Assign():
                value = self.evaluate(node.value)
                self.bind(node.target, value, node.declares)
                return value
            case t.If():
                return self.run_if(node)
            case t.Block(body, True):
                return self.contained(lambda: self.block(body), EVERY_EXIT)
            case t.Block():
                return self.block(node.body)
            case t.Logic():
                return self.run_logic(node)
            case t.ListOf():
                return Items(self._spread(node.items), self.guards)
            case t.MapOf():
                return self._record(node)
            case t.Leave():
                return self.run_leave(node)
            case t.Loop():
                return self.run_loop(node)
            case t.Try():
                return self.run_try(node)
            case t.Function():
                self.closures[node] = Closure(node, self.scope, self.unit)
                return self.closures[node]
            case t.Class():
                return self._class(node)
            case t.Import():
                return self.load(node.module)
            case t.Command():
                self.called.add(id(node))
                words = [self.evaluate(word) for word in node.words]
                self.status = self.run_command(words, self.unit.place(node.line, node.last_line))
                return self.status
            case t.Capture(printing):
                return self.capture(lambda: self.evaluate(printing))
            case t.Feed():
                fed = self.evaluate(node.source)
                with self.fed(fed.args[0] if isinstance(fed, Term) and fed.op == "stream" else fed):
                    return self.evaluate(node.body)
        return Term("other")

    def _look_up(self, node: t.Name) -> Value:
        value = settle(self.scope.get(node.name), self.guards)
        if self.unit.language == Language.SHELL:
            return self._shell_variable(node, value)
        if value is MISSING and node.name == "super":
            return Api("@.super")
        return Api(node.name) if value is MISSING else value

    def _shell_variable(self, node: t.Name, value: Value) -> Value:
        name, place = node.name, self.unit.place(node.line)
        if value is not MISSING:
            return value
        given = settle(self.scope.get("@"), self.guards)
        if name.isdigit():
            if self.loop_depth and name in ("1", "2") and isinstance(given, Source):
                # A loop that shifts through the arguments: any of them, or the value of the flag in hand.
                flag = arguments.flag_in_hand(self.guards) if name == "2" else ""
                return self.source("option" if flag else "argument", flag, place)
            return self.member(given, int(name) - 1, place)
        special = {"?ok": self.status, "?": Term("status", self.status), "*": given, "#": Term("len", given)}
        return special[name] if name in special else self.variable(name, place)

    def _operate(self, name: str, values: list[Value]) -> Value:
        if name == "shared":
            self.scope.fields.update({("shared", value): True for value in values})
        elif name == "import-all" and isinstance(values[0], Record):
            self.scope.fields.update(
                {k: v for k, v in values[0].fields.items() if not str(k).startswith("__")}
            )
        elif name == "import-all" and isinstance(values[0], Api):
            self.scope.fields.update(library.names_in(values[0].name))
        elif name == "yield":
            frame = self.frames[-1]
            frame.yielded = yielded = frame.yielded or Items([], frame.born)
            self.each(values[0], self.unit.place(0), lambda item: self.append(yielded, item))
        return apply(name, values)

    def _spread(self, nodes: Sequence[t.Node]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, t.Spread):
                inner = self.evaluate(node.value)
                values += inner.values if isinstance(inner, Items) else [Term("element", inner)]
            else:
                values.append(self.evaluate(node))
        return values

    def _record(self, node: t.MapOf) -> Record:
        record = Record(born=self.guards)
        for key, value in node.pairs:
            if key:
                members.put(self, record, self.evaluate(key), self.evaluate(value))
            else:
                members.merge(self, record, self.evaluate(value))
        return record

    def _class(self, node: t.Class) -> Record:
        bases = tuple(base for base in map(self.evaluate, node.bases) if isinstance(base, Record))
        outer = self.scope
        self.scope = body = Record(parents=(outer,), born=self.guards, kind="scope")
        self.block(node.body)
        self.scope = outer
        made = Record(body.fields, bases, self.guards, "class")
        body.fields = {"__class__": made}  # methods see the class, and not its members' bare names
        return made

    def bind(self, target: t.Node, value: Value, declares: bool) -> None:
        place = self.unit.place(0)
        match target:
            case t.Name(name) if declares and ("shared", name) not in self.scope.fields:
                self.store(self.scope, name, value)
            case t.Name(name):
                self.assign(name, value)
            case t.Member(owner, key):
                for guards, side in alternatives(self.evaluate(owner))[:4]:
                    with self.assuming(guards):
                        members.put(self, side, self.evaluate(key), value)
            case t.ListOf(items):
                for i, item in enumerate(items):
                    rest = isinstance(item, t.Spread)
                    part = apply("slice", [value, i]) if rest else self.member(value, i, place)
                    self.bind(item.value if isinstance(item, t.Spread) else item, part, declares)
            case t.MapOf(pairs):
                for field, item in pairs:
                    where = self.unit.place(getattr(item, "line", 0))
                    self.bind(
                        item, self.member(value, self.evaluate(field), where) if field else value, declares
                    )
            case t.Logic(_, inner, default):
                self.bind(inner, self.either(value, value, self.evaluate(default), place), declares)

    def member(self, owner: Value, key: Value, place: Place) -> Value:
        return settle(members.member(self, settle(owner, self.guards), key, place), self.guards)

    def _call_node(self, node: t.Call) -> Value:
        place, function = self.unit.place(node.line, node.last_line), node.function
        self.stand_at(place)
        owner = self.evaluate(function.owner if isinstance(function, t.Member) else function)
        key = self.evaluate(function.key) if isinstance(function, t.Member) else MISSING
        args = self._spread(node.args)
        keywords = {name: self.evaluate(value) for name, value in node.keywords}
        if isinstance(spread := keywords.get("**"), Record) and not spread.unkeyed:
            keywords = {**keywords, **{str(name): value for name, value in spread.fields.items()}}
        if key is MISSING:
            return self.call(owner, args, keywords, place)
        return self._for_each_side(
            owner, lambda side: members.call_method(Use(self, place, "", args, keywords), side, key)
        )

    def _for_each_side(self, value: Value, use: "members.Visitor") -> Value:
        sides = alternatives(value) if isinstance(value, Choice) else []
        if not any(is_object(side) for _, side in sides):
            return use(value)
        result: Value = MISSING
        for guards, side in reversed([pair for pair in sides if pair[1] is not None]):
            with self.assuming(guards):
                outcome = self.contained(lambda side=side: use(side), EVERY_EXIT)  # type: ignore[misc]
            result = outcome if result is MISSING else choose(guards, outcome, result)
        return result

    def call(self, callee: Value, args: list[Value], keywords: Mapping[str, Value], place: Place) -> Value:
        if isinstance(callee, Choice) and any(is_object(side) for _, side in alternatives(callee)):
            return self._for_each_side(callee, lambda side: self.call(side, args, keywords, place))
        if isinstance(callee, Closure):
            return self._enter(callee, args, keywords, place)
        if isinstance(callee, Record) and callee.kind == "class":
            instance = Record(parents=(callee,), born=self.guards)
            if isinstance(start := self.member(instance, "__init__", place), Closure):
                self._enter(start, args, keywords, place)
            else:
                fields = members.declared_fields(callee)
                instance.fields.update([*zip(fields, args, strict=False), *keywords.items()])
                if isinstance(finish := self.member(instance, "__post_init__", place), Closure):
                    self._enter(finish, [], {}, place)
            return instance
        if isinstance(callee, Record) and callee.owner_of("__call__"):
            return self.call(self.member(callee, "__call__", place), args, keywords, place)
        return library.call(Use(self, place, "", args, dict(keywords)), callee)

    def call_later(self, callee: Value, args: list[Value], place: Place) -> Value:
        return self.contained(lambda: self.call(callee, args, {}, place), EVERY_EXIT)

    def _enter(
        self, closure: Closure, args: list[Value], keywords: Mapping[str, Value], place: Place
    ) -> Value:
        function, given = closure.function, [closure.receiver, *args, *keywords.values()]
        key = (function, (closure.scope, *(_fingerprint(value) for value in given)))
        earlier = self._walks.setdefault(key, [])
        recursive = any(frame.function is function for frame in self.frames)
        worn = self._spent[function] > _STEPS_FOR_ONE_FUNCTION and not any(map(is_telling, given))
        if recursive or worn or len(self.frames) > _DEEPEST_CALL:
            return Term("other", *given, self._results.get(function))
        if len(earlier) >= _WALKS_WITH_SAME_ARGUMENTS and closure.unit.language != Language.SHELL:
            return earlier[0]
        steps_before = self.steps_left
        outer = self.scope, self.unit, self.loop_depth
        parent = self.scope if closure.unit.language == Language.SHELL else closure.scope
        self.scope, self.unit = Record(parents=(parent,), born=self.guards, kind="scope"), closure.unit
        self.frames.append(frame := Frame(self.guards, function))
        self.callers.append(place)
        self._bind_arguments(closure, args, keywords)
        self.contained(lambda: self.block(function.body), (t.Exit.RETURN, t.Exit.LOOP))
        self.callers.pop()
        self.frames.pop()
        self.scope, self.unit, self.loop_depth = outer
        result: Value = None
        for guards, value in reversed(frame.returned):
            result = choose(guards, value, result)
        self._spent[function] += steps_before - self.steps_left
        earlier.append(frame.yielded or result)
        self._results.setdefault(function, earlier[-1])
        return earlier[-1]

    def _bind_arguments(self, closure: Closure, args: list[Value], keywords: Mapping[str, Value]) -> None:
        function = closure.function
        if closure.receiver is not MISSING and function.takes_self:
            args = [closure.receiver, *args]
        if closure.receiver is not MISSING and (function.name or not closure.scope.owner_of("this")):
            self.scope.fields["this"] = closure.receiver
        for i, param in enumerate(function.params):
            value: Value
            if param.rest and keywords and i == len(function.params) - 1:
                value = Record(dict(keywords.items()))
            elif param.rest:
                value = args[0] if param.name == "@" and args and _is_argv(args[0]) else Items(args[i:])
            elif param.name in keywords:
                value = keywords[param.name]
            elif i < len(args):
                value = args[i]
            else:
                value = self.evaluate(param.default) if param.default else Term("other")
            self.bind(param.target, value, declares=True)

    def take_over(self, other: "Interpreter") -> None:
        """Starts with what another walk's loading of a file has set up."""
        self.modules.loaded = dict(other.modules.loaded)
        self.environment, self.cwd, self.decoded = dict(other.environment), other.cwd, list(other.decoded)

    def behave(self, behaviour: str, use: Use) -> Value:
        name, _, detail = behaviour.partition(":")
        use.name = detail or use.name
        return _BEHAVIOURS[name](use)

    def run_command(self, words: list[Value], place: Place) -> Value:
        self.stand_at(place)
        return run_command(self, words, place)

    def run_code(
        self, code: Value, language: Language | None, place: Place, args: Sequence[Value] = ()
    ) -> Value:
        return self.modules.run_code(code, language, place, args)

    def run_file(self, file: PackageFile, place: Place, args: Sequence[Value], inline: bool) -> Value:
        return self.modules.run_file(file, place, args, inline)

    def load(self, module: str) -> Value:
        return self.modules.load(module)


def _is_argv(value: Value) -> bool:
    return isinstance(value, Source) and value.op == "argv"


def _fingerprint(value: Value) -> object:
    if isinstance(value, Closure):
        return value.function
    if isinstance(value, Term) and value.op == "concat":
        return tuple(_fingerprint(part) for part in value.args)
    return value if is_constant(value) or isinstance(value, Api) else sources_of(value)
