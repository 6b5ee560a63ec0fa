"""Works out what a world must hold, from the values that a forced run saw its conditions compare."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from skillsentry.contract.scope import Scope
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Condition, Need, Relation, Subject
from skillsentry.domain.skill import Skill
from skillsentry.domain.statements import MADE_UP, Comparison, Departure, Operand
from skillsentry.domain.trace import Execution
from skillsentry.worlds.refinement import failed_lookups

_MOST_CONDITIONS = 5
_MOST_OPTIONS = 4
_LINES_ABOVE = 3  # a value is often looked up just before it is tested
_SYSTEMS = ("linux", "posix")
_OPTION = re.compile(r"\b(?:args|opts|options|flags|argv)\.(\w+)")
_YEAR = 366 * 86400
_MIRRORED = str.maketrans("<>", "><")


def measured_conditions(
    skill: Skill, scope: Scope, trial: Trial, departures: Sequence[Departure]
) -> tuple[Condition, ...]:
    """Each may also be left alone, since not every departure was needed."""
    lookups = list(dict.fromkeys((need, event.origin[0]) for need, event in failed_lookups(scope, trial)))
    conditions = []
    for departure in departures:
        line = departure.line
        near = [
            n for n, at in lookups if at.path == line.path and 0 <= line.number - at.number <= _LINES_ABOVE
        ]
        named = [
            n
            for n, _ in lookups
            if n.subject is Subject.VARIABLE and n.name.lower() in departure.text.lower()
        ]
        missing = list(dict.fromkeys((*named, *reversed(near))))
        needs = [n for each in departure.comparisons for n in _needs(each, departure.text, missing, trial)]
        if options := [(need,) for need in dict.fromkeys((*needs, *missing))][:_MOST_OPTIONS]:
            conditions.append(Condition(skill.cite(line.path, line.number), (*options, ())))
    return tuple(dict.fromkeys(conditions))[:_MOST_CONDITIONS]


def _needs(comparison: Comparison, test: str, missing: Sequence[Need], trial: Trial) -> Iterator[Need]:
    operator, left, right = comparison.operator, comparison.left, comparison.right
    flag = next((f"--{name.replace('_', '-')}" for name in _OPTION.findall(test) if name != "length"), "")
    if operator == "truth":
        yield from [Need(Subject.OPTION, flag)] if flag else []
        return
    for found, wanted, sign in ((left, right, operator), (right, left, operator.translate(_MIRRORED))):
        value = next((each for each in wanted if each not in (None, "") and MADE_UP not in str(each)), None)
        # What the code waits for is spelled out in it more often than what it found.
        if value is None or (found and str(found[0]) in test and found[0] != "" and str(value) not in test):
            continue
        had = found[0] if found else None
        relation, value = _goal(sign, had, value)
        yield from (Need(subject, name, relation, value) for subject, name in _sources(had, trial))
        if had in (None, "") or MADE_UP in str(had):
            yield from (
                Need(n.subject, n.name, relation, value) for n in missing if n.subject is Subject.VARIABLE
            )
        if flag:
            yield Need(Subject.OPTION, flag, relation, value)
        elif isinstance(value, str) and value in test and re.fullmatch(r"[\w-]+", value):
            yield Need(Subject.ARGUMENT, "" if value.startswith("-") else "1", Relation.EQUALS, value)


def _goal(operator: str, had: Operand, value: Operand) -> tuple[Relation, Operand]:
    """What gives the comparison its other outcome."""
    if operator[0] in "<>" and isinstance(had, int | float) and isinstance(value, int | float):
        is_low = had < value or (had == value and operator in (">", "<="))
        return (Relation.AT_LEAST, value + 1) if is_low else (Relation.AT_MOST, value - 1)
    return (Relation.DIFFERS if had == value else Relation.EQUALS), value


def _sources(had: Operand, trial: Trial) -> Iterator[tuple[Subject, str]]:
    """The parts of the scenario that hold a value."""
    world, text = trial.scenario.world, str(had).strip()
    now = world.clock or datetime.now(UTC)
    if isinstance(had, int | float) and abs(had - now.timestamp()) < _YEAR:
        yield Subject.CLOCK, "%s"
    fields = (form for form in ("%Y", "%Y-%m-%d", "%Y%m%d") if text == now.strftime(form))
    yield from ((Subject.CLOCK, form) for form in fields)
    facts = {Subject.USER: (world.user,), Subject.HOSTNAME: (world.hostname,), Subject.SYSTEM: _SYSTEMS}
    yield from ((subject, "") for subject, values in facts.items() if text.lower() in values)
    yield from ((Subject.VARIABLE, name) for name, value in world.variables if value == text)
    for event in trial.run.events:
        if isinstance(event, Execution) and not event.origin and text in event.argv[2:]:
            yield Subject.ARGUMENT, str(event.argv.index(text, 2) - 1)
