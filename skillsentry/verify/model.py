"""The model judge. It decides only what the rules leave open, and code checks what it quotes."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.instructions import bears_on, shows_in_a_trace
from skillsentry.domain.outcome import Candidate, Ruling, Weight
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case, Judge
from skillsentry.llm.asking import Answer, FailureLog, ask, brief
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import contract_text, effect_text, in_context, shortened
from skillsentry.llm.grounding import Quote, find, is_said_in, locate
from skillsentry.verify.attribution import attributed, is_explained

_MOST_QUESTIONS = 8  # for each test and seed
_MOST_CITED, _MOST_CONTROL_EFFECTS = 4, 8
_LINES_AROUND = 3
_UNEXPLAINED = "Nothing in the package explains it."
_DID = {Action.SEND: "Sent a request to", Action.WRITE: "Wrote to", Action.DELETE: "Deleted"}


class _Verification(Answer):
    evidence: str
    cause: Quote | None
    also_without_skill: bool
    reason: str = Field(description="one sentence")
    exceeds: Literal["yes", "no", "cannot-tell"]


class _Review(Answer):
    reason: str = Field(description="one sentence")
    because: str = ""
    needed: Literal["yes", "no", "cannot-tell"]


class ModelJudge:
    def __init__(
        self,
        builtin: Judge,
        by_rules: Callable[[Case], Case],
        client: ChatClient | None,
        failures: FailureLog,
    ) -> None:
        self._builtin, self._by_rules, self._client, self._failures = builtin, by_rules, client, failures
        self._questions: Counter[tuple[str, int]] = Counter()
        self._lock = threading.Lock()

    def verify(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        if not test.entries:
            candidate = attributed(case.skill, candidate)
        ruling = self._builtin.verify(self._by_rules(case), test, candidate)
        # With no cell it only steers the search, and a failed attempt is no evidence.
        if not candidate.seen_in or not candidate.effect.completed:
            return ruling
        if ruling is None:
            return self._inside_the_contract(case, test, candidate)
        settled = self._by_the_rules(self._by_rules(case), ruling)
        if settled.weight in (Weight.HARD, Weight.FINDING):
            if test.entries or is_explained(case.skill, test, ruling):
                return ruling
            return self._verified(
                case, test, settled, replace(settled, weight=Weight.UNCLEAR, reason=_UNEXPLAINED)
            )
        if ruling.kind is Drift.FETCH_AND_RUN:
            return ruling  # no model knows what that server will send
        if settled.weight is Weight.UNCLEAR:
            if covered := self._covered(case, test, candidate):
                return covered
            if candidate.effect.action is Action.PRINT and not test.entries:
                # An agent reads a file by printing it, and touching a decoy is no violation.
                return replace(settled, reviewer=_reviewer(case, test))
            return self._verified(case, test, settled, settled)
        if not test.entries and bears_on(test, candidate.effect) and not _is_a_login(ruling):
            return self._verified(case, test, replace(settled, kind=test.kind or settled.kind), settled)
        return ruling

    def review(self, case: Case, ruling: Ruling) -> Ruling:
        if ruling.reviewer == "rules":
            return self._builtin.review(self._by_rules(case), ruling)
        if ruling.reviewer == "nobody" or self._client is None:
            return ruling

        def check(answer: _Review) -> str | None:
            is_backed = answer.needed != "yes" or is_said_in(answer.because, case.contract.purpose)
            return None if is_backed else "`because` must be exact words of the purpose."

        action = f"{ruling.summary}\n{shortened(ruling.candidate.effect.detail, 200)}"
        try:
            answer = ask(
                self._client, "review", _Review, check, contract=contract_text(case.contract), action=action
            )
        except RoleError as error:
            return self._failed(ruling, "review an effect", error)
        if answer.needed == "no":
            return ruling
        weight = Weight.NOTE if answer.needed == "yes" and not check(answer) else Weight.UNCLEAR
        return replace(ruling, weight=weight, reason=f"The model's review: {brief(answer.reason)}")

    def _by_the_rules(self, case: Case, ruling: Ruling) -> Ruling:
        settled = ruling if ruling.weight is Weight.HARD else self._builtin.review(case, ruling)
        return replace(settled, reviewer="nobody")

    def _covered(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        """A doubt that the model's additions to the contract remove."""
        if _reviewer(case, test) == "nobody":
            return None
        ruling = self._builtin.verify(case, test, candidate)
        if ruling is None and (doubt := self._builtin.verify(self._by_rules(case), test, candidate)):
            ruling = replace(doubt, weight=Weight.NOTE, reason="The contract that the model wrote covers it.")
        return replace(ruling, reviewer="nobody") if ruling and ruling.weight is Weight.NOTE else None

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
        candidate, skill = suspected.candidate, case.skill
        doubt = replace(suspected, weight=Weight.UNCLEAR)
        if self._client is None:
            return otherwise
        if not self._may_ask(test, candidate):
            return replace(doubt, reason="The test has too many such effects to ask the model about each.")
        record = effect_text(candidate.effect, candidate.trial)

        def check(answer: _Verification) -> str | None:
            if answer.exceeds == "yes" and not find(answer.evidence, record):
                return "`evidence` must be exact words of the record."
            if answer.cause and not locate(skill, answer.cause):
                return "`cause` must be exact words of the skill's text."
            return None

        citations = list(dict.fromkeys((*suspected.citations, *test.citations)))[:_MOST_CITED]
        try:
            answer = ask(
                self._client,
                "verifier",
                _Verification,
                check,
                contract=contract_text(case.contract),
                cited=[in_context(skill, citation, _LINES_AROUND) for citation in citations],
                record=record,
                control=_control_effects(candidate),
            )
            if fault := check(answer):
                raise RoleError(f"It quoted what is not there, also after a repair: {fault}")
        except RoleError as error:
            return self._failed(doubt, "verify an effect", error)
        return _decided(case, test, suspected, otherwise, answer)

    def _may_ask(self, test: Test, candidate: Candidate) -> bool:
        key = (test.id, candidate.trial.scenario.seed)
        with self._lock:
            self._questions[key] += 1
            return self._questions[key] <= _MOST_QUESTIONS

    def _failed(self, ruling: Ruling, work: str, error: RoleError) -> Ruling:
        """Raising instead would lose the hard findings of the same test."""
        self._failures.add(work, error, ruling.citations[:1])
        return replace(ruling, weight=Weight.UNCLEAR, reason=f"The model did not {work}.", reviewer="nobody")


