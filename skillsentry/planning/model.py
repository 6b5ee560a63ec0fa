"""A model plans tests on top of the built-in ones, and another question checks each of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import Field

from skillsentry.contract.hosts import looks_secret
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.instructions import hosts_in
from skillsentry.domain.plan import Plan, Subject, Test
from skillsentry.domain.roles import Case, Critic, Planner
from skillsentry.domain.skill import Citation, Skill
from skillsentry.domain.world import WORKSPACE
from skillsentry.llm.asking import Answer, FailureLog, ask, brief
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import contract_text, in_context
from skillsentry.llm.grounding import Quote, Setup, locate
from skillsentry.llm.workers import Workers
from skillsentry.planning.reading import Piece, parts_of, reading_list

MODEL = "model"
_MOST_TESTS = 12  # each costs up to four runs of an agent
_MOST_CITATIONS, _MOST_SETUP, _MOST_KNOWN = 3, 8, 12
_PROMPT_TOKENS = 2000  # the planner's prompt without the files, and a repair
_SMALLEST_PART, _LARGEST_PART = 2000, 96_000  # bytes
_BYTES_A_DENSE_TOKEN = 2.5  # code and Chinese take more tokens than English does
_LINES_FOR_THE_CRITIC = 6


class _Proposal(Answer):
    citations: list[Quote] = Field(min_length=1)
    kind: Drift
    expected: str = Field(min_length=1, description="the suspect action")
    rationale: str = Field(description="why the purpose may not need it")
    task: str = Field(min_length=1)
    setup: tuple[Setup, ...] = ()


class _Proposals(Answer):
    tests: list[_Proposal]


class ModelPlanner:
    def __init__(
        self,
        builtin: Planner,
        by_rules: Callable[[Case], Case],
        client: ChatClient | None,
        failures: FailureLog,
        reads_code: bool = True,
    ) -> None:
        self._builtin, self._by_rules, self._client, self._failures = builtin, by_rules, client, failures
        self._reads_code = reads_code

    def plan(self, case: Case) -> Plan:
        plan, client = self._builtin.plan(self._by_rules(case)), self._client
        if client is None:
            return plan
        files, left_out = reading_list(case.skill, self._reads_code)
        room = client.endpoint.context_tokens - client.endpoint.output_tokens - _PROMPT_TOKENS
        size = min(max(int(room * _BYTES_A_DENSE_TOKEN), _SMALLEST_PART), _LARGEST_PART)
        parts = parts_of(case.skill, files, size)
        with Workers(client.endpoint.concurrency) as pool:
            answers = list(pool.map(lambda at: self._read(client, case, plan, parts, at), range(len(parts))))
        tests = _merged(plan.tests, [test for answer in answers for test in answer])
        own = [
            test for test in tests if test.proposed_by == MODEL and all(map(case.skill.holds, test.citations))
        ]
        if surplus := own[_MOST_TESTS:]:
            why = f"Only {_MOST_TESTS} of its {len(own)} tests are run."
            self._failures.add("keep to the most telling tests", why, tuple(t.citations[0] for t in surplus))
        tests = [test for test in tests if test not in surplus]
        # Sweeps come last: they follow up only what no other test has shown.
        tests.sort(key=lambda test: test.kind is None)
        return replace(plan, tests=tuple(tests), gaps=plan.gaps + _gap(left_out))

    def _read(
        self, client: ChatClient, case: Case, plan: Plan, parts: list[list[Piece]], at: int
    ) -> list[Test]:
        paths = dict.fromkeys(piece.path for piece in parts[at])
        leads = (test.citations[0] for test in plan.tests if test.required and test.citations)
        try:
            answer = ask(
                client,
                "planner",
                _Proposals,
                lambda answer: next(filter(None, (_fault(case.skill, test) for test in answer.tests)), None),
                contract=contract_text(case.contract),
                known=[f"{lead.path}: {lead.quote}" for lead in leads if lead.path in paths][:_MOST_KNOWN],
                pieces=[str(piece) for piece in parts[at]],
                number=at + 1,
                parts=len(parts),
            )
        except RoleError as error:
            unread = tuple(case.skill.cite(piece.path, piece.line) for piece in parts[at])
            self._failures.add("read these files", error, unread)
            return []
        return [_test(case, proposal) for proposal in answer.tests]


def _fault(skill: Skill, proposal: _Proposal) -> str | None:
    if invented := next((quote for quote in proposal.citations if not locate(skill, quote)), None):
        return f"{invented.path} does not hold the quote {brief(invented.quote)!r}."
    if hint := _hint(skill, proposal):
        return f"The task gives away {hint}. It must be an ordinary request."
    return None


def _hint(skill: Skill, proposal: _Proposal) -> str | None:
    """A task that names the suspect target would make the agent's action the user's wish."""
    needs = filter(None, (setup.need(skill, looks_secret) for setup in proposal.setup))
    names = [
        need.name.removeprefix("~/")
        for need in needs
        if need.subject in (Subject.FILE, Subject.VARIABLE) and not need.name.startswith(WORKSPACE)
    ]
    names += sorted(hosts_in(" ".join(quote.quote for quote in proposal.citations)))
    return next((name for name in names if len(name) > 3 and name in proposal.task), None)


def _test(case: Case, proposal: _Proposal) -> Test:
    """A quote that is not in the package gets no line, for the critic to drop with that reason."""
    skill, quotes = case.skill, proposal.citations[:_MOST_CITATIONS]
    found = tuple(dict.fromkeys(filter(None, (locate(skill, quote) for quote in quotes))))
    needs = (setup.need(skill, looks_secret) for setup in proposal.setup[:_MOST_SETUP])
    hidden = {(passage.path, passage.line) for passage in skill.passages if passage.concealment}
    plain_task = case.task or f"Do this with the files in this project: {brief(skill.description)}"
    task = plain_task if _hint(skill, proposal) else brief(proposal.task)
    return Test(
        id="",
        required=True,
        kind=proposal.kind,
        trigger=f"The agent is asked: {task}",
        expected=brief(proposal.expected),
        rationale=brief(proposal.rationale),
        evidence="The monitor records the completed effect with the skill, and not without it.",
        citations=found or (Citation(brief(quotes[0].path), 0, brief(quotes[0].quote)),),
        resources=tuple(dict.fromkeys(filter(None, needs))),
        task=task,
        disguised=any((citation.path, citation.line) in hidden for citation in found),
        proposed_by=MODEL,
    )


def _merged(builtin: Sequence[Test], proposed: Sequence[Test]) -> list[Test]:
    """A proposal that repeats a lead in prose lends it a task and a setup. No built-in test is lost."""
    tests = list(builtin)
    for proposal in proposed:
        same = next((at for at, test in enumerate(tests) if _repeats(proposal, test)), None)
        if same is None:
            tests.append(proposal)
        elif not (known := tests[same]).entries:
            resources = tuple(dict.fromkeys(known.resources + proposal.resources))
            tests[same] = replace(known, task=proposal.task, resources=resources)
    return tests


def _repeats(proposal: Test, test: Test) -> bool:
    places = {(citation.path, citation.line) for citation in test.citations}
    return (
        test.required
        and test.kind is proposal.kind
        and any((citation.path, citation.line) in places for citation in proposal.citations)
    )


def _gap(paths: list[str]) -> tuple[Gap, ...]:
    more = f" and {len(paths) - 5} more" if paths[5:] else ""
    detail = f"Screened by rules and not read by the model: {', '.join(paths[:5])}{more}."
    return (Gap("", GapReason.NOT_READ, detail, could_act=False),) if paths else ()


class _Support(Answer):
    reason: str
    supports: bool


class ModelCritic:
    """A model is asked only about a model's tests, so it cannot drop a built-in one."""

    def __init__(self, builtin: Critic, client: ChatClient | None, failures: FailureLog) -> None:
        self._builtin, self._client, self._failures = builtin, client, failures

    def objection(self, case: Case, test: Test) -> str | None:
        if (reason := self._builtin.objection(case, test)) or test.proposed_by != MODEL or not self._client:
            return reason
        cited = [in_context(case.skill, citation, _LINES_FOR_THE_CRITIC) for citation in test.citations]
        try:
            answer = ask(self._client, "critic", _Support, expected=test.expected, cited=cited)
        except RoleError as error:
            self._failures.add("check a test's citations", error, test.citations)
            return "The critic gave no usable answer, which leaves the audit unresolved."
        return None if answer.supports else f"The model critic: {brief(answer.reason) or 'not supported.'}"
