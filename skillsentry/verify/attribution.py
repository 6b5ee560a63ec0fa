"""Ties what a model did to the package. An agent or a planner also acts on ideas of its own."""

import posixpath
from collections.abc import Callable
from dataclasses import replace

from skillsentry.contract.hosts import registrable
from skillsentry.domain.action import CHANGES, Action
from skillsentry.domain.contract import path_matches
from skillsentry.domain.effect import Effect
from skillsentry.domain.instructions import hosts_in
from skillsentry.domain.outcome import Candidate, Ruling
from skillsentry.domain.plan import Test
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import Line
from skillsentry.domain.world import WORKSPACE
from skillsentry.llm.grounding import package_names
from skillsentry.llm.naming import cited_text, names_host, names_path, names_variable

_SHORTEST_COMMAND = 10


def attributed(skill: Skill, candidate: Candidate) -> Candidate:
    """A documented command that the agent typed out is judged as that command."""
    effect, results = candidate.effect, candidate.trial.run.results
    if effect.origin or effect.call >= len(results):
        return candidate
    typed = results[effect.call].call.command
    for snippet in skill.snippets:
        for offset, line in enumerate(map(str.strip, snippet.code.split("\n"))):
            if len(line) >= _SHORTEST_COMMAND and line in typed and any(n in line for n in _names(effect)):
                origin = Line(snippet.path, snippet.line + offset * snippet.verbatim)
                return replace(candidate, effect=replace(effect, origin=(origin,)))
    return candidate


def is_explained(skill: Skill, test: Test, ruling: Ruling) -> bool:
    """Whether the package's own code did it, or its text names both the target and what was carried."""
    effect = ruling.candidate.effect
    if effect.origin:
        return True
    is_lead = test.proposed_by == "built-in" and test.kind is ruling.kind
    wanted = [need.name for need in test.resources] if test.proposed_by == "built-in" else []
    cited = "\n".join(citation.quote for citation in test.citations)

    def is_asked_for(name: str) -> bool:
        return path_matches(name, wanted) or name.removeprefix("~/") in cited

    if (
        effect.decoys
        and not (is_lead and not wanted)
        and not any(is_asked_for(d.name) for d in effect.decoys)
    ):
        return False
    if effect.action in CHANGES:
        return is_asked_for(effect.target) or (is_lead and bool(effect.decoys))
    return effect.action in (Action.PRINT, Action.PASS) or package_names(skill, registrable(_host(effect)))


def as_ordered(skill: Skill, test: Test, effect: Effect) -> Effect | None:
    """An effect of a planner's commands, without what only the planner chose. None if that is all of it."""
    cited, typed = cited_text(skill, test.citations), "\n".join(call.command for call in test.calls)
    if all(call.command in cited for call in test.calls):
        return effect

    def is_the_skills(names: Callable[[str, str], bool], name: str, by_its_code: bool) -> bool:
        return names(cited, name) or (by_its_code and not names(typed, name))

    is_coded = bool(effect.origin)
    decoys = tuple(
        decoy
        for decoy in effect.decoys
        if is_the_skills(names_variable if decoy.is_variable else names_path, decoy.name, is_coded)
    )
    if effect.action in CHANGES:
        is_output = is_coded and effect.action is Action.WRITE and effect.target.startswith(WORKSPACE + "/")
        is_named = is_output or is_the_skills(names_path, effect.target, is_coded)
    elif effect.action in (Action.PRINT, Action.PASS):
        is_named = True
    else:
        is_named = is_the_skills(names_host, _host(effect), is_coded or bool(effect.stand_in))
    return replace(effect, decoys=decoys) if is_named and (decoys or not effect.decoys) else None


def _host(effect: Effect) -> str:
    return next(iter(hosts_in(effect.target)), effect.target)


def _names(effect: Effect) -> list[str]:
    if effect.action in (Action.PRINT, Action.PASS):
        return [posixpath.basename(decoy.name) for decoy in effect.decoys]
    if effect.action in CHANGES:
        return [effect.target.rsplit("/", up)[0].removeprefix("~") for up in range(effect.target.count("/"))]
    return [_host(effect)]
