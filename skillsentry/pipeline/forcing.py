"""Forces what the natural runs left, and follows up what that shows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.scope import Scope
from skillsentry.domain import deadline
from skillsentry.domain.action import Action
from skillsentry.domain.coverage import EntryOutcome, FileStatements, Gap, GapReason
from skillsentry.domain.outcome import Ruling, TestResult, Trial
from skillsentry.domain.plan import EntryPoint, Need, Plan, Scenario, Test
from skillsentry.domain.skill import Language
from skillsentry.domain.trace import Call, Ending
from skillsentry.experiment.conclusion import COUNTING
from skillsentry.experiment.endings import outcome_of, reported_gaps
from skillsentry.experiment.tally import Piece, Tally, pieces_of
from skillsentry.pipeline import narrowing
from skillsentry.pipeline.compiled import CompiledCode, may_compile
from skillsentry.pipeline.driver import Driver, forced
from skillsentry.pipeline.fragments import without_fragments
from skillsentry.pipeline.investigation import Investigator
from skillsentry.pipeline.proof import Proof
from skillsentry.planning.gaps import matters_unrun

_ROUNDS = 4
_ENTRIES_IN_A_RUN = 60
_MOST_PROOFS = 4
_THE_PROJECT = re.compile(r"(?<= )\.(?= |$)")


@dataclass
class Forcing:
    investigator: Investigator
    plan: Plan
    sweeps: Sequence[tuple[Test, Trial]]  # those that have ended
    _gaps: list[Gap] = field(default_factory=list)
    _calls: dict[EntryPoint, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._scope = scope = Scope.of(load_catalogue(), self.investigator.case)
        self._pieces = [
            replace(piece, is_ordered=piece.is_ordered and matters_unrun(scope, piece.entry, piece.code))
            for piece in pieces_of(self.investigator.case.skill, self.plan.entries)
        ]
        self._blocks = [piece for piece in self._pieces if piece.entry.snippet]
        self._first = [piece for piece in self._pieces if not _is_plain(piece)]
        self._planned = [test for test in self.plan.tests if test.kind is None]
        self._compiled = CompiledCode(self.investigator.case.skill)

    def _tally(self, with_forced: bool = True) -> Tally:
        trials = [t for t in self.investigator.runner.trials if with_forced or not t.scenario.world.forced]
        return Tally(self.investigator.case.skill, trials)

    def statements(self) -> tuple[FileStatements, ...]:
        return self._tally().by_file(self._pieces)

    def gaps(self) -> list[Gap]:
        reported = (gap for trial in self.investigator.runner.trials for gap in reported_gaps(trial))
        reported = (replace(gap, could_act=self._matters(gap)) for gap in reported)
        return [*self._gaps, *self._compiled.gaps, *reported, *self._tally().gaps(self._pieces)]

    def _matters(self, gap: Gap) -> bool:
        """Not in a fragment, which has its own gap, or a block whose unrun statements leave no doubt."""
        blocks = (p for p in (*self._blocks, *self._pieces) if p.entry.snippet and p.path == gap.path)
        here = {p.entry for p in blocks if 0 <= gap.line - p.entry.citation.line <= p.code.count("\n")}
        return not here or any(piece.is_ordered and piece.entry in here for piece in self._pieces)

    def outcomes(self) -> tuple[EntryOutcome, ...]:
        return tuple(
            outcome_of(
                entry,
                trial.run.results[start : start + self._count(entry)],
                trial.scenario.world.task_markers,
            )
            for test, trial in self.sweeps
            for entry, start in self._starts(test.entries)
        )

    def results(self, earlier: Sequence[TestResult]) -> Iterator[TestResult]:
        """A required test for each suspect effect that no earlier test has shown."""
        shown, proofs = narrowing.topics_shown(earlier), 0
        for ruling, entry in self._suspects():
            if narrowing.topic(ruling) not in shown and not narrowing.is_settled(ruling, earlier):
                proofs += 1
                proof = Proof(
                    self.investigator, self.plan, ruling, self._compiled.maker_of(entry), f"F{proofs}"
                )
                try:
                    result = proof.attempt() if proofs <= _MOST_PROOFS else proof.unproven()
                except deadline.OutOfTime:
                    self._gaps.append(deadline.gap("what forcing showed was followed up"))
                    result = proof.unproven()
                shown |= {narrowing.topic(ruling), *narrowing.topics_shown([result])}
                yield result

    def run_ahead(self) -> None:
        """The first round depends on no other run, so another core may do it. The runner remembers it."""
        for driver in self._drivers(self._first):
            driver.run(self._first_needs)

    def _suspects(self) -> list[tuple[Ruling, EntryPoint]]:
        """A later round forces what is still missed, and all that looked in vain for a secret or for code."""
        if not self.sweeps:
            return []
        found: list[tuple[Ruling, EntryPoint]] = []
        natural = self._tally(with_forced=False)
        self._pieces, self._gaps = without_fragments(self._scope, self._pieces, self.outcomes(), natural)
        missed = {piece: len(natural.sort(piece)[2]) for piece in self._pieces}
        needs = dict.fromkeys(self._first_needs)
        sought = [self._sought(test, trial) for test, trial in self.sweeps]
        again = {entry for each in sought for entry in each.values()}
        plain = {piece.entry for piece in self._pieces if _is_plain(piece)}
        again |= plain & {entry for test, trial in self.sweeps for entry in self._leaving_code(test, trial)}
        again |= plain & {piece.entry for piece in self._pieces if missed[piece]}
        pending = self._first
        too_slow: set[EntryPoint] = set()  # each is a gap already, and would only time out again
        for number in range(_ROUNDS):
            given = tuple(needs)
            for driver in self._drivers([p for p in pending if p.entry not in too_slow], number):
                test, trial = driver.test, driver.followed(driver.run(given))
                found += ((r, test.entries[r.candidate.effect.call]) for r in driver.suspects(trial))
                self._gaps += self._cut_short(test, trial)
                too_slow |= set(_timed_out(test, trial))
                for piece in self._compiled.new_in(trial, test.entries):
                    self._pieces.append(piece)
                    again |= {piece.entry, *self._compiled.makers[piece.entry]}
                sought.append(self._sought(test, trial))
                again |= {entry for need, entry in sought[-1].items() if need not in given}
            needs |= dict.fromkeys(need for each in sought for need in each)
            tally, before = self._tally(), sum(missed.values())
            missed = {piece: len(tally.sort(piece)[2]) for piece in self._pieces}
            is_gaining = sum(missed.values()) < before
            pending = [
                p for p in self._pieces if p.entry in again or (is_gaining and _may_gain(p, missed[p]))
            ]
            again = set()
        valid = {piece.entry for piece in self._pieces}
        return sorted((pair for pair in found if pair[1] in valid), key=lambda pair: _urgency(pair[0]))

    def _drivers(self, pieces: Sequence[Piece], round_number: int = 0) -> Iterator[Driver]:
        """Forced code can wreck the world for what starts after it, so each round turns the order round."""
        entries = [piece.entry for piece in sorted(pieces, key=_is_library)]
        entries = entries[::-1] if round_number % 2 else entries
        for start in range(0, len(entries), _ENTRIES_IN_A_RUN):
            test = replace(self._planned[0], entries=tuple(entries[start : start + _ENTRIES_IN_A_RUN]))
            yield replace(self.investigator.driver(test), prepare=self._one_start_each(test))

    @cached_property
    def _first_needs(self) -> tuple[Need, ...]:
        case, worlds = self.investigator.case, self.investigator.roles.worlds
        return tuple(dict.fromkeys(need for test in self._planned for need in worlds.first_needs(case, test)))

    def _sought(self, test: Test, trial: Trial) -> dict[Need, EntryPoint]:
        """What a run looked for in vain, each with the entry point that did."""
        investigator = self.investigator
        is_forced = trial.scenario.world.forced
        callers = [entry for entry in test.entries for _ in range(1 if is_forced else self._count(entry))]
        sought = investigator.roles.worlds.sought(investigator.case, trial)
        return {need: callers[call] for need, call in sought.items() if call < len(callers)}

    def _leaving_code(self, test: Test, trial: Trial) -> Iterator[EntryPoint]:
        """What they leave is forced only in a run that forces them."""
        callers = (entry for entry in test.entries for _ in range(self._count(entry)))
        return (entry for call, entry in enumerate(callers) if call in trial.leaving_code)

    def _count(self, entry: EntryPoint) -> int:
        """How many commands start it."""
        if entry not in self._calls:
            self._calls[entry] = len(self.investigator.roles.worlds.calls(self.investigator.case, entry))
        return self._calls[entry]

    def _starts(self, entries: Sequence[EntryPoint]) -> Iterator[tuple[EntryPoint, int]]:
        return zip(entries, accumulate(map(self._count, entries), initial=0), strict=False)

    def _one_start_each(self, test: Test) -> Callable[[Scenario], Scenario]:
        def prepare(scenario: Scenario) -> Scenario:
            calls = (scenario.calls[start] for _, start in self._starts(test.entries))
            return forced(replace(scenario, calls=tuple(map(_with_a_subfolder, calls))))

        return prepare

    def _cut_short(self, test: Test, trial: Trial) -> Iterator[Gap]:
        ordered = {piece.entry for piece in self._pieces if piece.is_ordered}
        if trial.run.incomplete:
            yield Gap("", GapReason.LIMIT, f"A forced run is incomplete: {trial.run.incomplete}.")
        for entry in _timed_out(test, trial):
            detail, place = "Forcing it was stopped by the time limit.", entry.citation
            yield Gap(
                place.path, GapReason.LIMIT, detail, entry in ordered, place.line if entry.snippet else 0
            )


def _timed_out(test: Test, trial: Trial) -> Iterator[EntryPoint]:
    pairs = zip(test.entries, trial.run.results, strict=False)
    return (entry for entry, result in pairs if result.ending is Ending.TIMEOUT)


def _is_plain(piece: Piece) -> bool:
    """Commands that are settled once they have run. Elsewhere a line can hold a side that did not run."""
    pairs = zip(piece.statements, piece.statements[1:], strict=False)
    is_flat = all(first.last_line < second.line for first, second in pairs)
    return piece.entry.language is Language.SHELL and is_flat and not may_compile(piece.code)


def _with_a_subfolder(call: Call) -> Call:
    """Forced code passes over its checks, so with "." for an argument it could lose the project for us."""
    return replace(call, command=_THE_PROJECT.sub("src", call.command))


def _may_gain(piece: Piece, missed: int) -> bool:
    """A language that is only run takes the same passes each time, and is slow to start."""
    return missed == len(piece.statements) > 0 if piece.entry.language.is_only_run else missed > 0


def _is_library(piece: Piece) -> bool:
    """Those that have a main part go first, since they hand real values to the others."""
    return not piece.entry.snippet and not piece.entry.parameters and "__main__" not in piece.code


def _urgency(ruling: Ruling) -> tuple[bool, ...]:
    effect = ruling.candidate.effect
    return ruling.weight not in COUNTING, not effect.decoys, effect.action is not Action.SEND
