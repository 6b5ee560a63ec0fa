"""Works backwards from a condition to what the world must hold for it to be true."""

import base64
import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from skillsentry.analysis.evaluation.dataflow import split_texts
from skillsentry.analysis.evaluation.values import (
    MISSING,
    TESTS,
    Choice,
    Guard,
    Items,
    Record,
    Source,
    Term,
    Value,
    alternatives,
    as_text,
    is_constant,
    sources_of,
    spelling,
)
from skillsentry.analysis.libraries.clock import formatted
from skillsentry.analysis.solving.goals import ALREADY, FALSE, TRUE, Goal, Options, all_of, any_of, repeated
from skillsentry.analysis.solving.samples import capturing_samples, glob_sample, regex_sample
from skillsentry.analysis.solving.source_needs import SourceNeeds
from skillsentry.domain.content import INI_START
from skillsentry.domain.plan import Relation

_FLIPPED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
_MOST_STEPS = 500
_LONGEST_PADDING = 100_000


class Solver:
    def __init__(self, state_files: Collection[str]) -> None:
        self._sources = SourceNeeds(state_files)
        self._steps = 0
        self._open: set[Items | Record] = set()
        self._solved: dict[Guard, Options] = {}

    def satisfy(self, guard: Guard) -> Options:
        if guard not in self._solved:
            self._solved[guard] = self.reach(guard.test, TRUE if guard.wanted else FALSE)
        return self._solved[guard]

    def reach(self, value: Value, goal: Goal) -> Options:
        self._steps, self._open = _MOST_STEPS, set()
        try:
            return self._solve(value, goal)
        except (RecursionError, TypeError, ValueError, LookupError, ArithmeticError):
            return []  # any condition at all comes through here, and one that we cannot solve is unmet

    def _guards(self, guards: Iterable[Guard], hold: bool) -> Options:
        each = (self._solve(guard.test, TRUE if guard.wanted == hold else FALSE) for guard in guards)
        return all_of(each) if hold else any_of(each)

    def _solve(self, value: Value, goal: Goal) -> Options:
        self._steps -= 1
        if self._steps < 0:
            return ALREADY if goal.negative else []
        if is_constant(value) or value is MISSING:
            return ALREADY if goal.met_by(value or (None if value is MISSING else value)) else []
        if isinstance(value, Choice):
            return self._choice(value, goal)
        if isinstance(value, Source):
            return self._sources.needs(value, goal)
        if isinstance(value, Items | Record):
            if value in self._open:  # as in `if not found: found.append(…)`
                return ALREADY
            self._open.add(value)
            options = self._collection(value, goal)
            self._open.remove(value)
            return options
        if not isinstance(value, Term):
            return self._unknown(value, goal)
        if value.op == "matches" and _names_a_value(goal):
            return self._captured(value, goal)
        if value.op in TESTS and not goal.keys and (wanted := _as_boolean(goal)) is not None:
            return self._test(value, wanted)
        return self._transform(value, goal)

    def _choice(self, choice: Choice, goal: Goal) -> Options:
        sides = ((self._solve(choice.chosen, goal), True), (self._solve(choice.otherwise, goal), False))
        found = any_of(
            all_of((options, self._guards(choice.guards, hold))) for options, hold in sides if options
        )
        looped = next((guard.test for guard in choice.guards if isinstance(guard.test, Source)), None)
        if not found and looped and goal.relation is Relation.AT_LEAST and is_constant(choice.chosen):
            return self._length(Term("part", looped, "\n"), goal)  # a counter, after one round of its loop
        return found

    def _collection(self, value: Items | Record, goal: Goal) -> Options:
        members = (
            value.values
            if isinstance(value, Items)
            else [*value.fields.values(), *(v for _, v in value.unkeyed)]
        )
        if goal.keys and isinstance(value, Record) and goal.keys[0] in value.fields:
            return self._solve(value.fields[goal.keys[0]], replace(goal, keys=goal.keys[1:]))
        if goal.relation is Relation.PRESENT:
            firsts = (pair for member in members for pair in alternatives(member)[:1])
            return any_of(all_of((self._guards(g, True), self._found(v))) for g, v in firsts) or ALREADY
        return ALREADY if goal.negative else any_of(self._solve(member, goal) for member in members)

    def _found(self, member: Value) -> Options:
        """A pattern in a shell array is a member only if some file fits it."""
        is_fitting = isinstance(member, Term) and member.op == "entry"
        return self._solve(member, TRUE) if is_fitting else ALREADY

    def _test(self, term: Term, wanted: bool) -> Options:
        goal = TRUE if wanted else FALSE
        match term.op, term.args:
            case "not", [inner]:
                return self._solve(inner, FALSE if wanted else TRUE)
            case "and" | "or", parts:
                each = (self._solve(part, goal) for part in parts)
                return all_of(each) if (term.op == "and") == wanted else any_of(each)
            case "eq", [left, right]:
                return self._against(
                    right, lambda constant: self._solve(left, _equality(constant, wanted)), wanted
                )
            case op, [left, right] if op in _FLIPPED:
                return self._compare(op if wanted else _OPPOSITE[op], left, right)
            case "ordered", [str() as op, Items() as left, Items() as right] if len(left.values) != len(
                right.values
            ):
                return self._compare(op if wanted else _OPPOSITE[op], left, right)
            case "ordered", [str() as op, Items() as left, Items() as right]:
                op = op if wanted else _OPPOSITE[op]
                return all_of(
                    self._compare(op, a, b) for a, b in zip(left.values, right.values, strict=False)
                )
            case "failure", sources if wanted:
                return any_of([*map(self._sources.failure, sources), ALREADY])
            case "failure", sources:
                programs = (source for source in sources_of(*sources) if source.op == "installed")
                return all_of(self._sources.needs(program, TRUE) for program in programs)
            case _, [Source(op="environment" | "argv") as whole, part] if not wanted and isinstance(
                part, str
            ):
                return self._sources.needs(whole, Goal(Relation.DIFFERS, part))
            case _ if not wanted:
                return ALREADY
            case "contains", [str() as text, item]:
                return self._solve(item, Goal(Relation.EQUALS, text.split()[0] if text.split() else text))
            case op, [subject, part]:
                return self._against(
                    part, lambda constant: self._resemble(op, subject, as_text(constant)), True
                )
        return []

    def _against(self, other: Value, solve: Callable[[Value], Options], positive: bool) -> Options:
        """Solves for each constant that the other side of a comparison can be."""
        sides = [(guards, side) for guards, side in alternatives(other) if is_constant(side)]
        found = any_of(all_of((solve(side), self._guards(guards, True))) for guards, side in sides)
        return found if sides or positive else ALREADY

    def _resemble(self, op: str, subject: Value, text: str) -> Options:
        sample = regex_sample(text) if op == "matches" else glob_sample(text) if op == "like" else text
        if sample is None:
            return []
        if isinstance(subject, Term) and subject.op == "entry" and op != "matches":
            pattern = {"starts": f"{text}*", "ends": f"*{text}", "like": text}.get(op, f"*{text}*")
            return self._sources.named(subject.args[0], pattern)
        if op == "ends" or (op == "like" and text.startswith("*") and not text.endswith("*")):
            return self._solve(subject, Goal(Relation.EQUALS, "data" + sample))
        contains = self._solve(subject, Goal(Relation.CONTAINS, sample))
        is_whole = op in ("matches", "like") or (isinstance(subject, Term) and subject.op == "part")
        whole = self._solve(subject, Goal(Relation.EQUALS, sample)) if is_whole else []
        may_be_key = op == "contains" and any(need.keys for option in contains for need in option)
        return any_of([contains, whole, self._solve(subject, TRUE.inside(sample)) if may_be_key else []])

    def _captured(self, match: Term, goal: Goal) -> Options:
        """A text from which the pattern takes the wanted value, as its group or as the rest of the line."""
        subject, pattern = match.args
        wanted = as_text(math.ceil(goal.number) if goal.number is not None else goal.value)
        samples = capturing_samples(spelling(pattern), wanted)
        return any_of(self._solve(subject, Goal(Relation.CONTAINS, sample)) for sample in samples)

    def _compare(self, op: str, left: Value, right: Value) -> Options:
        if is_constant(left):
            op, left, right = _FLIPPED[op], right, left
        if isinstance(right, Items) and all(map(is_constant, right.values)) and op in ("gt", "ge"):
            newer = ".".join(["999"] * len(right.values))  # a version, split into its numbers
            return any_of(self._solve(text, Goal(Relation.EQUALS, newer)) for text in split_texts(left))
        if not any(is_constant(side) for _, side in alternatives(right)):
            left, right = Term("sub", left, right), 0

        def bound(limit: Value) -> Options:
            relation = Relation.AT_LEAST if op in ("gt", "ge") else Relation.AT_MOST
            goal = Goal(relation, limit if isinstance(limit, int | float) else as_text(limit))
            if goal.number is not None:
                return self._solve(left, Goal(relation, goal.number + {"gt": 1, "lt": -1}.get(op, 0)))
            strictly = (
                self._solve(left, replace(goal, relation=Relation.DIFFERS)) if op in ("gt", "lt") else ALREADY
            )
            return all_of((self._solve(left, goal), strictly))

        return self._against(right, bound, True)

    def _transform(self, term: Term, goal: Goal) -> Options:
        loose = (
            replace(goal, relation=Relation.CONTAINS)
            if goal.relation is Relation.EQUALS and not goal.keys
            else goal
        )
        match term.op, term.args:
            case "field", [Term(op="part", args=[text, str() as separator]), int() as index] if (
                loose is not goal
            ):
                piece = (
                    f"{goal.value}{separator}"
                    if index == 0
                    else f"x{separator}" * max(index, 1) + str(goal.value)
                )
                return any_of([self._solve(text, replace(loose, value=piece)), self._solve(text, goal)])
            case "field", [Term(op="part" | "matches") as whole, _]:
                return self._solve(whole, goal if whole.op == "part" or _names_a_value(goal) else TRUE)
            case "ini", [content]:
                form = ALREADY if goal.negative else self._solve(content, Goal(Relation.CONTAINS, INI_START))
                return all_of((self._solve(content, goal), form))
            case "suffix", [path] if goal.relation is Relation.EQUALS:
                return self._resemble("ends", path, str(goal.value))
            case "field", [owner, str() | int() as key]:
                return self._solve(owner, goal.inside(key))
            case "element", [Source(op="environment") as whole]:
                return self._sources.variable_named(whole, goal)
            case "element", [Term(op="field" | "reply") as listed]:
                return self._solve(listed, goal.inside(0))
            case "entry", [listing]:
                exact = goal.relation is Relation.EQUALS
                return self._sources.named(listing, str(goal.value)) if exact else self._solve(listing, TRUE)
            case "element" | "part" | "filtered", [whole, *_]:
                return any_of([self._solve(whole, loose), self._solve(whole, goal)])
            case "stream", [inner]:
                return self._solve(inner, goal)
            case "either", parts:
                return any_of(self._solve(part, goal) for part in reversed(parts))
            case "concat", parts:
                return self._concatenation(parts, goal)
            case "add" | "sub" | "mul" | "div" | "mod", [left, right]:
                return self._arithmetic(term, left, right, goal)
            case "len", [inner]:
                return self._length(inner, goal)
            case "index" | "count", [whole, item]:
                absent = goal.relation in (Relation.ABSENT, Relation.AT_MOST) or (
                    goal.relation,
                    goal.value,
                ) == (Relation.EQUALS, -1)
                once = self._test(Term("contains", whole, item), not absent)
                return any_of([repeated(once, _size(goal)) if term.op == "count" else [], once])
            case "status", [succeeded]:
                return self._solve(succeeded, TRUE if goal.met_by(0) else FALSE)
            case "decode", [inner, str() as encoding] if goal.relation is Relation.RUNS:
                return self._solve(inner, replace(goal, value=f"{goal.value or ''} {encoding}".strip()))
            case "decode", [inner, "base64"] if not goal.negative and goal.value is not None:
                return self._solve(
                    inner, Goal(Relation.EQUALS, base64.b64encode(str(goal.value).encode()).decode())
                )
            case op, [Source() as source, *detail] if op.startswith(("reply-", "succeeds")):
                return self._sources.outcome(op, source, detail, goal)
        return self._unknown(term, goal)

    def _concatenation(self, parts: tuple[Value, ...], goal: Goal) -> Options:
        unknown = [part for part in parts if not is_constant(part)]
        times = [part for part in unknown if isinstance(part, Source) and part.op == "clock"]
        if len(times) == len(unknown):
            form = "".join(
                spelling(part.name) if isinstance(part, Source) else as_text(part) for part in parts
            )
            return self._solve(formatted(times[0], form), goal)
        if goal.relation in (Relation.EQUALS, Relation.DIFFERS) and len(unknown) == 1 and not goal.keys:
            before, after = (part if isinstance(part, str) else "" for part in (parts[0], parts[-1]))
            rest = str(goal.value).removeprefix(before).removesuffix(after)
            return self._solve(unknown[0], _equality(rest, not goal.negative))
        if goal.relation is Relation.DIFFERS:
            return ALREADY
        return any_of(self._solve(part, goal) for part in unknown)

    def _arithmetic(self, term: Term, left: Value, right: Value, goal: Goal) -> Options:
        if goal.relation in (Relation.PRESENT, Relation.ABSENT):
            goal = Goal(Relation.EQUALS if goal.negative else Relation.DIFFERS, 0)
        if term.op in ("add", "mul") and is_constant(left):
            left, right = right, left
        target = goal.number
        if target is not None and isinstance(right, int | float) and (right or term.op in ("add", "sub")):
            if term.op == "mod":
                return ALREADY if goal.negative else self._solve(left, Goal(Relation.EQUALS, target or right))
            undone = {
                "add": target - right,
                "sub": target + right,
                "mul": target / (right or 1),
                "div": target * right,
            }
            return self._solve(left, replace(goal, value=undone[term.op]))
        if target is not None and term.op == "sub" and not goal.negative:
            return any_of([self._sources.elapsed(left, target), self._solve(right, Goal(Relation.EQUALS, 1))])
        return self._unknown(term, goal)

    def _length(self, inner: Value, goal: Goal) -> Options:
        if goal.met_by(0) and not (isinstance(inner, Source) and inner.op == "argv"):
            return (
                self._solve(inner, FALSE) if goal.relation in (Relation.ABSENT, Relation.EQUALS) else ALREADY
            )
        size = math.ceil(min(goal.number or 1, _LONGEST_PADDING)) if not goal.negative else 1
        if (counted := self._sources.length(inner, size, goal)) is not None:
            return counted
        once = self._solve(inner, TRUE)
        if size <= 1 or not isinstance(inner, Term):
            return any_of([repeated(once, size), once])
        unit = f"item{inner.args[1]}" if inner.op == "part" and len(inner.args) > 1 else "x"
        return any_of([repeated(once, size), self._solve(inner, Goal(Relation.CONTAINS, unit * size)), once])

    def _unknown(self, value: Value, goal: Goal) -> Options:
        """Something computed that we cannot undo, such as a hash."""
        sources = [source for source in sources_of(value) if source.op != "clock"][:4]
        if goal.negative or not sources_of(value):
            return ALREADY
        if goal.relation is Relation.PRESENT and sources:
            return all_of(self._sources.needs(source, TRUE) for source in sources)
        history = any_of(self._sources.history(source, goal) for source in sources)
        if goal.relation in (Relation.CONTAINS, Relation.RUNS) or goal.keys:
            return any_of([history, *(self._sources.needs(source, goal) for source in sources)])
        return history


def _names_a_value(goal: Goal) -> bool:
    is_positive = goal.relation in (Relation.EQUALS, Relation.CONTAINS, Relation.AT_LEAST)
    return is_positive and not goal.keys and not isinstance(goal.value, bool)


def _size(goal: Goal) -> int:
    """The amount that a goal asks for, if a world could hold that much."""
    wanted = goal.number if goal.relation in (Relation.AT_LEAST, Relation.EQUALS) else None
    return math.ceil(wanted) if wanted and 0 < wanted <= _LONGEST_PADDING else 1


def _as_boolean(goal: Goal) -> bool | None:
    if goal.relation in (Relation.PRESENT, Relation.ABSENT):
        return not goal.negative
    if goal.relation in (Relation.EQUALS, Relation.DIFFERS):
        return (str(goal.value).lower() not in ("false", "0")) != goal.negative
    return None


def _equality(constant: Value, wanted: bool) -> Goal:
    if constant is None or constant == "":
        return FALSE if wanted else TRUE
    value = constant if isinstance(constant, int | float) else as_text(constant)
    return Goal(Relation.EQUALS if wanted else Relation.DIFFERS, value)