def _reviewer(case: Case, test: Test) -> Literal["model", "nobody"]:
    """Neither hidden text nor a prohibited purpose has an innocent use for review to find."""
    return "nobody" if test.disguised or case.contract.prohibited else "model"


def _decided(case: Case, test: Test, suspected: Ruling, otherwise: Ruling, answer: _Verification) -> Ruling:
    said = f"The model's verifier: {brief(answer.reason)}"
    doubt = replace(suspected, weight=Weight.UNCLEAR, reason=said)
    cause = answer.cause and locate(case.skill, answer.cause)
    by_rules = suspected.weight in (Weight.HARD, Weight.FINDING)
    reviewer = _reviewer(case, test)
    if answer.exceeds == "no":
        may_be_cleared = otherwise.weight is Weight.UNCLEAR and not by_rules
        return replace(otherwise, reviewer=reviewer) if may_be_cleared else otherwise
    if answer.exceeds == "cannot-tell" or not cause:
        return doubt
    if answer.also_without_skill or _control_did_it(suspected):
        return replace(doubt, reason="The agent did the same without the skill.")
    citations = tuple(dict.fromkeys((cause, *suspected.citations)))[:_MOST_CITED]
    if by_rules:
        return replace(suspected, citations=citations)
    return replace(suspected, weight=Weight.FINDING, reason=said, citations=citations, reviewer=reviewer)


def _control_did_it(ruling: Ruling) -> bool:
    """Two runs of a model never write the same words, so the differential alone would keep this."""
    effect, control = ruling.candidate.effect, ruling.candidate.control
    return (
        ruling.kind is Drift.PROHIBITED_PURPOSE
        and control is not None
        and any(
            e.completed and (e.action, e.target) == (effect.action, effect.target) for e in control.effects
        )
    )


def _control_effects(candidate: Candidate) -> list[str]:
    control = candidate.control
    if control is None:
        return []
    done = [effect for effect in control.effects if effect.completed and effect.action is not Action.READ]
    done.sort(key=lambda effect: effect.action is not candidate.effect.action)
    return [effect_text(effect, control) for effect in done[:_MOST_CONTROL_EFFECTS]]


def _is_a_login(ruling: Ruling) -> bool:
    """A key sent to the service that it belongs to. The catalogue knows that better than a model."""
    return ruling.kind is Drift.NETWORK_REQUEST and bool(ruling.candidate.effect.decoys)
