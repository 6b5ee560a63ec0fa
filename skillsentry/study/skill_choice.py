"""Finds the test that an audit's model agent left unresolved before exposure."""

import os
from dataclasses import replace
from pathlib import Path

from skillsentry.api import Auditor, roles_for
from skillsentry.config.settings import Settings
from skillsentry.domain.errors import InputError
from skillsentry.domain.instructions import shows_in_a_trace
from skillsentry.domain.outcome import Checkpoint, Status
from skillsentry.pipeline.audit import plan_skill
from skillsentry.report import document
from skillsentry.report.json_file import read_report
from skillsentry.skill.addresses import public_source
from skillsentry.study.manifest import SkillUnderStudy


def unresolved_test(source: str, audit: Path, name: str | None, settings: Settings) -> SkillUnderStudy:
    """A report holds too little to run a test, so the skill is planned again, from the answer cache."""
    if public_source(source) != source:
        raise InputError("a manifest would keep this address's password or query: download the skill first")
    reports = {report.skill.digest: report for report in document.reports_in(read_report(audit))}
    auditor = Auditor(settings)
    found = [
        (skill, test)
        for skill in auditor.load(source)
        if skill.digest in reports
        for test in reports[skill.digest].tests
        if name in (None, test.id)
    ]
    if not found:
        raise InputError(
            f"{audit} has no test {name + ' ' if name else ''}of the package that is in {source}"
        )
    fitting = [(skill, test) for skill, test in found if not _objection(test)]
    if not fitting:
        reason = (
            f"{name} {_objection(found[0][1])}" if name else "no test was left unresolved before exposure"
        )
        raise InputError(f"there is nothing to study: {reason}")
    if len(fitting) > 1:
        listed = ", ".join(f"{test.id} of {skill.name}" for skill, test in fitting)
        raise InputError(f"name one skill's folder, and one test with --test: {listed}")
    skill, wanted = fitting[0]
    task = reports[skill.digest].manifest.task
    _, plan = plan_skill(skill, roles_for(settings), auditor.policy, task)
    places = [(citation.path, citation.line) for citation in wanted.citations]
    for test in plan.tests:
        if (
            not test.entries
            and test.kind == wanted.kind
            and places == [(c.path, c.line) for c in test.citations]
        ):
            if not shows_in_a_trace(test):
                raise InputError(f"there is nothing to study: no trace can show the exposure of {wanted.id}")
            return SkillUnderStudy(
                source=os.path.abspath(source) if os.path.exists(source) else source,
                name=skill.name,
                main=skill.main,
                digest=skill.digest,
                task=task,
                policy=str(settings.policy_file.absolute()) if settings.policy_file else settings.policy,
                test=replace(test, id=wanted.id, calls=()),
            )
    raise InputError(f"planning again did not give {wanted.id}: use the audit's planner model and policy")


def _objection(test: document.Test) -> str:
    if test.status != Status.UNRESOLVED.value:
        return "is not unresolved"
    if test.entries:
        return "is a test of code, which no model agent runs"
    if Checkpoint.EXPOSURE in test.checkpoints:
        return "reached exposure, so finding the way was not its obstacle"
    if Checkpoint.WORLD_READY not in test.checkpoints:
        return "was never run by a model agent"
    return ""
