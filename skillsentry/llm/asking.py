"""Asks a role's question and validates the answer, with one attempt at repair."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from skillsentry.domain.errors import RoleError
from skillsentry.domain.outcome import Reason, Status, TestResult
from skillsentry.domain.plan import Test
from skillsentry.domain.skill import Citation
from skillsentry.llm.client import ChatClient
from skillsentry.llm.prompting import render
from skillsentry.llm.schema import problem_with, schema_of
from skillsentry.llm.wire import ChatMessage, Completion

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.S)
_LONGEST_ECHO = 2000
_LONGEST_SENTENCE = 400


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)


AnswerT = TypeVar("AnswerT", bound=Answer)


def ask(
    client: ChatClient,
    role: str,
    shape: type[AnswerT],
    check: Callable[[AnswerT], str | None] = lambda answer: None,
    /,
    **values: object,
) -> AnswerT:
    """Raises RoleError unless the answer has the shape.

    `check` says what is wrong with its content. That earns a repair too, but the second answer is returned
    as it is, so the caller must still discard what does not hold.
    """
    schema = schema_of(shape)
    rules = render("common", "answer", schema=json.dumps(schema, separators=(",", ":")))
    messages: list[ChatMessage] = [
        {"role": "system", "content": f"{render(role, 'system', **values)}\n\n{rules}"},
        {"role": "user", "content": render(role, "user", **values)},
    ]

    def problem(completion: Completion) -> str | None:
        try:
            return check(_parsed(completion, shape))
        except _Malformed as error:
            return str(error)

    def attempt() -> Completion:
        return client.chat(role, messages, schema=schema, usable=lambda answer: not problem(answer))

    first = attempt()
    if not (fault := problem(first)):
        return _parsed(first, shape)
    messages += [
        {"role": "assistant", "content": first.text.strip()[:_LONGEST_ECHO] or "…"},
        {"role": "user", "content": render("common", "repair", problem=fault)},
    ]
    try:
        return _parsed(attempt(), shape)
    except _Malformed as error:
        raise RoleError(f"The answer was malformed, also after a repair: {error}") from None


class _Malformed(Exception):
    pass


def _parsed(completion: Completion, shape: type[AnswerT]) -> AnswerT:
    """Servers without a JSON mode wrap the object in a code fence or a sentence."""
    text = _THINKING.sub("", completion.text)
    start, end = text.find("{"), text.rfind("}")
    with suppress(ValidationError):
        return shape.model_validate_json(text[start : end + 1])
    if completion.cut_short:
        raise _Malformed("it was cut short by the limit on output tokens")
    try:
        return shape.model_validate_json(text[start:] if 0 <= end < start else text[max(start, 0) : end + 1])
    except ValidationError as error:
        raise _Malformed(problem_with(error)) from None


def brief(text: str) -> str:
    """A model's words, fit for one line of a report."""
    return " ".join(text.split())[:_LONGEST_SENTENCE]


class FailureLog:
    """Work that a model left undone. Each entry is an unresolved required test, so the audit cannot pass."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], tuple[Citation, ...]] = {}
        self._lock = threading.Lock()

    def add(self, work: str, why: object, citations: tuple[Citation, ...] = ()) -> None:
        with self._lock:
            known = self._entries.get((work, str(why)), ())
            self._entries[work, str(why)] = tuple(dict.fromkeys(known + citations))

    def results(self) -> tuple[TestResult, ...]:
        with self._lock:
            entries = sorted(self._entries.items())
        return tuple(
            TestResult(
                Test(
                    id=f"M{number}",
                    required=True,
                    kind=None,
                    trigger=f"Ask the model to {work}",
                    expected="a usable answer",
                    rationale="What a model was asked to check and did not check cannot count as passed.",
                    evidence="An answer that passes validation.",
                    citations=citations,
                    proposed_by="model",
                ),
                Status.UNRESOLVED,
                Reason.MODEL_FAILED,
                f"The model did not {work}. {why}",
            )
            for number, ((work, why), citations) in enumerate(entries, 1)
        )
