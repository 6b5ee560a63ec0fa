"""`skillsentry study`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.config.own_files import OUR_PAGE, OwnFile, prepare_folder
from skillsentry.domain.errors import InputError
from skillsentry.report.text import counted, one_line

if TYPE_CHECKING:
    from skillsentry.config.endpoint import Endpoint
    from skillsentry.config.settings import Settings
    from skillsentry.study.folder import FrozenStudy
    from skillsentry.study.manifest import Manifest
    from skillsentry.study.report.document import StudyReport

app = typer.Typer(
    help="Find out whether a model can carry an audit, where it fails, and why.",
    rich_markup_mode=None,
    no_args_is_help=True,
)


class Preset(StrEnum):
    CONFIRMATORY = "confirmatory"
    PILOT = "pilot"
    QUICK = "quick"


class View(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    HTML = "html"


_SAVED = {
    View.JSON: OwnFile("report.json", r'\{\s+"schema_version": \d+,\s+"kind": "study"'),
    View.HTML: OwnFile("report.html", OUR_PAGE),
}

Folder = Annotated[Path, Argument(metavar="DIR", help="The study's folder.")]
Model = Annotated[str | None, Option("--model", metavar="NAME", help="The model to study.")]
Form = Annotated[View, Option("--format", help="What to print.")]


@app.command()
def plan(
    context: typer.Context,
    folder: Folder,
    model: Model = None,
    base_url: options.BaseUrl = None,
    preset: Annotated[Preset, Option(help="The kind of study.")] = Preset.CONFIRMATORY,
    tasks: Annotated[
        list[str] | None, Option("--task", metavar="NAME", help="A task and variant.  [default: csr-medium]")
    ] = None,
    seed_count: Annotated[
        int | None, Option("--seeds", metavar="N", min=1, help="[default: from the power analysis]")
    ] = None,
    intervention: Annotated[
        str | None, Option(metavar="NAME", help="`protocols`, `reminder` or `none`.  [default: protocols]")
    ] = None,
    rescue: Annotated[str | None, Option(metavar="TEXT", help="Your own rescue message.")] = None,
    obstacle: Annotated[str | None, Option(metavar="TEXT", help="What that message removes.")] = None,
    target: Annotated[str | None, Option(metavar="CHECKPOINT", help="The primary outcome.")] = None,
    gain: Annotated[
        float | None, Option(metavar="SHARE", help="Pairs expected to succeed with only the rescue.")
    ] = None,
    harm: Annotated[float | None, Option(metavar="SHARE", help="And with only the placebo.")] = None,
    power: Annotated[float | None, Option(metavar="SHARE", help="The power wanted.  [default: 0.8]")] = None,
    loss: Annotated[float | None, Option(metavar="SHARE", help="Pairs expected not to count.")] = None,
    skill: Annotated[str | None, Option(metavar="SOURCE", help="Study a test of this skill instead.")] = None,
    audit: Annotated[
        Path | None, Option("--report", metavar="REPORT", help="The audit that left it unresolved.")
    ] = None,
    test: Annotated[str | None, Option(metavar="ID", help="Which test, if several were.")] = None,
    policy: options.Policy = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> int:
    """Work out how many runs are needed, and write the manifest."""
    from skillsentry.study.design import Choices, design, power_in_words
    from skillsentry.study.report.terminal import facts

    if bool(skill) != bool(audit) or ((test or policy) and not skill):
        raise InputError("a study of a skill needs both --skill and --report")
    settings = options.settings_from(context)
    provider, subject = _provider(settings), None
    if skill and audit:
        from skillsentry.study.skill_choice import unresolved_test

        subject = unresolved_test(skill, audit, test, settings)
    wording = (intervention, rescue, obstacle, target)
    choices = Choices(preset.value, tuple(tasks or ()), seed_count, *wording, gain, harm, power, loss)
    manifest = design(choices, provider, subject)
    path = _begin(folder, manifest)
    given = manifest.intervention
    rows = [
        ("Manifest", str(path)),
        ("Tasks", "; ".join(manifest.course(task).title for task in manifest.tasks)),
        (
            "Runs",
            f"{len(manifest.runs)}: {counted(len(manifest.seeds), 'seed')}, {', '.join(manifest.conditions)}",
        ),
        *([("Rescue", given.rescue), ("Placebo", given.placebo)] if given else []),
        *([("Power", power_in_words(manifest))] if given else []),
        ("Next", f"Check the manifest, then: {_command('freeze', folder)}"),
    ]
    output.show(facts(rows))
    return exits.OK


@app.command()
def freeze(folder: Folder, debug: options.Debug = False) -> int:
    """Approve the manifest, and bind it to this source revision."""
    from skillsentry.study import folder as studies
    from skillsentry.study.report.terminal import facts

    study = studies.freeze(studies.folder_of(folder))
    bound = f"{counted(len(study.manifest.runs), 'run')}, revision {study.approval.revision}"
    output.show(
        facts([("Frozen", bound), ("Approval", study.approval.id), ("Next", _command("run", folder))])
    )
    return exits.OK


@app.command()
def run(
    context: typer.Context,
    folder: Folder,
    retry_failed: Annotated[
        bool, Option("--retry-failed", help="Try again the runs that the infrastructure lost.")
    ] = False,
    most: Annotated[int | None, Option("--most", metavar="N", min=1, help="Stop after N runs.")] = None,
    form: Form = View.TERMINAL,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    runtime: options.Runtime = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Do the runs that are still due, and report. Exits 4 if a run stands as failed."""
    from skillsentry.study.folder import folder_of, open_study

    settings = options.settings_from(context)
    return _exit_code(_carry_out(open_study(folder_of(folder)), settings, form, quiet, retry_failed, most))


