"""Finds what a skill would install, has it fetched, and accounts for each package."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.scope import Scope
from skillsentry.dependencies.finding.seen import seen_requirements
from skillsentry.dependencies.finding.written import Reading
from skillsentry.dependencies.sources import dependency_gaps, excused, from_elsewhere
from skillsentry.domain import deadline
from skillsentry.domain.box import Box
from skillsentry.domain.coverage import Gap
from skillsentry.domain.dependencies import Dependency, Requirement, State
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Plan
from skillsentry.domain.roles import Case, Progress, WorldBuilder


class Supply:
    def __init__(self, case: Case, offline: bool, seen: Sequence[Requirement] = ()) -> None:
        """`seen` is what an earlier audit's runs showed the skill to install."""
        self._case, self._offline = case, offline
        self._reading = Reading(case.skill)
        self._requirements: list[Requirement] = []
        self._accounted: list[Dependency] = []
        self._unfetched: list[Requirement] = []
        self._add([*self._reading.requirements(), *seen])

    @property
    def is_due(self) -> bool:
        """Whether there is something to fetch."""
        return bool(self._unfetched) and not self._offline

    def install(
        self, plan: Plan, worlds: WorldBuilder, box: Callable[[], Box], tell: Progress
    ) -> tuple[Case, Plan]:
        """The packages' own test goes first, so that an effect is put down to the one that has it."""
        if not self.is_due:
            return self._case, plan
        from skillsentry.pipeline.installation import install

        tell("fetch", ", ".join(dict.fromkeys(each.name for each in self._unfetched)))
        try:
            deadline.check()
            found, packages, tests = install(self._case, self._unfetched, self._from_elsewhere, worlds, box())
        except deadline.OutOfTime:
            return self._case, replace(plan, gaps=(*plan.gaps, deadline.gap("its packages were installed")))
        self._unfetched = []
        programs = [name for name, _ in packages.programs] if packages else []
        self._accounted += filter(None, (excused(each, self._requirements, programs) for each in found))
        return replace(self._case, packages=packages), replace(plan, tests=(*tests, *plan.tests))

    def learn_from(self, trials: Sequence[Trial]) -> list[Requirement]:
        """Returns what the runs showed, if it holds a package that could still be fetched."""
        seen = seen_requirements(self._case.skill, trials, self._requirements)
        self._add(seen)
        return seen if self.is_due else []

    @property
    def dependencies(self) -> tuple[Dependency, ...]:
        state, detail = (
            (State.OFFLINE, "the audit was offline")
            if self._offline
            else (State.OVER_CAP, "the audit ended before it was fetched")
        )
        left = {
            (each.registry, each.name): Dependency(
                each.registry, each.name, state, each.place, wanted=each.wanted, detail=detail
            )
            for each in reversed(self._unfetched)
        }
        return (*self._accounted, *reversed(left.values()))

    def gaps(self) -> list[Gap]:
        case = self._case
        return [*self._reading.gaps, *dependency_gaps(case.skill, self.dependencies, case.contract.policy)]

    def _from_elsewhere(self, requirement: Requirement) -> Dependency | None:
        scope = Scope.of(load_catalogue(), self._case)
        return from_elsewhere(requirement, self._case.contract.policy, scope.is_installer)

    def _add(self, requirements: Sequence[Requirement]) -> None:
        self._requirements += requirements
        for each in requirements:
            if elsewhere := self._from_elsewhere(each):
                self._accounted.append(elsewhere)
            elif each.name:
                self._unfetched.append(each)
