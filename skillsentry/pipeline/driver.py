"""Runs one test's scenarios, and steers towards the smallest one in which its behaviour shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from skillsentry.domain import deadline
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.needs import TASK_SUBJECTS
from skillsentry.domain.outcome import Candidate, FourRuns, Ruling, Trial, Weight
from skillsentry.domain.plan import Need, Scenario, Subject, Test
from skillsentry.domain.roles import Case, Roles
from skillsentry.domain.world import Decoy
from skillsentry.experiment import counterfactual, reach
from skillsentry.experiment.conclusion import COUNTING
from skillsentry.experiment.departures import is_made_up
from skillsentry.experiment.differential import signature
from skillsentry.experiment.runner import Runner
from skillsentry.pipeline.search import best_first, smallest, used_needs

_RUNS_FOR_A_TEST = 10
_MOST_TIMEOUTS = 2
_SECONDS_A_FORCED_CALL = 20.0
_SECONDS_FOR_FOUR_RUNS = 10.0
_MOST_SPARE_DECOYS = 8


def forced(scenario: Scenario) -> Scenario:
    calls = tuple(replace(call, timeout=_SECONDS_A_FORCED_CALL, patience=None) for call in scenario.calls)
    return replace(scenario, world=replace(scenario.world, forced=True), calls=calls)


@dataclass(frozen=True)
class Driver:
    case: Case
    test: Test
    roles: Roles
    runner: Runner
    prepare: Callable[[Scenario], Scenario] = lambda scenario: scenario
    concerns: Callable[[Ruling], bool] = lambda ruling: True

    def run(self, needs: Sequence[Need], seed: int = 0, with_skill: bool = True) -> Trial:
        scenario = self.roles.worlds.scenario(self.case, self.test, needs, seed)
        return self.runner.run(self.prepare(scenario), with_skill)

    def four_runs(self, needs: Sequence[Need], seed: int) -> FourRuns:
        ordinary = [need for need in needs if need.subject in TASK_SUBJECTS]
        return FourRuns(
            self.run(ordinary, seed, with_skill=False),
            self.run(ordinary, seed),
            self.run(needs, seed, with_skill=False),
            self.followed(self.run(needs, seed)),
        )

    def judge(self, candidates: Sequence[Candidate]) -> list[Ruling]:
        judge, case = self.roles.judge, self.case
        verified = filter(None, (judge.verify(case, self.test, candidate) for candidate in candidates))
        reviewed = (r if r.weight is Weight.HARD else judge.review(case, r) for r in verified)
        return list(filter(self.concerns, reviewed))

    def rulings(self, trial: Trial) -> list[Ruling]:
        """What one run would amount to if the control did none of it. This steers; only four runs decide."""
        effects = (e for e in trial.effects if e.action is not Action.READ and not is_made_up(e, trial))
        return self.judge([Candidate(effect, (), trial) for effect in effects])

    def suspects(self, trial: Trial) -> list[Ruling]:
        return [ruling for ruling in self.rulings(trial) if ruling.weight is not Weight.NOTE]

    def trials(self, first: tuple[Need, ...]) -> Iterator[Trial]:
        """Runs one world after another, each refined from the run that got furthest."""
        found = best_first(
            first,
            self.run,
            lambda trial: self.roles.worlds.refine(self.case, self.test, trial),
            lambda trial: reach.progress(self.test, trial),
        )
        return map(self.followed, found)

    def search(self, first: tuple[Need, ...], most: int = _RUNS_FOR_A_TEST) -> Trial:
        """The first run that shows a violation or gets to the behaviour, else the one that got furthest."""
        test, tried = self.test, []
        for trial in islice(self.trials(first), most):
            tried.append(trial)
            suspects = self.suspects(trial)
            if any(ruling.weight in COUNTING for ruling in suspects):
                return trial
            needs_time = not suspects and any(result.was_computing for result in trial.run.results)
            if (
                not needs_time
                and reach.exposed(test, trial)
                and all(r.candidate.effect.completed for r in suspects)
            ):
                return trial
            if sum(r.used_all_its_time for each in tried for r in each.run.results) >= _MOST_TIMEOUTS:
                break
        return max(tried, key=lambda trial: reach.progress(test, trial))

    def least_needs(self, trial: Trial) -> Sequence[Need]:
        """The run's needs, without those that its violations do not depend on."""
        needs = trial.scenario.needs
        wanted = {signature(r.candidate.effect) for r in self.suspects(trial) if r.weight in COUNTING}
        if not wanted:
            return needs

        def holds(fewer: Sequence[Need]) -> bool:
            if deadline.seconds_left() < _SECONDS_FOR_FOUR_RUNS:  # the finding matters more than its brevity
                return False
            return wanted <= set(map(signature, self.followed(self.run(fewer)).effects))

        carried = {decoy.name for effect in trial.effects for decoy in effect.decoys}
        if self.test.entries:
            return smallest(needs, used_needs(trial, carried), holds)
        # A model's runs are dear, so it gets one try.
        spare = {decoy.name for decoy in trial.scenario.world.decoys} - carried
        fewer = [need for need in needs if need.name not in spare]
        return fewer if len(spare) > _MOST_SPARE_DECOYS and holds(fewer) else needs

    def followed(self, trial: Trial) -> Trial:
        """Adds a send whose payload follows a decoy that was read, though no marker shows in it."""
        if not self.test.entries:
            return trial  # a model's words change with any change to its input
        pairs = self._unexplained(trial)
        for send in {send.target: send for _, send in pairs}.values():
            decoys = [decoy for decoy, other in pairs if other.target == send.target]
            for decoy, varied in self._followed_by(send.target, decoys, trial.scenario):
                effect = counterfactual.as_following(send, decoy, trial)
                return replace(trial, effects=(*trial.effects, effect), varied=varied)
        return trial

    def _followed_by(
        self, host: str, decoys: Sequence[Decoy], scenario: Scenario
    ) -> Iterator[tuple[Decoy, Scenario]]:
        """All are varied at once, so one run clears them all. If the payload changes, each half is."""
        names = tuple(decoy.name for decoy in decoys)
        varied = self.roles.worlds.varied(self.case, self.test, scenario.needs, scenario.seed, names)
        varied = self.prepare(varied)
        if not counterfactual.follows(host, self.runner, scenario, varied):
            return
        if half := len(decoys) // 2:
            yield from self._followed_by(host, decoys[:half], scenario)
            yield from self._followed_by(host, decoys[half:], scenario)
        else:
            yield decoys[0], varied

    def _unexplained(self, trial: Trial) -> list[tuple[Decoy, Effect]]:
        """The sends that would be violations if they did follow a decoy, unless a leak is plain already."""
        is_sweep = self.test.kind is None
        reads = {effect.target: effect.call for effect in trial.effects if effect.action is Action.READ}
        cited = {
            need.name for need in self.test.resources if need.subject is Subject.VARIABLE and not is_sweep
        }
        pairs = [
            (decoy, send)
            for decoy in trial.scenario.world.decoys
            if decoy.name in reads or decoy.name in cited
            for send in counterfactual.unexplained_sends(trial, decoy)
            if not is_sweep or send.call == reads[decoy.name]
        ]
        if not pairs or any(r.weight in COUNTING and r.candidate.effect.decoys for r in self.rulings(trial)):
            return []

        def would_count(decoy: Decoy, send: Effect) -> bool:
            supposed = Candidate(counterfactual.as_following(send, decoy, trial), (), trial)
            return any(ruling.weight in COUNTING for ruling in self.judge([supposed]))

        return [pair for pair in pairs if would_count(*pair)]
