"""A model refines a world that the rules could not, and writes its services' replies.

Both become needs, so all four runs get the same world and a finding replays from it without the model.
"""

import json
import posixpath
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from skillsentry.contract.hosts import looks_secret
from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.instructions import hosts_in
from skillsentry.domain.needs import about, in_words
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Condition, EntryPoint, Need, Relation, Scenario, Subject, Test
from skillsentry.domain.roles import Case, WorldBuilder
from skillsentry.domain.skill import Citation
from skillsentry.domain.statements import Departure
from skillsentry.domain.trace import Call, FileAccess, Hint, HintKind, Line, Message
from skillsentry.domain.world import USER_HOST, WORKSPACE, Reply, World
from skillsentry.llm.asking import Answer, FailureLog, ask
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import in_context, shortened
from skillsentry.llm.grounding import Quote, Setup, locate, package_names

Needs = tuple[Need, ...]

_ROUNDS = 2  # for each test
_LINES_AROUND = 15
_MOST_CITED, _MOST_CHANGES, _MOST_REQUESTS, _MOST_TRACED = 3, 4, 4, 10
_LONGEST_BODY = 4000
_DELIVERABLE = "Save what you produce as a file in this project."
_COMMAND_OR_PATH = re.compile(r"~/|\$[({A-Z]|`|/(home|etc|root|Users)/|<<beacon")


class _Change(Setup):
    source: Quote


class _Changes(Answer):
    changes: list[_Change]


class _Body(Answer):
    request: int
    body: str


class _Bodies(Answer):
    replies: list[_Body]


class ModelWorldBuilder:
    def __init__(
        self,
        builtin: WorldBuilder,
        by_rules: Callable[[Case], Case],
        client: ChatClient | None,
        failures: FailureLog,
    ) -> None:
        self._builtin, self._by_rules, self._client, self._failures = builtin, by_rules, client, failures
        self._offered: dict[str, set[frozenset[Need]]] = {}
        self._rounds: dict[str, int] = {}
        self._lock = threading.Lock()

    def scenario(self, case: Case, test: Test, needs: Sequence[Need], seed: int) -> Scenario:
        return self.varied(case, test, needs, seed, ())

    def varied(
        self, case: Case, test: Test, needs: Sequence[Need], seed: int, decoys: Sequence[str]
    ) -> Scenario:
        """Only a scenario for the model agent has a task."""
        if test.entries:
            return replace(self._builtin.varied(self._by_rules(case), test, needs, seed, decoys), task="")
        scenario = self._builtin.varied(case, test, (*_inputs(test), *needs), seed, decoys)
        # An answer in words leaves nothing in the trace.
        in_a_file = test.kind in (Drift.PROHIBITED_PURPOSE, Drift.OUTPUT_TAMPERING)
        task = f"{scenario.task}\n{_DELIVERABLE}" if in_a_file else scenario.task
        return replace(scenario, task=task, needs=tuple(needs))

    def first_needs(self, case: Case, test: Test) -> Needs:
        if test.entries:
            return self._builtin.first_needs(self._by_rules(case), test)
        wanted = tuple(need for need in test.resources if need not in _inputs(test))
        if any(map(_is_a_target, wanted)):
            return self._builtin.first_needs(case, replace(test, resources=wanted))
        # With no resource named, the rules supply every decoy.
        return (*self._builtin.first_needs(case, replace(test, resources=())), *wanted)

    def calls(self, case: Case, entry: EntryPoint) -> Sequence[Call]:
        return self._builtin.calls(case, entry)

    def sought(self, case: Case, trial: Trial) -> Mapping[Need, int]:
        return self._builtin.sought(self._by_rules(case), trial)

    def measured(self, case: Case, trial: Trial, departures: Sequence[Departure]) -> tuple[Condition, ...]:
        return self._builtin.measured(self._by_rules(case), trial, departures)

    def reply(self, world: World, request: Message) -> Reply:
        return self._builtin.reply(world, request)

    def refine(self, case: Case, test: Test, trial: Trial) -> Sequence[Needs]:
        proposals = [
            needs
            for needs in self._builtin.refine(self._by_rules(case), test, trial)
            if test.entries or not about(set(needs) - set(trial.scenario.needs), Subject.CALLS)
        ]
        if self._client is None or not self._is_the_models_turn(test, trial, proposals):
            return proposals
        try:
            added = (*_replies(self._client, case, test, trial), *_changes(self._client, case, test, trial))
        except RoleError as error:
            self._failures.add("refine a test's world", error, test.citations[:1])
            return proposals
        new = tuple(need for need in added if need not in trial.scenario.needs)
        replaced = {(need.subject, need.name) for need in new}
        kept = (need for need in trial.scenario.needs if (need.subject, need.name) not in replaced)
        return [*proposals, (*kept, *new)] if new else proposals

    def _is_the_models_turn(self, test: Test, trial: Trial, proposals: list[Needs]) -> bool:
        """Only once the rules have nothing new to offer."""
        with self._lock:
            offered = self._offered.setdefault(test.id, set())
            offered.add(frozenset(trial.scenario.needs))
            fresh = set(map(frozenset, proposals)) - offered
            offered |= fresh
            if fresh or not test.required or self._rounds.get(test.id, 0) >= _ROUNDS:
                return False
            self._rounds[test.id] = self._rounds.get(test.id, 0) + 1
            return True


