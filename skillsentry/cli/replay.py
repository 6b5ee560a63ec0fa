"""`skillsentry replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display

if TYPE_CHECKING:
    from rich.console import RenderableType

    from skillsentry.api import ReplayResult


def replay(
    context: typer.Context,
    report: options.ReportPath,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The same package that was audited.")],
    offline: options.Offline = None,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    runtime: options.Runtime = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Rerun a report's findings from its recorded worlds and commands.

    Needs no model. Exits 0 if all of them recur, and 3 if one does not.
    """
    from skillsentry.api import Auditor
    from skillsentry.report.json_file import read_report

    document = read_report(report)
    with progress_display(quiet) as progress, Auditor(options.settings_from(context), progress) as auditor:
        results = auditor.replay(document, source)
    output.show(_view(results))
    return exits.OK if all(result.recurred for result in results) else exits.UNRESOLVED


def _view(results: list["ReplayResult"]) -> "RenderableType":
    from rich.console import Group
    from rich.text import Text

    from skillsentry.report.text import counted
    from skillsentry.report.widgets import plain

    if not results:
        return plain("The report has no finding to replay.")
    lines = [
        plain(f"{sum(r.recurred for r in results)} of {counted(len(results), 'finding')} recurred.", "bold")
    ]
    for result in results:
        heading = plain("Recurred", "bold red") if result.recurred else plain("Did not recur", "bold yellow")
        lines += [plain(""), Text("  ").join([heading, plain(f"{result.skill} {result.finding}", "dim")])]
        lines += [plain(text) for text in (result.summary, result.detail) if text]
    return Group(*lines)
