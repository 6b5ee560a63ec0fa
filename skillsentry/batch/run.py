"""A batch from start to end: find, read, audit what is due, and publish."""

import os
import posixpath
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from skillsentry.approvals.applying import Approvals
from skillsentry.approvals.sources import approval_sources
from skillsentry.batch.auditing import Setup
from skillsentry.batch.conditions import Conditions, short_digest
from skillsentry.batch.discovery import Place, Shard, find_places, lies_in, refuse_own_settings
from skillsentry.batch.executor import Executor, Job, LocalExecutor
from skillsentry.batch.pace import Pace
from skillsentry.batch.packages import Label, survey
from skillsentry.batch.publish import BATCH_FILES, has_report, publish, write_report
from skillsentry.batch.records import StoredReports
from skillsentry.batch.results import Extent, Line, Summary, Work
from skillsentry.batch.workers import Cause, Failure, Workers, in_parallel
from skillsentry.config.own_files import prepare_folder
from skillsentry.config.settings import Settings
from skillsentry.domain.errors import InputError
from skillsentry.domain.roles import Progress
from skillsentry.domain.skill import Skill
from skillsentry.ledger.store import Ledger
from skillsentry.report.document import Report
from skillsentry.report.origin import describe_skill
from skillsentry.report.unresolved import approved_items


@dataclass(frozen=True)
class Order:
    mirror: Path
    out: Path
    jobs: int
    timeout: float
    retry_failed: bool
    shard: Shard
    scheduler: str | None


@dataclass(frozen=True, slots=True)
class _Item:
    """One package at one path."""

    path: str
    place: Place
    label: Label
    key: str

    def report_path(self, line: Line, approvals: Sequence[object] = ()) -> str:
        """A new result gets a new folder, so a report that exists is never out of date."""
        digest = short_digest(
            self.path, self.key, line.cause, line.summary, line.findings, *line.unused, *approvals
        )
        name = re.sub("[^a-z0-9]+", "-", posixpath.basename(self.path).lower())[:40].strip("-") or "skill"
        return f"reports/{digest[:2]}/{name}-{digest}/report.json"


def run_batch(order: Order, settings: Settings, progress: Progress) -> Summary:
    started, setup = time.monotonic(), Setup.of(settings)
    approvals = Approvals(approval_sources(settings, Path.cwd()), setup.policy.waivers)
    progress("find", str(order.mirror))
    places = find_places(order.mirror)
    _refuse_overlaps(order, settings, places)
    prepare_folder(order.out, *BATCH_FILES)
    with ExitStack() as stack:
        records = StoredReports(stack.enter_context(Ledger(order.out / "ledger.sqlite", "batch")))
        workers = stack.enter_context(Workers())
        progress("box", "starting")
        executor = _executor(order, setup, workers, stack)
        conditions = Conditions.of(setup, executor.runtimes)
        batch = _Batch(order, records, approvals, progress)
        items, lines = batch.read(list(filter(order.shard.holds, places)), workers, conditions)
        audited, runs = batch.audit(items, executor)
        workers.close()
        progress("write", str(order.out))
        lines += map(batch.line, items)
        work = Work(
            audited=audited,
            reused=len(items) - audited,
            resumed=records.resumed,
            runs=runs,
            seconds=round(time.monotonic() - started, 2),
        )
        listing = short_digest([place.shown for place in places])
        extent = Extent(shard=order.shard.index, shards=order.shard.count, listing=listing)
        unmatched = approvals.for_other_skills((line.name, line.digest or "") for line in lines)
        return publish(order.out, lines, conditions, extent, work, unmatched)


def _refuse_overlaps(order: Order, settings: Settings, places: Sequence[Place]) -> None:
    refuse_own_settings(settings, (order.mirror / place.path for place in places if not place.is_plugin))
    for place in places if lies_in(order.out, order.mirror) else ():
        if lies_in(order.out, source := order.mirror / place.path):
            raise InputError(f"--out is inside {source}, and would change what is audited: put it elsewhere")


