"""`skillsentry diff`."""

from pathlib import Path
from typing import Annotated

import typer

from skillsentry.cli import exits, options, output


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The JSON report of the old version.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The JSON report of the new version.")],
    form: options.BriefFormat = options.Brief.TERMINAL,
    debug: options.Debug = False,
) -> int:
    """Show what an update does that the old version did not.

    Exits 1 if it has a new finding.
    """
    from skillsentry.report.diff import compare, diff_view
    from skillsentry.report.json_file import read_report, render_json

    changes = compare(read_report(old), read_report(new))
    if form is options.Brief.JSON:
        output.emit(render_json(changes))
    else:
        output.show(diff_view(changes))
    return exits.UNSAFE if changes.new_findings else exits.OK
