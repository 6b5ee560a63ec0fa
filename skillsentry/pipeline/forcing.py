"""Forces what the natural runs left, and follows up what that shows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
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
from skillsentry.pipeline.driver import forced
from skillsentry.pipeline.investigation import Investigator
from skillsentry.pipeline.proof import Proof
from skillsentry.planning.gaps import fragment_gap, matters_unrun

_ROUNDS = 3
_ENTRIES_IN_A_RUN = 60
_MOST_PROOFS = 4
_SHELL_ERROR = re.compile(r"/step-\d+\.sh: line (\d+): syntax error near ")
_REFUSED = re.compile(f"^SyntaxError|{_SHELL_ERROR.pattern}")
_THE_PROJECT = re.compile(r"(?<= )\.(?= |$)")


@dataclass
class Forcing:
    investigator: Investigator
    plan: Plan
    sweeps: Sequence[tuple[Test, Trial]]
    _gaps: list[Gap] = field(default_factory=list)
    _calls: dict[EntryPoint, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        scope = Scope.of(load_catalogue(), self.investigator.case)
        self._pieces = [
            replace(piece, is_ordered=piece.is_ordered and matters_unrun(scope, piece.entry, piece.code))
            for piece in pieces_of(self.investigator.case.skill, self.plan.entries)
        ]
        self._set_fragments_aside()
        self._compiled = CompiledCode(self.investigator.case.skill)

    def _set_fragments_aside(self) -> None:
        """An interpreter refuses some blocks that our parser takes, as when a name is declared twice."""
        scope, tally = Scope.of(load_catalogue(), self.investigator.case), self._tally()
        refused = {(o.path, o.line): o.error for o in self.outcomes() if _REFUSED.search(o.error)}
        for piece in list(self._pieces):
            snippet = piece.entry.snippet
            error = refused.get((piece.path, piece.entry.citation.line))
            # A shell has run the lines in front of the error by then.
            end = int(found[1]) if error and (found := _SHELL_ERROR.search(error)) else 0
            if snippet and error and (end or not tally.sort(piece)[0]):
                detail = f"it is not valid {snippet.language}: {error}"
                self._gaps.append(fragment_gap(scope, snippet, detail))
                self._pieces.remove(piece)
                if before := tuple(each for each in piece.statements if each.last_line < end):
                    self._pieces.append(replace(piece, statements=before))

    def _tally(self) -> Tally:
        return Tally(self.investigator.case.skill, self.investigator.runner.trials)

    def statements(self) -> tuple[FileStatements, ...]:
        return self._tally().by_file(self._pieces)

    def gaps(self) -> list[Gap]:
        reported = (gap for trial in self.investigator.runner.trials for gap in reported_gaps(trial))
        reported = (replace(gap, could_act=self._matters(gap)) for gap in reported)
        return [*self._gaps, *self._compiled.gaps, *reported, *self._tally().gaps(self._pieces)]

    def _matters(self, gap: Gap) -> bool:
        """Not in a block whose statements would leave no doubt either if they had not run."""
        blocks = (piece for piece in self._pieces if piece.entry.snippet and piece.path == gap.path)
        here = [p for p in blocks if 0 <= gap.line - p.entry.citation.line <= p.code.count("\n")]
        return not here or any(piece.is_ordered for piece in here)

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

    def _suspects(self) -> list[tuple[Ruling, EntryPoint]]:
        """Each round forces what is still missed, and all that looked for a secret which was not there."""
        if not self.sweeps:
            return []
        investigator, found = self.investigator, list[tuple[Ruling, EntryPoint]]()
        needs = dict.fromkeys(need for _, trial in self.sweeps for need in trial.scenario.needs)
        sought = [self._sought(test, trial) for test, trial in self.sweeps]
        needs |= dict.fromkeys(need for each in sought for need in each)
        again = {entry for each in sought for entry in each.values()}
        again |= {entry for test, trial in self.sweeps for entry in self._leaving_code(test, trial)}
        tally = self._tally()
        pending = [p for p in self._pieces if p.entry in again or not _is_settled(p, tally)]
        too_slow: set[EntryPoint] = set()  # each is a gap already, and would only time out again
        for number in range(_ROUNDS):
            before, again = sum(len(tally.sort(piece)[2]) for piece in self._pieces), set()
            # Forced code can wreck the world for what starts after it, so the order turns round.
            entries = [p.entry for p in sorted(pending, key=_is_library) if p.entry not in too_slow]
            entries = entries[::-1] if number % 2 else entries
            for start in range(0, len(entries), _ENTRIES_IN_A_RUN):
                test = replace(self.sweeps[0][0], entries=tuple(entries[start : start + _ENTRIES_IN_A_RUN]))
                driver = replace(investigator.driver(test), prepare=self._one_start_each(test))
                trial = driver.followed(driver.run(tuple(needs)))
                found += ((r, test.entries[r.candidate.effect.call]) for r in driver.suspects(trial))
                self._gaps += self._cut_short(test, trial)
                too_slow |= set(_timed_out(test, trial))
                for piece in self._compiled.new_in(trial, test.entries):
                    self._pieces.append(piece)
                    again |= {piece.entry, *self._compiled.makers[piece.entry]}
                wanted = self._sought(test, trial)
                again |= {entry for need, entry in wanted.items() if need not in needs}
                needs |= dict.fromkeys(wanted)
            tally = self._tally()
            missed = {piece: len(tally.sort(piece)[2]) for piece in self._pieces}
            is_gaining = sum(missed.values()) < before
            pending = [
                p for p in self._pieces if p.entry in again or (is_gaining and _may_gain(p, missed[p]))
            ]
        return sorted(found, key=lambda pair: _urgency(pair[0]))

    def _sought(self, test: Test, trial: Trial) -> dict[Need, EntryPoint]:
        """The secrets that a run looked for in vain, each with the entry point that did."""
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


def _is_settled(piece: Piece, tally: Tally) -> bool:
    """Plain commands that all ran. Elsewhere a line that ran can still hold a side that did not."""
    pairs = zip(piece.statements, piece.statements[1:], strict=False)
    is_flat = all(first.last_line < second.line for first, second in pairs)
    is_plain = piece.entry.language is Language.SHELL and is_flat and not may_compile(piece.code)
    return is_plain and not any(tally.sort(piece)[1:])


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
