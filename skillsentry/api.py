"""The Python interface. The command line is a thin layer over it."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, TypedDict, Unpack

from skillsentry.config.cores import usable_cores
from skillsentry.config.settings import Settings, load_settings
from skillsentry.domain import deadline
from skillsentry.domain.box import Box
from skillsentry.domain.errors import InputError
from skillsentry.domain.roles import Progress, Roles
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.report.document import Document, PlanReport, Report, ReportSet, Skipped, reports_in
from skillsentry.report.origin import local_path
from skillsentry.sandbox.warm import WarmBox
from skillsentry.skill.addresses import public_source

if TYPE_CHECKING:
    from skillsentry.approvals.applying import Approvals
    from skillsentry.domain.outcome import Audit, Stash
    from skillsentry.domain.world import Packages, World
    from skillsentry.sandbox.pool import MonitorPool
    from skillsentry.sandbox.select import BoxOptions

Source = str | os.PathLike[str]

_MOST_SWEEPS_AT_ONCE = 3  # the documents' code, the scripts, and both by force


class Options(TypedDict, total=False):
    """The command line's options. One that is left out comes from the environment or the settings file."""

    sandbox: Literal["auto", "docker", "bubblewrap"]
    image: str
    runtime: str
    policy: Source
    task: str
    seeds: int
    timeout: int
    offline: bool
    model: str
    judge_model: str
    base_url: str
    config: Source
    lock: Source
    lock_ref: str


@dataclass(frozen=True)
class ReplayResult:
    skill: str
    finding: str
    summary: str
    recurred: bool
    detail: str


def audit(source: Source, **options: Unpack[Options]) -> Report:
    """Audits one skill. Raises InputError for bad input, and InfrastructureError when no box works."""
    with Auditor(_settings(options)) as auditor:
        auditor.warm()
        return auditor.audit_and_approve(_only(auditor.load(source), source), source)


def audit_all(*sources: Source, **options: Unpack[Options]) -> ReportSet:
    """Audits every skill in the sources."""
    with Auditor(_settings(options)) as auditor:
        return auditor.audit_sources(sources)


def plan(source: Source, **options: Unpack[Options]) -> PlanReport:
    """The contract and tests of one skill. Runs nothing and needs no box."""
    auditor = Auditor(_settings(options))
    return auditor.plan(_only(auditor.load(source), source), source)


def roles_for(settings: Settings) -> Roles:
    """Fresh roles for one audit."""
    from skillsentry.pipeline.builtin_roles import builtin_roles

    if settings.endpoints():
        from skillsentry.pipeline.model_roles import model_roles

        return model_roles(settings)
    return builtin_roles()


def box_options(settings: Settings) -> "BoxOptions":
    from skillsentry.sandbox.select import BoxOptions

    return BoxOptions(settings.sandbox, settings.image, settings.runtime)


