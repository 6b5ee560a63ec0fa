"""The `skillsentry` command."""

import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from skillsentry.cli import (
    approve,
    audit,
    batch,
    diff,
    doctor,
    evaluate,
    exits,
    install,
    openclaw,
    output,
    plan,
    render,
    replay,
    study,
    verify,
)
from skillsentry.cli.options import Debug
from skillsentry.config import gc_tuning
from skillsentry.version import __version__

app = typer.Typer(
    name="skillsentry",
    help="Audit an AI-agent skill by running it in a sealed box with decoys.",
    epilog="Exit codes: 0 no verified violation, 1 unsafe, 2 bad usage or input, 3 unresolved, "
    "4 the audit could not be done.",
    rich_markup_mode=None,  # plain help loads several times faster
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(audit.audit)
app.command()(install.install)
app.command()(verify.verify)
app.command()(approve.approve)
app.command()(plan.plan)
app.command()(replay.replay)
app.command()(diff.diff)
app.command()(render.render)
app.command()(batch.batch)
app.command()(batch.merge)
app.command("eval")(evaluate.evaluate)
app.command()(doctor.doctor)
app.command("openclaw-policy")(openclaw.openclaw_policy)
app.add_typer(study.app, name="study")


def _show_version(asked: bool) -> None:
    if asked:
        output.emit(f"skillsentry {__version__}\n")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    debug: Debug = False,
) -> None:
    pass


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit code."""
    try:
        command = typer.main.get_command(app)
        code = command.main(list(arguments), prog_name="skillsentry", standalone_mode=False)
    except (Exception, SystemExit, exits.Terminated) as error:
        return exits.explain(error, debug=exits.debugging(arguments))
    return code if isinstance(code, int) else exits.OK


def main() -> NoReturn:
    exits.unwind_on_signals()
    gc_tuning.collect_less_often()
    code = run(sys.argv[1:])
    gc_tuning.skip_last_collection()
    sys.exit(code)
