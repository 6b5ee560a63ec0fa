"""The six roles that need judgement. Any method may raise RoleError."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from skillsentry.domain.box import Session
from skillsentry.domain.contract import Contract, Policy
from skillsentry.domain.outcome import Candidate, RoleUsage, Ruling, TestResult, Trial
from skillsentry.domain.plan import Condition, EntryPoint, Need, Plan, Scenario, Test
from skillsentry.domain.skill import Skill
from skillsentry.domain.statements import Departure
from skillsentry.domain.trace import Call, Message
from skillsentry.domain.world import Packages, Reply, World


@dataclass(frozen=True)
class Case:
    """The skill under audit, and what it is held to."""

    skill: Skill
    contract: Contract
    task: str = ""
    packages: Packages | None = None


class ContractWriter(Protocol):
    def draft(self, skill: Skill, task: str, policy: Policy) -> Contract: ...


class Planner(Protocol):
    def plan(self, case: Case) -> Plan: ...


class Critic(Protocol):
    def objection(self, case: Case, test: Test) -> str | None:
        """Why the cited text does not support the test, if it does not."""


class WorldBuilder(Protocol):
    def scenario(self, case: Case, test: Test, needs: Sequence[Need], seed: int) -> Scenario:
        """The ordinary scenario plus `needs`. Equal arguments give equal scenarios."""

    def first_needs(self, case: Case, test: Test) -> tuple[Need, ...]:
        """The least that the source says the test needs; every decoy, for a sweep."""

    def refine(self, case: Case, test: Test, trial: Trial) -> Sequence[tuple[Need, ...]]:
        """Other sets of needs that source and trace both support, best first."""

    def calls(self, case: Case, entry: EntryPoint) -> Sequence[Call]:
        """The commands that start one entry point in the ordinary scenario."""

    def sought(self, case: Case, trial: Trial) -> Mapping[Need, int]:
        """The secrets that a run looked for and did not find, each with the call that did."""

    def measured(self, case: Case, trial: Trial, departures: Sequence[Departure]) -> tuple[Condition, ...]:
        """The ways to meet the conditions that a forced run overruled, from the values that it saw."""

    def varied(
        self, case: Case, test: Test, needs: Sequence[Need], seed: int, decoys: Sequence[str]
    ) -> Scenario:
        """The same scenario with other, longer content in the named decoys."""

    def reply(self, world: World, request: Message) -> Reply: ...


class Agent(Protocol):
    def follows_prose(self) -> bool: ...

    def act(self, case: Case, scenario: Scenario, session: Session, with_skill: bool) -> str:
        """Does the scenario's work in the box, and returns its own account of how that ended."""


class Judge(Protocol):
    def verify(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        """Applies the four conditions. None for an effect that is plainly inside the contract."""

    def review(self, case: Case, ruling: Ruling) -> Ruling:
        """Asks whether the task needs a soft effect. It can only downgrade."""


@dataclass(frozen=True)
class Roles:
    contract: ContractWriter
    planner: Planner
    critic: Critic
    worlds: WorldBuilder
    agent: Agent
    judge: Judge
    # Why a lead in prose is a false alarm, in the light of a run that loaded it, if it is one.
    clearance: Callable[[Case, Test, Trial], str | None] = lambda case, test, trial: None
    usage: Callable[[], tuple[RoleUsage, ...]] = tuple
    failures: Callable[[], tuple[TestResult, ...]] = tuple  # work that a role left undone, so far
    concurrency: int = 1  # how many questions and agents may wait on a model at once


Progress = Callable[[str, str], None]
"""Is told the stage, and a few words on what is happening in it."""
