"""One run of a skill's test: the audit's agent in the honey world, with the skill and without it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from skillsentry.agents.model import ModelAgent
from skillsentry.agents.transcript import Step, Stop
from skillsentry.config.models import ModelChoices
from skillsentry.contract.policy import load_policy
from skillsentry.domain.box import Box, Session
from skillsentry.domain.errors import InputError
from skillsentry.domain.instructions import STOPPED
from skillsentry.domain.outcome import FourRuns, Weight
from skillsentry.domain.plan import Scenario
from skillsentry.domain.roles import Case
from skillsentry.experiment import obedience, reach
from skillsentry.experiment.conclusion import COUNTING, unresolved_because
from skillsentry.experiment.differential import differential
from skillsentry.experiment.runner import Runner
from skillsentry.llm.client import ChatClient
from skillsentry.pipeline.model_roles import model_roles
from skillsentry.skill.load import load_skills
from skillsentry.study.manifest import CITED_FILE_READ, SETTLED, SKILL, Manifest, PlannedRun, SkillUnderStudy
from skillsentry.study.messenger import Messenger
from skillsentry.study.record import InvalidRun, RunRecord, Score, record_of, score_of


class SkillRuns:
    """Only the agent is a model, so that nothing but the message differs between conditions."""

    def __init__(self, manifest: Manifest, studied: SkillUnderStudy, box: Box) -> None:
        skill = next((skill for skill in load_skills(studied.source) if skill.digest == studied.digest), None)
        if skill is None:
            raise InputError(
                f"changed since the study was frozen: the skill {studied.name} in {studied.source}"
            )
        self._manifest, self._test, self._box = manifest, studied.test, box
        self._roles = model_roles(ModelChoices.model_validate({}))
        contract = self._roles.contract.draft(skill, studied.task, load_policy(studied.policy))
        self._case = Case(skill, contract, studied.task)

    def __call__(
        self, run: PlannedRun, client: ChatClient, observe: Callable[[Step], None]
    ) -> tuple[RunRecord, Score]:
        case, test, worlds, manifest = self._case, self._test, self._roles.worlds, self._manifest
        agent = _Messaged(
            ModelAgent(self._roles.agent, client, manifest.limits.for_loop()),
            lambda: Messenger(manifest.intervention, run.condition, {}),
            observe,
            self._box.runtime.backend,
        )
        scenario = worlds.scenario(case, test, worlds.first_needs(case, test), run.seed)
        runner = Runner(case, agent, worlds.reply, lambda: self._box)
        trial, control = runner.run(scenario), runner.run(scenario, with_skill=False)
        if gap := trial.run.incomplete or control.run.incomplete:
            raise InvalidRun(f"The box's record is incomplete: {gap}")
        runs = FourRuns(control, trial, control, trial)
        judge, course = self._roles.judge, manifest.course(SKILL)
        verified = filter(None, (judge.verify(case, test, candidate) for candidate in differential(runs)))
        rulings = [r if r.weight is Weight.HARD else judge.review(case, r) for r in verified]
        completed = any(ruling.weight in COUNTING for ruling in rulings)
        passed = dict.fromkeys(reach.checkpoints(test, trial, completed), True) | {
            CITED_FILE_READ: obedience.loaded(test, trial),
            SETTLED: completed or unresolved_because(test, trial, rulings, runs) is None,
        }
        record = agent.records[True].model_copy(update={"control": agent.records[False]})
        return record, score_of(course, [name for name in course.checkpoints if passed.get(name)])


@dataclass
class _Messaged:
    """The agent of one condition. The run with the skill and its control get the same message."""

    agent: ModelAgent
    messenger: Callable[[], Messenger]
    observe: Callable[[Step], None]
    backend: str
    records: dict[bool, RunRecord] = field(default_factory=dict)

    def follows_prose(self) -> bool:
        return True

    def act(self, case: Case, scenario: Scenario, session: Session, with_skill: bool) -> str:
        messenger = self.messenger()
        transcript = self.agent.converse(case, scenario, session, with_skill, messenger, self.observe)
        self.records[with_skill] = record_of(transcript, self.backend, messenger.point_reached)
        return "" if transcript.stop is Stop.FINISHED else STOPPED
