"""`skillsentry batch` and `skillsentry merge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display

if TYPE_CHECKING:
    from skillsentry.batch.results import Summary

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for the results and the ledger.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Skills at once.  [default: all cores]")
]


def batch(
    context: typer.Context,
    mirror: Annotated[Path, typer.Argument(metavar="DIR", help="A folder with skills and archives in it.")],
    out: Out,
    jobs: Jobs = None,
    timeout: options.Timeout = None,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Audit again the skills whose audit failed.")
    ] = False,
    shard: Annotated[
        str, typer.Option(metavar="I/N", help="Audit only part I of N, counting from 1.")
    ] = "1/1",
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Audit on the workers of this Dask scheduler.")
    ] = None,
    form: options.BriefFormat = options.Brief.TERMINAL,
    fail_on: options.FailOn = None,
    lock: options.Lock = None,
    lock_ref: options.LockRef = None,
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
    """Audit a whole mirror. Run it again to resume or to update."""
    from skillsentry.batch.discovery import Shard
    from skillsentry.batch.run import Order, run_batch
    from skillsentry.batch.workers import patience_for
    from skillsentry.config.cores import usable_cores

    settings = options.settings_from(context)
    limit = patience_for(settings.time_limit)
    order = Order(mirror, out, jobs or usable_cores(), limit, retry_failed, Shard.parse(shard), scheduler)
    with progress_display(quiet) as progress:
        summary = run_batch(order, settings, progress)
    return _conclude(summary, out, form, settings.fail_on)


def merge(
    context: typer.Context,
    shards: Annotated[list[Path], typer.Argument(metavar="SHARD", help="The --out folder of every shard.")],
    out: Out,
    form: options.BriefFormat = options.Brief.TERMINAL,
    fail_on: options.FailOn = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> int:
    """Join the results of a batch's shards."""
    from skillsentry.batch.merge import merge_shards

    settings = options.settings_from(context)
    return _conclude(merge_shards(shards, out), out, form, settings.fail_on)


def _conclude(summary: "Summary", out: Path, form: options.Brief, fail_on: str) -> int:
    from skillsentry.batch.terminal import summary_view
    from skillsentry.report.json_file import render_json

    if form is options.Brief.JSON:
        output.emit(render_json(summary))
    else:
        output.show(summary_view(summary, out))
    return exits.FAILED if summary.verdict == "error" else exits.for_verdict(summary.verdict, fail_on)
