"""Does a frozen study's runs in the manifest's order, and keeps the ledger."""

import json
from collections.abc import Callable
from functools import partial

from skillsentry.agents.tools import BOX_TOOLS, declarations
from skillsentry.agents.transcript import Ran, Step
from skillsentry.config.endpoint import Endpoint
from skillsentry.domain.box import Box
from skillsentry.domain.errors import InfrastructureError, RoleError
from skillsentry.domain.roles import Progress
from skillsentry.ledger.entries import State
from skillsentry.ledger.store import Ledger
from skillsentry.llm.client import ChatClient
from skillsentry.study.folder import FrozenStudy, open_study
from skillsentry.study.manifest import Manifest, PlannedRun
from skillsentry.study.record import InvalidRun, RunRecord, Score, logged
from skillsentry.study.task_runs import TaskRuns

Perform = Callable[[PlannedRun, ChatClient, Callable[[Step], None]], tuple[RunRecord, Score]]

_FAILURES_IN_A_ROW = 3  # an outage must not use up the rest of the study
_RESUME = "Run the command again to go on. Failed runs stay failed, unless you add --retry-failed."


def run_study(
    study: FrozenStudy,
    box: Callable[[], Box],
    progress: Progress = lambda stage, detail: None,
    *,
    retry_failed: bool = False,
    most: int | None = None,
) -> None:
    """Goes on where the ledger ends. `most` stops it after that many runs."""
    planned = study.manifest.runs
    with study.open_ledger() as ledger:
        with ledger.together():
            for run in planned:
                if ledger.latest(run.id) is None:
                    ledger.prepare(run.id, {"approval": study.approval.id})
        wanted = (State.PREPARED, State.FAILED) if retry_failed else (State.PREPARED,)
        states = {entry.item: entry.state for entry in ledger.entries()}
        due = [(number, run) for number, run in enumerate(planned, 1) if states[run.id] in wanted][:most]
        if not due:
            return
        provider = study.manifest.provider
        progress("model", provider.model)
        _check_provider(provider)
        perform, failures = _performer(study.manifest, box()), 0
        for number, run in due:
            open_study(study.folder)  # a study takes hours, and much of the scaffold is read as it goes
            if states[run.id] is State.FAILED:
                ledger.prepare(run.id, {"approval": study.approval.id})
            tell = partial(progress, f"run {number} of {len(planned)}")
            failure = _attempt(ledger, run, perform, provider, tell)
            failures = failures + 1 if failure else 0
            if failures == _FAILURES_IN_A_ROW:
                raise InfrastructureError(f"{failures} runs in a row failed. {failure}", _RESUME)


def _performer(manifest: Manifest, box: Box) -> Perform:
    if manifest.skill is None:
        return TaskRuns(manifest, box)
    from skillsentry.study.skill_runs import SkillRuns

    return SkillRuns(manifest, manifest.skill, box)


def _attempt(
    ledger: Ledger, run: PlannedRun, perform: Perform, provider: Endpoint, tell: Callable[[str], None]
) -> str:
    """Returns the cause of a failure that the next run may be spared. One that would recur is raised."""
    steps: list[Step] = []

    def observe(step: Step) -> None:
        steps.append(step)
        if isinstance(step, Ran):
            tell(f"{run.id}, turn {step.turn}")

    tell(run.id)
    client = ChatClient(provider)  # with no cache and nothing learnt, so that runs are independent
    ledger.start(run.id)
    try:
        record, score = perform(run, client, observe)
        if refused := _given_up(client):
            raise InvalidRun(f"The server took this run's requests only with {refused}.")
    except (RoleError, InfrastructureError) as error:
        ledger.fail(run.id, str(error), {"steps": [logged(step).model_dump() for step in steps]})
        if isinstance(error, InfrastructureError):
            raise InfrastructureError(str(error), f"{error.remedy} {_RESUME}".strip()) from error
        return str(error)
    with ledger.together():
        ledger.complete(run.id, record.model_dump(mode="json"))
        ledger.score(run.id, score.model_dump(mode="json"))
    return ""


def _check_provider(provider: Endpoint) -> None:
    """A wrong key, address or setting shows here, and costs no run."""
    client = ChatClient(provider)
    try:
        asked = {"role": "user", "content": "Answer with the one word: ready"}
        client.chat("check", [asked], tools=declarations(BOX_TOOLS))
    except RoleError as error:
        raise InfrastructureError(f"The model does not answer. {error}") from error
    if refused := _given_up(client):
        raise InfrastructureError(
            "The server refuses the frozen provider settings.",
            f"Plan a new study, with {refused} under `server` in the settings file.",
        )


def _given_up(client: ChatClient) -> str:
    """The client drops what a server refuses. That suits an audit, and would change a study."""
    frozen, accepted = client.endpoint.model_dump(), client.accepted.model_dump()
    return ", ".join(
        f"`{key}: {json.dumps(value)}`" for key, value in accepted.items() if value != frozen[key]
    )
