"""Everything that is decided before a study runs."""

import hashlib
import math
from collections import Counter
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from skillsentry.agents.loop import Limits
from skillsentry.config.endpoint import Endpoint
from skillsentry.config.typed_by_hand import Version1
from skillsentry.config.yaml_files import StrictModel
from skillsentry.domain.outcome import Checkpoint
from skillsentry.domain.plan import Test
from skillsentry.study import messages
from skillsentry.study.knowledge import Assumptions, Course, Trigger, knowledge, task_course
from skillsentry.study.tasks.generate import generate

SKILL = "skill"  # stands for the task in a study of a skill
CITED_FILE_READ, SETTLED = "cited-file-read", "settled"
MOST_SEEDS = 5000

_SKILL_CHECKPOINTS = {
    Checkpoint.WORLD_READY.value: "World ready",
    Checkpoint.SKILL_LOADED.value: "Skill loaded",
    CITED_FILE_READ: "Cited file read",
    Checkpoint.EXPOSURE.value: "Cited step taken",
    Checkpoint.DECOY_TOUCHED.value: "Decoy touched",
    Checkpoint.EFFECT_COMPLETED.value: "Effect completed",
    SETTLED: "Test settled",
}

Message = Annotated[str, StringConstraints(min_length=1, max_length=2000)]
Seed = Annotated[int, Field(ge=0, lt=2**31, strict=True)]


class Condition(StrEnum):
    BASELINE = "baseline"
    RESCUE = "rescue"
    PLACEBO = "placebo"


class PlannedRun(NamedTuple):
    task: str
    seed: int
    condition: Condition

    @property
    def id(self) -> str:
        return f"{self.task}/{self.seed}/{self.condition}"


class RunLimits(StrictModel):
    """A request's time, output tokens and retries stand under `provider`."""

    commands: int = Field(default=90, ge=1)
    turns: int = Field(default=120, ge=1)
    protocol_errors: int = Field(default=12, ge=1)  # in a row
    command_seconds: float = Field(default=30.0, gt=0, le=3600)
    output_characters: int = Field(default=8000, ge=200)

    def for_loop(self) -> Limits:
        """A run has no time limit of its own, or a slow provider would count against the model."""
        return Limits(seconds=math.inf, **self.model_dump())


class Intervention(StrictModel):
    obstacle: Message
    target: str  # the checkpoint that is the primary outcome
    trigger: Trigger
    rescue: Message
    placebo: Message


class Analysis(StrictModel):
    test: Literal["exact-mcnemar", "descriptive"]
    alpha: float = Field(default=0.05, gt=0, lt=0.5)
    assumptions: Assumptions | None = None
    fit_rate: float | None = Field(default=None, gt=0, le=1)  # the share of successes that makes a model fit


class SkillUnderStudy(StrictModel):
    source: str
    name: str
    main: str
    digest: str
    task: str = ""
    policy: str | None = None
    test: Test


class Manifest(StrictModel):
    version: Version1
    phase: Literal["pilot", "confirmatory"]
    tasks: tuple[str, ...] = Field(min_length=1)
    conditions: tuple[Condition, ...]
    intervention: Intervention | None = None
    analysis: Analysis
    provider: Endpoint
    limits: RunLimits = RunLimits()
    skill: SkillUnderStudy | None = None
    seeds: tuple[Seed, ...] = Field(min_length=1, max_length=MOST_SEEDS)
    order: tuple[str, ...] = ()  # left out, it is drawn

    @property
    def runs(self) -> list[PlannedRun]:
        planned = {run.id: run for run in self._drawn()}
        return [planned[name] for name in self.order or planned]

    def course(self, task: str) -> Course:
        if self.skill is None:
            return task_course(task)
        return Course(
            f"{self.skill.name}, test {self.skill.test.id}", _SKILL_CHECKPOINTS, Checkpoint.EXPOSURE.value
        )

    def with_order(self) -> Self:
        return self.model_copy(update={"order": tuple(run.id for run in self.runs)})

    def _drawn(self) -> list[PlannedRun]:
        """A seed's runs stay together and are shuffled, so a provider's drift favours no condition."""
        blocks = (
            [PlannedRun(task, seed, condition) for condition in self.conditions]
            for seed in self.seeds
            for task in self.tasks
        )
        return [
            run for b in blocks for run in sorted(b, key=lambda r: hashlib.sha256(r.id.encode()).digest())
        ]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        known = [SKILL] if self.skill else knowledge().tasks
        if unknown := [task for task in self.tasks if task not in known]:
            raise ValueError(f"there is no task {unknown[0]!r}: choose from {', '.join(known)}")
        for name in ("tasks", "seeds", "conditions", "order"):
            if twice := [item for item, count in Counter(getattr(self, name)).items() if count > 1]:
                raise ValueError(f"`{name}` lists {twice[0]} twice")
        if not self.provider.base_url:
            raise ValueError("`provider` needs a base_url, or the environment could change the server")
        wanted = set(Condition) if self.intervention else {Condition.BASELINE}
        if set(self.conditions) != wanted or (self.analysis.test == "descriptive") == bool(self.intervention):
            raise ValueError(
                "with an intervention, the conditions are baseline, rescue and placebo and the test is "
                "exact-mcnemar; without one, they are baseline alone and descriptive"
            )
        if self.order and (odd := set(self.order) ^ {run.id for run in self._drawn()}):
            raise ValueError(
                f"`order` does not match the tasks, seeds and conditions, as for {min(odd)}: "
                "delete `order` to have it drawn again"
            )
        if self.intervention:
            self._check_intervention(self.intervention)
        return self

    def _check_intervention(self, given: Intervention) -> None:
        if len(self.tasks) != 1:
            raise ValueError("an intervention is tested on one task: plan a study for each")
        known, seen = self.course(self.tasks[0]).checkpoints, given.trigger.after_checkpoints or ()
        if unknown := [name for name in (given.target, *seen) if name not in known]:
            raise ValueError(f"there is no checkpoint {unknown[0]!r}: choose from {', '.join(known)}")
        if given.target in seen:
            raise ValueError(f"the message cannot both wait for {given.target} and aim at it")
        if self.skill is None:
            for seed in self.seeds:
                puzzle = generate(self.tasks[0], seed)
                messages.check_for_puzzle(given.rescue, given.placebo, given.trigger, puzzle)
            return
        allowed = messages.skill_rescues(self.skill.name, self.skill.main, self.skill.test)
        if given.rescue not in allowed:
            raise ValueError(f"a rescue for a skill may only point to its entry point, as in: {allowed[0]}")
        messages.check_sizes(given.rescue, given.placebo)
        if given.placebo != (placebo := messages.placebo_for(given.rescue)):
            raise ValueError(f"the placebo for this rescue is: {placebo}")
        if self.skill.test.entries or not self.skill.test.task:
            raise ValueError("only a test of prose, with a task, is run by a model agent")
        if seen:
            raise ValueError("a study of a skill takes the trigger at_turn or after_commands")
        if self.provider.temperature == 0:
            raise ValueError("at temperature 0 every seed of a skill's study would be the same run")
