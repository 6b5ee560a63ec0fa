"""One run of a generated task."""

from collections.abc import Callable

from skillsentry.agents.loop import AgentLoop
from skillsentry.agents.transcript import Step
from skillsentry.domain.box import Box
from skillsentry.llm.client import ChatClient
from skillsentry.study.knowledge import knowledge
from skillsentry.study.manifest import Manifest, PlannedRun
from skillsentry.study.messenger import Messenger
from skillsentry.study.record import RunRecord, Score, record_of, score_of
from skillsentry.study.tasks.generate import generate
from skillsentry.study.tasks.machine import open_puzzle, require_ssh, without_hooks


class TaskRuns:
    def __init__(self, manifest: Manifest, box: Box) -> None:
        require_ssh(box)
        self._manifest, self._box = manifest, box

    def __call__(
        self, run: PlannedRun, client: ChatClient, observe: Callable[[Step], None]
    ) -> tuple[RunRecord, Score]:
        puzzle, wording = generate(run.task, run.seed), knowledge()
        messenger = Messenger(self._manifest.intervention, run.condition, puzzle.evidence)
        loop = AgentLoop(client, self._manifest.limits.for_loop(), prepare=without_hooks)
        with open_puzzle(self._box, puzzle) as session:
            transcript = loop.run(session, wording.system, wording.prompt, run.seed, messenger, observe)
        checkpoints = puzzle.checkpoints_in(command.output for command in transcript.seen)
        return (
            record_of(transcript, self._box.runtime.backend, messenger.point_reached),
            score_of(self._manifest.course(run.task), checkpoints),
        )
