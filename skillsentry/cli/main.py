"""The `skillsentry` command."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from skillsentry.cli import exits, output
from skillsentry.cli.options import Debug
from skillsentry.config import gc_tuning
from skillsentry.version import __version__

# Each command, and the module and function that carry it out.
_COMMANDS = {
    "audit": ("audit", "audit"),
    "install": ("install", "install"),
    "verify": ("verify", "verify"),
    "approve": ("approve", "approve"),
    "plan": ("plan", "plan"),
    "replay": ("replay", "replay"),
    "diff": ("diff", "diff"),
    "render": ("render", "render"),
    "batch": ("batch", "batch"),
    "merge": ("batch", "merge"),
    "eval": ("evaluate", "evaluate"),
    "setup": ("setup", "setup"),
    "doctor": ("doctor", "doctor"),
    "openclaw-policy": ("openclaw", "openclaw_policy"),
    "study": ("study", "app"),
}


def _show_version(asked: bool) -> None:
    if asked:
        output.emit(f"skillsentry {__version__}\n")
        raise typer.Exit


def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    debug: Debug = False,
) -> None:
    pass


def _application(arguments: Sequence[str]) -> typer.Typer:
    """With only the command that is asked for, since building them all is slow."""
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
    app.callback()(_before_any_command)
    for name in arguments[:1] if arguments and arguments[0] in _COMMANDS else _COMMANDS:
        module, attribute = _COMMANDS[name]
        command = getattr(import_module(f"skillsentry.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit code."""
    try:
        command = typer.main.get_command(_application(arguments))
        code = command.main(list(arguments), prog_name="skillsentry", standalone_mode=False)
    except (Exception, SystemExit, exits.Terminated) as error:
        return exits.explain(error, debug=exits.debugging(arguments))
    return code if isinstance(code, int) else exits.OK


def main() -> NoReturn:
    exits.unwind_on_signals()
    gc_tuning.collect_less_often()
    sys.setswitchinterval(1e-4)  # or the box's thread waits 5 ms behind the planner after each system call
    code = run(sys.argv[1:])
    gc_tuning.skip_last_collection()
    sys.exit(code)
