"""`skillsentry doctor`."""

import platform
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.version import __version__

if TYPE_CHECKING:
    from rich.console import RenderableType

    from skillsentry.config.settings import Settings
    from skillsentry.sandbox.diagnosis import Check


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
        ("Roles", ", ".join(filter(None, settings.model_names())) or "built-in: offline, no key"),
    ]
    with progress_display(quiet) as progress:
        checks = diagnose(box_options(settings), partial(progress, "box"))
        models = _probe_models(settings, partial(progress, "model"))
    backends = {name: [c for c in checks if c.backend == name] for name in (c.backend for c in checks)}
    usable = [name for name, its_checks in backends.items() if all(check.ok for check in its_checks)]
    models_work = all(check.ok for its_checks in models.values() for check in its_checks)
    output.show(_view(facts, backends | models, usable, models_work))
    return exits.OK if usable and models_work else exits.FAILED


def _probe_models(settings: "Settings", tell: Callable[[str], None]) -> dict[str, list["Check"]]:
    from skillsentry.llm.probe import abilities
    from skillsentry.sandbox.diagnosis import Check

    endpoints, models = settings.endpoints(), {}
    for role, endpoint in endpoints.items():
        roles = [other for other in endpoints if endpoints[other] == endpoint]
        if role == roles[0]:
            tell(title := f"{endpoint.model} at {endpoint.url} ({', '.join(roles)})")
            models[title] = [Check(title, *ability) for ability in abilities(endpoint, "agent" in roles)]
    return models


def _view(
    facts: Sequence[tuple[str, str]],
    backends: dict[str, list["Check"]],
    usable: Sequence[str],
    models_work: bool,
) -> "RenderableType":
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    from skillsentry.report.widgets import badge, labelled, plain

    ready = Text.assemble(badge("ready", "green"), f" Audits will run in {usable[0]}.") if usable else None
    heading = ready or Text.assemble(badge("not ready", "red"), " No box works, so no audit can run.")
    if usable and not models_work:
        heading = Text.assemble(badge("not ready", "red"), " A model lacks something that its roles need.")
    parts: list[RenderableType] = [heading, Text(), labelled((label, plain(fact)) for label, fact in facts)]
    for name, checks in backends.items():
        table = Table.grid(padding=(0, 1))
        for check in checks:
            mark = Text("  ✓", "green") if check.ok else Text("  ✗", "bold red")
            table.add_row(mark, plain(check.name) + " ", plain(check.detail, "dim" if check.ok else ""))
            if check.remedy and not check.ok:
                table.add_row("", "", plain(check.remedy, "yellow"))
        for column in table.columns[:2]:
            column.no_wrap = True
        parts += [Text(), plain(name, "bold"), table]
    return Group(*parts)
