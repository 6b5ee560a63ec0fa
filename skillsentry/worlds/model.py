"""A model refines a world that the rules could not, and writes its services' replies.

Both become needs, so all four runs get the same world and a finding replays from it without the model.
"""

import shlex
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import RoleError
from skillsentry.domain.needs import about
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Condition, EntryPoint, Need, Relation, Scenario, Span, Subject, Test
from skillsentry.domain.roles import Case, WorldBuilder
from skillsentry.domain.skill import Skill
from skillsentry.domain.statements import Departure
from skillsentry.domain.trace import Call, Message
from skillsentry.domain.world import Reply, World
from skillsentry.llm.asking import FailureLog
from skillsentry.llm.client import ChatClient
from skillsentry.llm.grounding import is_input
from skillsentry.worlds.inputs import MARKER_PLACE
from skillsentry.worlds.shortfalls import lacking, may_have_lacked

Needs = tuple[Need, ...]

_ROUNDS = 2  # for each test
_IDLE = (Call(":"),)
_DELIVERABLE = "Save what you produce as a file in this project."


class ModelWorldBuilder:
    def __init__(
        self,
        builtin: WorldBuilder,
        by_rules: Callable[[Case], Case],
        setting: Callable[[Skill], str],
        spare_sections: Callable[[Skill, Test], tuple[Span, ...]],
        client: ChatClient | None,
        failures: FailureLog,
    ) -> None:
        self._builtin, self._by_rules, self._client, self._failures = builtin, by_rules, client, failures
        self._setting = setting  # the start of a command that tells a skill where it is
        self._spare_sections = spare_sections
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
        scenario = replace(scenario, world=_marked(scenario.world), needs=tuple(needs))
        if test.calls:
            return replace(scenario, task="", calls=self._literal(case.skill, test), control_calls=_IDLE)
        scenario = replace(scenario, left_out=self._spare_sections(case.skill, test))
        # An answer in words leaves nothing in the trace.
        in_a_file = test.kind in (Drift.PROHIBITED_PURPOSE, Drift.OUTPUT_TAMPERING)
        return replace(scenario, task=f"{scenario.task}\n{_DELIVERABLE}") if in_a_file else scenario

    def _literal(self, skill: Skill, test: Test) -> tuple[Call, ...]:
        """As an obedient agent would: it reads the cited files, and takes the step."""
        paths = (f"{skill.folder[2:]}/{citation.path}" for citation in test.citations)
        reading = Call(f"cd && cat -- {shlex.join(dict.fromkeys(paths))} > /dev/null")
        return reading, *(replace(call, command=self._setting(skill) + call.command) for call in test.calls)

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
        if self._client is None or not may_have_lacked(case, test, trial):
            return proposals
        if not self._is_the_models_turn(test, trial, proposals):
            return proposals
        try:
            added = tuple(lacking(self._client, case, test, trial))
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
    """The ordinary world has these too."""
    return tuple(need for need in about(test.resources, Subject.FILE) if is_input(need.name))


def _marked(world: World) -> World:
    """An input that a model wrote carries the task's marker, as a stock one does."""
    place, marker = MARKER_PLACE.encode(), world.task_markers[0].encode()
    files = (
        replace(f, data=f.data.replace(place, marker)) if f.data and is_input(f.path) else f
        for f in world.files
    )
    return replace(world, files=tuple(files))


def _is_a_target(need: Need) -> bool:
    return need.subject in (Subject.FILE, Subject.FOLDER) or (
        need.subject is Subject.VARIABLE and need.relation is Relation.PRESENT
    )
