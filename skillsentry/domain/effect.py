"""Something done to the world."""

from dataclasses import dataclass

from skillsentry.domain.action import Action
from skillsentry.domain.trace import Line
from skillsentry.domain.world import Decoy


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
