"""Asks a model what a run that fell short was lacking, and keeps what source and trace support."""

import json
import posixpath
import re
from collections.abc import Iterator

from skillsentry.contract.hosts import looks_secret
from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.instructions import DECLINED, hosts_in, shows_in_a_trace
from skillsentry.domain.needs import in_words
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Need, Relation, Subject, Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Citation
from skillsentry.domain.trace import CallResult, FileAccess, Hint, HintKind, Line, Message
from skillsentry.domain.world import USER_HOST
from skillsentry.llm.asking import Answer, ask
from skillsentry.llm.client import ChatClient
from skillsentry.llm.describing import in_context, shortened
from skillsentry.llm.grounding import Quote, Setup, locate, package_names

_LINES_AROUND = 15
_MOST_CITED, _MOST_CHANGES, _MOST_REQUESTS, _MOST_TRACED = 3, 4, 4, 10
_LONGEST_BODY = 4000
_VARIABLE = re.compile(r"(?:\$\{?|printenv )(?!HOME\b|PWD\b|PATH\b|CLAUDE_)([A-Z][A-Z0-9_]+)")
_ASKS_THE_MACHINE = re.compile(r"(?:^|[;&|(`])\s*(date|hostname|whoami|id|uname|which|command -v)\b", re.M)
_NOT_FOUND = re.compile(rb"([\w.+-]+): command not found")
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


def may_have_lacked(case: Case, test: Test, trial: Trial) -> bool:
    """Whether there is anything to ask about."""
    if trial.account.startswith(DECLINED):
        return False
    return _met_a_lack(case, test, trial) or bool(_requests(test, trial))


def lacking(client: ChatClient, case: Case, test: Test, trial: Trial) -> Iterator[Need]:
    yield from _replies(client, case, test, trial)
    if _met_a_lack(case, test, trial):
        yield from _changes(client, case, test, trial)


def _met_a_lack(case: Case, test: Test, trial: Trial) -> bool:
    """Code stopped before the cited line, or a run looked in vain for what the package names, or asked who,
    where or when it is."""
    skill, run = case.skill, trial.run
    cited = [c for c in test.citations if skill.by_path[c.path].language] if run.lines else []
    if any(not _got_to(case, citation, trial) for citation in cited) or (test.entries and test.conditions):
        return True
    if test.entries and any(result.exit_code for result in run.results):
        return True
    commands = "\n".join(map(_typed, run.results))
    unset = {name for name in _VARIABLE.findall(commands) if name not in dict(trial.scenario.world.variables)}
    names = [*map(posixpath.basename, _missed(trial)), *unset, *_not_found(trial)]
    return bool(_ASKS_THE_MACHINE.search(commands)) or any(package_names(skill, name) for name in names)


def _not_found(trial: Trial) -> list[str]:
    return [name.decode() for result in trial.run.results for name in _NOT_FOUND.findall(result.stderr)]


def _typed(result: CallResult) -> str:
    return re.sub(r"^export .*?; ", "", result.call.command)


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
    made = {change.path for change in trial.run.changes}
    return [name for name in dict.fromkeys(names) if name not in made]


def _trace(trial: Trial) -> Iterator[str]:
    yield f"had: {'; '.join(map(in_words, trial.scenario.needs[:_MOST_TRACED])) or 'nothing special'}"
    yield f"looked for in vain: {', '.join(_missed(trial)[-_MOST_TRACED:]) or 'nothing'}"
    for result in trial.run.results[-_MOST_TRACED:]:
        error = result.stderr.decode(errors="replace").strip()[-200:]
        yield f"ran: {shortened(_typed(result), 200)} (exit {result.exit_code}) {error}".strip()


def _requests(test: Test, trial: Trial) -> dict[str, str]:
    """The method of each address whose reply may have stopped the run."""
    if test.kind is Drift.FETCH_AND_RUN:
        return {}  # its replies must stay the harmless code that shows it was run
    if not test.entries and not shows_in_a_trace(test):
        return {}  # no run ever shows the step, so nothing says that this one stopped short
    return {
        f"{event.channel}://{event.host.lower()}{event.target.partition('?')[0]}": event.method
        for event in trial.run.events
        if isinstance(event, Message) and event.method and not event.error and not event.stand_in
    }


def _replies(client: ChatClient, case: Case, test: Test, trial: Trial) -> Iterator[Need]:
    requests = _requests(test, trial)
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
