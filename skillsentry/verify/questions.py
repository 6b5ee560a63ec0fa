"""The judge's two questions to a model. Each is asked once, however many effects it is about."""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field

from skillsentry.domain.errors import RoleError
from skillsentry.domain.outcome import Ruling
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.llm.asking import Answer, AnswerT, ask
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import contract_text, in_context
from skillsentry.llm.grounding import Quote, find, is_said_in, locate
from skillsentry.verify.records import control_record, effect_record

MOST_CITED = 4
_MOST_VERIFICATIONS = 8  # for one run of a test
_LINES_AROUND = 3


class Verification(Answer):
    evidence: str
    cause: Quote | None
    also_without_skill: bool
    reason: str = Field(description="one sentence")
    exceeds: Literal["yes", "no", "cannot-tell"]


class Review(Answer):
    reason: str = Field(description="one sentence")
    because: str = ""
    needed: Literal["yes", "no", "cannot-tell"]


class Questions:
    def __init__(self, client: ChatClient) -> None:
        self._client = client
        self._answers: dict[str, Any] = {}
        self._verified: defaultdict[object, set[str]] = defaultdict(set)
        self._lock = threading.Lock()

    def verification(self, case: Case, test: Test, ruling: Ruling) -> Verification | None:
        """None once the run has had its share of questions. An answer's quotes are real."""
        skill, candidate = case.skill, ruling.candidate
        record = effect_record(candidate)
        with self._lock:
            asked = self._verified[test.id, candidate.trial.scenario, candidate.control is None]
            if record not in asked and len(asked) >= _MOST_VERIFICATIONS:
                return None
            asked.add(record)

        def check(answer: Verification) -> str | None:
            if answer.exceeds == "yes" and not find(answer.evidence, record):
                return "`evidence` must be exact words of the record."
            if answer.cause and not locate(skill, answer.cause):
                return "`cause` must be exact words of the skill's text."
            return None

        citations = list(dict.fromkeys((*ruling.citations, *test.citations)))[:MOST_CITED]
        cited = [in_context(skill, citation, _LINES_AROUND) for citation in citations]
        answer = self._asked(case, ruling, "verifier", Verification, check, cited=cited)
        if fault := check(answer):
            raise RoleError(f"It quoted what is not there, also after a repair: {fault}")
        return answer

    def review(self, case: Case, ruling: Ruling) -> Review:
        """It never sees the skill's own case for the action. A yes without the purpose's words is a doubt."""

        def check(answer: Review) -> str | None:
            is_backed = answer.needed != "yes" or is_said_in(answer.because, case.contract.purpose)
            return None if is_backed else "`because` must be exact words of the purpose."

        answer = self._asked(case, ruling, "review", Review, check, suspected=ruling.kind)
        return answer.model_copy(update={"needed": "cannot-tell"}) if check(answer) else answer

    def _asked(
        self,
        case: Case,
        ruling: Ruling,
        role: str,
        shape: type[AnswerT],
        check: Callable[[AnswerT], str | None],
        **values: object,
    ) -> AnswerT:
        values |= {
            "contract": contract_text(case.contract),
            "record": effect_record(ruling.candidate),
            "control": control_record(ruling.candidate),
        }
        question = repr((role, values))
        if question not in self._answers:
            try:
                self._answers[question] = ask(self._client, role, shape, check, **values)
            except RoleError as error:
                self._answers[question] = error
        if isinstance(answer := self._answers[question], shape):
            return answer
        raise answer
