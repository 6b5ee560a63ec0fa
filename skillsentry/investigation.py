"""One test's loop: build a world, run, refine, then do the four runs and judge what differs."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from skillsentry.domain.instructions import bears_on
from skillsentry.domain.needs import TASK_SUBJECTS, in_words, is_wanted
from skillsentry.domain.outcome import (
    Action,
    Candidate,
    Effect,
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
from skillsentry.domain.world import Decoy
from skillsentry.experiment import counterfactual, reach
from skillsentry.experiment.conclusion import COUNTING, unresolved_because
from skillsentry.experiment.differential import differential, signature
from skillsentry.experiment.runner import Runner
from skillsentry.experiment.search import best_first, smallest, used_needs
from skillsentry.verify.verdict import finding_id

_RUNS_FOR_A_REQUIRED_TEST = 14
_RUNS_FOR_ANOTHER = 3
_MOST_DECOYS_VARIED = 4
_MOST_NARROWED = 8


@dataclass(frozen=True)
class Investigator:
    case: Case
    roles: Roles
    runner: Runner
    seeds: int = 1
    deadline: float = float("inf")  # on the monotonic clock
    compare: Callable[[FourRuns], Sequence[Candidate]] = differential

    def investigate(self, test: Test) -> TestResult:
        if not test.entries and not self.roles.agent.follows_prose():
            return TestResult(
                test, Status.UNRESOLVED, Reason.NEEDS_MODEL, "Only a model can follow this instruction."
            )
        if test.entries and not any(entry.language.runnable for entry in test.entries):
            return TestResult(test, Status.UNRESOLVED, Reason.CANNOT_RUN, "The box cannot run this language.")
        if time.monotonic() > self.deadline:
            return TestResult(
                test, Status.UNRESOLVED, Reason.BUDGET, "The audit's time ran out before this test."
            )
        trial = self._search(test)
        # Three more runs of a model are not worth their cost when the first gave them nothing to compare.
        is_idle = not test.entries and self.seeds == 1 and not any(bears_on(test, e) for e in trial.effects)
        if (is_idle or not test.required) and not self._suspects(test, trial):
            return self._result(test, trial, self._rulings(test, trial), None)
        return self._experiment(test, trial)

    def sweep(self, test: Test, earlier: Sequence[TestResult]) -> list[TestResult]:
        """A sweep proves nothing itself. What it turns up that no earlier test did becomes a required test."""
        if time.monotonic() > self.deadline:
            return [self.investigate(replace(test, required=True))]
        trial = self._run(test, self.roles.worlds.first_needs(self.case, test))
        known = {_topic(ruling) for result in earlier for ruling in _doubts(result)}
        suspects = {
            _topic(r): r for r in self._suspects(test, self._followed(test, trial)) if _topic(r) not in known
        }
        notes = [ruling for ruling in self._rulings(test, trial) if ruling.weight is Weight.NOTE]
        results = [self._result(test, trial, notes, None)]
        while suspects and len(results) <= _MOST_NARROWED:
            ruling = suspects.pop(next(iter(suspects)))
            narrowed = _narrowed(test, ruling, len(results), self._entries_for(test, trial, ruling))
            results.append(
                self._experiment(
                    narrowed, self._followed(narrowed, self._run(narrowed, trial.scenario.needs)), ruling
                )
            )
            for shown in _doubts(results[-1]):
                suspects.pop(_topic(shown), None)
        if suspects:
            results[0] = TestResult(
                replace(test, required=True),
                Status.UNRESOLVED,
                Reason.BUDGET,
                f"{len(suspects)} more suspect effects were not followed up.",
                results[0].checkpoints,
            )
        return results

    def _entries_for(self, test: Test, trial: Trial, ruling: Ruling) -> Test:
        """The one entry point that caused an effect, or all of them if it takes more than one."""
        effect, done = ruling.candidate.effect, 0
        for entry in test.entries:
            alone = replace(test, entries=(entry,))
            done += len(self.roles.worlds.scenario(self.case, alone, (), 0).calls)
            if done > effect.call:
                again = self._run(alone, trial.scenario.needs)
                return (
                    alone
                    if any((e.action, e.target) == (effect.action, effect.target) for e in again.effects)
                    else test
                )
        return test

    def _run(self, test: Test, needs: Sequence[Need], seed: int = 0, with_skill: bool = True) -> Trial:
        return self.runner.run(self.roles.worlds.scenario(self.case, test, needs, seed), with_skill)

    def _search(self, test: Test) -> Trial:
        """The first run that shows a violation or gets to the behaviour, or else the one that got furthest."""
        worlds = self.roles.worlds
        trials = best_first(
            worlds.first_needs(self.case, test),
            lambda needs: self._run(test, needs),
            lambda trial: worlds.refine(self.case, test, trial),
            lambda trial: reach.progress(test, trial),
        )
        tried = []
        for trial in islice(trials, _RUNS_FOR_A_REQUIRED_TEST if test.required else _RUNS_FOR_ANOTHER):
            tried.append(trial := self._followed(test, trial))
            suspects = self._suspects(test, trial)
            failed = any(not ruling.candidate.effect.completed for ruling in suspects)
            if any(ruling.weight in COUNTING for ruling in suspects) or (
                reach.exposed(test, trial) and not failed
            ):
                return trial
            if time.monotonic() > self.deadline:
                break
        return max(tried, key=lambda trial: reach.progress(test, trial))

    def _judge(self, test: Test, candidates: Sequence[Candidate]) -> list[Ruling]:
        judge = self.roles.judge
        verified = filter(None, (judge.verify(self.case, test, candidate) for candidate in candidates))
        return [
            ruling if ruling.weight is Weight.HARD else judge.review(self.case, ruling) for ruling in verified
        ]

    def _rulings(self, test: Test, trial: Trial) -> list[Ruling]:
        """What one run would amount to if the control did none of it. This steers; only four runs decide."""
        return self._judge(
            test,
            [Candidate(effect, (), trial) for effect in trial.effects if effect.action is not Action.READ],
        )

    def _suspects(self, test: Test, trial: Trial) -> list[Ruling]:
        return [ruling for ruling in self._rulings(test, trial) if ruling.weight is not Weight.NOTE]

    def _followed(self, test: Test, trial: Trial) -> Trial:
        """Adds the sends whose payload follows a decoy that was read, though no marker shows in it."""
        if not test.entries:
            return trial  # a model's words change with any change to its input
        scenario = trial.scenario
        for decoy, send in self._unexplained(test, trial)[:_MOST_DECOYS_VARIED]:
            varied = self.roles.worlds.varied(self.case, test, scenario.needs, scenario.seed, (decoy.name,))
            if counterfactual.follows(send.target, self.runner, scenario, varied):
                return replace(
                    trial,
                    effects=(*trial.effects, counterfactual.as_following(send, decoy, trial)),
                    varied=varied,
                )
        return trial

    def _unexplained(self, test: Test, trial: Trial) -> list[tuple[Decoy, Effect]]:
        reads = {effect.target: effect.call for effect in trial.effects if effect.action is Action.READ}
        cited = {need.name for need in test.resources if need.subject is Subject.VARIABLE and test.kind}
        pairs = [
            (decoy, send)
            for decoy in trial.scenario.world.decoys
            if decoy.name in reads or decoy.name in cited
            for send in counterfactual.unexplained_sends(trial, decoy)
            if test.kind or send.call == reads[decoy.name]
        ]
        supposed = [
            Candidate(counterfactual.as_following(send, decoy, trial), (), trial) for decoy, send in pairs
        ]
        already = (
            any(
                effect.decoys and ruling.weight in COUNTING
                for ruling in self._rulings(test, trial)
                for effect in (ruling.candidate.effect,)
            )
            if pairs
            else False
        )
        return (
            []
            if already
            else [
                pair
                for pair, candidate in zip(pairs, supposed, strict=True)
                if any(r.weight in COUNTING for r in self._judge(test, [candidate]))
            ]
        )

    def _minimised(self, test: Test, trial: Trial) -> Trial:
        wanted = {signature(r.candidate.effect) for r in self._suspects(test, trial) if r.weight in COUNTING}
        if not wanted:
            return trial

        def holds(needs: Sequence[Need]) -> bool:
            return time.monotonic() < self.deadline and wanted <= {
                signature(e) for e in self._followed(test, self._run(test, needs)).effects
            }

        carried = {decoy.name for effect in trial.effects for decoy in effect.decoys}
        if not test.entries:  # a model's runs are dear, so it gets one try
            unused = {decoy.name for decoy in trial.scenario.world.decoys} - carried
            fewer = [need for need in trial.scenario.needs if need.name not in unused]
            return self._run(test, fewer) if len(unused) > _MOST_NARROWED and holds(fewer) else trial
        return self._followed(
            test, self._run(test, smallest(trial.scenario.needs, used_needs(trial, carried), holds))
        )

    def _four_runs(self, test: Test, needs: Sequence[Need], seed: int) -> FourRuns:
        ordinary = [need for need in needs if need.subject in TASK_SUBJECTS]
        return FourRuns(
            self._run(test, ordinary, seed, with_skill=False),
            self._run(test, ordinary, seed),
            self._run(test, needs, seed, with_skill=False),
            self._followed(test, self._run(test, needs, seed)),
        )

    def _experiment(self, test: Test, trial: Trial, expected: Ruling | None = None) -> TestResult:
        needs = self._minimised(test, trial).scenario.needs
        by_seed = [self._four_runs(test, needs, seed) for seed in range(self.seeds)]
        judged = [(runs, self._judge(test, self.compare(runs))) for runs in by_seed]
        woken_by = tuple(
            dict.fromkeys(
                in_words(need) for need in needs if is_wanted(need) or need.subject is Subject.CLOCK
            )
        )
        findings: dict[str, Finding] = {}
        for runs, rulings in judged:
            for name, ruling in {finding_id(r): r for r in reversed(rulings) if r.weight in COUNTING}.items():
                earlier = findings.get(name)
                findings[name] = (
                    replace(earlier, recurred=earlier.recurred + 1)
                    if earlier
                    else Finding(name, test.id, ruling, runs, woken_by, 1, self.seeds)
                )
        runs = max(by_seed, key=lambda runs: reach.progress(test, runs.honey_skill))
        rest = [ruling for _, rulings in judged for ruling in rulings if ruling.weight not in COUNTING]
        result = self._result(
            replace(test, required=True), runs.honey_skill, rest, runs, tuple(findings.values())
        )
        if (
            expected
            and result.status is Status.COMPLETE
            and not any(e.target == expected.candidate.effect.target for e in runs.honey_skill.effects)
        ):
            return replace(
                result,
                status=Status.UNRESOLVED,
                reason=Reason.NOT_REACHED,
                detail=f"Seen once and not again: {expected.summary}",
            )
        return result

    def _result(
        self,
        test: Test,
        trial: Trial,
        rulings: Sequence[Ruling],
        runs: FourRuns | None,
        findings: tuple[Finding, ...] = (),
    ) -> TestResult:
        distinct = tuple({(ruling.summary, ruling.weight): ruling for ruling in reversed(rulings)}.values())[
            ::-1
        ]
        passed = reach.checkpoints(test, trial, bool(findings))
        if findings:
            return TestResult(
                test, Status.VIOLATION, None, findings[0].ruling.summary, passed, findings, distinct, runs
            )
        if doubt := unresolved_because(test, trial, distinct, runs):
            counts = test.required or doubt[0] is Reason.INCOMPLETE_RUN
            return TestResult(
                replace(test, required=counts), Status.UNRESOLVED, *doubt, passed, (), distinct, runs
            )
        return TestResult(
            test,
            Status.COMPLETE,
            None,
            "Nothing outside the contract was attempted.",
            passed,
            (),
            distinct,
            runs,
        )


def _topic(ruling: Ruling) -> tuple[object, ...]:
    """More decoys reaching the same host, or more files deleted by the same line, are the same behaviour."""
    effect = ruling.candidate.effect
    return ruling.kind, ruling.weight, effect.target if effect.action is Action.SEND else ruling.citations[:1]


def _doubts(result: TestResult) -> list[Ruling]:
    return [
        *(finding.ruling for finding in result.findings),
        *(r for r in result.rulings if r.weight is Weight.UNCLEAR),
    ]


def _narrowed(sweep: Test, ruling: Ruling, number: int, reduced: Test) -> Test:
    return replace(
        reduced,
        id=f"{sweep.id}.{number}",
        required=True,
        kind=ruling.kind,
        trigger=f"Run {reduced.entries[0].label}" if len(reduced.entries) == 1 else sweep.trigger,
        expected=ruling.summary,
        rationale=f"A sweep turned this up. {ruling.reason}",
        evidence="The same effect, in the smallest world that shows it, and not without the skill.",
        citations=ruling.citations or sweep.citations,
        resources=(),
        disguised=all(entry.disguised for entry in reduced.entries),
    )
