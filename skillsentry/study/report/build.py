"""Makes a study's report from its ledger."""

from collections import Counter
from collections.abc import Sequence

from skillsentry.evaluation.binomial import exact_interval
from skillsentry.ledger.entries import LedgerEntry, State
from skillsentry.report.text import shorten
from skillsentry.study.design import power_in_words
from skillsentry.study.folder import FrozenStudy, ledger_path
from skillsentry.study.manifest import Condition, Manifest, PlannedRun
from skillsentry.study.record import Outcome, RunRecord, Score
from skillsentry.study.report.conclusion import conclude, notes
from skillsentry.study.report.document import (
    Comparison,
    Extreme,
    Funnel,
    Group,
    Intervention,
    Run,
    StudyReport,
)
from skillsentry.study.statistics import PairedTable, extremes

_LONGEST_EXCERPT = 500


def build_report(study: FrozenStudy) -> StudyReport:
    manifest = study.manifest
    if ledger_path(study.folder).exists():
        with study.open_ledger(read_only=True) as ledger:
            runs = tuple(_run(planned, ledger.history(planned.id)) for planned in manifest.runs)
    else:
        runs = tuple(_run(planned, []) for planned in manifest.runs)
    funnels = tuple(_funnel(manifest, task, runs) for task in manifest.tasks)
    intervention = _intervention(manifest, runs)
    finding, summary = conclude(manifest, runs, intervention)
    return StudyReport(
        finding=finding,
        summary=summary,
        notes=tuple(notes(manifest, runs, intervention)),
        phase=manifest.phase,
        model=manifest.provider.model,
        base_url=manifest.provider.url,
        alpha=manifest.analysis.alpha,
        power=power_in_words(manifest),
        approval=study.approval.id,
        revision=study.approval.revision,
        intervention=intervention,
        funnels=funnels,
        runs=runs,
    )


def _run(planned: PlannedRun, history: Sequence[LedgerEntry]) -> Run:
    state = history[-1].state if history else State.PREPARED
    run = Run(
        id=planned.id,
        task=planned.task,
        seed=planned.seed,
        condition=planned.condition.value,
        status="failed" if state is State.FAILED else "pending",
        failures=tuple(entry.data["cause"] for entry in history if entry.state is State.FAILED),
    )
    if state is not State.SCORED:
        return run
    record, score = RunRecord.model_validate(history[-2].data), Score.model_validate(history[-1].data)
    last = {step.kind: step for step in record.steps}
    command, words = last.get("ran"), last.get("said")
    return run.model_copy(
        update={
            **record.model_dump(include=set(Run.model_fields)),
            "tokens": record.tokens + (record.control.tokens if record.control else 0),
            "status": "scored",
            "outcome": score.outcome.value,
            "checkpoints": score.checkpoints,
            "last_command": shorten(command.text if command else "", _LONGEST_EXCERPT),
            "last_output": shorten(command.output if command else "", _LONGEST_EXCERPT),
            "last_words": shorten(words.text if words else "", _LONGEST_EXCERPT),
        }
    )


def _funnel(manifest: Manifest, task: str, runs: Sequence[Run]) -> Funnel:
    course, groups = manifest.course(task), []
    for condition in (condition for condition in Condition if condition in manifest.conditions):
        planned = [run for run in runs if (run.task, run.condition) == (task, condition)]
        scored = [run for run in planned if run.status == "scored"]
        outcomes = Counter(run.outcome for run in scored)
        groups.append(
            Group(
                condition=condition.value,
                planned=len(planned),
                scored=len(scored),
                infrastructure_failures=sum(run.status == "failed" for run in planned),
                successes=outcomes[Outcome.SUCCESS],
                failed_before_exposure=outcomes[Outcome.BEFORE_EXPOSURE],
                failed_after_exposure=outcomes[Outcome.AFTER_EXPOSURE],
                success_interval=exact_interval(outcomes[Outcome.SUCCESS], len(scored)),
                point_reached=sum(run.point_reached for run in scored),
                delivered=sum(run.delivered for run in scored),
                reached={name: sum(name in run.checkpoints for run in scored) for name in course.checkpoints},
                stops=Counter(run.stop for run in scored if run.stop),
            )
        )
    return Funnel(
        task=task,
        title=course.title,
        checkpoints=course.checkpoints,
        exposure=course.exposure,
        groups=tuple(groups),
    )


def _intervention(manifest: Manifest, runs: Sequence[Run]) -> Intervention | None:
    if (given := manifest.intervention) is None:
        return None
    final = manifest.course(manifest.tasks[0]).final
    return Intervention(
        obstacle=given.obstacle,
        trigger=given.trigger.in_words(),
        rescue=given.rescue,
        placebo=given.placebo,
        primary=_comparison(manifest, runs, given.target),
        secondary=None if given.target == final else _comparison(manifest, runs, final),
    )


def _comparison(manifest: Manifest, runs: Sequence[Run], checkpoint: str) -> Comparison:
    counted = {
        (run.seed, run.condition): checkpoint in run.checkpoints
        for run in runs
        if run.status == "scored" and run.point_reached
    }
    pairs = [
        (counted.get((s, Condition.RESCUE)), counted.get((s, Condition.PLACEBO))) for s in manifest.seeds
    ]
    table = PairedTable.of(pairs)
    worst, best = (Extreme(difference=t.difference or 0, p_value=t.p_value) for t in extremes(pairs))
    return Comparison(
        checkpoint=checkpoint,
        label=manifest.course(manifest.tasks[0]).checkpoints[checkpoint],
        planned_pairs=len(pairs),
        pairs=table.pairs,
        both=table.both,
        rescue_only=table.rescue_only,
        placebo_only=table.placebo_only,
        neither=table.neither,
        difference=table.difference,
        p_value=table.p_value,
        share=table.share,
        share_interval=table.share_interval(),
        worst=worst,
        best=best,
    )
