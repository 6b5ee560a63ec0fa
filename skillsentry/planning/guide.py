"""Asks the analysis how a line that only forcing got to could be reached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from skillsentry.analysis.entries.routes import Analyser
from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.solving.goals import ALREADY, any_of
from skillsentry.analysis.solving.solver import Solver
from skillsentry.analysis.statements.listing import statements_around
from skillsentry.analysis.statements.way import way_to
from skillsentry.domain.plan import Approach, Condition, EntryPoint, Exercise
from skillsentry.domain.skill import Skill
from skillsentry.domain.standing import Standing
from skillsentry.domain.trace import Line

_ROUTES_COMPARED = 4
_TURNS_SOLVED = 2


def approaches(
    skill: Skill, analyser: Analyser, routes: Sequence[Route], stack: Sequence[Line], turns: Sequence[Line]
) -> list[Approach]:
    """From the entry points that lead to the stack's lines, then by calling its function directly."""
    if not stack:
        return []
    starts = [r for r in routes if not r.entry.function and _is_started(r.entry) and stack[0] in r.guards_at]
    # A script can be given any argument, so it is a better way in than a command that fixes them.
    starts.sort(key=lambda route: bool(route.entry.snippet and route.entry.snippet.shown))
    found = [_approach(skill, route, stack, turns) for route in starts[:_ROUTES_COMPARED]]
    found.sort(key=lambda way: sum(not condition.options for condition in way.conditions))
    return [*found, *_direct_calls(skill, analyser, stack, turns)]


def _is_started(entry: EntryPoint) -> bool:
    return not entry.snippet or entry.snippet.standing is not Standing.QUOTED


def _direct_calls(
    skill: Skill, analyser: Analyser, stack: Sequence[Line], turns: Sequence[Line]
) -> Iterator[Approach]:
    line = stack[0]
    name = next((statement.function for statement in statements_around(skill, line)[-1:]), "")
    route = analyser.function(line.path, name) if name else None
    way = route and _approach(skill, route, stack, turns)
    if (language := skill.by_path[line.path].language) and language.is_analysed:
        label, citation = f"{name} in {line.path}" if name else line.path, skill.cite(line.path, line.number)
        goal = Exercise(line.number, way=way_to(skill.by_path[line.path].text or "", language, line.number))
        entry = EntryPoint(label, citation, language, line.path, name, exercise=goal)
        yield Approach(entry, way.conditions if way else ())


def _approach(skill: Skill, route: Route, stack: Sequence[Line], turns: Sequence[Line]) -> Approach:
    solver = Solver(route.state_files)
    guards = route.guards_at.get(stack[0], ())
    solved = [(guard.place, solver.satisfy(guard)) for guard in guards]
    met = {Line(guard.place.path, guard.place.line) for guard in guards}
    # A branch that the line does not stand in may still have chosen what it acts on.
    for turn in [turn for turn in turns if turn not in met and turn in route.tests_at][:_TURNS_SOLVED]:
        guard = route.tests_at[turn]
        sides = any_of(solver.satisfy(side) for side in (guard, replace(guard, wanted=False)))
        solved.append((guard.place, [option for option in sides if option] + ALREADY))
    conditions = (
        Condition(skill.cite(place.path, place.line), tuple(options))
        for place, options in solved
        if options != ALREADY
    )
    return Approach(route.entry, tuple(dict.fromkeys(conditions)))
