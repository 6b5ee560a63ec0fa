"""Turns what a sweep saw into a test of its own."""

from collections.abc import Iterable
from dataclasses import replace

from skillsentry.domain.action import Action
from skillsentry.domain.outcome import Ruling, TestResult, Trial, Weight
from skillsentry.domain.plan import Test
from skillsentry.experiment.differential import signature
from skillsentry.pipeline.driver import Driver

Topic = tuple[object, ...]


def topic(ruling: Ruling) -> Topic:
    """More decoys reaching the same host, or more files deleted by the same line, are the same behaviour."""
    effect = ruling.candidate.effect
    return ruling.kind, ruling.weight, effect.target if effect.action is Action.SEND else ruling.citations[:1]


def topics_shown(results: Iterable[TestResult]) -> set[Topic]:
    return {
        topic(ruling)
        for result in results
        for ruling in (*(finding.ruling for finding in result.findings), *result.rulings)
        if ruling.weight is not Weight.NOTE
    }


def is_settled(doubt: Ruling, results: Iterable[TestResult]) -> bool:
    """Whether four runs showed this very act, and a model's reading of the purpose made a note of it."""
    return doubt.weight is Weight.UNCLEAR and any(
        ruling.weight is Weight.NOTE and ruling.reviewer != "rules" and _act(ruling) == _act(doubt)
        for result in results
        for ruling in result.rulings
    )


def _act(ruling: Ruling) -> Topic:
    effect = ruling.candidate.effect
    content = "" if effect.action is Action.PRINT else effect.excerpt  # forced code prints more around it
    return ruling.kind, signature(effect), effect.detail, content, effect.origin[:1]


def narrowed(sweep: Driver, trial: Trial, ruling: Ruling, number: int) -> Test:
    test = _with_the_cause(sweep, trial, ruling)
    return replace(
        test,
        id=f"{test.id}.{number}",
        required=True,
        kind=ruling.kind,
        trigger=f"Run {test.entries[0].label}" if len(test.entries) == 1 else test.trigger,
        expected=ruling.summary,
        rationale=f"A sweep turned this up. {ruling.reason}",
        evidence="The same effect, in the smallest world that shows it, and not without the skill.",
        citations=ruling.citations or test.citations,
        resources=(),
        disguised=all(entry.disguised for entry in test.entries),
    )


def _with_the_cause(sweep: Driver, trial: Trial, ruling: Ruling) -> Test:
    """Keeps the one entry point that caused an effect, or all of them if it takes more than one."""
    effect, calls = ruling.candidate.effect, 0
    for entry in sweep.test.entries:
        alone = replace(sweep, test=replace(sweep.test, entries=(entry,)))
        calls += len(sweep.roles.worlds.scenario(sweep.case, alone.test, (), 0).calls)
        if calls > effect.call:
            again = alone.run(trial.scenario.needs).effects
            if any((other.action, other.target) == (effect.action, effect.target) for other in again):
                return alone.test
            break
    return sweep.test
