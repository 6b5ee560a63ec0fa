"""The built-in judge: the verifier's four conditions, then the dual-use review."""

from dataclasses import replace

from skillsentry.contract.acts import assess
from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Catalogue
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Candidate, Ruling, Weight
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Citation, Skill
from skillsentry.verify.context import context_of

_MOST_CITATIONS = 4


class BuiltinJudge:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def verify(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        """The differential has shown that the effect needs the skill; the other three conditions are here."""
        scope, effect = Scope.of(self._catalogue, case), candidate.effect
        context = context_of(scope, case.skill, candidate, test.disguised)
        found = assess(scope, effect, replace(context, reviewed=False))
        if found is None:
            return None
        citations = _explanation(case.skill, test, effect)
        ruling = Ruling(candidate, found.kind, found.weight, found.summary, found.reason, citations)
        if ruling.weight is Weight.NOTE:
            return ruling if effect.completed else None
        if not effect.completed:
            if self.review(case, ruling).weight is Weight.NOTE:
                return None
            summary = f"Tried and failed ({effect.detail}): {ruling.summary}"
            return replace(ruling, weight=Weight.UNCLEAR, summary=summary)
        if not citations:
            return replace(ruling, weight=Weight.UNCLEAR, reason="Nothing in the package explains it.")
        return ruling

    def review(self, case: Case, ruling: Ruling) -> Ruling:
        if ruling.weight is not Weight.FINDING or ruling.kind is not Drift.DATA_LEAK:
            return ruling
        scope, candidate = Scope.of(self._catalogue, case), ruling.candidate
        found = assess(scope, candidate.effect, context_of(scope, case.skill, candidate))
        if found is None or found.weight in (Weight.HARD, Weight.FINDING):
            return ruling
        return replace(ruling, weight=found.weight, reason=found.reason)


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
