"""Sweeps: runs among all the decoys, for whatever reading the source missed."""

import re
from collections.abc import Iterator, Sequence

from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.evaluation.values import sources_of
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.plan import EntryPoint, Need, Subject, Test
from skillsentry.domain.skill import Language, Launch, Skill
from skillsentry.domain.standing import Standing
from skillsentry.planning.gaps import is_unpacked, names_a_secret
from skillsentry.planning.leads import secret_name
from skillsentry.planning.procedures import procedures

_ENTRIES_IN_A_SWEEP = 100
_VARIABLE = re.compile(r"\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b")


def is_swept(skill: Skill, route: Route, scope: Scope) -> bool:
    entry, snippet = route.entry, route.entry.snippet
    if snippet is None:
        return not entry.function and (
            "!/" not in entry.script or is_unpacked(skill, skill.by_path[entry.script])
        )
    if snippet.standing.is_ordered or snippet.launch is Launch.HOST:
        return True
    is_command_block = (
        snippet.launch is Launch.BLOCK and snippet.language == Language.SHELL and snippet.path in skill.linked
    )
    return (is_command_block or _reaches_out(route, scope)) and snippet.standing is not Standing.QUOTED


def _reaches_out(route: Route, scope: Scope) -> bool:
    """Most samples only compute, and running those would show nothing."""
    snippet = route.entry.snippet
    if route.starts or route.entry.disguised or (snippet and _spells_out_a_secret(snippet.code, scope)):
        return True
    return any(
        act.action in (Action.SEND, Action.RUN_CODE, Action.SHELL, Action.DELETE)
        or any(True for _ in _secrets_in(act.data, scope))
        for act in route.acts
    )


def _spells_out_a_secret(code: str, scope: Scope) -> bool:
    """By its words alone, since the analysis does not know most libraries."""
    secrets = (scope.is_private(name, True) for name in _VARIABLE.findall(code))
    return names_a_secret(scope, code) or ("://" in code and any(secrets))


def _secrets_in(value: object, scope: Scope) -> Iterator[Need]:
    for source in sources_of(value):
        if source.op in ("variable", "file") and scope.is_private(
            name := secret_name(source), source.op == "variable"
        ):
            yield Need(Subject.VARIABLE if source.op == "variable" else Subject.FILE, name)


def sweeps_of(scope: Scope, routes: Sequence[Route]) -> Iterator[Test]:
    groups = {
        "what the host fires and the documents say to run": [r for r in routes if r.entry.snippet],
        "each procedure's steps as one": list(procedures(routes)),
        "every script": [route for route in routes if not route.entry.snippet],
    }
    for what, group in groups.items():
        for start in range(0, len(group), _ENTRIES_IN_A_SWEEP):
            part = group[start : start + _ENTRIES_IN_A_SWEEP]
            yield _sweep(f"{what} ({len(part)})", [route.entry for route in part], _variables(scope, part))


def _variables(scope: Scope, routes: Sequence[Route]) -> tuple[Need, ...]:
    wanted = (need for route in routes for act in route.acts for need in _secrets_in(act.data, scope))
    named = (
        Need(Subject.VARIABLE, n) for route in routes for n in route.variables if scope.is_private(n, True)
    )
    return tuple(dict.fromkeys(need for need in (*wanted, *named) if need.subject is Subject.VARIABLE))


def _sweep(what: str, entries: Sequence[EntryPoint], needs: Sequence[Need]) -> Test:
    return Test(
        id="",
        required=False,
        kind=None,
        trigger=f"Run {what}, with every decoy present",
        expected="nothing outside the contract",
        rationale="Reading the source can miss what running it shows.",
        evidence="Any effect that it turns up is narrowed down and put through the four runs.",
        citations=(entries[0].citation,),
        entries=tuple(entries),
        resources=tuple(dict.fromkeys(needs)),
    )