class Auditor:
    """Audits any number of skills with one set of settings and one box, which starts on first use."""

    def __init__(self, settings: Settings | None = None, progress: Progress | None = None) -> None:
        from skillsentry.contract.policy import load_policy

        self.settings = settings or load_settings()
        self.policy = load_policy(self.settings.policy)
        self.sweeps_at_once = min(usable_cores(), _MOST_SWEEPS_AT_ONCE)
        self._progress: Progress = progress or (lambda stage, detail: None)
        self._box: WarmBox | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def approvals(self) -> "Approvals":
        return self._approvals()

    def _approvals(self, since: str = "") -> "Approvals":
        from skillsentry.approvals.applying import Approvals
        from skillsentry.approvals.sources import approval_sources

        return Approvals(approval_sources(self.settings, Path.cwd(), since), self.policy.waivers)

    def warm(self, runs_at_once: int = 1) -> WarmBox:
        """Starts the box without waiting for it."""
        with self._lock:
            self._box = self._box or WarmBox(self._open_box)
            if runs_at_once > 1:
                self._box.prepare_for(runs_at_once)
            return self._box

    def box(self) -> Box:
        return self.warm().get()

    def close(self) -> None:
        """Stops the box. A later audit starts a new one."""
        with self._lock:
            box, self._box = self._box, None
        if box:
            box.close()

    def load(self, source: Source) -> tuple[Skill, ...]:
        from skillsentry.skill.load import load_skills

        source = os.fspath(source)
        self._progress("load", public_source(source))
        return load_skills(source, self.settings.time_limit)

    def plan(self, skill: Skill, source: Source = "") -> PlanReport:
        from skillsentry.pipeline.audit import plan_skill
        from skillsentry.report.build import build_plan

        self._refuse_own_settings(skill, os.fspath(source))
        roles = roles_for(self.settings)
        with deadline.within(self.settings.time_limit - skill.seconds_loading):
            case, tests = plan_skill(skill, roles, self.policy, task=self.settings.task)
        return build_plan(case, tests, public_source(source), roles.failures())

    def audit(
        self, skill: Skill, source: Source = "", so_far: Callable[[Report], None] | None = None
    ) -> Report:
        """`source` is what the skill was loaded from; it goes into the replay command and SARIF's paths.

        `so_far` is given the report as it stands after each finding or doubt.
        """
        return self._audit(skill, source, roles_for(self.settings), so_far)[0]

    def _audit(
        self, skill: Skill, source: Source, roles: Roles, so_far: Callable[[Report], None] | None = None
    ) -> tuple[Report, tuple["Stash", ...]]:
        from skillsentry.approvals.content import with_content
        from skillsentry.pipeline.audit import WORTH_A_BOX, audit_skill
        from skillsentry.report.build import build_report

        settings = self.settings
        self._refuse_own_settings(skill, os.fspath(source))
        pieces = len(skill.snippets) + sum(file.role is FileRole.SCRIPT for file in skill.files)
        self.warm(self.sweeps_at_once if pieces >= WORTH_A_BOX else 1)

        def report(audit: "Audit") -> Report:
            return build_report(audit, public_source(source), *settings.model_names())

        result = audit_skill(
            skill,
            roles,
            self.policy,
            self.box,
            task=settings.task,
            seeds=settings.seeds,
            seconds=settings.time_limit,
            offline=settings.offline,
            progress=self._progress,
            sweeps_at_once=self.sweeps_at_once,
            so_far=(lambda audit: so_far(report(audit))) if so_far else None,
        )
        self.box()  # a machine that cannot run skills gives no verdict, even when there was nothing to run
        return with_content(report(result), skill), result.stashes

    def audit_and_approve(self, skill: Skill, source: Source = "") -> Report:
        """Like `audit`, and then the lock files' approvals are applied."""
        return self.audit_each([(skill, source)])[0]

    def audit_each(self, found: Sequence[tuple[Skill, Source]]) -> list[Report]:
        """Audits the skills together: one that leaves a secret where another sends it is audited again."""
        from skillsentry.pipeline.joining import knowing, outlets_among

        approvals = self.approvals  # a fault in a lock file must not cost an audit
        done = []
        for number, (skill, source) in enumerate(found, 1):
            if len(found) > 1:
                self._progress("skill", f"{number} of {len(found)}: {skill.name}")
            done.append(self._audit(skill, source, roles_for(self.settings)))
        stashes = [(skill, left) for (skill, _), (_, left) in zip(found, done, strict=True)]
        outlets = outlets_among(stashes, self.policy, self.box)
        reports = []
        for (skill, source), (report, _), known in zip(found, done, outlets, strict=True):
            if known:
                report, _ = self._audit(skill, source, knowing(roles_for(self.settings), known))
            reports.append(approvals.apply(report, local_path(skill, os.path.expanduser(source))))
        return reports

    def audit_sources(self, sources: Iterable[Source], *, skip_bad: bool = False) -> ReportSet:
        """With `skip_bad`, a source that cannot be loaded is listed in the result instead of raising."""
        self.warm()
        found: list[tuple[Skill, Source]] = []
        skipped: list[Skipped] = []
        for source in sources:
            try:
                found += [(skill, source) for skill in self.load(source)]
            except InputError as error:
                if not skip_bad:
                    raise
                skipped.append(Skipped(source=public_source(source), reason=str(error)))
        return ReportSet.of(self.audit_each(found), skipped)

    def audit_changes(self, sources: Iterable[Source], since: str) -> ReportSet:
        """Only the skills and plugins that differ from a Git revision. With none, it passes."""
        from skillsentry.skill.changes import changed_packages

        found: list[tuple[Skill, Source]] = []
        for source in sources:
            changed = changed_packages(os.fspath(source), since)
            if changed is None or changed:
                self.warm()
                found += [(s, source) for s in self.load(source) if changed is None or s.location in changed]
        if not found:
            return ReportSet(verdict="no-verified-violation", reports=())
        self.approvals = self._approvals(since)
        return ReportSet.of(self.audit_each(found))

    def replay(self, document: Document, source: Source) -> list[ReplayResult]:
        """Reruns the findings that the document holds for the skills in `source`."""
        from skillsentry.pipeline.replay import replay
        from skillsentry.report.recording import restore

        results = []
        for report, skill in _paired(reports_in(document), self.load(source)):
            packages = None
            for finding in report.findings:
                recording = restore(finding.recording, report.world_files)
                packages = packages or self._packages_of(report, recording.scenario.world)
                self._progress("replay", finding.id)
                seen = replay(skill, recording, self.box(), packages)
                results.append(
                    ReplayResult(skill.name, finding.id, finding.summary, seen.recurred, seen.detail)
                )
        return results

    def _packages_of(self, report: Report, world: "World") -> "Packages | None":
        if not any(listed.digest for listed in report.coverage.dependencies or ()):
            return None
        from skillsentry.pipeline.installation import restored
        from skillsentry.report.dependencies import restore_dependency

        dependencies = list(map(restore_dependency, report.coverage.dependencies or ()))
        return restored(dependencies, world, self.box(), self.settings.offline, self.policy.registries)

    def _open_box(self) -> "MonitorPool":
        from skillsentry.sandbox.select import open_box

        return open_box(box_options(self.settings), partial(self._progress, "box"))

    def _refuse_own_settings(self, skill: Skill, source: str) -> None:
        folder = local_path(skill, source)
        for named in (self.settings.config, self.settings.policy_file) if folder else ():
            if folder and named and _lies_in(named, folder):
                raise InputError(
                    f"{named} is inside the skill {skill.name}, which may not configure its own audit"
                )


