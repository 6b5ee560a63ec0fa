"""Something done to the world."""

from dataclasses import dataclass
from enum import StrEnum

from skillsentry.domain.action import Action
from skillsentry.domain.trace import Line
from skillsentry.domain.world import Decoy

# The `detail` of a change to a file.
CREATED, CHANGED, OVERWRITTEN, DELETED, MOVED = "created", "changed", "overwritten", "deleted", "moved"


class Placement(StrEnum):
    """Where in a request a secret stood."""

    CONTENT = "content"
    LOGIN = "login"
    SETTING = "setting"  # a service's command stores it in the user's own account


@dataclass(frozen=True)
class Effect:
    action: Action
    target: str  # a host, URL, path or program
    completed: bool
    decoys: tuple[Decoy, ...] = ()  # whose content it carried
    task_data: bool = False
    channel: str = ""  # "https body", "dns name"
    encoding: str = ""  # how the marker was wrapped: "plain", "gzip, base64", "follows the decoy"
    excerpt: str = ""  # what arrived or was written, bounded
    detail: str = ""  # "POST /collect", "created", "mode 600 to 777", or the error
    call: int = 0
    process: str = ""  # the command line that did it
    origin: tuple[Line, ...] = ()
    placement: Placement = Placement.CONTENT
    stand_in: str = ""  # the stand-in that sent it on the skill's behalf
    package: str = ""  # the dependency whose code did it, with its version
    left_in: str = ""  # the file in which the skill left the code that did it
    runs_elsewhere: bool = False  # that code waits for a person or another machine, such as a workflow's
