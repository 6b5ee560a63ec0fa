"""What the analysis hands to the planner."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from skillsentry.analysis.evaluation.values import Guard, Guards, Place, Value
from skillsentry.domain.action import Action
from skillsentry.domain.plan import EntryPoint
from skillsentry.domain.trace import Line

FOLDER = "folder"  # the `data` of a deletion that only works on a folder; half of a move has MOVED


@dataclass(frozen=True, eq=False)
class Act:
    """Something that the code may do to the world."""

    action: Action
    place: Place
    guards: Guards
    target: Value = None
    data: Value = None
    callers: tuple[Place, ...] = ()
    encoded: bool = False  # it stands in code that had to be decoded first


@dataclass
class Route:
    """Everything that can follow from one entry point."""

    entry: EntryPoint
    acts: list[Act] = field(default_factory=list)
    starts: frozenset[str] = frozenset()  # the package's scripts that it runs or imports
    unread: str = ""  # why the analysis is not whole
    guards_at: Mapping[Line, Guards] = field(default_factory=dict)  # on the first way to each call
    tests_at: Mapping[Line, Guard] = field(default_factory=dict)  # of each branch
    state_files: frozenset[str] = frozenset()  # what it writes itself, and so may find on a later call
    variables: tuple[str, ...] = ()  # those that it names, in a language that is not analysed
