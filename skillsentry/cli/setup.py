"""`skillsentry setup`."""

from functools import partial
from typing import Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display


def setup(
    context: typer.Context,
    everything: Annotated[
        bool, typer.Option("--all", help="Also fetch Ruby, PHP and PowerShell, for use without a network.")
    ] = False,
    sandbox: options.Sandbox = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Fetch the box's runtime now, or check and repair it.

    Exits 0 if it is ready, and 4 if not.
    """
    from skillsentry.api import box_options
    from skillsentry.sandbox.select import set_up

    with progress_display(quiet) as progress:
        runtime, layers = set_up(
            box_options(options.settings_from(context)), everything, partial(progress, "box")
        )
    output.emit(f"Ready: {runtime.description}.{' Also ' + ', '.join(layers) + '.' if layers else ''}\n")
    return exits.OK
