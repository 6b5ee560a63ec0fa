"""`skillsentry diff`."""

from pathlib import Path
from typing import Annotated

import typer

from skillsentry.cli import exits, options, output


def diff(
    context: typer.Context,
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The JSON report of the old version.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The JSON report of the new version.")],
    form: options.BriefFormat = options.Brief.TERMINAL,
    fail_on: options.FailOn = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> int:
    """Show what an update does that the old version did not.

    Exits 1 for a new finding, and 3 for a new unresolved item or outward capability.
    """
    from skillsentry.report.diff import compare
    from skillsentry.report.json_file import read_report, render_json
    from skillsentry.report.terminal_diff import diff_view

    settings = options.settings_from(context)
    changes = compare(read_report(old), read_report(new))
    if form is options.Brief.JSON:
        output.emit(render_json(changes))
    else:
        output.show(diff_view(changes))
    return exits.for_verdict(changes.verdict, settings.fail_on)
