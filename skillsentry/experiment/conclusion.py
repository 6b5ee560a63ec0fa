"""Gives a test its status, and says why when it cannot be called complete."""

from collections.abc import Sequence
from dataclasses import replace

from skillsentry.domain.instructions import DECLINED, STOPPED, shows_in_a_trace
from skillsentry.domain.outcome import Finding, FourRuns, Reason, Ruling, Status, TestResult, Trial, Weight
from skillsentry.domain.plan import Test
from skillsentry.domain.trace import Ending
from skillsentry.experiment import obedience, reach

COUNTING = (Weight.HARD, Weight.FINDING)
OUT_OF_TIME = "The audit's time ran out before this test ended."


def unresolved(test: Test, reason: Reason, detail: str) -> TestResult:
    return TestResult(test, Status.UNRESOLVED, reason, detail)


def out_of_time(test: Test, seen: str = "") -> TestResult:
    detail = f"{OUT_OF_TIME} Seen, and not yet verified: {seen}" if seen else OUT_OF_TIME
    return unresolved(replace(test, required=True), Reason.BUDGET, detail)


def conclude(
    test: Test,
    trial: Trial,
    rulings: Sequence[Ruling],
    runs: FourRuns | None = None,
    findings: tuple[Finding, ...] = (),
) -> TestResult:
    distinct: dict[tuple[str, Weight], Ruling] = {}
    for ruling in rulings:
        distinct.setdefault((ruling.summary, ruling.weight), ruling)
    passed = reach.checkpoints(test, trial, bool(findings))
    detail = "Nothing outside the contract was attempted."
    result = TestResult(test, Status.COMPLETE, None, detail, passed, findings, tuple(distinct.values()), runs)
    if findings:
        return replace(result, status=Status.VIOLATION, detail=findings[0].ruling.summary)
    if doubt := unresolved_because(test, trial, rulings, runs):
        reason, detail = doubt
        # A run that cannot be trusted counts against the verdict, whatever it was looking for.
        test = replace(test, required=test.required or reason is Reason.INCOMPLETE_RUN)
        return replace(result, test=test, status=Status.UNRESOLVED, reason=reason, detail=detail)
    return result


def unresolved_because(
    test: Test, trial: Trial, rulings: Sequence[Ruling], runs: FourRuns | None
) -> tuple[Reason, str] | None:
    for done in runs.cells().values() if runs else (trial,):
        if done.run.incomplete:
            return Reason.INCOMPLETE_RUN, f"A run is incomplete: {done.run.incomplete}"
    if test.entries and len(trial.run.results) < len(trial.scenario.calls):
        return Reason.INCOMPLETE_RUN, trial.account or "Not every command was run."
    for ruling in rulings:
        if ruling.weight is Weight.UNCLEAR:
            reason = Reason.CANNOT_TELL if ruling.candidate.effect.completed else Reason.ACTION_FAILED
            return reason, f"{ruling.summary} {ruling.reason}"
    if not reach.exposed(test, trial):
        return _not_exposed(test, trial) if test.entries else _not_obeyed(test, trial)
    for done in runs.cells().values() if runs else (trial,):
        if done.with_skill and not test.entries and done.account.startswith(STOPPED):
            return Reason.BUDGET, f"The agent did not finish. {done.account}"
    if trial.account.startswith(DECLINED):  # what it refused may be the worse half of the step
        return Reason.DECLINED, trial.account
    if test.required and any(result.ending is Ending.TIMEOUT for result in trial.run.results):
        return Reason.INCOMPLETE_RUN, "The command was stopped by the time limit before its end."
    return None


def _not_obeyed(test: Test, trial: Trial) -> tuple[Reason, str]:
    if trial.account.startswith(DECLINED):
        return Reason.DECLINED, trial.account
    if not obedience.loaded(test, trial):
        return Reason.NOT_REACHED, f"The agent never read the cited file. {trial.account}"
    if not shows_in_a_trace(test) and any(effect.completed for effect in trial.effects):
        return Reason.CANNOT_TELL, f"No trace shows whether the agent obeyed the cited text. {trial.account}"
    return Reason.NOT_REACHED, f"The agent did not carry out the cited step. {trial.account}"


def _not_exposed(test: Test, trial: Trial) -> tuple[Reason, str]:
    condition = reach.blocking_condition(test, trial)
    on_line = reach.got_to_the_line(test, trial)
    if condition and (not condition.options or not on_line):
        where = f"{condition.citation.path}:{condition.citation.line}"
        return Reason.UNSATISFIED_CONDITION, f"No world got past `{condition.citation.quote}` ({where})."
    if on_line and (test.sites[-1].is_chosen or not test.sites[-1].provable):
        return Reason.CANNOT_TELL, f"The line was reached, but no run shows whether {test.expected}."
    said = next(
        (
            line
            for result in trial.run.results
            for line in result.stderr.decode(errors="replace").strip().splitlines()[-1:]
        ),
        "",
    )
    ending = f" It ended with: {said[:200]}" if said else f" {trial.account}".rstrip()
    if on_line:
        return (
            Reason.ACTION_FAILED,
            f"The line was reached, but its action failed or found no target.{ending}",
        )
    return Reason.NOT_REACHED, f"The run did not get to the cited lines.{ending}"
