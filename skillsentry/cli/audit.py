"""`skillsentry audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.domain.errors import InputError
from skillsentry.report.formats import Format, prepare_folder, render, save

if TYPE_CHECKING:
    from skillsentry.report.document import Document


def audit(
    context: typer.Context,
    sources: Annotated[list[str] | None, typer.Argument(metavar="SOURCE", help=options.SOURCE_HELP)] = None,
    installed: Annotated[
        bool, typer.Option("--installed", help="Audit the skills that your agents have installed.")
    ] = False,
    form: Annotated[Format, typer.Option("--format", help="What to print.")] = Format.TERMINAL,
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
    if bool(sources) == installed:
        raise InputError("give either a SOURCE or --installed, as in: skillsentry audit ./my-skill")
    settings = options.settings_from(context)
    if out:
        prepare_folder(out)

    from skillsentry.api import Auditor

    with progress_display(quiet) as progress, Auditor(settings, progress) as auditor:
        result = auditor.audit_sources(sources or _installed(), skip_bad=installed)
    document: Document = result.reports[0] if len(result.reports) == 1 and not installed else result
    try:
        saved_as = str(save(document, out)) if out else ""
    except BaseException:
        print_report(document, form)  # the audit is not lost with the disk
        raise
    print_report(document, form, saved_as)
    return exits.for_verdict(document.verdict, settings.fail_on)


def print_report(document: "Document", form: Format, saved_as: str = "") -> None:
    if form is Format.TERMINAL:
        from skillsentry.report.terminal import report_view

        output.show(report_view(document, saved_as))
    else:
        output.emit(render(document, form, saved_as or "report.json"))


def _installed() -> list[str]:
    from skillsentry.cli.installed import installed_skills

    found = installed_skills(Path.home(), Path.cwd())
    if not found:
        raise InputError("no installed skill was found in your home or in this project")
    return [str(path) for path in found]
