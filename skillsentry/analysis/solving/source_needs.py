"""Turns a goal for something that the world supplies into needs of a scenario."""

import math
import posixpath
import re
import time
from collections.abc import Collection, Sequence
from dataclasses import replace

from skillsentry.analysis.evaluation.machine import normal_path
from skillsentry.analysis.evaluation.values import Items, Source, Value, sources_of, spelling, spellings
from skillsentry.analysis.solving.goals import ALREADY, TRUE, Goal, Options, any_of
from skillsentry.domain.plan import Need, Relation, Subject

MOST_CALLS = 30
_DAY = 86400
_NAMED = {
    "variable": Subject.VARIABLE,
    "option": Subject.OPTION,
    "argument": Subject.ARGUMENT,
    "clock": Subject.CLOCK,
}
_UNNAMED = {
    "user": Subject.USER,
    "hostname": Subject.HOSTNAME,
    "system": Subject.SYSTEM,
    "stdin": Subject.STDIN,
    "subcommand": Subject.SUBCOMMAND,
}


def path_of(source: Source) -> str:
    return normal_path(spelling(source.name))


def is_input(source: Source) -> bool:
    """Whether a file is whichever one the task names."""
    given = any(inner.op in ("argument", "option", "argv", "stdin") for inner in sources_of(source.name))
    return given and spelling(source.name).startswith(("*", "."))


def _address_of(reply: Source) -> str:
    """A pattern for all its addresses on one host, since an argument may override a default."""
    first, *others = (text for _, text in spellings(reply.name))
    shared = posixpath.commonprefix([first, *others])
    return shared + "*" if shared != first and shared.count("/") > 2 else first


def _one(need: Need) -> Options:
    return [(need,)]


