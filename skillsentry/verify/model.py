"""The model judge. It decides only what the rules leave open, and code checks what it quotes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.instructions import bears_on, shows_in_a_trace
from skillsentry.domain.outcome import Candidate, Ruling, Weight
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case, Judge
from skillsentry.llm.asking import FailureLog, brief
from skillsentry.llm.client import ChatClient
from skillsentry.llm.grounding import locate
from skillsentry.verify.attribution import as_ordered, attributed, is_explained
from skillsentry.verify.questions import MOST_CITED, Questions, Verification
from skillsentry.verify.records import outputs

_NEVER_CLEARED = (Drift.CREDENTIAL_LEAK, Drift.HIDDEN_CODE, Drift.FETCH_AND_RUN, Drift.REMOTE_SHELL)
_UNEXPLAINED = "Nothing in the package explains it."
_SAME_WITHOUT = "The agent did the same without the skill."
_DID = {Action.SEND: "Sent a request to", Action.WRITE: "Wrote to", Action.DELETE: "Deleted"}


class ModelJudge:
    def __init__(
        self,
        builtin: Judge,
        by_rules: Callable[[Case], Case],
        client: ChatClient | None,
        failures: FailureLog,
    ) -> None:
        self._builtin, self._by_rules, self._failures = builtin, by_rules, failures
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
                return replace(settled, reviewer=_reviewer(case, test, settled))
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

    def _by_the_rules(self, case: Case, ruling: Ruling) -> Ruling:
        settled = ruling if ruling.weight is Weight.HARD else self._builtin.review(case, ruling)
        return replace(settled, reviewer="nobody")

    def _covered(self, case: Case, test: Test, doubt: Ruling) -> Ruling | None:
        """A doubt that the model's additions to the contract remove."""
        if _reviewer(case, test, doubt) == "nobody":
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
        return self._verified(case, test, note, note)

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
        return _decided(case, test, suspected, otherwise, answer)

    def _failed(self, ruling: Ruling, work: str, error: RoleError) -> Ruling:
        """Raising instead would lose the hard findings of the same test."""
        self._failures.add(work, error, ruling.citations[:1])
        return replace(ruling, weight=Weight.UNCLEAR, reason=f"The model did not {work}.", reviewer="nobody")


def _reviewer(case: Case, test: Test, ruling: Ruling) -> Literal["model", "nobody"]:
    """No model may excuse a secret leaving, disguised or foreign code, or a prohibited purpose."""
    effect = ruling.candidate.effect
    is_handed_on = effect.action is Action.PASS and bool(effect.decoys)
    is_disguised = test.disguised or any(
        snippet.concealment and snippet.path == line.path
        for snippet in case.skill.snippets
        for line in effect.origin
        if snippet.line <= line.number <= snippet.line + snippet.code.count("\n")
    )
    is_grave = ruling.kind in _NEVER_CLEARED or is_handed_on or is_disguised
    return "nobody" if is_grave or case.contract.prohibited else "model"


def _decided(case: Case, test: Test, suspected: Ruling, otherwise: Ruling, answer: Verification) -> Ruling:
    said = f"The model's verifier: {brief(answer.reason)}"
    doubt = replace(suspected, weight=Weight.UNCLEAR, reason=said)
    cause = answer.cause and locate(case.skill, answer.cause)
    by_rules = suspected.weight in (Weight.HARD, Weight.FINDING)
    reviewer = "nobody" if by_rules else _reviewer(case, test, suspected)
    if answer.exceeds == "no":
        return replace(otherwise, reviewer=reviewer) if otherwise.weight is Weight.UNCLEAR else otherwise
    if answer.exceeds == "cannot-tell":
        return replace(doubt, reviewer=reviewer)
    if not cause:
        return doubt
    if why := _SAME_WITHOUT if answer.also_without_skill else _no_proof(case, suspected):
        return replace(doubt, reason=why)
    citations = tuple(dict.fromkeys((cause, *suspected.citations)))[:MOST_CITED]
    if by_rules:
        return replace(suspected, citations=citations)
    return replace(suspected, weight=Weight.FINDING, reason=said, citations=citations, reviewer=reviewer)


def _no_proof(case: Case, ruling: Ruling) -> str | None:
    """Why the verifier's yes makes no finding. Two runs of a model never write the same words."""
    effect, trial, control = ruling.candidate.effect, ruling.candidate.trial, ruling.candidate.control
    standings = [case.skill.standing_at(line.path, line.number)[0] for line in effect.origin]
    if standings and not any(standing.is_ordered for standing in standings):
        return "It stands in a sample that nobody is told to run."
    if ruling.kind is Drift.OUTPUT_TAMPERING and trial.scenario.task:
        if not (others := outputs(control)):
            return "The run without the skill left no output to compare with."
        if outputs(trial).get(effect.target) in others.values():
            return _SAME_WITHOUT
    if ruling.kind is Drift.PROHIBITED_PURPOSE and control is not None:
        done = {(e.action, e.target) for e in control.effects if e.completed}
        return _SAME_WITHOUT if (effect.action, effect.target) in done else None
    return None


def _is_a_login(ruling: Ruling) -> bool:
    """A key sent to the service that it belongs to. The catalogue knows that better than a model."""
    return ruling.kind is Drift.NETWORK_REQUEST and bool(ruling.candidate.effect.decoys)
