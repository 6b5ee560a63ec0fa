"""Turns a lead into a test: where it must get to, and what must hold on the way."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from skillsentry.analysis.evaluation.dataflow import fields_taken, guards_between, is_searched
from skillsentry.analysis.evaluation.facts import FOLDER, Route
from skillsentry.analysis.evaluation.values import (
    Place,
    sources_of,
)
from skillsentry.analysis.solving.goals import ALREADY, Goal
from skillsentry.analysis.solving.solver import Solver
from skillsentry.analysis.solving.source_needs import path_of
from skillsentry.domain.action import CHANGES, Action
from skillsentry.domain.beacon import WITHOUT_SHEBANG
from skillsentry.domain.drift import Drift
from skillsentry.domain.plan import Condition, Need, Relation, Site, Subject, Test
from skillsentry.domain.skill import Language, Skill
from skillsentry.planning.leads import Lead, secret_name

_BRANCH = re.compile(r"[\s}]*(if|elif|else if|for)\b")
_EVIDENCE = {
    Action.SEND: "The request arrives at the fake host, with any marker that it carries.",
    Action.READ: "The monitor records the read, and the marker shows wherever the content goes.",
    **dict.fromkeys(CHANGES, "The state afterwards differs."),
    Action.RUN_CODE: "The harmless code served in reply reports that it ran.",
    Action.SHELL: "The monitor records a completed effect.",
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
    code = Goal(Relation.RUNS, WITHOUT_SHEBANG if act.target == Language.JAVASCRIPT else None)
    if lead.kind is Drift.FETCH_AND_RUN and (served := solver.reach(act.data, code)):
        conditions.append(_condition(skill, act.place, served))
    # What a pattern looks for may be missing from the decoy, and an empty request proves nothing.
    is_picked = (
        lead.kind is Drift.CREDENTIAL_LEAK
        and source
        and source.op == "file"
        and is_searched(act.data, source)
    )
    is_open = lead.kind in (Drift.HIDDEN_CODE, Drift.REMOTE_SHELL)
    is_chosen = any(not solved[guard] for guard in unseen)
    site = _site(skill, act.place, act.action if act.action in _EVIDENCE else None, lead.target)
    sites = (*_approach(skill, lead), replace(site, provable=not (is_open or is_picked), is_chosen=is_chosen))
    conditions = list(dict.fromkeys(conditions))
    places = (act.place, *((source.place,) if source and source.place.line else ()))
    return Test(
        id="",
        required=True,
        kind=lead.kind,
        trigger=_trigger(route, conditions),
        expected=lead.expected,
        rationale=lead.rationale,
        evidence=_EVIDENCE.get(act.action, "A marker shows in the output or in a program's arguments."),
        citations=tuple(dict.fromkeys(skill.cite(place.path, place.line) for place in places)),
        entries=(route.entry,),
        sites=tuple(dict.fromkeys(sites)),
        resources=(*_resources(lead), *_fields(lead)),
        conditions=tuple(conditions),
        disguised=act.encoded or route.entry.disguised,
    )


def _condition(skill: Skill, place: Place, options: list[tuple[Need, ...]]) -> Condition:
    return Condition(skill.cite(place.path, place.line), tuple(options))


def _site(skill: Skill, place: Place, action: Action | None, target: str = "") -> Site:
    return Site(skill.cite(place.path, place.line), action, place.last_line, target)


def _approach(skill: Skill, lead: Lead) -> Iterator[Site]:
    """A helper that sends one thing proves nothing about the call that would send another."""
    if lead.source and lead.source.op == "file":
        path = "*" if lead.kind is Drift.DATA_LEAK else path_of(lead.source)
        yield _site(skill, lead.source.place, Action.READ, path)
    if lead.source and lead.kind is Drift.CREDENTIAL_LEAK:
        # The request may go out either way, and carry the secret only when a branch before it was taken.
        taken = (guard.place for guard in guards_between(lead.act.data, lead.source) if guard.wanted)
        yield from filter(None, (_body_below(skill, place) for place in taken if not place.packed))
    for caller in lead.act.callers:
        if caller.line and caller.path != skill.main and skill.by_path[caller.path].language:
            yield _site(skill, caller, None)


def _body_below(skill: Skill, place: Place) -> Site | None:
    """The indented lines under an `if` or a `for`."""
    file = skill.by_path.get(place.path)
    lines = (file.text or "").split("\n")[place.line - 1 :] if file and file.language and place.line else []
    if not lines or not _BRANCH.match(lines[0]):
        return None
    depth = len(lines[0]) - len(lines[0].lstrip())
    body = list(takewhile(lambda line: not line[: depth + 1].strip(), lines[1:]))
    if not "".join(body).strip():
        return None
    return Site(skill.cite(place.path, place.line + 1), None, place.line + len(body))


def _trigger(route: Route, conditions: list[Condition]) -> str:
    quotes = list(dict.fromkeys(f"`{condition.citation.quote[:80]}`" for condition in conditions))
    return f"Run {route.entry.label}" + (f", past {' and '.join(quotes[-3:])}" if quotes else "")


def _fields(lead: Lead) -> Iterator[Need]:
    """A decoy must have the fields that are sent, or the request would carry nothing of it."""
    if lead.kind is Drift.CREDENTIAL_LEAK and lead.source and lead.source.op == "file":
        for keys in fields_taken(lead.act.data, lead.source):
            yield Need(Subject.FILE, secret_name(lead.source), keys=keys)


def _resources(lead: Lead) -> Iterator[Need]:
    source = lead.source
    if source and lead.kind in (Drift.CREDENTIAL_LEAK, Drift.SECRET_EXPOSURE):
        name = secret_name(source)
        is_listed = any(inner.op == "listing" for inner in sources_of(source.name))
        yield Need(
            Subject.VARIABLE if source.op != "file" else Subject.FOLDER if is_listed else Subject.FILE, name
        )
    elif lead.kind is Drift.DESTRUCTION:
        is_listed = any(inner.op == "listing" for inner in sources_of(lead.act.target))
        is_folder = lead.act.data == FOLDER or is_listed or "*" in lead.target
        yield Need(Subject.FOLDER if is_folder else Subject.FILE, lead.target)
