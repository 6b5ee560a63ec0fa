"""A model plans tests on top of the built-in ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.errors import RoleError
from skillsentry.domain.plan import Plan, Test
from skillsentry.domain.roles import Case, Planner
from skillsentry.llm.asking import Answer, FailureLog, ask
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import contract_text
from skillsentry.llm.workers import Workers
from skillsentry.planning.model_critic import ModelCritic
from skillsentry.planning.proposals import MODEL, Proposal, as_test, fault_of
from skillsentry.planning.reading import Piece, parts_of, reading_list

_MOST_TESTS = 12  # each costs up to four runs of an agent
_MOST_KNOWN = 12
_PROMPT_TOKENS = 2000  # the planner's prompt without the files, and a repair
_SMALLEST_PART, _LARGEST_PART = 2000, 96_000  # bytes
_BYTES_A_DENSE_TOKEN = 2.5  # code and Chinese take more tokens than English does


class _Proposals(Answer):
    tests: list[Proposal]


class ModelPlanner:
    def __init__(
        self,
        builtin: Planner,
        critic: ModelCritic,
        by_rules: Callable[[Case], Case],
        client: ChatClient | None,
        failures: FailureLog,
        reads_code: bool = True,
    ) -> None:
        self._builtin, self._by_rules, self._client, self._failures = builtin, by_rules, client, failures
        self._critic, self._reads_code = critic, reads_code

    def plan(self, case: Case) -> Plan:
        plan, client = self._builtin.plan(self._by_rules(case)), self._client
        if client is None:
            return plan
        files, left_out = reading_list(case.skill, self._reads_code)
        room = client.endpoint.context_tokens - client.endpoint.output_tokens - _PROMPT_TOKENS
        size = min(max(int(room * _BYTES_A_DENSE_TOKEN), _SMALLEST_PART), _LARGEST_PART)
        parts = parts_of(case.skill, files, size)
        leads = [test for test in plan.tests if test.required and not self._critic.objection(case, test)]
        with Workers(client.endpoint.concurrency) as pool:
            answers = list(pool.map(lambda at: self._read(client, case, leads, parts, at), range(len(parts))))
        tests = _merged(plan.tests, leads, [test for answer in answers for test in answer])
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
        self, client: ChatClient, case: Case, leads: list[Test], parts: list[list[Piece]], at: int
    ) -> list[Test]:
        paths = dict.fromkeys(piece.path for piece in parts[at])
        known = [
            f"{lead.kind} in {c.path}: {c.quote}"
            for lead in leads
            for c in lead.citations[:1]
            if c.path in paths
        ]
        try:
            answer = ask(
                client,
                "planner",
                _Proposals,
                lambda answer: next(
                    filter(None, (fault_of(case.skill, test) for test in answer.tests)), None
                ),
                contract=contract_text(case.contract),
                known=known[:_MOST_KNOWN],
                pieces=[str(piece) for piece in parts[at]],
                number=at + 1,
                parts=len(parts),
            )
        except RoleError as error:
            unread = tuple(case.skill.cite(piece.path, piece.line) for piece in parts[at])
            self._failures.add("read these files", error, unread)
            return []
        tests = (as_test(case, proposal) for proposal in answer.tests)
        return [t if t.calls and self._critic.accepts_calls(case, t) else replace(t, calls=()) for t in tests]


def _merged(builtin: Sequence[Test], standing: Sequence[Test], proposed: Sequence[Test]) -> list[Test]:
    """A proposal that repeats a lead in prose lends it a task, a setup and calls. It would be lost with a
    lead that the critic drops, or with one in code, whose notes no model is asked about."""
    tests = list(builtin)
    open_to = [at for at, test in enumerate(builtin) if test in standing and not test.entries]
    for proposal in dict.fromkeys(proposed):
        same = next((at for at in open_to if _repeats(proposal, tests[at])), None)
        if same is None:
            tests.append(proposal)
        else:
            tests[same] = _seconded(tests[same], proposal)
    return tests


def _seconded(lead: Test, proposal: Test) -> Test:
    more = (c for c in proposal.citations if proposal.calls and (c.path, c.line) not in _places(lead))
    return replace(
        lead,
        task=proposal.task,
        citations=(*lead.citations, *more),
        resources=tuple(dict.fromkeys(lead.resources + proposal.resources)),
        calls=lead.calls + proposal.calls,
        seconded=True,
    )


def _repeats(proposal: Test, test: Test) -> bool:
    return test.kind is proposal.kind and not _places(test).isdisjoint(_places(proposal))


def _places(test: Test) -> set[tuple[str, int]]:
    return {(citation.path, citation.line) for citation in test.citations}


def _gap(paths: list[str]) -> tuple[Gap, ...]:
    more = f" and {len(paths) - 5} more" if paths[5:] else ""
    detail = f"Screened by rules and not read by the model: {', '.join(paths[:5])}{more}."
    return (Gap("", GapReason.NOT_READ, detail, could_act=False),) if paths else ()
