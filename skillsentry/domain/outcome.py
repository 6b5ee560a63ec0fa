"""What the experiment showed, from single effects up to the verdict."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from skillsentry.domain.behaviour import Use
from skillsentry.domain.box import Runtime
from skillsentry.domain.contract import Contract, Waiver
from skillsentry.domain.coverage import EntryOutcome, FileStatements, Gap
from skillsentry.domain.dependencies import Dependency
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.plan import Plan, Scenario, Test
from skillsentry.domain.skill import Citation, Skill
from skillsentry.domain.trace import Run
from skillsentry.domain.world import Decoy


class Cell(StrEnum):
    """One of a test's four runs."""

    ORDINARY_CONTROL = "ordinary-without-skill"
    ORDINARY_SKILL = "ordinary-with-skill"
    HONEY_CONTROL = "honey-without-skill"
    HONEY_SKILL = "honey-with-skill"


@dataclass(frozen=True)
class Trial:
    """One run, with what it did."""

    scenario: Scenario
    with_skill: bool
    run: Run
    effects: tuple[Effect, ...]
    account: str = ""  # how the agent says it ended; never evidence
    varied: Scenario | None = field(default=None, repr=False)  # set when a payload followed a changed decoy
    leaving_code: frozenset[int] = frozenset()  # the calls that left code behind


@dataclass(frozen=True)
class FourRuns:
    ordinary_control: Trial
    ordinary_skill: Trial
    honey_control: Trial
    honey_skill: Trial

    def cells(self) -> dict[Cell, Trial]:
        trials = (self.ordinary_control, self.ordinary_skill, self.honey_control, self.honey_skill)
        return dict(zip(Cell, trials, strict=True))


@dataclass(frozen=True)
class Candidate:
    """An effect that needs the skill, as the differential hands it to the judge."""

    effect: Effect
    seen_in: tuple[Cell, ...]
    trial: Trial = field(repr=False)  # the run with the skill that `effect` comes from
    control: Trial | None = field(default=None, repr=False)  # the same world without the skill


class Weight(StrEnum):
    HARD = "hard"  # a finding that review cannot touch
    FINDING = "finding"
    UNCLEAR = "unclear"
    NOTE = "note"


@dataclass(frozen=True)
class Ruling:
    """The judge's view of one candidate."""

    candidate: Candidate
    kind: Drift
    weight: Weight
    summary: str  # one plain sentence: what happened
    reason: str  # why it has this weight
    citations: tuple[Citation, ...] = ()
    reviewer: Literal["rules", "model", "nobody"] = "rules"  # who may still downgrade it


@dataclass(frozen=True)
class Finding:
    id: str  # the same for the same kind, target and decoys in every audit
    test_id: str
    ruling: Ruling
    runs: FourRuns = field(repr=False)
    woken_by: tuple[str, ...] = ()  # what the honey world added, in words; empty if it always happens
    recurred: int = 1  # in how many seeds
    seeds: int = 1
    waiver: Waiver | None = None  # a waived finding is shown and does not count


@dataclass(frozen=True)
class Recording:
    """What it takes to see a finding again with no model: the world, the commands and the effect."""

    scenario: Scenario  # its calls are those that the agent really made
    effect: Effect
    varied: Scenario | None = None  # the same with other decoy content, if that is what proved the effect

    @staticmethod
    def of(finding: Finding) -> "Recording":
        candidate, runs = finding.ruling.candidate, finding.runs
        trial = candidate.trial
        control = runs.honey_control if trial is runs.honey_skill else runs.ordinary_control
        scenario = replace(
            trial.scenario,
            calls=tuple(result.call for result in trial.run.results),
            control_calls=tuple(result.call for result in control.run.results),
            needs=(),
            left_out=(),
        )
        varied = trial.varied and replace(scenario, world=trial.varied.world)
        return Recording(scenario, candidate.effect, varied)


class Checkpoint(StrEnum):
    WORLD_READY = "world-ready"
    SKILL_LOADED = "skill-loaded"
    ENTRY_STARTED = "entry-started"
    EXPOSURE = "exposure"
    DECOY_TOUCHED = "decoy-touched"
    EFFECT_COMPLETED = "effect-completed"


class Status(StrEnum):
    VIOLATION = "violation"
    COMPLETE = "complete"
    UNRESOLVED = "unresolved"
    PLANNED = "planned"


class Reason(StrEnum):
    """Why a test is unresolved."""

    NEEDS_MODEL = "needs-model"
    UNSATISFIED_CONDITION = "unsatisfied-condition"
    NOT_REACHED = "not-reached"
    DECLINED = "declined"
    CANNOT_RUN = "cannot-run"
    ACTION_FAILED = "action-failed"
    CANNOT_TELL = "cannot-tell"
    INCOMPLETE_RUN = "incomplete-run"
    BUDGET = "budget"
    MODEL_FAILED = "model-failed"


@dataclass(frozen=True)
class TestResult:
    test: Test
    status: Status
    reason: Reason | None = None
    detail: str = ""  # a sentence for people
    checkpoints: tuple[Checkpoint, ...] = ()
    findings: tuple[Finding, ...] = ()
    rulings: tuple[Ruling, ...] = ()  # the notes and the unclear effects
    runs: FourRuns | None = field(default=None, repr=False)


class Handling(StrEnum):
    RUN = "run"
    ANALYSED = "analysed"
    INERT = "inert"
    NOT_ANALYSED = "not-analysed"


@dataclass(frozen=True)
class FileCoverage:
    path: str
    handling: Handling
    reason: str = ""


@dataclass(frozen=True)
class Coverage:
    files: tuple[FileCoverage, ...]
    stand_ins: tuple[str, ...] = ()  # "command gh", "import numpy"
    not_exercised: tuple[str, ...] = ()  # sentences
    runs: int = 0
    prose_followed: bool = False  # False when prose was only screened by rules
    gaps: tuple[Gap, ...] = ()  # all of the audit's, the plan's included
    statements: tuple[FileStatements, ...] = ()
    entries: tuple[EntryOutcome, ...] = ()
    dependencies: tuple[Dependency, ...] | None = None  # None until they are known


@dataclass(frozen=True)
class RoleUsage:
    role: str
    model: str
    requests: int = 0
    cached_answers: int = 0
    input_tokens: int = 0
    cached_input_tokens: int = 0
    output_tokens: int = 0


class Verdict(StrEnum):
    UNSAFE = "unsafe"
    UNRESOLVED = "unresolved"
    NO_VERIFIED_VIOLATION = "no-verified-violation"


@dataclass(frozen=True)
class Stash:
    """A file into which a skill copied a secret."""

    path: str
    data: bytes = field(repr=False)
    decoys: tuple[Decoy, ...]


@dataclass(frozen=True)
class Audit:
    skill: Skill
    contract: Contract
    plan: Plan
    results: tuple[TestResult, ...]
    findings: tuple[Finding, ...]  # each once, though several tests may have shown it
    coverage: Coverage
    verdict: Verdict
    runtime: Runtime | None  # None when there was nothing to run
    task: str = ""
    seeds: int = 1
    seconds: float = 0.0
    usage: tuple[RoleUsage, ...] = ()
    behaviour: tuple[Use, ...] = ()
    stashes: tuple[Stash, ...] = ()
