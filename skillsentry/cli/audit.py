"""`skillsentry audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.cli.render import print_report
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.report.formats import REPORT_FILES, Format, save
from skillsentry.skill.receipts import issue_receipts, prepare_output

if TYPE_CHECKING:
    from skillsentry.report.document import Document


def audit(
    context: typer.Context,
    sources: Annotated[list[str] | None, typer.Argument(metavar="SOURCE", help=options.SOURCE_HELP)] = None,
    installed: Annotated[
        bool, typer.Option("--installed", help="Audit the skills that your agents have installed.")
    ] = False,
    containing: Annotated[
        bool, typer.Option("--containing", help="Take each SOURCE as a file, and audit the skill it is in.")
    ] = False,
    form: options.ReportFormat = Format.TERMINAL,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write report.json and report.html here.")
    ] = None,
    fail_on: options.FailOn = None,
    task: options.Task = None,
    policy: options.Policy = None,
    seeds: options.Seeds = None,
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
    if bool(sources) == installed or (installed and containing):
        raise InputError("give either a SOURCE or --installed, as in: skillsentry audit ./my-skill")
    settings = options.settings_from(context)
    found = _find(sources or [], installed, containing)
    if not found:
        output.tell("None of these files is in a skill.\n")
        return exits.OK
    if out:
        prepare_output(out, REPORT_FILES, found)

    from skillsentry.api import Auditor

    with progress_display(quiet) as progress, Auditor(settings, progress) as auditor:
        result = auditor.audit_sources(found, skip_bad=installed)
    document: Document = result.reports[0] if len(result.reports) == 1 and not installed else result
    try:
        saved_as = str(save(document, out)) if out else ""
        if out:
            issue_receipts(out, REPORT_FILES, found)
    except (InfrastructureError, InputError):
        print_report(document, form)  # the audit is not lost with the disk
        raise
    print_report(document, form, saved_as)
    return exits.for_verdict(document.verdict, settings.fail_on)


def _find(named: list[str], installed: bool, containing: bool) -> list[str]:
    from skillsentry.cli.discovery import installed_skills, skills_containing

    if containing:
        return [str(path) for path in skills_containing(map(Path, named), Path.cwd())]
    if not installed:
        return named
    if found := installed_skills(Path.home(), Path.cwd()):
        return [str(path) for path in found]
    raise InputError("no installed skill was found in your home or in this project")
