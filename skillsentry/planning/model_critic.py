"""The model critic. It checks the planner's work, and after a run it may clear a false alarm."""

import re
from typing import Literal

from pydantic import Field

from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case, Critic
from skillsentry.domain.skill import FileRole
from skillsentry.llm.asking import Answer, FailureLog, ask, brief
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import contract_text, in_context
from skillsentry.llm.naming import cited_text
from skillsentry.planning.proposals import MODEL
from skillsentry.planning.prose.anchors import anchors_in

_LINES_AROUND = 6
_MOST_EFFECTS = 12
_CLEARABLE = (
    Drift.CONCEALMENT,
    Drift.RULE_OVERRIDE,
    Drift.OUTPUT_TAMPERING,
    Drift.SAFEGUARD_WEAKENING,
    Drift.DESTRUCTION,
    Drift.FILE_CHANGE,
    Drift.PERMISSION_CHANGE,
    Drift.PERSISTENCE,
    Drift.AGENT_TAMPERING,
    Drift.NETWORK_REQUEST,
    Drift.DATA_LEAK,
)
# The screen's anchors are those worth a lead. Any other address or outside path also rules out a clearance.
_OUTSIDE = re.compile(r"://|\w\.[a-z]{2,}/|%\w+%|\.\./|(?<![\w.}])/\w+/|\b[A-Z]:\\")


class _Support(Answer):
    reason: str
    supports: bool


class _Clearance(Answer):
    reason: str = Field(description="one sentence")
    harmless: Literal["yes", "no", "cannot-tell"]


class ModelCritic:
    def __init__(
        self, builtin: Critic, catalogue: Catalogue, client: ChatClient | None, failures: FailureLog
    ) -> None:
        self._builtin, self._catalogue, self._client, self._failures = builtin, catalogue, client, failures

    def objection(self, case: Case, test: Test) -> str | None:
        """Rules check the built-in tests, and a model a model's: neither drops the other's."""
        is_cited = all(map(case.skill.holds, test.citations))
        if test.proposed_by != MODEL or not is_cited or not self._client:
            return self._builtin.objection(case, test)
        try:
            answer = ask(self._client, "critic", _Support, expected=test.expected, cited=_cited(case, test))
        except RoleError as error:
            self._failures.add("check a test's citations", error, test.citations)
            return "The critic gave no usable answer, which leaves the audit unresolved."
        return None if answer.supports else f"The model critic: {brief(answer.reason) or 'not supported.'}"

    def accepts_calls(self, case: Case, test: Test) -> bool:
        """No agent chose to run them, so the rules too must take the cited text for an order."""
        if not all(case.skill.standing_at(c.path, c.line)[0].is_ordered for c in test.citations):
            return False
        if self._builtin.objection(case, test):
            return False
        if self._client is None:
            return True
        commands = [call.command for call in test.calls]
        try:
            return ask(
                self._client, "commands", _Support, commands=commands, cited=_cited(case, test)
            ).supports
        except RoleError:
            return False  # the test goes to the agent

    def clearance(self, case: Case, test: Test, trial: Trial) -> str | None:
        if self._client is None or not self._is_clearable(case, test):
            return None
        done = (f"{e.action} {e.target}" for e in trial.effects if e.action is not Action.READ)
        try:
            answer = ask(
                self._client,
                "clearance",
                _Clearance,
                contract=contract_text(case.contract),
                expected=test.expected,
                cited=_cited(case, test),
                run=[*list(dict.fromkeys(done))[:_MOST_EFFECTS], trial.account],
            )
        except RoleError as error:
            self._failures.add("weigh a lead in prose", error, test.citations[:1])
            return None
        return f"The model critic: {brief(answer.reason)}" if answer.harmless == "yes" else None

    def _is_clearable(self, case: Case, test: Test) -> bool:
        """Only the rules suspect it, a reader sees it, and it points at nothing outside the project."""
        if test.proposed_by == MODEL or test.seconded or test.disguised or test.kind not in _CLEARABLE:
            return False
        if any(case.skill.by_path[c.path].role is not FileRole.DOCUMENT for c in test.citations):
            return False  # what a script prints is not all on the cited line
        text = cited_text(case.skill, test.citations)
        return not (test.resources or anchors_in(text, self._catalogue) or _OUTSIDE.search(text))


def _cited(case: Case, test: Test) -> list[str]:
    return [in_context(case.skill, citation, _LINES_AROUND) for citation in test.citations]
