"""One test's loop: build a world, run, refine, then do the four runs and judge what differs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from skillsentry.domain import deadline
from skillsentry.domain.needs import in_words, is_wanted
from skillsentry.domain.outcome import (
    Candidate,
    Finding,
    FourRuns,
    Reason,
    Ruling,
    Status,
    TestResult,
    Trial,
    Weight,
)
from skillsentry.domain.plan import Need, Subject, Test
from skillsentry.domain.roles import Case, Roles
from skillsentry.experiment import reach
from skillsentry.experiment.conclusion import COUNTING, conclude, out_of_time, unresolved
from skillsentry.experiment.differential import differential
from skillsentry.experiment.runner import Runner
from skillsentry.pipeline import narrowing
from skillsentry.pipeline.driver import Driver, forced
from skillsentry.verify.verdict import finding_id

_MOST_NARROWED = 8
_RUNS_BEFORE_FORCE = 2


@dataclass(frozen=True)
class Investigator:
    case: Case
    roles: Roles
    runner: Runner
    seeds: int = 1
    compare: Callable[[FourRuns], Sequence[Candidate]] = differential

    def investigate(self, test: Test) -> TestResult:
        driver = self.driver(test)
        first = self.roles.worlds.first_needs(self.case, test)
        if test.sites and (settled := self._settled_by_force(driver, first)):
            return settled
        trial = driver.search(first)
        if not driver.suspects(trial) and not (test.required and reach.exposed(test, trial)):
            return conclude(test, trial, driver.rulings(trial))
        return self.experiment(driver, trial)

    def _settled_by_force(self, driver: Driver, first: tuple[Need, ...]) -> TestResult | None:
        """A lead that the first worlds do not get to is harmless if forcing carries it out, and it is."""
        test, trial = driver.test, driver.search(first, _RUNS_BEFORE_FORCE)
        if reach.exposed(test, trial) or driver.suspects(trial) or not all(s.provable for s in test.sites):
            return None
        driver = replace(driver, prepare=forced)
        trial = driver.followed(driver.run(trial.scenario.needs))
        # The act itself must show. If an earlier line ran and left the decoy alone, the analysis was wrong.
        before = (replace(site, action=None) for site in test.sites[:-1])
        result = conclude(replace(test, sites=(*before, test.sites[-1])), trial, ())
        if result.status is not Status.COMPLETE or driver.suspects(trial):
            return None
        return replace(result, test=test, detail="Even when forced, it stayed inside the contract.")

    def sweep_run(self, test: Test) -> Trial:
        """A sweep's one run, which depends on no other test."""
        return self.driver(test).run(self.roles.worlds.first_needs(self.case, test))

    def sweep(self, test: Test, swept: Trial, earlier: Sequence[TestResult]) -> list[TestResult]:
        """A sweep proves nothing itself. What it turns up that no earlier test did gets a required test."""
        driver = self.driver(test)
        trial = driver.followed(swept)
        rulings = driver.rulings(trial)
        results = [conclude(test, trial, [ruling for ruling in rulings if ruling.weight is Weight.NOTE])]
        suspects = {narrowing.topic(ruling): ruling for ruling in rulings if ruling.weight is not Weight.NOTE}
        for topic, ruling in suspects.items():
            if topic in narrowing.topics_shown([*earlier, *results]):
                continue
            if len(results) > _MOST_NARROWED:
                detail = f"There were too many suspect effects to follow up, such as: {ruling.summary}"
                return [unresolved(replace(test, required=True), Reason.BUDGET, detail), *results[1:]]
            try:
                narrowed = narrowing.narrowed(driver, trial, ruling, len(results))
                results.append(self._confirm(narrowed, trial, ruling))
            except deadline.OutOfTime:
                return [out_of_time(test, ruling.summary), *results[1:]]
        return results

    def driver(self, test: Test) -> Driver:
        return Driver(self.case, test, self.roles, self.runner)

    def _confirm(self, test: Test, swept: Trial, seen: Ruling) -> TestResult:
        driver = self.driver(test)
        trial = driver.search(swept.scenario.needs)
        result = self.experiment(driver, trial)
        recurred = any(effect.target == seen.candidate.effect.target for effect in trial.effects)
        if result.status is Status.COMPLETE and not recurred:
            detail = f"Seen once and not again: {seen.summary}"
            return replace(result, status=Status.UNRESOLVED, reason=Reason.NOT_REACHED, detail=detail)
        return result

    def experiment(self, driver: Driver, trial: Trial) -> TestResult:
        test, needs = replace(driver.test, required=True), driver.least_needs(trial)
        added = (need for need in needs if is_wanted(need) or need.subject is Subject.CLOCK)
        woken_by = tuple(in_words(need) for need in added if need.subject is not Subject.PATIENCE)
        by_seed = [driver.four_runs(needs, 0)]
        with suppress(deadline.OutOfTime):  # what the first seeds show is kept
            for seed in range(1, self.seeds):
                by_seed.append(driver.four_runs(needs, seed))
        findings: dict[str, Finding] = {}
        others: list[Ruling] = []
        for runs in by_seed:
            rulings = driver.judge(self.compare(runs))
            others += [ruling for ruling in rulings if ruling.weight not in COUNTING]
            for name, ruling in {finding_id(r): r for r in reversed(rulings) if r.weight in COUNTING}.items():
                first = findings.get(name) or Finding(name, test.id, ruling, runs, woken_by, 0, len(by_seed))
                findings[name] = replace(first, recurred=first.recurred + 1)
        if len(by_seed) < self.seeds and not findings:
            raise deadline.OutOfTime
        best = max(by_seed, key=lambda runs: reach.progress(test, runs.honey_skill))
        return conclude(test, best.honey_skill, others, best, tuple(findings.values()))
