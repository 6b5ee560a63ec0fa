"""Options that several commands share.

A command declares `policy: options.Policy = None`, and `settings_from(context)` gathers every such
parameter whose name is a setting's. None means "not given", so the environment and the file still count.
"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from skillsentry.report.formats import Format

if TYPE_CHECKING:
    from skillsentry.config.settings import Settings


class Backend(StrEnum):
    AUTO = "auto"
    DOCKER = "docker"
    BUBBLEWRAP = "bubblewrap"


class Threshold(StrEnum):
    UNRESOLVED = "unresolved"
    UNSAFE = "unsafe"


class Brief(StrEnum):
    """The formats of everything but an audit's report."""

    TERMINAL = "terminal"
    JSON = "json"


SOURCE_HELP = "A skill's folder, a folder of skills, an archive or a Git URL."

Source = Annotated[str, Argument(metavar="SOURCE", help=SOURCE_HELP)]
ReportPath = Annotated[Path, Argument(metavar="REPORT", help="A JSON report, or the folder that holds it.")]
ReportFormat = Annotated[Format, Option("--format", help="What to print.")]
BriefFormat = Annotated[Brief, Option("--format", help="What to print.")]
Sandbox = Annotated[
    Backend | None, Option("--sandbox", help="The box.  [default: auto, the first that works]")
]
Image = Annotated[
    str | None, Option("--image", metavar="NAME", help="A Docker image to use instead of ours.")
]
Runtime = Annotated[str | None, Option("--runtime", metavar="NAME", help="A stronger Docker runtime.")]
Task = Annotated[str | None, Option("--task", metavar="TEXT", help="What you want the skill for.")]
Policy = Annotated[
    str | None, Option("--policy", metavar="NAME|FILE", help="`default`, `strict` or a policy file.")
]
Seeds = Annotated[int | None, Option("--seeds", metavar="N", help="Worlds for each test.  [default: 1]")]
Timeout = Annotated[
    int | None,
    Option("--timeout", metavar="SECONDS", help="The time for one skill.  [default: 300; 3600 with a model]"),
]
Model = Annotated[str | None, Option("--model", metavar="NAME", help="A model to join the built-in roles.")]
JudgeModel = Annotated[
    str | None, Option("--judge-model", metavar="NAME", help="Another model for the judge.")
]
BaseUrl = Annotated[str | None, Option("--base-url", metavar="URL", help="An OpenAI-compatible server.")]
FailOn = Annotated[
    Threshold | None, Option("--fail-on", help="The mildest verdict that fails.  [default: unresolved]")
]
Offline = Annotated[
    bool | None, Option("--offline/--online", help="Whether to leave a skill's dependencies unfetched.")
]
Config = Annotated[Path | None, Option("--config", metavar="FILE", help="A settings file.")]
ReportFolder = Annotated[
    Path | None, Option("--out", metavar="DIR", help="Also write report.json and report.html here.")
]
Lock = Annotated[
    str | None, Option("--lock", metavar="FILE|DIR", help="A lock file that you trust, or its folder.")
]
LockRef = Annotated[
    str | None, Option("--lock-ref", metavar="REF", help="Take its approvals from this Git revision.")
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress.")]
Debug = Annotated[bool, Option("--debug", help="Show a failure's traceback.")]


def settings_from(context: typer.Context) -> "Settings":
    from skillsentry.config.settings import Settings, load_settings

    flags = {name: value for name, value in context.params.items() if name in Settings.model_fields}
    return load_settings({name: str(v) if isinstance(v, StrEnum) else v for name, v in flags.items()})
