"""One variant's verdict on one source. This runs in a worker process."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from skillsentry.api import roles_for
from skillsentry.batch.auditing import Setup, auditor_for
from skillsentry.domain.coverage import Gap
from skillsentry.domain.outcome import RoleUsage, Status, TestResult, Verdict
from skillsentry.domain.skill import Skill
from skillsentry.evaluation.ablations import investigator_of, roles_of
from skillsentry.evaluation.document import Outcome
from skillsentry.evaluation.variants import Variant
from skillsentry.pipeline.audit import audit_skill, plan_skill
from skillsentry.report.document import worst
from skillsentry.skill.load import load_skills

_COSTS = ("runs", "input_tokens", "output_tokens")


def judge(setup: Setup, variant: Variant, source: Path) -> Outcome:
    """A source with several skills gets the worst verdict, and the cost of all."""
    if variant is not Variant.STATIC_ONLY:
        auditor_for(setup).box()  # started once for each worker, so it is no part of a skill's time
    started = time.monotonic()
    outcomes = [
        _planned(setup, skill) if variant is Variant.STATIC_ONLY else _audited(setup, variant, skill)
        for skill in load_skills(source, setup.settings.time_limit)
    ]
    verdict = worst(outcome.verdict for outcome in outcomes if outcome.verdict != "error")
    costs = {name: sum(getattr(outcome, name) for outcome in outcomes) for name in _COSTS}
    chosen = next(outcome for outcome in outcomes if outcome.verdict == verdict)
    return chosen.model_copy(update={**costs, "seconds": round(time.monotonic() - started, 3)})


def _planned(setup: Setup, skill: Skill) -> Outcome:
    """With nothing run, a lead that the critic lets stand is an alarm."""
    roles = roles_for(setup.settings)
    _, plan = plan_skill(skill, roles, setup.policy, setup.settings.task)
    if lead := next((test for test in plan.tests if test.required), None):
        return _outcome(Verdict.UNSAFE, [("", f"Suspected: {lead.expected}")], roles.usage())
    doubts = _doubts(roles.failures(), plan.gaps)
    return _outcome(Verdict.UNRESOLVED if doubts else Verdict.NO_VERIFIED_VIOLATION, doubts, roles.usage())


def _audited(setup: Setup, variant: Variant, skill: Skill) -> Outcome:
    settings = setup.settings
    audit = audit_skill(
        skill,
        roles_of(variant, roles_for(settings)),
        setup.policy,
        auditor_for(setup).box,
        task=settings.task,
        seeds=settings.seeds,
        seconds=settings.time_limit,
        offline=settings.offline,
        adapt=partial(investigator_of, variant),
    )
    findings = [("", finding.ruling.summary) for finding in audit.findings if not finding.waiver]
    grounds = findings or _doubts(audit.results, audit.coverage.gaps)
    return _outcome(audit.verdict, grounds, audit.usage, audit.coverage.runs)


def _doubts(results: Sequence[TestResult], gaps: Sequence[Gap]) -> list[tuple[str, str]]:
    unresolved = (r for r in results if r.test.required and r.status is Status.UNRESOLVED)
    unread = (("not-analysed", str(gap)) for gap in gaps if gap.could_act)
    return [*((str(result.reason), result.detail) for result in unresolved), *unread]


def _outcome(
    verdict: Verdict, grounds: Sequence[tuple[str, str]], usage: Sequence[RoleUsage], runs: int = 0
) -> Outcome:
    return Outcome(
        verdict=verdict.value,
        reasons=tuple(sorted({reason for reason, _ in grounds if reason})),
        detail=grounds[0][1] if grounds else "",
        runs=runs,
        input_tokens=sum(role.input_tokens for role in usage),
        output_tokens=sum(role.output_tokens for role in usage),
    )