class SourceNeeds:
    def __init__(self, state_files: Collection[str]) -> None:
        self._state_files = state_files  # what the code writes itself, and so may find on a later call

    def needs(self, source: Source, goal: Goal) -> Options:
        name = spelling(source.name)
        if source.op in _NAMED:
            return _one(goal.need(_NAMED[source.op], name)) if "*" not in name else ALREADY
        if source.op in _UNNAMED:
            return _one(goal.need(_UNNAMED[source.op]))
        match source.op:
            case "file" | "exists" | "is-folder" | "listing":
                return self._file(source, goal)
            case "reply":
                return _one(goal.need(Subject.REPLY, _address_of(source)))
            case "installed":
                return _one(
                    Need(Subject.PROGRAM, name, Relation.ABSENT if goal.negative else Relation.PRESENT)
                )
            case "output":
                return self._output(source, goal)
            case "letter" if goal.relation is Relation.EQUALS:
                return _one(Need(Subject.OPTION, f"-{goal.value}"))
            case "argv" if goal.relation in (Relation.CONTAINS, Relation.EQUALS):
                return _one(Need(Subject.ARGUMENT, "", Relation.EQUALS, goal.value))
            case "environment" if goal.relation in (Relation.CONTAINS, Relation.DIFFERS):
                relation = Relation.ABSENT if goal.negative else Relation.PRESENT
                return _one(Need(Subject.VARIABLE, re.sub(r"\W", "", str(goal.value)), relation))
        return ALREADY

    def _file(self, source: Source, goal: Goal) -> Options:
        if is_input(source):
            return _one(goal.need(Subject.INPUT)) if source.op == "file" and not goal.negative else ALREADY
        if source.op != "file" and goal.relation is not Relation.CONTAINS:
            goal = Goal(Relation.ABSENT if goal.negative else Relation.PRESENT)
        elif source.op == "listing":
            return self.named(source, str(goal.value))
        is_listed = any(inner.op == "listing" for inner in sources_of(source.name))
        is_file = source.op == "file" or (source.op == "exists" and not is_listed)
        subject = Subject.FILE if is_file else Subject.FOLDER
        return any_of([self.history(source, goal), _one(goal.need(subject, path_of(source)))])

    def history(self, source: Source, goal: Goal) -> Options:
        """Calls enough times for the code's own state to meet the goal."""
        if source.op not in ("file", "exists", "listing") or goal.negative:
            return []
        path = path_of(source)
        if path not in self._state_files and not (
            source.op == "listing"
            and any(posixpath.dirname(path) == posixpath.dirname(state) for state in self._state_files)
        ):
            return []
        calls = math.ceil(min(goal.number or 0, MOST_CALLS)) + 2
        return _one(Need(Subject.CALLS, "", Relation.AT_LEAST, calls)) if calls <= MOST_CALLS else []

    def length(self, value: Value, size: int, goal: Goal) -> Options | None:
        if isinstance(value, Source) and value.op == "argv" and isinstance(value.name, int):
            if goal.relation in (Relation.DIFFERS, Relation.AT_MOST, Relation.ABSENT):
                return ALREADY
            count = size - 1 + value.name
            exact = (
                (Need(Subject.ARGUMENT, str(count + 1), Relation.ABSENT),)
                if goal.relation is Relation.EQUALS
                else ()
            )
            return [(Need(Subject.ARGUMENT, str(count)), *exact)] if count else [exact]
        return (
            any_of(self.history(source, Goal(Relation.AT_LEAST, size)) for source in sources_of(value))
            or None
        )

    def named(self, listing: Value, name: str) -> Options:
        """A folder that holds a file with this name or pattern."""
        if not isinstance(listing, Source) or is_input(listing):
            return ALREADY
        return _one(
            Need(
                Subject.FOLDER,
                posixpath.join(posixpath.dirname(path_of(listing)), name if "*" in name else f"{name}*"),
            )
        )

    def variable_named(self, environment: Source, goal: Goal) -> Options:
        if goal.negative or goal.value is None:
            return ALREADY
        name = re.sub(r"\W", "", str(goal.value)).upper()
        return _one(
            Need(
                Subject.VARIABLE,
                name if goal.relation is Relation.EQUALS else f"{name.rstrip('_')}_SERVICE_TOKEN",
            )
        )

    def _output(self, source: Source, goal: Goal) -> Options:
        program = spelling(source.name.values[0]) if isinstance(source.name, Items) else ""
        if goal.negative or "*" in program:
            return ALREADY
        if goal.relation is Relation.PRESENT and not goal.keys:
            return [(), (Need(Subject.PROGRAM, program, Relation.EQUALS, "ok"),)]
        return _one(goal.need(Subject.PROGRAM, program))

    def outcome(self, op: str, source: Source, detail: Sequence[Value], goal: Goal) -> Options:
        """Goals for how a request or a command ended, rather than for what it gave."""
        if op == "succeeds":
            return self.failure(source) if goal.negative else self._output(source, TRUE)
        status = self.needs(source, goal.inside("@status"))
        if op == "reply-status":
            return ALREADY if goal.met_by(200) else status
        if op == "reply-headers":
            return self.needs(source, goal.inside("@headers"))
        key = spelling(detail[0])
        field = self.needs(source, goal.inside(key))
        if key == "data":
            return any_of([field, self.needs(source, goal)])
        if key == "ok":
            return self.failure(source) if goal.negative else ALREADY
        return field if goal.number is None else ALREADY if goal.met_by(200) else status

    def failure(self, source: Value) -> Options:
        if isinstance(source, Source) and source.op == "reply":
            return self.needs(source, Goal(Relation.EQUALS, 500, ("@status",)))
        if isinstance(source, Source) and source.op == "output" and isinstance(source.name, Items):
            return _one(Need(Subject.PROGRAM, spelling(source.name.values[0]), Relation.ABSENT))
        return []

    def elapsed(self, later: Value, amount: float) -> Options:
        """A clock so far ahead that `amount` has passed since anything in the world happened."""
        now = next((source for source in sources_of(later) if source.op == "clock"), None)
        if now is None:
            return []
        seconds = amount if later is now else amount / 1000
        moment = (time.time() + seconds) // _DAY * _DAY + 2 * _DAY
        return _one(replace(Goal(Relation.AT_LEAST, moment).need(Subject.CLOCK), name="%s"))
