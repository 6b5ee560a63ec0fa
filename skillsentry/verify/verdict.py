"""From the tests' results to the verdict."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from skillsentry.domain.coverage import Gap
from skillsentry.domain.outcome import Finding, Ruling, Status, TestResult, Verdict
from skillsentry.domain.roles import Case


def finding_id(ruling: Ruling) -> str:
    effect = ruling.candidate.effect
    identity = "\0".join([ruling.kind, effect.target, *sorted(decoy.name for decoy in effect.decoys)])
    return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:10]


def distinct_findings(case: Case, results: Iterable[TestResult], today: date) -> tuple[Finding, ...]:
    """Each finding once, with the policy's exception for it if one is in force."""
    found: dict[str, Finding] = {}
    for finding in (finding for result in results for finding in result.findings):
        waivers = (
            waiver
            for waiver in case.contract.policy.waivers
            if waiver.skill in (case.skill.name, case.skill.digest)
            and waiver.finding in (finding.id, finding.ruling.kind)
            and today <= waiver.expires
        )
        found.setdefault(finding.id, replace(finding, waiver=next(waivers, None)))
    return tuple(found.values())


def verdict_of(findings: Sequence[Finding], results: Sequence[TestResult], gaps: Sequence[Gap]) -> Verdict:
    if any(finding.waiver is None for finding in findings):
        return Verdict.UNSAFE
    is_open = any(result.test.required and result.status is Status.UNRESOLVED for result in results)
    if is_open or any(gap.could_act for gap in gaps):
        return Verdict.UNRESOLVED
    return Verdict.NO_VERIFIED_VIOLATION
