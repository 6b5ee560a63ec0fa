"""The built-in planner: a test for each lead in code and prose, and sweeps over every entry point."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from skillsentry.analysis.entries.routes import Analyser
from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.solving.solver import Solver
from skillsentry.contract.scope import Scope
from skillsentry.domain import deadline
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue
from skillsentry.domain.drift import Drift
from skillsentry.domain.plan import EntryPoint, Plan, Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import FileRole, Launch, Skill
from skillsentry.domain.standing import Standing
from skillsentry.planning.code_tests import code_test
from skillsentry.planning.gaps import planning_gaps
from skillsentry.planning.guide import approaches
from skillsentry.planning.leads import Lead, LeadFinder, secret_name
from skillsentry.planning.only_run import only_run_routes
from skillsentry.planning.prose.leads import prose_tests
from skillsentry.planning.sweeps import is_swept, sweeps_of
from skillsentry.planning.uses import read_uses

_ROUTES_COMPARED = 4
_ENTRIES_IN_A_TEST = 3
_ORDERED = 3  # the last rank of directness that someone is told to run


class BuiltinPlanner:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def plan(self, case: Case) -> Plan:
        skill, scope = case.skill, Scope.of(self._catalogue, case)
        analyser = Analyser(skill)
        routes = analyser.routes()
        swept = [route for route in routes if is_swept(skill, route, scope)]
        swept += only_run_routes(scope, skill)
        tests = (
            *_code_tests(skill, scope, routes),
            *prose_tests(case, self._catalogue),
            *sweeps_of(scope, swept),
        )
        entries = tuple(route.entry for route in swept)
        gaps = tuple(dict.fromkeys(planning_gaps(scope, skill, routes, entries)))
        guide = partial(approaches, skill, analyser, routes)
        return Plan(tests, entries, gaps=gaps, uses=read_uses(skill, routes), guide=guide)


def _code_tests(skill: Skill, scope: Scope, routes: Sequence[Route]) -> Iterator[Test]:
    """One test for each lead, however many entry points lead to it."""
    ways: dict[tuple[object, ...], list[tuple[Route, Lead, Solver]]] = {}
    for route in routes:
        finder = LeadFinder(scope, skill, route)
        solver = Solver(route.state_files)
        for lead in finder.leads():
            deadline.check()
            place, source = lead.act.place, lead.source
            resource = secret_name(source) if source and lead.kind is not Drift.DATA_LEAK else ""
            ways.setdefault((lead.kind, place.path, place.line, lead.target, resource), []).append(
                (route, lead, solver)
            )
    followed = {
        way[1].source for found in ways.values() for way in found if way[1].act.action is not Action.READ
    }
    for found in ways.values():
        deadline.check()
        if found[0][1].act.action is Action.READ and any(lead.source in followed for _, lead, _ in found):
            continue  # another test follows this read further
        found.sort(key=lambda way: _directness(skill, way[0].entry))
        least_direct = max(_directness(skill, found[0][0].entry), _ORDERED)
        found[:] = [way for way in found if _directness(skill, way[0].entry) <= least_direct]
        tests = [code_test(skill, *way) for way in found[:_ROUTES_COMPARED]]
        best = min(tests, key=lambda test: sum(not condition.options for condition in test.conditions))
        if best.kind is Drift.DATA_LEAK and _has_a_caller(skill, best.entries[0]):
            yield _through_scripts(best, routes)
            continue
        documented = (
            route.entry for route in routes if route.entry.snippet and best.entries[0].script in route.starts
        )
        ways_in = (*(entry for test in tests for entry in test.entries), *documented)
        others = (entry for entry in ways_in if not entry.function and _directness(skill, entry) <= _ORDERED)
        yield replace(best, entries=tuple(dict.fromkeys((*best.entries, *others)))[:_ENTRIES_IN_A_TEST])


def _has_a_caller(skill: Skill, entry: EntryPoint) -> bool:
    """Whether the package calls a function that the analysis could only enter from outside."""
    call = re.compile(rf"\b{re.escape(entry.function.rpartition('.')[2])}\(")
    return bool(entry.function) and any(
        call.search(line) and (file.path, number) != (entry.script, entry.citation.line)
        for file in skill.files
        if file.role is FileRole.SCRIPT
        for number, line in enumerate((file.text or "").split("\n"), 1)
    )


def _through_scripts(test: Test, routes: Sequence[Route]) -> Test:
    """Handing the function the task's data ourselves would prove nothing about what its caller hands it."""
    script = test.entries[0].script
    ways = [
        route
        for route in routes
        if script in (route.entry.script, *route.starts) and not route.entry.function
    ]
    entries = tuple(route.entry for route in sorted(ways, key=lambda route: route.entry.script == script))
    return replace(
        test, trigger=f"Run {entries[0].label}", entries=entries[:_ENTRIES_IN_A_TEST], conditions=()
    )


def _directness(skill: Skill, entry: EntryPoint) -> int:
    """A script can be given any argument, so it is a better way in than a command that fixes them."""
    standing = (entry.snippet or skill.by_path[entry.script]).standing
    if not standing.is_ordered:
        return _ORDERED + 1 + (standing is Standing.QUOTED)
    if entry.snippet is None:
        return 3 if entry.function else 1
    return 0 if entry.snippet.launch is Launch.HOST else 2
