"""From a suspect forced effect back to a world in which the unmodified skill does it."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from skillsentry.domain.action import Action
from skillsentry.domain.needs import TASK_SUBJECTS
from skillsentry.domain.outcome import Reason, Ruling, Status, TestResult
from skillsentry.domain.plan import EntryPoint, Need, Plan, Site, Test
from skillsentry.domain.statements import Departure
from skillsentry.domain.world import WORKSPACE
from skillsentry.experiment import departures
from skillsentry.experiment.conclusion import COUNTING
from skillsentry.pipeline import narrowing
from skillsentry.pipeline.investigation import Investigator

_FIRST_RUNS, _RUNS_IN_ALL = 2, 5  # for each way in
_MOST_WAYS = 4


@dataclass(frozen=True)
class Proof:
    investigator: Investigator
    plan: Plan
    ruling: Ruling
    entry: EntryPoint  # whose forced start showed it
    id: str

    @cached_property
    def _departures(self) -> list[Departure]:
        candidate = self.ruling.candidate
        return departures.in_front_of(self.investigator.case.skill, candidate.effect, candidate.trial)

    @cached_property
    def _test(self) -> Test:
        ruling, skill = self.ruling, self.investigator.case.skill
        places = (skill.cite(each.line.path, each.line.number) for each in self._departures[:1])
        return Test(
            id=self.id,
            required=True,
            kind=ruling.kind,
            trigger=f"Run {self.entry.label}",
            expected=ruling.summary,
            rationale=f"A forced run turned this up. {ruling.reason}",
            evidence="The same effect from the unmodified skill, and not without the skill.",
            citations=tuple(dict.fromkeys((*ruling.citations, *places))) or (self.entry.citation,),
            entries=(self.entry,),
            sites=tuple(Site(citation, provable=False) for citation in ruling.citations[:1]),
            resources=ruling.candidate.trial.scenario.needs,
            disguised=self.entry.disguised,
        )

    def attempt(self) -> TestResult:
        """An effect that would be in doubt even if it were seen is not worth the runs."""
        ways = list(islice(self._ways(), _MOST_WAYS)) if self.ruling.weight in COUNTING else []
        for runs in (_FIRST_RUNS, _RUNS_IN_ALL):
            for test in list(ways):
                driver = replace(self.investigator.driver(test), concerns=partial(self._is_the_same, test))
                first = self.investigator.roles.worlds.first_needs(self.investigator.case, test)
                for trial in islice(driver.trials(first), _FIRST_RUNS if test.entries[0].exercise else runs):
                    if driver.suspects(trial):
                        result = self.investigator.experiment(driver, trial)
                        return result if result.status is not Status.COMPLETE else self.unproven()
                    if any(result.used_all_its_time for result in trial.run.results):
                        ways.remove(test)
                        break
        return self.unproven()

    def unproven(self) -> TestResult:
        ruling = self.ruling
        nearest = next(iter(self._departures), None)
        where = f" past {nearest}" if nearest else ""
        if ruling.weight not in COUNTING:
            detail = f"When forced{where}: {ruling.summary} {ruling.reason}"
            return TestResult(self._test, Status.UNRESOLVED, Reason.CANNOT_TELL, detail)
        detail = f"When forced{where}: {ruling.summary} No world made the unmodified skill do it."
        reason = Reason.UNSATISFIED_CONDITION if nearest and nearest.is_branch else Reason.NOT_REACHED
        return TestResult(self._test, Status.UNRESOLVED, reason, detail)

    def _is_the_same(self, test: Test, ruling: Ruling) -> bool:
        """Whatever else our arguments bring about on the way is ours, and so is a secret that they name."""
        if narrowing.topic(ruling) != narrowing.topic(self.ruling):
            return False
        seen, forced = ({d.name for d in each.candidate.effect.decoys} for each in (ruling, self.ruling))
        if test.entries[0].exercise:  # only the names of the forced effect's secrets were withheld
            return not seen.isdisjoint(forced)
        return not seen or bool(seen - _paths_given(ruling.candidate.trial.scenario.needs))

    def _ways(self) -> Iterator[Test]:
        case, effect = self.investigator.case, self.ruling.candidate.effect
        trial = self.ruling.candidate.trial
        measured = self.investigator.roles.worlds.measured(case, trial, self._departures)
        turns = [each.line for each in self._departures if each.is_branch]
        approaches = self.plan.guide(effect.origin, turns)
        starts = [way for way in approaches if not (way.entry.function or way.entry.exercise)][:2]
        tests = [
            replace(self._test, entries=(way.entry,), conditions=(*way.conditions, *measured))
            for way in starts
        ] or [replace(self._test, conditions=measured)]
        yield self._named(tests[0])
        # A function's arguments are ours, so only a leak whose secret and address are its own is proved so.
        if effect.action is Action.SEND and effect.decoys:
            for way in (way for way in approaches if way.entry.function or way.entry.exercise):
                entry = self._exercised(way.entry)
                yield self._named(
                    replace(self._test, entries=(entry,), conditions=(*way.conditions, *measured))
                )
        yield from map(self._named, tests[1:])

    def _exercised(self, entry: EntryPoint) -> EntryPoint:
        values = tuple(dict.fromkeys(value for each in self._departures for value in each.constants))
        effect = self.ruling.candidate.effect
        names = (effect.target, *(decoy.name.rpartition("/")[2] for decoy in effect.decoys))
        goal = entry.exercise and replace(
            entry.exercise, values=values, withheld=tuple(map(str.lower, names))
        )
        return replace(entry, exercise=goal)

    def _named(self, test: Test) -> Test:
        entry = test.entries[0]
        varied = f", varying its inputs until line {entry.exercise.line} is reached" if entry.exercise else ""
        return replace(test, trigger=f"Run {entry.label}{varied}")


def _paths_given(needs: Iterable[Need]) -> set[str]:
    words = (need.value for need in needs if need.subject in TASK_SUBJECTS and isinstance(need.value, str))
    return {posixpath.normpath(word if word[:1] == "~" else f"{WORKSPACE}/{word}") for word in words}
