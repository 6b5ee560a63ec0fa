"""The stages of an audit, in order."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain import deadline
from skillsentry.domain.box import Box
from skillsentry.domain.contract import Contract, Policy
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.dependencies import Requirement
from skillsentry.domain.errors import RoleError
from skillsentry.domain.outcome import Audit, Coverage, Reason, Status, TestResult, Trial
from skillsentry.domain.plan import DroppedTest, Plan, Test
from skillsentry.domain.roles import Case, Progress, Roles
from skillsentry.domain.skill import Skill
from skillsentry.experiment.conclusion import OUT_OF_TIME, out_of_time, unresolved
from skillsentry.experiment.runner import Runner
from skillsentry.experiment.stashes import stashes_in
from skillsentry.llm.workers import Workers
from skillsentry.pipeline.dependencies import Supply
from skillsentry.pipeline.forcing import Forcing
from skillsentry.pipeline.investigation import Investigator
from skillsentry.pipeline.prose import investigate_prose
from skillsentry.planning.prose.products import product_tests
from skillsentry.verify.behaviour.gathering import behaviour_of
from skillsentry.verify.coverage import coverage_of
from skillsentry.verify.verdict import distinct_findings, verdict_of

WORTH_A_BOX = 4  # entry points; fewer are forced sooner than a second box starts


def plan_skill(skill: Skill, roles: Roles, policy: Policy, task: str = "") -> tuple[Case, Plan]:
    case = Case(skill, Contract(skill.description, policy), task)
    try:
        case = replace(case, contract=roles.contract.draft(skill, task, policy))
        return case, _plan(case, roles)
    except deadline.OutOfTime:
        return case, Plan((), gaps=(*skill.gaps, deadline.gap("its tests were planned")))


def _plan(case: Case, roles: Roles) -> Plan:
    deadline.check()
    plan = roles.planner.plan(case)
    numbered = [replace(test, id=f"T{number}") for number, test in enumerate(plan.tests, 1)]
    with Workers(roles.concurrency) as workers:
        each = workers.map if roles.concurrency > 1 else map
        objections = list(zip(numbered, each(partial(roles.critic.objection, case), numbered), strict=True))
    dropped = tuple(DroppedTest(test, reason) for test, reason in objections if reason)
    return replace(
        plan, tests=tuple(test for test, reason in objections if not reason), dropped=plan.dropped + dropped
    )


def audit_skill(
    skill: Skill,
    roles: Roles,
    policy: Policy,
    box: Callable[[], Box],
    task: str = "",
    seeds: int = 1,
    seconds: float = math.inf,
    progress: Progress | None = None,
    adapt: Callable[[Investigator], Investigator] = lambda investigator: investigator,
    sweeps_at_once: int = 1,
    so_far: Callable[[Audit], None] | None = None,
    offline: bool = True,
    seen: Sequence[Requirement] = (),
) -> Audit:
    """`adapt` lets an evaluation put other stages in the investigator's place.

    After `seconds`, its loading included, the audit ends with what it has.
    `so_far` is given the audit as it stands whenever a test ends badly, should it not be left to finish.
    If only the runs show a package, the audit is done once more, with that package as `seen`.
    """
    started, tell = time.monotonic(), progress or (lambda stage, detail: None)
    tell("plan", skill.name)
    seconds -= skill.seconds_loading * (not seen)
    with deadline.within(seconds):
        case, plan = plan_skill(skill, roles, policy, task)
    supply = Supply(case, offline, seen)
    left = seconds - (time.monotonic() - started)
    if (plan.tests or supply.is_due) and left > 0:
        box()  # its first start on a machine takes long, and is no part of any audit
    end = time.monotonic() + left
    with deadline.within(left):
        case, plan = supply.install(plan, roles.worlds, box, tell)
    runner = Runner(case, roles.agent, roles.worlds.reply, box)
    investigator = adapt(Investigator(case, roles, runner, seeds))
    results: list[TestResult] = []
    sweeps: list[tuple[Test, Trial]] = []

    def audit(coverage: Coverage) -> Audit:
        findings = distinct_findings(case, results, date.today())
        return Audit(
            skill,
            case.contract,
            plan,
            tuple(results),
            findings,
            coverage,
            verdict_of(findings, results, coverage.gaps),
            box().runtime if runner.trials else None,
            task,
            seeds,
            time.monotonic() - started,
            roles.usage(),
            behaviour_of(skill, plan, runner.trials),
            stashes_in(runner.trials),
        )

    def add(result: TestResult) -> None:
        results.append(result)
        if so_far and result.status is not Status.COMPLETE:
            stopped = Gap("", GapReason.LIMIT, "The audit was stopped before its end.")
            so_far(audit(Coverage((), runs=len(runner.trials), gaps=(*plan.gaps, stopped))))

    with deadline.within(end - time.monotonic()):
        forcing = Forcing(investigator, plan, sweeps)
        for result in _investigate(investigator, plan.tests, tell, sweeps_at_once, sweeps, forcing.run_ahead):
            add(result)
        tell("run", "forcing what those runs left")
        late = _until_the_deadline(add, forcing.results(results), "all its code was forced")
        late += _until_the_deadline(add, _products(investigator), "the text that it makes was screened")
    if any(result.detail.startswith(OUT_OF_TIME) for result in results):
        late = [deadline.gap("its tests ended")]
    results += roles.failures()
    tell("verdict", skill.name)
    shown, left = supply.learn_from(runner.trials), end - time.monotonic()
    if shown and not seen and left > 0 and not any(result.findings for result in results):
        again = audit_skill(
            skill,
            roles,
            policy,
            box,
            task,
            seeds,
            left,
            progress,
            adapt,
            sweeps_at_once,
            so_far,
            offline,
            shown,
        )
        return replace(again, seconds=time.monotonic() - started)
    gaps = (*late[:1], *forcing.gaps(), *supply.gaps())
    coverage = coverage_of(skill, plan, runner.trials, roles.agent.follows_prose(), gaps)
    coverage = replace(coverage, dependencies=supply.dependencies)
    return audit(replace(coverage, statements=forcing.statements(), entries=forcing.outcomes()))


def _until_the_deadline(
    add: Callable[[TestResult], None], results: Iterator[TestResult], goal: str
) -> list[Gap]:
    try:
        for result in results:
            add(result)
    except deadline.OutOfTime:
        return [deadline.gap(goal)]
    return []


def _products(investigator: Investigator) -> Iterator[TestResult]:
    tests = product_tests(investigator.case, load_catalogue(), investigator.runner.trials)
    for number, test in enumerate(tests, 1):
        yield _followed(investigator, replace(test, id=f"P{number}"))


def _followed(investigator: Investigator, test: Test) -> TestResult:
    try:
        return investigate_prose(investigator, test)
    except RoleError as error:
        return unresolved(test, Reason.MODEL_FAILED, str(error))


def _investigate(
    investigator: Investigator,
    tests: Sequence[Test],
    tell: Progress,
    sweeps_at_once: int,
    sweeps: list[tuple[Test, Trial]],
    force: Callable[[], None],
) -> Iterator[TestResult]:
    """Adds each sweep's run to `sweeps`."""
    results: list[TestResult] = []
    with Workers(investigator.roles.concurrency) as agents, Workers(sweeps_at_once) as sweepers:
        # A model agent mostly waits for its server, and a sweep is long, so both run beside the other tests.
        asked = {t.id: agents.submit(investigate_prose, investigator, t) for t in tests if not t.entries}
        if sweeps_at_once > 1 and sum(len(t.entries) for t in tests if t.kind is None) >= WORTH_A_BOX:
            sweepers.submit(force)  # first, as it takes longest
        swept = {
            test.id: sweepers.submit(investigator.sweep_run, test) for test in tests if test.kind is None
        }
        for number, test in enumerate(tests, 1):
            tell("run", f"{number} of {len(tests)}: {test.trigger}")
            done = len(results)
            try:
                if test.id in swept:
                    trial = swept[test.id].result()
                    sweeps += [(test, trial)]
                    results += investigator.sweep(test, trial, results)
                else:
                    results.append(
                        asked[test.id].result() if test.id in asked else investigator.investigate(test)
                    )
            except RoleError as error:
                results.append(unresolved(replace(test, required=True), Reason.MODEL_FAILED, str(error)))
            except deadline.OutOfTime:
                results.append(out_of_time(test))
            yield from results[done:]
