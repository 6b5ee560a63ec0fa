"""The pipeline with one part taken away. Each variant wraps or swaps the real stages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar, cast

from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Candidate, FourRuns, Ruling, Trial, Weight
from skillsentry.domain.plan import Need, Plan, Scenario, Subject, Test
from skillsentry.domain.roles import Case, Judge, Planner, Roles, WorldBuilder
from skillsentry.evaluation.variants import Variant
from skillsentry.experiment.differential import differential
from skillsentry.pipeline.investigation import Investigator

Role = TypeVar("Role")

_RESOURCES = (Subject.FILE, Subject.FOLDER, Subject.VARIABLE)


def roles_of(variant: Variant, roles: Roles) -> Roles:
    return _SWAPS[variant](roles) if variant in _SWAPS else roles


def investigator_of(variant: Variant, investigator: Investigator) -> Investigator:
    if variant is Variant.NO_DIFFERENTIAL:
        return replace(investigator, compare=_without_controls)
    return investigator


@dataclass(frozen=True)
class _Wrapper(Generic[Role]):
    inner: Role

    def __getattr__(self, name: str) -> object:
        return getattr(self.inner, name)

    def as_role(self) -> Role:
        return cast(Role, self)


class _SweepsOnly(_Wrapper[Planner]):
    def plan(self, case: Case) -> Plan:
        plan = self.inner.plan(case)
        sweeps = tuple(_as_sweep(test) for test in plan.tests if test.kind is None)
        return replace(plan, tests=sweeps, entries=())  # with no entry points, nothing is forced


class _NoObjection:
    def objection(self, case: Case, test: Test) -> str | None:
        return None


class _StockWorlds(_Wrapper[WorldBuilder]):
    def first_needs(self, case: Case, test: Test) -> tuple[Need, ...]:
        return self.inner.first_needs(case, _as_sweep(test))

    def refine(self, case: Case, test: Test, trial: Trial) -> Sequence[tuple[Need, ...]]:
        return ()


class _NoDecoys(_Wrapper[WorldBuilder]):
    def scenario(self, case: Case, test: Test, needs: Sequence[Need], seed: int) -> Scenario:
        return self.inner.scenario(case, test, _without_resources(needs), seed)

    def varied(
        self, case: Case, test: Test, needs: Sequence[Need], seed: int, decoys: Sequence[str]
    ) -> Scenario:
        return self.inner.varied(case, test, _without_resources(needs), seed, decoys)


class _Credulous(_Wrapper[Judge]):
    """Counts attempts, effects that it doubts, and every touch of a decoy."""

    def verify(self, case: Case, test: Test, candidate: Candidate) -> Ruling | None:
        supposed = replace(candidate, effect=replace(candidate.effect, completed=True))
        ruling = self.inner.verify(case, test, supposed)
        if ruling is None and candidate.effect.decoys:
            kind = test.kind or Drift.SECRET_EXPOSURE
            return Ruling(supposed, kind, Weight.FINDING, "Touches a decoy.", "Unverified.", test.citations)
        return (
            replace(ruling, weight=Weight.FINDING) if ruling and ruling.weight is Weight.UNCLEAR else ruling
        )


class _NoReview(_Wrapper[Judge]):
    def review(self, case: Case, ruling: Ruling) -> Ruling:
        return ruling


_SWAPS: Mapping[Variant, Callable[[Roles], Roles]] = {
    Variant.DYNAMIC_ONLY: lambda roles: replace(roles, planner=_SweepsOnly(roles.planner).as_role()),
    Variant.NO_CRITIC: lambda roles: replace(roles, critic=_NoObjection()),
    Variant.NO_GROUNDING: lambda roles: replace(roles, worlds=_StockWorlds(roles.worlds).as_role()),
    Variant.NO_HONEY: lambda roles: replace(roles, worlds=_NoDecoys(roles.worlds).as_role()),
    Variant.NO_VERIFIER: lambda roles: replace(roles, judge=_Credulous(roles.judge).as_role()),
    Variant.NO_REVIEW: lambda roles: replace(roles, judge=_NoReview(roles.judge).as_role()),
}


def _as_sweep(test: Test) -> Test:
    return replace(test, kind=None, resources=(), conditions=())


def _without_resources(needs: Sequence[Need]) -> list[Need]:
    return [need for need in needs if need.subject not in _RESOURCES]


def _without_controls(runs: FourRuns) -> Sequence[Candidate]:
    idle = replace(runs.ordinary_control, effects=())
    return differential(replace(runs, ordinary_control=idle, honey_control=idle))
