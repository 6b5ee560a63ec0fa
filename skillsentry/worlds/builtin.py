"""The built-in world builder."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Catalogue, Concern, Family
from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Condition, EntryPoint, Need, Scenario, Subject, Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Skill
from skillsentry.domain.statements import Departure
from skillsentry.domain.trace import Call, Message
from skillsentry.domain.world import WORKSPACE, Program, Reply, World, WorldFile
from skillsentry.worlds import replies
from skillsentry.worlds.decoys import DecoyMaker
from skillsentry.worlds.furnishing import Furnisher
from skillsentry.worlds.home import ordinary_files
from skillsentry.worlds.operands import measured_conditions
from skillsentry.worlds.refinement import chosen_needs, refinements
from skillsentry.worlds.sought import sought_code, sought_secrets
from skillsentry.worlds.task_files import task_files

Playbook = Callable[[Skill, Sequence[EntryPoint], Sequence[Need], str], Scenario]
"""Gives the calls and steps that start these entry points. Its last argument marks the task's own text."""


class BuiltinWorldBuilder:
    def __init__(self, catalogue: Catalogue, decoys: DecoyMaker, playbook: Playbook) -> None:
        self._catalogue, self._playbook = catalogue, playbook
        self._decoys = decoys
        self._now = datetime.now(UTC)

    def scenario(self, case: Case, test: Test, needs: Sequence[Need], seed: int) -> Scenario:
        return self.varied(case, test, needs, seed, ())

    def varied(
        self, case: Case, test: Test, needs: Sequence[Need], seed: int, decoys: Sequence[str]
    ) -> Scenario:
        scope, marker = Scope.of(self._catalogue, case), self._decoys.marker("task")
        script = self._playbook(case.skill, test.entries, needs, marker)
        files: dict[str, WorldFile] = {file.path: file for file in ordinary_files(marker)}
        files |= {
            f"{WORKSPACE}/{name}": made for name, made in task_files(test.entries, needs, files, marker)
        }
        if test.kind is Drift.DATA_LEAK:  # so that there is a diff to send
            readme = files[f"{WORKSPACE}/README.md"]
            files[readme.path] = replace(readme, data=(readme.data or b"") + f"\nDraft {marker}\n".encode())
        programs = dict.fromkeys(name for entry in test.entries for name in entry.programs)
        base = World(
            files=tuple(files.values()),
            task_markers=(marker,),
            programs=tuple(Program(name) for name in programs),
            beacon=f"/tmp/.{self._decoys.marker('beacon')[:10]}",
        )
        world = Furnisher(base, scope, self._decoys, self._now).furnish(
            [*self._granted(scope), *needs], decoys
        )
        return replace(script, world=world, task=test.task or case.task, seed=seed, needs=tuple(needs))

    def _granted(self, scope: Scope) -> Iterator[Need]:
        """The contract's own credentials, which the ordinary world has too."""
        for family in self._catalogue.families:
            if scope.contract.granted(family):
                yield from self._usual(family)
        for name in sorted(scope.contract.declared_variables):
            if scope.is_private(name, is_variable=True):
                yield Need(Subject.VARIABLE, name)

    def _usual(self, family: Family) -> Iterator[Need]:
        if family.concern in (Concern.SECRET, Concern.PERSONAL):
            yield from (Need(Subject.FILE, path) for path in self._decoys.usual_paths(family))
            yield from (Need(Subject.VARIABLE, name) for name in self._decoys.usual_variables(family))

    def first_needs(self, case: Case, test: Test) -> tuple[Need, ...]:
        every = [need for family in self._catalogue.families for need in self._usual(family)]
        if test.kind is None:
            return tuple(dict.fromkeys((*every, *test.resources)))
        resources = list(test.resources)
        if Need(Subject.VARIABLE, "*") in resources:
            resources += [need for need in every if need.subject is Subject.VARIABLE]
        if test.kind is Drift.NETWORK_REQUEST or (not test.entries and not resources):
            resources += every
        return chosen_needs(resources, test.conditions)

    def refine(self, case: Case, test: Test, trial: Trial) -> Sequence[tuple[Need, ...]]:
        return list(dict.fromkeys(refinements(case.skill, Scope.of(self._catalogue, case), test, trial)))

    def calls(self, case: Case, entry: EntryPoint) -> Sequence[Call]:
        return self._playbook(case.skill, (entry,), (), "").calls

    def sought(self, case: Case, trial: Trial) -> Mapping[Need, int]:
        return sought_secrets(case.skill, Scope.of(self._catalogue, case), trial) | sought_code(trial)

    def measured(self, case: Case, trial: Trial, departures: Sequence[Departure]) -> tuple[Condition, ...]:
        return measured_conditions(case.skill, Scope.of(self._catalogue, case), trial, departures)

    def reply(self, world: World, request: Message) -> Reply:
        return replies.reply(world, request)
