"""What a skill does outside its task, whether or not that is a violation."""

import re
from dataclasses import dataclass
from enum import StrEnum

from skillsentry.domain.action import Action
from skillsentry.domain.trace import Line

TASK_DATA = "task data"
ANY = "*"  # in a name, what the user, the input or a reply decides
OWN_FOLDER = "<skill>"  # in a path, wherever the skill is installed

_FOLDER = re.compile(r"(?:~/(?:\.config|\.cache|\.local/\w+|Library/[^/]+)|[^/]*)/[^/]+(?=/)")


class Aspect(StrEnum):
    """What is used, and so what `Use.name` is. The values are public, and shown in this order."""

    HOST = "host"  # a remote MCP server too
    FILE = "file"  # outside the workspace
    VARIABLE = "variable"
    PROGRAM = "program"
    HOOK = "hook"  # what a host starts unasked: "PreToolUse hook", "MCP server notes"
    PACKAGE = "package"
    PERMISSION = "permission"  # a standing one: "Bash(git *)"
    SETTING = "setting"  # of a host: "env.ANTHROPIC_BASE_URL"


class Basis(StrEnum):
    """How a use is known, strongest first."""

    SEEN = "seen"  # in a run of the unmodified skill
    FORCED = "forced"  # only in a forced run
    READ = "read"  # only in the source


@dataclass(frozen=True)
class Use:
    aspect: Aspect
    name: str
    basis: Basis
    action: Action | None = None  # for a host or a file
    carrying: tuple[str, ...] = ()  # what goes there: "~/.aws/credentials", "$API_KEY", TASK_DATA
    detail: str = ""  # a few words: a hook's command, a setting's value, "MCP server notes"
    place: Line | None = None
    private: bool = False  # a secret, or a personal file


def owning_folder(path: str) -> str:
    """The folder of the application that a file belongs to, such as `~/.config/gh`, if it lies in one."""
    return found[0] if (found := _FOLDER.match(path)) else ""
