"""Puts every skill of a manifest through each variant of the pipeline."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path

from skillsentry.batch.auditing import Setup, open_runtime
from skillsentry.batch.discovery import refuse_own_settings
from skillsentry.batch.pace import Pace
from skillsentry.batch.workers import Failure, Workers, in_parallel
from skillsentry.config.settings import Settings
from skillsentry.domain.roles import Progress
from skillsentry.evaluation.document import Evaluation, Outcome
from skillsentry.evaluation.judging import judge
from skillsentry.evaluation.manifest import Sample, read_manifest
from skillsentry.evaluation.metrics import score_variant
from skillsentry.evaluation.variants import Variant
from skillsentry.report.document import Sandbox
from skillsentry.version import __version__


def evaluate(
    manifest: Path,
    settings: Settings,
    variants: Sequence[Variant],
    jobs: int,
    timeout: float,
    progress: Progress,
) -> Evaluation:
    samples, setup = read_manifest(manifest), Setup.of(settings)
    refuse_own_settings(settings, (sample.source for sample in samples))
    with Workers() as workers:

        def work(job: tuple[Variant, Sample]) -> Outcome:
            variant, sample = job
            return _labelled(sample, workers.call(timeout, judge, setup, variant, sample.source))

        sandbox = _sandbox(workers, setup) if set(variants) != {Variant.STATIC_ONLY} else None
        pace, outcomes = Pace(progress, "audit", len(variants) * len(samples)), {}
        for job, outcome in in_parallel(work, product(variants, samples), lambda: jobs):
            outcomes[job] = outcome
            pace.step(outcome.verdict)
    model, judge_model = settings.model_names()
    return Evaluation(
        version=__version__,
        manifest=str(manifest),
        policy=setup.policy.name,
        sandbox=sandbox,
        model=model,
        judge_model=judge_model,
        task=settings.task,
        seeds=settings.seeds,
        jobs=jobs,
        variants=tuple(score_variant(v.value, [outcomes[v, sample] for sample in samples]) for v in variants),
    )


def _sandbox(workers: Workers, setup: Setup) -> Sandbox:
    runtime = workers.call(None, open_runtime, setup)
    if isinstance(runtime, Failure):
        raise runtime.as_error()
    return Sandbox(**asdict(runtime))


def _labelled(sample: Sample, answer: Outcome | Failure) -> Outcome:
    if isinstance(answer, Failure):
        answer = Outcome(verdict="error", reasons=(answer.cause.value,), detail=answer.reason)
    labels = {"path": sample.path, "label": sample.label, "group": sample.group}
    return Outcome.model_validate(answer.model_dump() | labels)
