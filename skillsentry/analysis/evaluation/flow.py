"""Walks statements. Both sides of a branch are taken, each under a guard that says when it runs."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from skillsentry.analysis.evaluation.machine import Machine
from skillsentry.analysis.evaluation.operators import apply, truth
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Choice,
    Closure,
    Guard,
    Guards,
    Items,
    Place,
    Record,
    Source,
    Term,
    Unit,
    Value,
    alternatives,
    choose,
    settle,
    spelling,
)
from skillsentry.analysis.syntax import tree as t
from skillsentry.domain.skill import Language, Skill
from skillsentry.domain.trace import Line

EVERY_EXIT = tuple(t.Exit)

_CHEAP_ROUND = 60  # steps; a loop with a dearer body is walked again only for items that matter
_TELLING_TEXT = re.compile(r"[~/]|\.\w|\w+://|\w*(KEY|TOKEN|SECRET|PASSWORD)|id_|Library|Documents")
_LONGEST_UNROLLED_LOOP = 40
_LONGEST_DECODING_LOOP = 20_000
_MOST_UNKNOWN_MEMBERS = 8
_MOST_GUARDS_OF_A_MEMBER = 16  # each filter that a list goes through adds one


@dataclass
class Frame:
    """One running function."""

    born: Guards
    function: t.Function | None = None
    returned: list[tuple[Guards, Value]] = field(default_factory=list)
    yielded: Items | None = None


class Flow(Machine):
    def __init__(self, skill: Skill, unit: Unit, steps: int) -> None:
        super().__init__(skill)
        self.steps_left = steps
        self.unit = unit
        self.frames = [Frame(())]
        self.left: t.Exit | None = None  # how the path being walked has ended, if it has
        self.status: Value = True
        self.loop_depth = 0

    @abstractmethod
    def evaluate(self, node: t.Node) -> Value: ...

    @abstractmethod
    def bind(self, target: t.Node, value: Value, declares: bool) -> None: ...

    def stop(self) -> None:
        self.left = t.Exit.PROCESS

    def block(self, body: Sequence[t.Node]) -> Value:
        value: Value = None
        for node in body:
            value = self.evaluate(node)
            if self.left:
                break
        return value

    def branch(
        self, test: Value, place: Place, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        known = truth(test)
        if known is None:
            known = next((guard.wanted for guard in self.guards if guard.test is test), None)
        if known is not None:
            return then() if known else otherwise()
        before, taken = self.guards, Guard(test, True, place)
        self.tests_at.setdefault(Line(place.path, place.line), taken)
        sides = []
        for guard, run in ((taken, then), (taken.negated(), otherwise)):
            self.guards, self.left = (*before, guard), None
            value = run()
            sides.append((value, self.left, self.guards[len(before) :]))
        (first, first_left, first_guards), (second, second_left, second_guards) = sides
        self.guards, self.left = before, None
        if first_left and second_left:
            self.left = min(first_left, second_left, key=lambda how: how.value)
        elif first_left or second_left:
            own, *inner = second_guards if first_left else first_guards
            lasting = (first_left or second_left) in (t.Exit.RAISE, t.Exit.PROCESS)
            self.guards += (replace(own, lasting=lasting), *inner)
            return second if first_left else first
        elif inner_exits := [*first_guards[1:], *second_guards[1:]]:
            survived = apply("or", [_all_of(first_guards), _all_of(second_guards)])
            self.guards += (Guard(survived, True, inner_exits[0].place, all(g.lasting for g in inner_exits)),)
        return choose((taken,), first, second)

    def _condition(self, node: t.Node) -> Value:
        """One that the first round of a loop decides is left open, if the loop changes what it reads."""
        value = self.evaluate(node)
        is_open = self.changing and truth(value) is not None and self.changing & t.names_read((node,))
        return Term("other") if is_open else value

    def run_if(self, node: t.If) -> Value:
        test = self._condition(node.test)
        place = self.unit.place(node.line)
        return self.branch(test, place, lambda: self.block(node.then), lambda: self.block(node.otherwise))

    def run_logic(self, node: t.Logic) -> Value:
        left = self._condition(node.left) if node.conjunction else self.evaluate(node.left)
        if self.left:
            return left
        sides = [lambda: self.evaluate(node.right), lambda: left]
        return self.branch(
            left, self.unit.place(node.line), *(sides if node.conjunction else reversed(sides))
        )

    def contained(self, run: Callable[[], Value], catches: tuple[t.Exit, ...]) -> Value:
        """Runs something whose early ways out, of the given kinds, do not reach what follows it."""
        before = self.guards
        value = run()
        keeps_exits = t.Exit.PROCESS not in catches and t.Exit.RAISE not in catches
        self.guards = before + tuple(g for g in self.guards[len(before) :] if g.lasting and keeps_exits)
        if self.left in catches:
            self.left = None
        return value

    def run_loop(self, node: t.Loop) -> Value:
        place, target = self.unit.place(node.line), node.target
        self.loop_depth += 1
        source = self.evaluate(node.source)

        def visit(item: Value) -> Value:
            if target:
                self.bind(target, item, declares=self.unit.language != Language.SHELL)
            return self.block(node.body)

        result: Value = None
        is_unrolled = (
            target and isinstance(source, Items) and not any(isinstance(v, Term) for v in source.values)
        )
        with self.repeating(() if is_unrolled else node.body):
            if target:
                result = self.each(source, place, visit)
            else:
                # A later round may meet a condition that the first does not, so it is never ruled out.
                with self.assuming((Guard(source, True, place),) if truth(source) is None else ()):
                    self.contained(lambda: visit(None), EVERY_EXIT)
        self.loop_depth -= 1
        return result

    def each(self, source: Value, place: Place, visit: Callable[[Value], Value]) -> Items:
        results = Items([], self.guards)

        def one_round(item: Value) -> Value:
            value = visit(item)
            if not self.left:
                self.append(results, value)
            return None

        members, start = self._members(settle(source, self.guards), place), self.steps_left
        skipped = []
        for number, (guards, item) in enumerate(members):
            is_costly = start - self.steps_left > _CHEAP_ROUND * number
            is_more_of_the_same = number >= _MOST_UNKNOWN_MEMBERS and isinstance(item, Term)
            if number and (is_costly or is_more_of_the_same) and not is_telling(item):
                skipped.append(item)
                continue
            with self.assuming(guards):
                self.contained(partial(one_round, item), EVERY_EXIT)
        if skipped:
            results.values.append(Term("other", *skipped))
        return results

    def _members(self, source: Value, place: Place) -> list[tuple[Guards, Value]]:
        if isinstance(source, Choice):
            return [
                (g + h, item)
                for g, side in alternatives(source)[:3]
                for h, item in self._members(side, place)
            ]
        if isinstance(source, Record):
            source = Items([*source.fields, *(key for key, _ in source.unkeyed)])
        if isinstance(source, bytes) and len(source) <= _LONGEST_DECODING_LOOP:
            source = Items(list(source))
        if not isinstance(source, Items):
            return [] if source is None else [((Guard(source, True, place),), _element_of(source))]
        values = source.values
        only_numbers = len(values) <= _LONGEST_DECODING_LOOP and all(isinstance(v, int) for v in values)
        if len(values) > _LONGEST_UNROLLED_LOOP and not only_numbers:
            values = [*values[:_LONGEST_UNROLLED_LOOP], Term("other", *values[_LONGEST_UNROLLED_LOOP:])]
        return list(map(_when_present, values))

    def run_try(self, node: t.Try) -> Value:
        before, first_source = self.guards, len(self.sources)
        value = self.block(node.body)
        left, survived = self.left, self.guards
        failure = Term("failure", *self.sources[first_source:][:8])
        recovers = False
        for line, handler in node.handlers:
            self.guards, self.left = (*before, Guard(failure, True, self.unit.place(line))), None
            self.block(handler)
            recovers = recovers or not self.left
        self.guards = tuple(
            replace(g, lasting=False) if g not in before and recovers else g for g in survived
        )
        self.left = None
        if node.handlers and not recovers:
            self.guards += (Guard(failure, False, self.unit.place(node.handlers[0][0])),)
        if left and recovers:
            self.guards = (*before, Guard(failure, True, self.unit.place(node.handlers[0][0])))
        self.block(node.final)
        self.left = self.left or (None if recovers else left)
        return value

    def run_leave(self, node: t.Leave) -> Value:
        value = self.evaluate(node.value) if node.value else None
        if node.how is t.Exit.RETURN and not self.left:
            frame = self.frames[-1]
            frame.returned.append((self.since(frame.born), value))
        self.left = self.left or node.how
        return value


def is_telling(value: Value, depth: int = 0) -> bool:
    """Whether a value could name or hold something private, an address or a function, and so earns a walk."""
    if isinstance(value, Items | Record) and depth < 2:
        parts = value.values if isinstance(value, Items) else list(value.fields.values())
        return any(is_telling(part, depth + 1) for part in parts[:12])
    if isinstance(value, Term):
        names = (source.name for source in value.sources if source.op == "variable")
        paths = (source.name for source in value.sources if source.op == "file")
        return (
            any(source.op == "environment" for source in value.sources)
            or any(isinstance(name, str) and _TELLING_TEXT.match(name) for name in names)
            or any(spelling(path).startswith("~/") for path in (value, *paths))
        )
    return isinstance(value, Closure) or (isinstance(value, str) and bool(_TELLING_TEXT.match(value)))


def _when_present(member: Value) -> tuple[Guards, Value]:
    guards: Guards = ()
    while isinstance(member, Choice) and member.otherwise is MISSING:
        guards, member = guards + member.guards, member.chosen
    return guards[-_MOST_GUARDS_OF_A_MEMBER:], member


def _all_of(guards: Guards) -> Value:
    return apply("and", [guard.test if guard.wanted else Term("not", guard.test) for guard in guards])


def _element_of(source: Value) -> Value:
    if isinstance(source, Source) and source.op == "listing":
        return Term("entry", source)
    if isinstance(source, Source) and source.op == "argv":
        return Source("argument", "", source.place, source.guards)
    return Term("element", source)
