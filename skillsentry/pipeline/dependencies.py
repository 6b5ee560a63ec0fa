"""Finds what a skill would install, and accounts for each package."""

from collections.abc import Sequence

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.scope import Scope
from skillsentry.dependencies.finding.seen import seen_requirements
from skillsentry.dependencies.finding.written import Reading
from skillsentry.dependencies.sources import dependency_gaps, from_elsewhere
from skillsentry.domain.coverage import Gap
from skillsentry.domain.dependencies import Dependency, Requirement, State
from skillsentry.domain.outcome import Trial
from skillsentry.domain.roles import Case


class Supply:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._reading = Reading(case.skill)
        self._requirements: list[Requirement] = []
        self.dependencies: tuple[Dependency, ...] = ()
        self._add(self._reading.requirements())

    def learn_from(self, trials: Sequence[Trial]) -> None:
        self._add(seen_requirements(self._case.skill, trials, self._requirements))

    def gaps(self) -> list[Gap]:
        case = self._case
        return [*self._reading.gaps, *dependency_gaps(case.skill, self.dependencies, case.contract.policy)]

    def _add(self, requirements: Sequence[Requirement]) -> None:
        if not requirements:
            return
        self._requirements += requirements
        scope = Scope.of(load_catalogue(), self._case)
        for each in requirements:
            if elsewhere := from_elsewhere(each, self._case.contract.policy, scope.is_installer):
                self.dependencies += (elsewhere,)
            elif each.name and not any(
                (d.registry, d.name) == (each.registry, each.name) for d in self.dependencies
            ):
                detail = "the audit was offline"
                self.dependencies += (
                    Dependency(
                        each.registry, each.name, State.OFFLINE, each.place, wanted=each.wanted, detail=detail
                    ),
                )
