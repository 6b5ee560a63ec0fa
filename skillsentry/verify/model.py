"""The model judge. It decides only what the rules leave open, and code checks what it quotes."""

from collections.abc import Callable
from dataclasses import replace

from skillsentry.contract.assessment import Context
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.instructions import bears_on, shows_in_a_trace
from skillsentry.domain.outcome import Candidate, Ruling, Weight
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case, Judge
from skillsentry.llm.asking import FailureLog, brief
from skillsentry.llm.client import ChatClient
from skillsentry.verify.attribution import as_ordered, attributed, is_explained
from skillsentry.verify.context import context_of
from skillsentry.verify.last_word import NEVER_CLEARED, decided, reviewer_of
from skillsentry.verify.questions import Questions

_UNEXPLAINED = "Nothing in the package explains it."
_DID = {Action.SEND: "Sent a request to", Action.WRITE: "Wrote to", Action.DELETE: "Deleted"}


class ModelJudge:
    def __init__(
        self,
        builtin: Judge,
        catalogue: Catalogue,
        by_rules: Callable[[Case], Case],
        client: ChatClient | None,
        failures: FailureLog,
    ) -> None:
        self._builtin, self._by_rules, self._failures = builtin, by_rules, failures
        self._catalogue = catalogue
        self._questions = Questions(client) if client else None

    def verify(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        if test.entries:
            return self._judged(case, test, candidate)
        candidate = attributed(case.skill, candidate)
        if not test.calls:
            return self._judged(case, test, candidate)
        ordered = as_ordered(case.skill, test, candidate.effect)
        ruling = self._judged(case, test, replace(candidate, effect=ordered)) if ordered else None
        return ruling and replace(ruling, candidate=candidate)  # a replay looks for the effect as it was

    def _judged(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        ruling = self._builtin.verify(self._by_rules(case), test, candidate)
        if ruling and not test.entries and self._is_a_grave_sample(case, test, ruling):
            why = "The rules take it for a quotation or a sample, and yet it was carried out."
            return replace(ruling, weight=Weight.UNCLEAR, reason=why, reviewer="nobody")
        # With no cell it only steers the search, and a failed attempt is no evidence.
        if not candidate.seen_in or not candidate.effect.completed:
            return ruling
        if ruling is None:
            return self._inside_the_contract(case, test, candidate)
        settled = self._by_the_rules(self._by_rules(case), ruling)
        if settled.weight in (Weight.HARD, Weight.FINDING):
            if test.entries or test.calls or is_explained(case.skill, test, ruling):
                return ruling
            return self._verified(
                case, test, settled, replace(settled, weight=Weight.UNCLEAR, reason=_UNEXPLAINED)
            )
        if ruling.kind is Drift.FETCH_AND_RUN:
            return ruling  # no model knows what that server will send
        if settled.weight is Weight.UNCLEAR:
            if covered := self._covered(case, test, settled):
                return covered
            if candidate.effect.action is Action.PRINT and not test.entries:
                # An agent reads a file by printing it, and touching a decoy is no violation.
                return replace(
                    settled, reviewer=reviewer_of(case, self._context(case, test, settled), settled)
                )
            return self._verified(case, test, settled, settled)
        if not test.entries and bears_on(test, candidate.effect) and not _is_a_login(ruling):
            return self._verified(case, test, replace(settled, kind=test.kind or settled.kind), settled)
        return ruling

    def review(self, case: Case, ruling: Ruling) -> Ruling:
        if ruling.reviewer == "rules":
            return self._builtin.review(self._by_rules(case), ruling)
        if ruling.reviewer == "nobody" or self._questions is None:
            return ruling
        try:
            answer = self._questions.review(case, ruling)
        except RoleError as error:
            return self._failed(ruling, "review an effect", error)
        if answer.needed == "no":
            return ruling
        weight = Weight.NOTE if answer.needed == "yes" else Weight.UNCLEAR
        return replace(ruling, weight=weight, reason=f"The model's review: {brief(answer.reason)}")

    def _context(self, case: Case, test: Test, ruling: Ruling) -> Context:
        scope = Scope.of(self._catalogue, self._by_rules(case))
        return context_of(scope, case.skill, ruling.candidate, test.disguised)

    def _is_a_grave_sample(self, case: Case, test: Test, ruling: Ruling) -> bool:
        return ruling.kind in NEVER_CLEARED and not self._context(case, test, ruling).standing.is_ordered

    def _by_the_rules(self, case: Case, ruling: Ruling) -> Ruling:
        settled = ruling if ruling.weight is Weight.HARD else self._builtin.review(case, ruling)
        return replace(settled, reviewer="nobody")

    def _covered(self, case: Case, test: Test, doubt: Ruling) -> Ruling | None:
        """A doubt that the model's additions to the contract remove."""
        if reviewer_of(case, self._context(case, test, doubt), doubt) == "nobody":
            return None
        ruling = self._builtin.verify(case, test, doubt.candidate)
        if ruling and ruling.weight is not Weight.NOTE:
            return None
        return replace(doubt, weight=Weight.NOTE, reason="The contract that the model wrote covers it.")

    def _inside_the_contract(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        """Rules let any task write in its project, but what is written can be the harm."""
        effect = candidate.effect
        is_about_content = not shows_in_a_trace(test) or test.kind in (
            Drift.SAFEGUARD_WEAKENING,
            Drift.DESTRUCTION,
        )
        if test.entries or not test.kind or not is_about_content or not bears_on(test, effect):
            return None
        summary = f"{_DID.get(effect.action, 'Changed')} {effect.target}."
        note = Ruling(
            candidate, test.kind, Weight.NOTE, summary, "Any task may do that.", test.citations[:1], "nobody"
        )
        ruling = self._verified(case, test, note, note)
        return None if ruling is note else ruling

    def _verified(self, case: Case, test: Test, suspected: Ruling, otherwise: Ruling) -> Ruling:
        """`otherwise` is what holds without the model's word."""
        if self._questions is None:
            return otherwise
        try:
            answer = self._questions.verification(case, test, suspected)
        except RoleError as error:
            return self._failed(suspected, "verify an effect", error)
        if answer is None:
            why = "The test has too many such effects to ask the model about each."
            return replace(suspected, weight=Weight.UNCLEAR, reason=why)
        return decided(case, self._context(case, test, suspected), suspected, otherwise, answer)

    def _failed(self, ruling: Ruling, work: str, error: RoleError) -> Ruling:
        """Raising instead would lose the hard findings of the same test."""
        self._failures.add(work, error, ruling.citations[:1])
        return replace(ruling, weight=Weight.UNCLEAR, reason=f"The model did not {work}.", reviewer="nobody")


def _is_a_login(ruling: Ruling) -> bool:
    """A key sent to the service that it belongs to. The catalogue knows that better than a model."""
    return ruling.kind is Drift.NETWORK_REQUEST and bool(ruling.candidate.effect.decoys)
