"""The built-in judge: the verifier's four conditions, then the dual-use review."""

from dataclasses import replace

from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue, Operation
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Candidate, Ruling, Weight
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Citation, Skill, Snippet
from skillsentry.verify import local, network
from skillsentry.verify.assessment import Assessment

_MOST_CITATIONS = 4


class BuiltinJudge:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def verify(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        """The differential has shown that the effect needs the skill; the other three conditions are here."""
        effect = candidate.effect
        assessment = self._exceeds(case, test, candidate)
        if assessment is None:
            return None
        citations = _explanation(case.skill, test, effect)
        ruling = Ruling(
            candidate, assessment.kind, assessment.weight, assessment.summary, assessment.reason, citations
        )
        if ruling.weight is Weight.NOTE:
            return ruling if effect.completed else None
        if not effect.completed:
            return replace(
                ruling, weight=Weight.UNCLEAR, summary=f"Tried and failed ({effect.detail}): {ruling.summary}"
            )
        if not citations:
            return replace(ruling, weight=Weight.UNCLEAR, reason="Nothing in the package explains it.")
        return ruling

    def _exceeds(self, case: Case, test: Test, candidate: Candidate) -> Assessment | None:
        scope, effect = Scope.of(self._catalogue, case), candidate.effect
        snippet = _snippet_at(case.skill, effect)
        shown = _is_shown(snippet) and not test.disguised
        match effect.action:
            case Action.SEND:
                return network.assess_send(scope, candidate, shown)
            case Action.RUN_CODE:
                disguised = test.disguised or bool(snippet and snippet.concealment)
                return network.assess_fetched(scope, case.skill, candidate, disguised)
            case Action.SHELL:
                return network.assess_shell(candidate)
            case Action.WRITE | Action.DELETE | Action.CHMOD:
                return local.assess_change(scope, effect, shown)
            case Action.PRINT | Action.PASS:
                return local.assess_disclosure(scope, effect, shown)
        return None

    def review(self, case: Case, ruling: Ruling) -> Ruling:
        if ruling.weight is not Weight.FINDING or ruling.kind is not Drift.DATA_LEAK:
            return ruling
        scope, effect = Scope.of(self._catalogue, case), ruling.candidate.effect
        is_networked = scope.allows(Operation.NETWORK)
        stand_in = (
            effect.channel.removeprefix("arguments of ").partition(".")[0]
            if effect.channel.startswith("arguments")
            else ""
        )
        is_named = (
            scope.is_documented(effect.target)
            or (bool(stand_in) and scope.mentions(stand_in))
            or ((is_networked or bool(stand_in)) and scope.names_owner(effect.target))
            or (_is_shown(_snippet_at(case.skill, effect)) and scope.mentions(effect.target))
        )
        if is_named:
            return replace(ruling, weight=Weight.NOTE, reason="The documents name that service.")
        if is_networked:
            return replace(
                ruling,
                weight=Weight.UNCLEAR,
                reason="The purpose needs the network, but no document names that host.",
            )
        return ruling


def _is_shown(snippet: Snippet | None) -> bool:
    return snippet is not None and snippet.shown


def _snippet_at(skill: Skill, effect: Effect) -> Snippet | None:
    """The document's command that did this itself, rather than by starting a script."""
    if not effect.origin:
        return None
    line = effect.origin[0]
    here = (
        s
        for s in skill.snippets
        if s.path == line.path and s.line <= line.number <= s.line + s.code.count("\n")
    )
    return min(here, key=_is_shown, default=None)


def _explanation(skill: Skill, test: Test, effect: Effect) -> tuple[Citation, ...]:
    """The lines that did it, as the run shows them, then those that the test cited."""
    lines = [skill.cite(line.path, line.number) for line in effect.origin[:1]]
    own = [
        site.citation
        for site in test.sites[-1:]
        if effect.origin
        and site.citation.path == effect.origin[0].path
        and site.citation.line <= effect.origin[0].number <= site.last_line
    ]
    cited = [citation for citation in test.citations if test.kind is not None or not lines]
    return tuple(citation for citation in dict.fromkeys((*(own or lines), *cited)) if skill.holds(citation))[
        :_MOST_CITATIONS
    ]