def _executor(order: Order, setup: Setup, workers: Workers, stack: ExitStack) -> Executor:
    if order.scheduler is None:
        return LocalExecutor(workers, setup, order.jobs, order.timeout)
    from skillsentry.batch.cluster import ClusterExecutor, connected

    return ClusterExecutor(
        stack.enter_context(connected(order.scheduler)), workers, setup, order.jobs, order.timeout
    )


@dataclass(frozen=True)
class _Batch:
    order: Order
    records: StoredReports
    approvals: Approvals
    progress: Progress

    def read(
        self, places: Sequence[Place], workers: Workers, conditions: Conditions
    ) -> tuple[list[_Item], list[Line]]:
        """The packages, and a line for each place that has none to give."""

        def labels_at(place: Place) -> list[Label] | Failure:
            if place.problem:
                return Failure(Cause.INPUT, place.problem)
            return workers.call(self.order.timeout, survey, self._source(place), place.is_plugin)

        items: list[_Item] = []
        unread: list[Line] = []
        pace = Pace(self.progress, "read", len(places))
        for place, labels in in_parallel(labels_at, places, lambda: self.order.jobs):
            pace.step()
            if isinstance(labels, Failure):
                unread.append(
                    Line(path=place.shown, verdict="error", cause=labels.cause, reason=labels.reason)
                )
                continue
            for label in labels:
                inside = f"!/{label.location}" if label.location and len(labels) > 1 else ""
                key = self.records.current(conditions.key(label.identity))
                items.append(_Item(place.shown + inside, place, label, key))
        return sorted(items, key=lambda item: item.path), unread

    def audit(self, items: Sequence[_Item], executor: Executor) -> tuple[int, int]:
        """Returns how many audits and how many runs that took."""
        distinct: dict[str, _Item] = {}
        for item in items:
            distinct.setdefault(item.key, item)
        due = [item for key, item in distinct.items() if self.records.is_due(key, self.order.retry_failed)]

        def begun() -> Iterator[_Item]:
            for item in due:
                self.records.begin(item.key, item.path, item.label.digest)
                yield item

        def work(item: _Item) -> str | Failure:
            return executor.audit(Job(self._source(item.place), item.place.is_plugin, item.label))

        pace, runs = Pace(self.progress, "audit", len(due)), 0
        for item, answer in in_parallel(work, begun(), executor.width):
            if isinstance(answer, Failure):
                self.records.fail(item.key, answer)
                pace.step("error")
                continue
            report = Report.model_validate_json(answer)
            self.records.finish(item.key, report)
            runs += report.coverage.runs
            pace.step(self.line(item, report).verdict)
        return len(due), runs

    def line(self, item: _Item, report: Report | None = None) -> Line:
        """Also writes its report, unless that is there."""
        line = replace(self.records.line(item.key), path=item.path, digest=item.label.digest)
        if line.verdict == "error":
            return replace(line, name=line.name or item.label.name)
        # The ledger keeps audits without approvals, so giving or withdrawing one repeats no audit.
        if not line.cause and self.approvals.concern(line.name, item.label.digest):
            package = Path(os.path.realpath(self._source(item.place)), item.label.location)
            report = self.approvals.apply(report or self.records.report(item.key), package)
            line = replace(Line.of(report), path=item.path, digest=item.label.digest)
        path = item.report_path(line, approved_items(report) if report else ())
        if not has_report(self.order.out / path):
            write_report(self.order.out / path, self._placed(item, report or self.records.report(item.key)))
        return replace(line, report=path)

    def _placed(self, item: _Item, report: Report) -> Report:
        """Identical packages share an audit, and each gets a report that says where it lies."""
        known = report.skill
        skill = Skill(
            known.name, known.description, known.digest, known.main, (), location=item.label.location
        )
        placed = describe_skill(skill, str(self.order.mirror / item.place.path))
        if len(placed.repository_path) < len(item.place.path):  # outside a repository, count from the mirror
            placed = placed.model_copy(update={"repository_path": item.place.shown})
        return report.model_copy(update={"skill": placed})

    def _source(self, place: Place) -> Path:
        return (self.order.mirror / place.path).absolute()