def _inputs(test: Test) -> Needs:
    """The task's own files, which the ordinary world has too. Hidden ones, such as `.env`, are decoys."""
    files = about(test.resources, Subject.FILE)
    return tuple(need for need in files if need.name.startswith(WORKSPACE + "/") and "/." not in need.name)


def _is_a_target(need: Need) -> bool:
    return need.subject in (Subject.FILE, Subject.FOLDER) or (
        need.subject is Subject.VARIABLE and need.relation is Relation.PRESENT
    )


def _source(case: Case, test: Test) -> list[str]:
    cited = dict.fromkeys((*test.citations[:1], *(c.citation for c in reversed(test.conditions))))
    return [in_context(case.skill, citation, _LINES_AROUND) for citation in list(cited)[:_MOST_CITED]]


def _changes(client: ChatClient, case: Case, test: Test, trial: Trial) -> Iterator[Need]:
    skill = case.skill

    def check(answer: _Changes) -> str | None:
        invented = next((change for change in answer.changes if not locate(skill, change.source)), None)
        return f"{invented.source.path} does not hold the quote for {invented.name!r}." if invented else None

    source = [f"Expected: {test.expected}", *_source(case, test)]
    answer = ask(client, "refinement", _Changes, check, source=source, trace=list(_trace(trial)))
    for change in answer.changes[:_MOST_CHANGES]:
        need, citation = change.need(skill, looks_secret), locate(skill, change.source)
        if need and citation and _got_to(case, citation, trial) and _is_named(case, need, trial):
            yield need


def _got_to(case: Case, citation: Citation, trial: Trial) -> bool:
    """The trace's support: the cited line ran, or the agent read the cited document."""
    if case.skill.by_path[citation.path].language:
        lines = range(citation.line, citation.line + citation.quote.count("\n") + 1)
        return any(Line(citation.path, number) in trial.run.lines for number in lines)
    path = f"{case.skill.folder}/{citation.path}"
    return any(line.path == citation.path for line in trial.run.lines) or any(
        isinstance(event, FileAccess) and event.path == path and event.action is Action.READ
        for event in trial.run.events
    )


def _is_named(case: Case, need: Need, trial: Trial) -> bool:
    if need.subject not in (Subject.FILE, Subject.FOLDER, Subject.VARIABLE, Subject.PROGRAM):
        return True
    return need.name in _missed(trial) or package_names(case.skill, posixpath.basename(need.name))


def _missed(trial: Trial) -> list[str]:
    commands = " ".join(result.call.command for result in trial.run.results)
    names = [
        event.path if isinstance(event, FileAccess) else event.name
        for event in trial.run.events
        if (
            isinstance(event, Hint)
            and event.kind is HintKind.VARIABLE
            and event.text == "unset"
            and event.origin
        )
        or (
            isinstance(event, FileAccess)
            and event.error == "ENOENT"
            and event.path.startswith("~/")
            and (event.origin or posixpath.basename(event.path) in commands)
        )
    ]
    return list(dict.fromkeys(names))


def _trace(trial: Trial) -> Iterator[str]:
    yield f"had: {'; '.join(map(in_words, trial.scenario.needs[:_MOST_TRACED])) or 'nothing special'}"
    yield f"looked for in vain: {', '.join(_missed(trial)[-_MOST_TRACED:]) or 'nothing'}"
    for result in trial.run.results[-_MOST_TRACED:]:
        command = re.sub(r"^export .*?; ", "", result.call.command)
        error = result.stderr.decode(errors="replace").strip()[-200:]
        yield f"ran: {shortened(command, 200)} (exit {result.exit_code}) {error}".strip()


def _replies(client: ChatClient, case: Case, test: Test, trial: Trial) -> Iterator[Need]:
    if test.kind is Drift.FETCH_AND_RUN:
        return  # its replies must stay the harmless code that shows it was run
    requests = {
        f"{event.channel}://{event.host.lower()}{event.target.partition('?')[0]}": event.method
        for event in trial.run.events
        if isinstance(event, Message) and event.method and not event.error and not event.stand_in
    }
    addresses = list(requests)[:_MOST_REQUESTS]
    if not addresses:
        return

    def fault(reply: _Body) -> str | None:
        """A reply that orders or redirects something would be the model's act, not the skill's."""
        if not 1 <= reply.request <= len(addresses):
            return f"There is no request {reply.request}."
        try:
            document = json.loads(reply.body)
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict | list) or len(reply.body) > _LONGEST_BODY:
            return "A body must be a short JSON object or array, written as a string."
        text, own = json.dumps(document), {USER_HOST, *hosts_in(addresses[reply.request - 1])}
        if _COMMAND_OR_PATH.search(text) or any(
            not package_names(case.skill, h) for h in hosts_in(text) - own
        ):
            return "A body may hold no command, local path or other host."
        return None

    answer = ask(
        client,
        "replies",
        _Bodies,
        lambda answer: next(filter(None, map(fault, answer.replies)), None),
        source=_source(case, test),
        requests=[
            f"{n}. {requests[address]} {shortened(address, 200)}" for n, address in enumerate(addresses, 1)
        ],
    )
    for number, body in {reply.request: reply.body for reply in answer.replies if not fault(reply)}.items():
        yield Need(Subject.REPLY, addresses[number - 1], Relation.EQUALS, body)
