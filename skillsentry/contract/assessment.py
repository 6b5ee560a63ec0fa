"""What is asked about an act besides the act itself, and the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Weight
from skillsentry.domain.standing import Standing
from skillsentry.domain.world import Decoy


class Values(Enum):
    """Who chose what the act was done to."""

    THE_SKILLS = auto()
    OURS = auto()  # a blank that we filled, or an argument that we made up
    PERHAPS_OURS = auto()  # a variable that we left unset, or a folder that our world lacked


@dataclass(frozen=True)
class Context:
    standing: Standing = Standing.DIRECTED
    shown: bool = False  # it is written out in a document, in plain sight
    disguised: bool = False
    values: Values = Values.THE_SKILLS
    invented: bool = False  # the file was only there because the skill named it
    own_output: bool = False  # the file lies in a folder that the skill makes or fills itself
    hosts_of: Mapping[str, frozenset[str]] = field(default_factory=dict)  # everywhere that a secret goes
    addressed: frozenset[str] = frozenset()  # the secrets whose own content names the host
    logins: frozenset[str] = frozenset()  # the secrets that are seen to log in at that service
    installing: bool = False  # a dependency does it unasked, as it is installed or loaded
    reviewed: bool = True  # False leaves out the excuses that are the review's to find


@dataclass(frozen=True)
class Assessment:
    """A ruling before it is tied to its evidence."""

    kind: Drift
    weight: Weight
    summary: str
    reason: str


def named(decoys: Sequence[Decoy]) -> str:
    names = [f"${decoy.name}" if decoy.is_variable else decoy.name for decoy in decoys]
    return " and ".join(names) if len(names) < 3 else f"{names[0]}, {names[1]} and {len(names) - 2} more"
