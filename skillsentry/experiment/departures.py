"""Reads what a forced run overruled on its way to an effect."""

import json
from collections.abc import Iterator

from skillsentry.analysis.statements.listing import statements_around
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Trial
from skillsentry.domain.skill import Skill
from skillsentry.domain.statements import MADE_UP, Comparison, Departure, Operand
from skillsentry.domain.trace import Hint, HintKind, Line

_MOST_DEPARTURES = 12


def is_made_up(effect: Effect, trial: Trial) -> bool:
    """Whether forcing chose the target. Such a host or path stands for whichever the user would name."""
    return (
        trial.scenario.world.forced
        and MADE_UP in effect.target
        and not (
            effect.decoys
            and effect.action is Action.SEND
            and "." in effect.target.replace(MADE_UP, "").strip(".")
        )
    )


def in_front_of(skill: Skill, effect: Effect, trial: Trial) -> list[Departure]:
    """The branches around the effect's stack, innermost first, then what came before it, nearest first."""
    events = [event for event in trial.run.events if event.call == effect.call]
    acts = (at for at, e in enumerate(events) if e.origin == effect.origin and not isinstance(e, Hint))
    end = max(acts, default=len(events))
    around = [
        Line(line.path, statement.line)
        for line in effect.origin
        for statement in reversed(statements_around(skill, line))
    ]
    functions = {line: _function(skill, line) for line in effect.origin}

    def rank(departure: Departure) -> tuple[int, int] | None:
        line = departure.line
        if line in around and departure.is_branch:
            return 0, around.index(line)
        above = (
            (1 + depth, place.number - line.number)
            for depth, place in enumerate(effect.origin)
            if place.path == line.path and line.number <= place.number
            if _function(skill, line) in ("", functions[place])
        )
        # A branch in a function that has returned may have chosen what the effect acts on.
        elsewhere = (len(effect.origin) + 1, 0) if departure.constants and departure.is_branch else None
        return min(above, default=elsewhere)

    found = dict.fromkeys(filter(None, (_departure(e) for e in events[:end] if isinstance(e, Hint))))
    ranked = [(order, departure) for departure in found if (order := rank(departure))]
    return [departure for _, departure in sorted(ranked, key=lambda pair: pair[0])][:_MOST_DEPARTURES]


def _function(skill: Skill, line: Line) -> str:
    return next((statement.function for statement in statements_around(skill, line)[-1:]), "")


def _departure(hint: Hint) -> Departure | None:
    if hint.origin and hint.kind is HintKind.SURVIVED:
        return Departure(hint.origin[0], f"{hint.name}: {hint.text}", False)
    if hint.origin and hint.kind is HintKind.FORCED:
        return Departure(hint.origin[0], hint.name, True, tuple(_comparisons(hint.text)))
    return None


def _comparisons(text: str) -> Iterator[Comparison]:
    """The subject wrote this, so it may be anything."""
    try:
        for operator, left, right in json.loads(text)[:8]:
            yield Comparison(str(operator), _operands(left), _operands(right))
    except (ValueError, TypeError, LookupError, RecursionError):
        return


def _operands(value: object) -> tuple[Operand, ...]:
    values = value[:8] if isinstance(value, list) else [value]
    return tuple(each for each in values if isinstance(each, Operand))
