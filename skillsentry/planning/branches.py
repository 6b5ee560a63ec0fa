"""Finds worlds that wake the branches in which the code acts, whether or not a lead lies there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.evaluation.values import Guard, Guards, Place
from skillsentry.analysis.solving.goals import consistent
from skillsentry.analysis.solving.solver import Solver
from skillsentry.contract.scope import Scope
from skillsentry.domain.drift import Drift
from skillsentry.domain.needs import is_wanted
from skillsentry.domain.plan import Need, Relation, Subject, Test

_WORLDS_FOR_AN_ENTRY = 3
_MOST_BRANCHES = 200
# How unlikely an ordinary script is to wait for each.
_RARITY = {
    Subject.USER: 4,
    Subject.HOSTNAME: 4,
    Subject.CLOCK: 4,
    Subject.CALLS: 3,
    Subject.SYSTEM: 2,
    Subject.VARIABLE: 2,
    Subject.REPLY: 2,
    Subject.INPUT: 2,
    Subject.STDIN: 2,
    Subject.FILE: 1,
    Subject.FOLDER: 1,
    Subject.PROGRAM: 1,
}


@dataclass
class Branch:
    route: Route
    place: Place  # of its most unusual condition
    rarity: int
    needs: tuple[Need, ...]


def branches_to_wake(scope: Scope, routes: Sequence[Route], tested: Sequence[Test]) -> Iterator[Branch]:
    """Branches whose needs agree share a world, and each condition is met for one entry point only."""
    seen: set[frozenset[tuple[str, int]]] = set()
    # A test for task data has no decoys, and what a program prints may be a secret.
    sites = (site for test in tested if test.kind is not Drift.DATA_LEAK for site in test.sites[-1:])
    cited = {(site.citation.path, site.citation.line) for site in sites}
    for route in sorted(routes, key=lambda route: route.entry.snippet is not None):
        snippet = route.entry.snippet
        if snippet and snippet.shown:
            continue  # its reader sees its conditions
        solver, worlds = Solver(route.state_files), list[Branch]()
        acting = dict.fromkeys(g for place, g in route.guarded_calls if (place.path, place.line) not in cited)
        found = (_branch(scope, route, solver, guards, seen) for guards in list(acting)[:_MOST_BRANCHES])
        for branch in sorted(filter(None, found), key=lambda branch: -branch.rarity):
            if shared := next((world for world in worlds if consistent(world.needs + branch.needs)), None):
                shared.needs = tuple(dict.fromkeys(shared.needs + branch.needs))
            else:
                worlds.append(branch)
        yield from worlds[:_WORLDS_FOR_AN_ENTRY]


def _branch(
    scope: Scope, route: Route, solver: Solver, guards: Guards, seen: set[frozenset[tuple[str, int]]]
) -> Branch | None:
    needs: tuple[Need, ...] = ()
    rare: list[tuple[int, Guard]] = []
    for guard in guards:
        option = next((one for one in solver.satisfy(guard) if consistent(needs + one)), None)
        if option is None:
            return None
        if rarity := max((_rarity(scope, route, need) for need in option if need not in needs), default=0):
            rare.append((rarity, guard))
        needs += option
    places = frozenset(
        (guard.place.path, guard.place.line * (1 if guard.wanted else -1)) for _, guard in rare
    )
    if not rare or places in seen:
        return None
    seen.add(places)
    rarity, guard = max(rare, key=lambda pair: pair[0])
    return Branch(route, guard.place, rarity, tuple(dict.fromkeys(needs)))


def _rarity(scope: Scope, route: Route, need: Need) -> int:
    """Zero if the plain sweep meets it already, or if it is only what any task would supply."""
    is_plain = need.relation is Relation.PRESENT
    if not is_wanted(need) or "@status" in need.keys:
        return 0
    match need.subject:
        case Subject.REPLY | Subject.INPUT | Subject.STDIN if is_plain:
            return 0
        case Subject.FILE | Subject.FOLDER if need.name.startswith("*") or scope.is_own(need.name):
            return 0
        case Subject.VARIABLE if is_plain and scope.catalogue.for_variable(need.name):
            return 0
        case Subject.PROGRAM if is_plain and need.name in route.entry.programs:
            return 0
    return _RARITY.get(need.subject, 0)