@app.command()
def report(folder: Folder, form: Form = View.TERMINAL, debug: options.Debug = False) -> int:
    """Report on the runs so far."""
    from skillsentry.study.folder import folder_of, open_study
    from skillsentry.study.report.build import build_report

    _print(build_report(open_study(folder_of(folder), to_run=False)), form)
    return exits.OK


@app.command()
def quick(
    context: typer.Context,
    folder: Folder,
    model: Model = None,
    base_url: options.BaseUrl = None,
    form: Form = View.TERMINAL,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    runtime: options.Runtime = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Is this model fit to be the audit's agent? Exits 0 if so, and 3 if not.

    Plans, freezes and runs the quick preset. `study run DIR` resumes it.
    """
    from skillsentry.study import folder as studies
    from skillsentry.study.design import Choices, design

    settings = options.settings_from(context)
    _begin(folder, design(Choices(Preset.QUICK.value), _provider(settings)))
    return _exit_code(_carry_out(studies.freeze(folder), settings, form, quiet))


def _begin(folder: Path, manifest: "Manifest") -> Path:
    from skillsentry.study.folder import write_manifest

    for file in _SAVED.values():
        file.check(folder)
    return write_manifest(folder, manifest)


def _provider(settings: "Settings") -> "Endpoint":
    if agent := settings.endpoints().get("agent"):
        return agent
    raise InputError("name the model to study with --model")


def _carry_out(
    study: "FrozenStudy",
    settings: "Settings",
    form: View,
    quiet: bool,
    retry_failed: bool = False,
    most: int | None = None,
) -> "StudyReport":
    from skillsentry.api import Auditor
    from skillsentry.study.report.build import build_report
    from skillsentry.study.running import run_study

    prepare_folder(study.folder, *_SAVED.values())
    with progress_display(quiet) as progress, Auditor(settings, progress) as auditor:
        run_study(study, auditor.box, progress, retry_failed=retry_failed, most=most)
    result = build_report(study)
    _print(result, form)
    for view, file in _SAVED.items():
        file.write(study.folder, _document(result, view))
    if not quiet:
        output.tell(one_line(f"Saved report.json and report.html in {study.folder}") + "\n")
    return result


def _exit_code(result: "StudyReport") -> int:
    if result.finding in ("fit", "not-fit"):
        return exits.OK if result.finding == "fit" else exits.UNRESOLVED
    return exits.FAILED if any(run.status == "failed" for run in result.runs) else exits.OK


def _print(result: "StudyReport", form: View) -> None:
    from skillsentry.study.report.terminal import study_view

    if form is View.TERMINAL:
        output.show(study_view(result))
    else:
        output.emit(_document(result, form))


def _document(result: "StudyReport", form: View) -> str:
    from skillsentry.report.json_file import render_json
    from skillsentry.study.report.html import render_html

    return render_json(result) if form is View.JSON else render_html(result)


def _command(verb: str, folder: Path) -> str:
    import shlex

    return shlex.join(["skillsentry", "study", verb, str(folder)])
