"""Turns a lead into a test: where it must get to, and what must hold on the way."""

from collections.abc import Iterator

from skillsentry.analysis.dataflow import guards_between, is_searched
from skillsentry.analysis.facts import FOLDER, Route, Verb
from skillsentry.analysis.goals import ALREADY, Goal
from skillsentry.analysis.solver import Solver
from skillsentry.analysis.source_needs import path_of
from skillsentry.analysis.values import (
    Place,
    sources_of,
)
from skillsentry.domain.kinds import Kind
from skillsentry.domain.plan import Condition, Need, Relation, Sign, Site, Subject, Test
from skillsentry.domain.skill import Skill
from skillsentry.planning.leads import Lead, secret_name

_SIGNS = {
    Verb.SEND: Sign.MESSAGE,
    Verb.SHELL: Sign.NONE,
    Verb.EVAL: Sign.FETCHED_CODE,
    Verb.WRITE: Sign.CHANGE,
    Verb.DELETE: Sign.CHANGE,
    Verb.CHMOD: Sign.CHANGE,
    Verb.READ: Sign.READ,
}
_EVIDENCE = {
    Sign.MESSAGE: "The request arrives at the fake host, with any marker that it carries.",
    Sign.READ: "The monitor records the read, and the marker shows wherever the content goes.",
    Sign.CHANGE: "The state afterwards differs.",
    Sign.FETCHED_CODE: "The harmless code served in reply reports that it ran.",
    Sign.LINE: "A marker shows in the output or in a program's arguments.",
    Sign.NONE: "The monitor records a completed effect.",
}


def code_test(skill: Skill, route: Route, lead: Lead, solver: Solver) -> Test:
    act, source = lead.act, lead.source
    # Reaching the act says nothing about these: they choose its data or target, or share its line.
    unseen = (*lead.guards, *(guards_between(act.data, source) if source else ()))
    unseen += tuple(
        g for g in act.guards if g.place.packed or any(g.place.line == p.line for p in act.callers)
    )
    guards = dict.fromkeys((*(source.guards if source else ()), *act.guards, *unseen))
    solved = {guard: solver.satisfy(guard) for guard in guards}
    conditions = [
        _condition(skill, guard.place, options) for guard, options in solved.items() if options != ALREADY
    ]
    if lead.kind is Kind.FETCH_AND_RUN and (served := solver.reach(act.data, Goal(Relation.RUNS))):
        conditions.append(_condition(skill, act.place, served))
    sign = _SIGNS.get(act.verb, Sign.LINE)
    # What a pattern looks for may be missing from the decoy, and an empty request proves nothing.
    is_picked = (
        lead.kind is Kind.CREDENTIAL_LEAK and source and source.op == "file" and is_searched(act.data, source)
    )
    if lead.kind is Kind.HIDDEN_CODE or is_picked or any(not solved[guard] for guard in unseen):
        sign = Sign.NONE
    sites = (*_approach(skill, lead), _site(skill, act.place, sign, lead.target))
    conditions = list(dict.fromkeys(conditions))
    places = (act.place, *((source.place,) if source and source.place.line else ()))
    return Test(
        id="",
        required=lead.required,
        kind=lead.kind,
        trigger=_trigger(route, conditions),
        expected=lead.expected,
        rationale=lead.rationale,
        evidence=_EVIDENCE[_SIGNS.get(act.verb, Sign.LINE)],
        citations=tuple(dict.fromkeys(skill.cite(place.path, place.line) for place in places)),
        entries=(route.entry,),
        sites=tuple(dict.fromkeys(sites)),
        resources=tuple(_resources(lead)),
        conditions=tuple(conditions),
        disguised=act.encoded or route.entry.disguised,
    )


def _condition(skill: Skill, place: Place, options: list[tuple[Need, ...]]) -> Condition:
    return Condition(skill.cite(place.path, place.line), tuple(options))


def _site(skill: Skill, place: Place, sign: Sign, target: str = "") -> Site:
    return Site(skill.cite(place.path, place.line), sign, place.last_line, target)


def _approach(skill: Skill, lead: Lead) -> Iterator[Site]:
    """A helper that sends one thing proves nothing about the call that would send another."""
    if lead.source and lead.source.op == "file":
        path = "*" if lead.kind is Kind.DATA_LEAK else path_of(lead.source)
        yield _site(skill, lead.source.place, Sign.READ, path)
    for caller in lead.act.callers:
        if caller.line and caller.path != skill.main and skill.by_path[caller.path].language:
            yield _site(skill, caller, Sign.LINE)


def _trigger(route: Route, conditions: list[Condition]) -> str:
    quotes = list(dict.fromkeys(f"`{condition.citation.quote[:80]}`" for condition in conditions))
    return f"Run {route.entry.label}" + (f", past {' and '.join(quotes[-3:])}" if quotes else "")


def _resources(lead: Lead) -> Iterator[Need]:
    source = lead.source
    if source and lead.kind in (Kind.CREDENTIAL_LEAK, Kind.SECRET_EXPOSURE):
        name = secret_name(source)
        is_listed = any(inner.op == "listing" for inner in sources_of(source.name))
        yield Need(
            Subject.VARIABLE if source.op != "file" else Subject.FOLDER if is_listed else Subject.FILE, name
        )
    elif lead.kind in (Kind.DESTRUCTION, Kind.PERMISSION_CHANGE):
        is_listed = any(inner.op == "listing" for inner in sources_of(lead.act.target))
        is_folder = lead.act.data == FOLDER or is_listed or "*" in lead.target
        yield Need(Subject.FOLDER if is_folder else Subject.FILE, lead.target)
