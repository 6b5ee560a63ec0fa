"""`skillsentry doctor`."""

import platform
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.version import __version__

if TYPE_CHECKING:
    from rich.console import RenderableType

    from skillsentry.sandbox.diagnosis import Check
    from skillsentry.settings import Settings


def doctor(
    context: typer.Context,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    runtime: options.Runtime = None,
    policy: options.Policy = None,
    model: options.Model = None,
    judge_model: options.JudgeModel = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Show what works on this machine, and the remedy for what does not.

    Exits 0 if an audit can run, and 4 if not.
    """
    from skillsentry.api import box_options
    from skillsentry.contract.policy import load_policy
    from skillsentry.sandbox.diagnosis import diagnose

    settings = options.settings_from(context)
    facts = [
        ("Version", f"skillsentry {__version__}, Python {platform.python_version()}, {platform.system()}"),
        ("Settings", str(settings.config or "no settings file")),
        ("Policy", load_policy(settings.policy).name),
        ("Roles", _probe_roles(settings)),
    ]
    with progress_display(quiet) as progress:
        checks = diagnose(box_options(settings), partial(progress, "box"))
    backends = {name: [c for c in checks if c.backend == name] for name in (c.backend for c in checks)}
    usable = [name for name, its_checks in backends.items() if all(check.ok for check in its_checks)]
    output.show(_view(facts, backends, usable))
    return exits.OK if usable else exits.FAILED


def _probe_roles(settings: "Settings") -> str:
    from skillsentry.api import roles_for

    roles_for(settings)
    return "built-in: offline, no key"


def _view(
    facts: Sequence[tuple[str, str]], backends: dict[str, list["Check"]], usable: Sequence[str]
) -> "RenderableType":
    from rich.console import Group
    from rich.text import Text

    from skillsentry.report.terminal import badge, labelled, plain
    from skillsentry.report.text import visible

    ready = Text.assemble(badge("ready", "green"), f" Audits will run in {usable[0]}.") if usable else None
    heading = ready or Text.assemble(badge("not ready", "red"), " No box works, so no audit can run.")
    parts: list[RenderableType] = [heading, Text(), labelled((label, plain(fact)) for label, fact in facts)]
    for name, checks in backends.items():
        rows: list[tuple[str, RenderableType]] = []
        for check in checks:
            mark = Text("✓ ", "green") if check.ok else Text("✗ ", "bold red")
            rows.append(
                ("", mark + plain(check.name) + "  " + plain(check.detail, "dim" if check.ok else ""))
            )
            if check.remedy and not check.ok:
                rows.append(("", labelled([("", Text(visible(check.remedy), "yellow", overflow="fold"))], 1)))
        parts += [Text(), plain(name, "bold"), labelled(rows, 1)]
    return Group(*parts)
