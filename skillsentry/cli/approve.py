"""`skillsentry approve`."""

import os
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.domain.errors import InputError
from skillsentry.lock.location import named_lock, project_lock, shown, user_lock
from skillsentry.report.text import counted, one_line

if TYPE_CHECKING:
    from skillsentry.lock.file import Approval
    from skillsentry.report.document import Report, UnresolvedItem


def approve(
    context: typer.Context,
    report: options.ReportPath,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="Why you accept it, for those who read the lock.")
    ],
    skill: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this skill of the report. Can be repeated.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE[:LINE]", help="Only the items in this place. Can be repeated."),
    ] = None,
    expires: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Its last day.")
    ] = None,
    lock: options.Lock = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> int:
    """Accept a report's unresolved items, after you have read them.

    An approval ends when the content that it is about changes. A finding cannot be approved.
    """
    from skillsentry.approvals.granting import approval_of
    from skillsentry.report.document import reports_in
    from skillsentry.report.json_file import read_report

    if not reason.strip():
        raise InputError("--reason: say why you accept it")
    if expires and expires.date() < date.today():
        raise InputError(f"--expires: {expires.date()} has passed")
    given = options.settings_from(context).lock
    reports = _chosen(reports_in(read_report(report)), skill or ())
    if unsafe := next((one for one in reports if one.verdict == "unsafe"), None):
        others = " To approve another skill's items, name it with --skill." if len(reports) > 1 else ""
        _say(
            f"Nothing was approved: {unsafe.skill.name} is unsafe, and no approval covers a finding.{others}"
        )
        return exits.UNSAFE
    items = _items(reports, only or ())
    locks = {one.skill.digest: _lock_for(one, given) for one in reports if one.unresolved}
    by_lock: dict[Path, list[Approval]] = {}
    for one, item in items:
        path = locks[one.skill.digest]
        # One that this lock file approves already keeps its reason, unless it was asked for by its place.
        if item.content and (only or not item.approval or not item.approval.lock.startswith(shown(path))):
            approval = approval_of(one, item, reason.strip(), expires.date() if expires else None)
            by_lock.setdefault(path, []).append(approval)
    for path, approvals in by_lock.items():
        _record(path, approvals)
    refused = [(one, item) for one, item in items if not item.content]
    for one, item in refused:
        _say(f"Not approved, as the package does not hold what is to be read: {one.skill.name} {item.path}")
    if not by_lock and not refused:
        _say("There is nothing to approve.")
    return exits.UNRESOLVED if refused else exits.OK


def _chosen(reports: Sequence["Report"], names: Sequence[str]) -> list["Report"]:
    known = [report.skill.name for report in reports]
    if missing := next((name for name in names if name not in known), None):
        raise InputError(f"the report has no skill named {missing!r}; there are: {', '.join(known)}")
    chosen = [report for report in reports if not names or report.skill.name in names]
    if any(report.unresolved is None and report.verdict == "unresolved" for report in chosen):
        raise InputError(
            "this report is from a release without approvals: audit again, and approve the new one"
        )
    return chosen


def _items(reports: Sequence["Report"], places: Sequence[str]) -> list[tuple["Report", "UnresolvedItem"]]:
    from skillsentry.report.wording import where

    items = [(report, item) for report in reports for item in report.unresolved or ()]
    known = {place for _, item in items for place in (item.path, where(item.path, item.line))}
    if missing := next((place for place in places if place not in known), None):
        raise InputError(f"no unresolved item is at {missing!r}")
    if places:
        return [
            (report, item) for report, item in items if {item.path, where(item.path, item.line)} & set(places)
        ]
    return items


def _lock_for(report: "Report", given: str | None) -> Path:
    path = named_lock(given) if given else project_lock(Path.cwd()) or user_lock()
    source = os.path.expanduser(report.skill.source)
    package = Path(os.path.realpath(source), report.skill.location) if os.path.isdir(source) else None
    if package is None or not path.is_relative_to(package):
        return path
    inside = f"{shown(path)} lies inside {report.skill.name}"
    if given:
        _say(f"{inside}, so there its approvals count only from a commit: audit with --since or --lock-ref.")
        return path
    _say(f"{inside}, which may not approve itself, so your own lock file is used.")
    return user_lock()


def _record(path: Path, approvals: Sequence["Approval"]) -> None:
    from skillsentry.approvals.granting import NOW_TRUSTED, trust, with_approvals
    from skillsentry.lock.file import exclusively, read_lock, write_lock

    with exclusively():
        before = read_lock(path)
        write_lock(path, with_approvals(before, approvals))
        newly_trusted = trust(path)
    for approval in approvals:
        _say(f"{approval.skill} {approval.where}: {approval.what}")
    _say(f"Approved {counted(len(approvals), 'item')} in {shown(path)}.")
    if newly_trusted and before.approvals:
        _say(NOW_TRUSTED)


def _say(line: str) -> None:
    output.say(one_line(line, 2000) + "\n")