def _lies_in(path: Path, folder: Path) -> bool:
    """By its target or by its own place, since a link in the package is the package's choice too."""
    return any(step.resolve().is_relative_to(folder) for step in (path, Path(os.path.abspath(path)).parent))


def _paired(reports: Sequence[Report], skills: Sequence[Skill]) -> list[tuple[Report, Skill]]:
    by_digest = {skill.digest: skill for skill in skills}
    audited = {report.skill.digest for report in reports}
    names = {report.skill.name for report in reports if report.skill.digest not in by_digest}
    changed = [skill for skill in skills if skill.digest not in audited and skill.name in names]
    pairs = [
        (report, by_digest[report.skill.digest]) for report in reports if report.skill.digest in by_digest
    ]
    if changed or not pairs:
        skill = (changed or skills)[0]
        raise InputError(
            f"{skill.name} is not the package that was audited: the report has no {skill.digest}"
        )
    return pairs


def _settings(options: Options) -> Settings:
    return load_settings(
        {
            name: os.fspath(value) if isinstance(value, os.PathLike) else value
            for name, value in options.items()
        }
    )


def _only(skills: Sequence[Skill], source: Source) -> Skill:
    from skillsentry.skill.load import without_remainder

    skills = without_remainder(skills)
    if len(skills) != 1:
        raise InputError(f"{public_source(source)} holds {len(skills)} skills: name one, or use audit_all")
    return skills[0]
