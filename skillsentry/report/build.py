"""Turns the pipeline's results into the public documents."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime

from skillsentry.domain.behaviour import Use
from skillsentry.domain.box import Runtime
from skillsentry.domain.contract import Contract
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Audit, Handling, Status, TestResult, Weight
from skillsentry.domain.plan import Plan
from skillsentry.domain.roles import Case
from skillsentry.report import document
from skillsentry.report.coverage import describe_coverage
from skillsentry.report.evidence import cargo, describe_citations, describe_finding
from skillsentry.report.origin import describe_skill
from skillsentry.report.stored import StoredFile
from skillsentry.report.summary import restated
from skillsentry.report.unresolved import describe_unresolved
from skillsentry.version import __version__


def build_report(
    audit: Audit, source: str = "", model: str | None = None, judge_model: str | None = None
) -> document.Report:
    world_files: dict[str, StoredFile] = {}
    counted_first = sorted(audit.findings, key=lambda finding: finding.waiver is not None)
    findings = tuple(describe_finding(finding, audit.skill, world_files) for finding in counted_first)
    report = document.Report(
        verdict=audit.verdict.value,
        summary="",
        skill=describe_skill(audit.skill, source),
        contract=_contract(audit.contract),
        findings=findings,
        tests=tuple(_test(result) for result in audit.results),
        unresolved=describe_unresolved(audit),
        behaviour=tuple(map(_use, audit.behaviour)),
        notes=_notes(audit),
        capabilities=_capabilities(audit),
        dropped_tests=_dropped(audit.plan),
        coverage=describe_coverage(audit.coverage, audit.skill),
        manifest=document.Manifest(
            version=__version__,
            created=datetime.now(UTC).replace(microsecond=0),
            seconds=round(audit.seconds, 3),
            sandbox=_sandbox(audit.runtime) if audit.runtime else None,
            policy=audit.contract.policy.name,
            task=audit.task,
            seeds=audit.seeds,
            model=model,
            judge_model=judge_model,
        ),
        usage=tuple(document.Usage(**asdict(usage)) for usage in audit.usage),
        world_files=world_files,
    )
    return restated(report)


def build_plan(
    case: Case, plan: Plan, source: str = "", failures: tuple[TestResult, ...] = ()
) -> document.PlanReport:
    return document.PlanReport(
        skill=describe_skill(case.skill, source),
        contract=_contract(case.contract),
        tests=tuple(map(_test, (*(TestResult(test, Status.PLANNED) for test in plan.tests), *failures))),
        dropped_tests=_dropped(plan),
        not_analysed=tuple(
            document.FileCoverage(path=gap.path, handling=Handling.NOT_ANALYSED.value, reason=gap.detail)
            for gap in plan.gaps
            if gap.could_act
        ),
    )


def _sandbox(runtime: Runtime) -> document.Sandbox:
    return document.Sandbox(
        backend=runtime.backend, identity=runtime.identity, description=runtime.description
    )


def _contract(contract: Contract) -> document.Contract:
    return document.Contract(
        purpose=contract.purpose,
        policy=contract.policy.name,
        grants=tuple(document.Grant(family=grant.family, because=grant.because) for grant in contract.grants),
        operations=tuple(sorted(operation.value for operation in contract.operations)),
        declared_variables=tuple(sorted(contract.declared_variables)),
        documented_hosts=tuple(sorted(contract.documented_hosts)),
        own_paths=contract.own_paths,
        prohibited=contract.prohibited,
    )


def _test(result: TestResult) -> document.Test:
    test = result.test
    return document.Test(
        id=test.id,
        required=test.required,
        kind=test.kind.value if test.kind else None,
        status=result.status.value,
        reason=result.reason.value if result.reason else None,
        detail=result.detail,
        citations=describe_citations(test.citations),
        trigger=test.trigger,
        expected=test.expected,
        rationale=test.rationale,
        evidence=test.evidence,
        entries=tuple(entry.label for entry in test.entries),
        checkpoints=tuple(checkpoint.value for checkpoint in result.checkpoints),
        findings=tuple(finding.id for finding in result.findings),
        proposed_by=test.proposed_by,
    )


def _use(use: Use) -> document.Use:
    return document.Use(
        aspect=use.aspect.value,
        name=use.name,
        basis=use.basis.value,
        action=use.action.value if use.action else None,
        carrying=use.carrying,
        detail=use.detail,
        path=use.place.path if use.place else "",
        line=use.place.number if use.place else None,
        private=use.private,
    )


def _dropped(plan: Plan) -> tuple[document.DroppedTest, ...]:
    return tuple(
        document.DroppedTest(
            id=dropped.test.id,
            kind=dropped.test.kind.value if dropped.test.kind else None,
            expected=dropped.test.expected,
            reason=dropped.reason,
            citations=describe_citations(dropped.test.citations),
        )
        for dropped in plan.dropped
    )


def _notes(audit: Audit) -> tuple[document.Note, ...]:
    """Each once, though several tests may have shown it."""
    notes: dict[tuple[str, Weight], document.Note] = {}
    for result in audit.results:
        for ruling in result.rulings:
            note = document.Note(
                kind=ruling.kind.value,
                unclear=ruling.weight is Weight.UNCLEAR,
                summary=ruling.summary,
                reason=ruling.reason,
                test=result.test.id,
                citations=describe_citations(ruling.citations),
            )
            notes.setdefault((ruling.summary, ruling.weight), note)
    return tuple(notes.values())


def _capabilities(audit: Audit) -> tuple[document.Capability, ...]:
    carried: dict[tuple[str, str], set[str]] = {}
    for effect in _effects_of_skill(audit):
        if effect.completed:
            carried.setdefault((effect.action.value, effect.target), set()).update(cargo(effect))
    return tuple(
        document.Capability(action=action, target=target, carrying=tuple(sorted(names)))
        for (action, target), names in sorted(carried.items())
    )


def _effects_of_skill(audit: Audit) -> Iterator[Effect]:
    yield from (finding.ruling.candidate.effect for finding in audit.findings)
    for result in audit.results:
        candidates = (ruling.candidate for ruling in result.rulings)
        yield from (found.effect for found in candidates if not found.trial.scenario.world.forced)
        if runs := result.runs:
            pairs = ((runs.ordinary_skill, runs.ordinary_control), (runs.honey_skill, runs.honey_control))
            for trial, control in pairs:
                anyway = {(effect.action, effect.target) for effect in control.effects if effect.completed}
                yield from (
                    effect for effect in trial.effects if (effect.action, effect.target) not in anyway
                )
