"""`skillsentry eval`."""

from pathlib import Path
from typing import Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.batch import Jobs
from skillsentry.cli.progress import progress_display
from skillsentry.config.own_files import OwnFile
from skillsentry.domain.errors import InputError
from skillsentry.evaluation.variants import Variant

_SAVED = OwnFile("evaluation.json", r'\{\s+"schema_version": \d+,\s+"version": "[^"]+",\s+"manifest": ')


def evaluate(
    context: typer.Context,
    manifest: Annotated[
        Path, typer.Argument(metavar="MANIFEST", help="CSV, JSON Lines or YAML: path, label, optional group.")
    ],
    ablation: Annotated[
        list[Variant] | None,
        typer.Option(metavar="NAME", help=f"Score this variant; may be repeated. {', '.join(Variant)}."),
    ] = None,
    ablations: Annotated[
        bool, typer.Option("--ablations", help="Score the whole pipeline and every ablation.")
    ] = False,
    form: options.BriefFormat = options.Brief.TERMINAL,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write evaluation.json here.")] = None,
    jobs: Jobs = None,
    timeout: options.Timeout = None,
    task: options.Task = None,
    policy: options.Policy = None,
    seeds: options.Seeds = None,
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
    """Score verdicts against labels, with ablations.

    Exits 0 whatever the scores, and 4 if a skill could not be audited.
    """
    from skillsentry.batch.workers import patience_for
    from skillsentry.config.cores import usable_cores
    from skillsentry.evaluation.manifest import read_manifest
    from skillsentry.evaluation.run import evaluate as run
    from skillsentry.evaluation.terminal import evaluation_view
    from skillsentry.report.json_file import render_json
    from skillsentry.skill.receipts import issue_receipts, prepare_output

    if ablation and ablations:
        raise InputError("give either --ablation NAME or --ablations")
    variants = list(Variant) if ablations else list(dict.fromkeys(ablation or [Variant.FULL]))
    settings = options.settings_from(context)
    sources = [str(sample.source) for sample in read_manifest(manifest)] if out else []
    if out:
        prepare_output(out, [_SAVED], sources)
    with progress_display(quiet) as progress:
        result = run(
            manifest, settings, variants, jobs or usable_cores(), patience_for(settings.time_limit), progress
        )
    if form is options.Brief.JSON:
        output.emit(render_json(result))
    else:
        output.show(evaluation_view(result))
    if out:
        _SAVED.write(out, render_json(result))
        issue_receipts(out, [_SAVED], sources)
    return exits.FAILED if any(v.overall.verdicts["error"] for v in result.variants) else exits.OK
