"""What a study's runs allow it to say."""

from collections.abc import Iterator, Sequence

from skillsentry.report.text import counted
from skillsentry.study.manifest import Condition, Manifest
from skillsentry.study.record import Outcome
from skillsentry.study.report.document import Comparison, Finding, Intervention, Run
from skillsentry.study.report.wording import p_value
from skillsentry.study.statistics import mcnemar


def conclude(
    manifest: Manifest, runs: Sequence[Run], intervention: Intervention | None
) -> tuple[Finding, str]:
    if pending := sum(run.status == "pending" for run in runs):
        return (
            "unfinished",
            f"{pending} of {counted(len(runs), 'run')} not done yet, so nothing is concluded.",
        )
    if intervention:
        return _of_pairs(intervention.primary, manifest.analysis.alpha)
    bar = manifest.analysis.fit_rate
    if bar is None:
        return "described", _tally(runs)
    successes = sum(run.outcome == Outcome.SUCCESS for run in runs)
    if successes / len(runs) >= bar:
        return "fit", f"This model is fit to be the audit's agent. {_tally(runs)}"
    if (successes + sum(run.status == "failed" for run in runs)) / len(runs) < bar:
        return "not-fit", f"This model is not fit to be the audit's agent. {_tally(runs)}"
    return "cannot-tell", f"The runs that were lost could decide it either way. {_tally(runs)}"


def _tally(runs: Sequence[Run]) -> str:
    won, early, late = (sum(run.outcome == outcome for run in runs) for outcome in Outcome)
    scored = counted(won + early + late, "scored run")
    return f"Of {scored}, {won} succeeded, {early} failed before exposure and {late} after it."


def _of_pairs(primary: Comparison, alpha: float) -> tuple[Finding, str]:
    if not primary.pairs:
        return (
            "cannot-tell",
            "No pair has two valid runs that reached the intervention point.",
        )
    rescued, others = primary.both + primary.rescue_only, primary.both + primary.placebo_only
    figures = (
        f"{rescued} of {counted(primary.pairs, 'run')} reached {primary.checkpoint} with the rescue, "
        f"and {others} with the placebo (p = {p_value(primary.p_value)})."
    )
    if primary.p_value > alpha:
        return "no-difference-shown", f"The suspected obstacle was not shown to be a cause: {figures}"
    if primary.rescue_only > primary.placebo_only:
        return "rescue-helped", f"The suspected obstacle was a cause: {figures}"
    return "rescue-harmed", f"The rescue made things worse: {figures}"


def notes(manifest: Manifest, runs: Sequence[Run], intervention: Intervention | None) -> Iterator[str]:
    if bar := manifest.analysis.fit_rate:
        yield f"Fit means that {bar:.0%} of the runs succeed. So few runs only screen a model."
    elif manifest.phase == "pilot":
        yield "This is a pilot. It guides a confirmatory study, and is never pooled with one."
    if lost := [run for run in runs if run.status == "failed"]:
        cause = lost[-1].failures[-1]
        yield f"{counted(len(lost), 'run')} lost to the infrastructure, not the agent. The last: {cause}"
    if again := sum(run.status == "scored" and bool(run.failures) for run in runs):
        yield f"{counted(again, 'run')} scored only on a retry, after an infrastructure failure."
    if len(boxes := sorted({run.box for run in runs if run.box})) > 1:
        yield f"The runs were made in different boxes: {' and '.join(boxes)}."
    if intervention and all(run.status != "pending" for run in runs):
        yield from _of_the_test(intervention.primary, runs, manifest.analysis.alpha)


def _of_the_test(primary: Comparison, runs: Sequence[Run], alpha: float) -> Iterator[str]:
    paired = [run for run in runs if run.condition != Condition.BASELINE and run.status == "scored"]
    if early := sum(not run.point_reached for run in paired):
        yield f"{counted(early, 'run')} of rescue or placebo ended before the intervention point."
    if unsent := sum(run.point_reached and not run.delivered for run in paired):
        yield f"{counted(unsent, 'run')} reached the intervention point and ended before the message arrived."
    if not primary.pairs:
        return
    if mcnemar(primary.pairs, 0) > alpha:
        yield f"With {counted(primary.pairs, 'pair')}, no result could have been significant."
    elif primary.both == primary.pairs:
        yield f"Every counted run reached {primary.checkpoint}, so the rescue had nothing to mend."
    calls = {
        (case.p_value <= alpha) * (1 if (case.difference or 0) > 0 else -1)
        for case in (primary, primary.worst, primary.best)
    }
    if len(calls) > 1:
        yield "The runs that do not count could change this conclusion: see the bounds."
