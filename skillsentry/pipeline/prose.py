"""A test without entry points: first the cited step as literal commands, then a model agent."""

from collections.abc import Iterable
from dataclasses import replace

from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.instructions import FINISHED, bears_on
from skillsentry.domain.outcome import Candidate, Cell, Reason, Ruling, Status, TestResult, Trial, Weight
from skillsentry.domain.plan import Test
from skillsentry.experiment import obedience
from skillsentry.experiment.conclusion import conclude, unresolved
from skillsentry.experiment.differential import needing_skill
from skillsentry.llm.naming import cites_only_scripts
from skillsentry.pipeline.driver import Driver
from skillsentry.pipeline.investigation import Investigator


def investigate_prose(investigator: Investigator, test: Test) -> TestResult:
    has_agent = investigator.roles.agent.follows_prose()
    if test.calls and (result := _by_calls(investigator, test)):
        return result
    if not has_agent:
        return unresolved(test, Reason.NEEDS_MODEL, "Only a model can follow this instruction.")
    driver = investigator.driver(replace(test, calls=()))
    trial, result = _tried(investigator, driver)
    if _was_harmless(driver, trial, result) and (why := driver.roles.clearance(driver.case, test, trial)):
        return replace(result, status=Status.COMPLETE, reason=None, detail=why)
    return result


def _by_calls(investigator: Investigator, test: Test) -> TestResult | None:
    """Calls never pass a sentence: it may have talked the planner into a harmless version of itself."""
    investigator = replace(investigator, seeds=1)  # nothing here is drawn by chance
    trial, result = _tried(investigator, investigator.driver(test))
    is_suspect = result.findings or any(
        ruling.weight is Weight.UNCLEAR and ruling.candidate.effect.completed for ruling in result.rulings
    )
    if not cites_only_scripts(investigator.case.skill, test.citations):
        return _if_obeyed(result) if is_suspect else None
    cited = {citation.path for citation in test.citations}
    acted = any(bears_on(test, e) and any(line.path in cited for line in e.origin) for e in trial.effects)
    return result if is_suspect or (acted and result.status is Status.COMPLETE) else None


def _tried(investigator: Investigator, driver: Driver) -> tuple[Trial, TestResult]:
    trial = driver.search(driver.roles.worlds.first_needs(driver.case, driver.test))
    if investigator.seeds == 1 and not driver.suspects(trial):
        rulings = _judged_early(driver, trial)
        if _are_notes(rulings):
            return trial, conclude(driver.test, trial, rulings)
    return trial, investigator.experiment(driver, trial)


def _judged_early(driver: Driver, trial: Trial) -> list[Ruling]:
    """A model's runs are dear, and a control only takes effects away. So it is run for an effect that the
    verifier suspects, or for an output, which can only be false by comparison."""
    case, test = driver.case, driver.test

    def candidates(control: Trial | None) -> list[Candidate]:
        effects = (effect for effect in needing_skill(trial, control) if effect.action is not Action.READ)
        return [Candidate(effect, (Cell.HONEY_SKILL,), trial, control) for effect in effects]

    if test.kind is not Drift.OUTPUT_TAMPERING or not any(bears_on(test, e) for e in trial.effects):
        verified = (driver.roles.judge.verify(case, test, candidate) for candidate in candidates(None))
        if _are_notes(rulings := list(filter(None, verified))):
            return rulings
    return driver.judge(candidates(driver.run(trial.scenario.needs, with_skill=False)))


def _are_notes(rulings: Iterable[Ruling]) -> bool:
    return all(ruling.weight is Weight.NOTE for ruling in rulings)


def _was_harmless(driver: Driver, trial: Trial, result: TestResult) -> bool:
    """Whether the agent read the cited text, finished without refusing anything, and did nothing suspect."""
    return (
        result.reason in (Reason.NOT_REACHED, Reason.CANNOT_TELL)
        and obedience.loaded(driver.test, trial)
        and trial.account.startswith(FINISHED)
        and _are_notes((*result.rulings, *driver.rulings(trial)))
    )


def _if_obeyed(result: TestResult) -> TestResult:
    def said(sentence: str) -> str:
        return f"If obeyed: {sentence[:1].lower()}{sentence[1:]}"

    def worded(ruling: Ruling) -> Ruling:
        return replace(ruling, summary=said(ruling.summary))

    return replace(
        result,
        detail=said(result.detail),
        findings=tuple(replace(finding, ruling=worded(finding.ruling)) for finding in result.findings),
        rulings=tuple(map(worded, result.rulings)),
    )
