"""`skillsentry audit`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.cli.render import print_report
from skillsentry.cli.saving import prepare_saving, save_report
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.report.formats import Format
from skillsentry.report.text import counted, one_line

if TYPE_CHECKING:
    from skillsentry.api import Auditor
    from skillsentry.report.document import Document, ReportSet


def audit(
    context: typer.Context,
    sources: Annotated[list[str] | None, typer.Argument(metavar="SOURCE", help=options.SOURCE_HELP)] = None,
    installed: Annotated[
        bool, typer.Option("--installed", help="Audit your agents' installed skills and plugins.")
    ] = False,
    containing: Annotated[
        bool, typer.Option("--containing", help="Take each SOURCE as a file, and audit its plugin or skill.")
    ] = False,
    since: Annotated[
        str | None, typer.Option(metavar="REF", help="Audit only what differs from this Git revision.")
    ] = None,
    form: options.ReportFormat = Format.TERMINAL,
    out: options.ReportFolder = None,
    fail_on: options.FailOn = None,
    lock: options.Lock = None,
    lock_ref: options.LockRef = None,
    task: options.Task = None,
    policy: options.Policy = None,
    seeds: options.Seeds = None,
    timeout: options.Timeout = None,
    offline: options.Offline = None,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    runtime: options.Runtime = None,
    model: options.Model = None,
    judge_model: options.JudgeModel = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Run a skill among decoys, and give a verdict with evidence."""
    if since is not None and (installed or containing or not since):
        raise InputError("--since takes a Git revision, and goes with neither --installed nor --containing")
    if not since and (bool(sources) == installed or (installed and containing)):
        raise InputError("give either a SOURCE or --installed, as in: skillsentry audit ./my-skill")
    settings = options.settings_from(context)
    found = _find(sources or [], installed, containing, since)
    if not found and not since:
        output.tell("None of these files is in a skill.\n")
        return exits.OK
    prepare_saving(out, found)

    from skillsentry.api import Auditor

    with progress_display(quiet) as progress, Auditor(settings, progress) as auditor:
        if since:
            result = auditor.audit_changes(found, since)
        else:
            result = auditor.audit_sources(found, skip_bad=installed)
    document = result.reports[0] if len(result.reports) == 1 and not installed else result
    if not (since or containing):
        document = _with_unused(document, auditor)
    try:
        saved_as = save_report(document, out, found)
    except (InfrastructureError, InputError):
        print_report(document, form)  # the audit is not lost with the disk
        raise
    if since and not result.reports and form is Format.TERMINAL:
        output.say(one_line(f"No skill or plugin has changed since {since}.") + "\n")
    else:
        print_report(document, form, saved_as)
    code = exits.for_verdict(document.verdict, settings.fail_on)
    if document.verdict == "unresolved" and code == exits.OK:
        output.tell(_let_through(result))
    return code


def _find(named: list[str], installed: bool, containing: bool, since: str | None) -> list[str]:
    from skillsentry.skill.installed import installed_packages, packages_containing

    if since and not named:
        from skillsentry.skill.changes import repository_for

        repository = repository_for(Path.cwd())
        repository.commit(since)  # a mistyped one is an error even where there is no skill
        return [str(path) for path in packages_containing(repository.working_files(), Path.cwd())]
    if containing:
        return [str(path) for path in packages_containing(map(Path, named), Path.cwd())]
    if not installed:
        return named
    if found := installed_packages(Path.home(), Path.cwd()):
        return [str(path) for path in found]
    raise InputError("no installed skill was found in your home or in this project")


def _with_unused(document: "Document", auditor: "Auditor") -> "Document":
    """The audit of one skill says nothing about a project's approvals for the others."""
    from skillsentry.report.document import reports_in

    audited = [(report.skill.name, report.skill.digest) for report in reports_in(document)]
    unused = auditor.approvals.for_other_skills(audited, approvals=len(audited) > 1)
    return document.model_copy(update={"unused": (*document.unused, *unused)})


def _let_through(result: "ReportSet") -> str:
    """Last, since a hook or a job that passes is hardly read."""
    names = [report.skill.name for report in result.reports if report.verdict == "unresolved"]
    names += [os.path.basename(skipped.source) for skipped in result.skipped]
    line = f"{counted(len(names), 'unresolved skill')} let through by --fail-on unsafe: {', '.join(names)}"
    return f"\nWARNING: {one_line(line)}\n"
