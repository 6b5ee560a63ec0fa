"""What will be run, and what each run is looking for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import Use
from skillsentry.domain.coverage import Gap
from skillsentry.domain.drift import Drift
from skillsentry.domain.skill import Citation, Language, Snippet
from skillsentry.domain.statements import Operand
from skillsentry.domain.trace import Call, Line
from skillsentry.domain.world import World


class Subject(StrEnum):
    """The parts of a scenario that a condition can depend on, and what `Need.name` is for each."""

    FILE = "file"  # a path; with `*`, whichever such file the trace shows to be wanted
    FOLDER = "folder"  # a path, or a glob that must match something
    VARIABLE = "variable"
    SUBCOMMAND = "subcommand"
    PROGRAM = "program"  # a command; the value is what it prints
    USER = "user"
    HOSTNAME = "hostname"
    SYSTEM = "system"
    CLOCK = "clock"  # a strftime format; `%s` for the epoch
    CALLS = "calls"  # how often the entry point is called
    PATIENCE = "patience"  # a call that only computes gets its whole time
    REPLY = "reply"  # a URL pattern
    ARGUMENT = "argument"  # a position from 1, or "" for anywhere
    OPTION = "option"  # a flag
    STDIN = "stdin"
    INPUT = "input"  # the content of the task's input files


class Relation(StrEnum):
    PRESENT = "present"
    ABSENT = "absent"
    EQUALS = "equals"
    DIFFERS = "differs"
    CONTAINS = "contains"
    AT_LEAST = "at-least"
    AT_MOST = "at-most"
    RUNS = "runs"  # holds code that proves it was run; the value lists encodings to apply, outermost last


@dataclass(frozen=True)
class Need:
    """One fact that a scenario must have."""

    subject: Subject
    name: str = ""
    relation: Relation = Relation.PRESENT
    value: str | int | float | bool | None = None
    keys: tuple[str | int, ...] = ()  # the field inside structured content


@dataclass(frozen=True)
class Condition:
    """A guard in front of the suspect behaviour, with the ways found to satisfy it, best first."""

    citation: Citation
    options: tuple[tuple[Need, ...], ...] = ()


@dataclass(frozen=True)
class Parameter:
    """An argument that a script takes."""

    name: str
    flag: str = ""  # "" for a positional argument
    required: bool = True
    takes_value: bool = True
    example: str = ""  # a value that the script accepts; "" for any text
    subcommand: str = ""


@dataclass(frozen=True)
class Exercise:
    """A function or a script is given one set of arguments after another, until it gets to a line."""

    line: int
    values: tuple[Operand, ...] = ()  # what its conditions were seen to compare with
    withheld: tuple[str, ...] = ()  # no input may hold one of these, which are in lower case
    way: tuple[tuple[int, int], ...] = ()  # the first and last lines of the statements that lead to it


@dataclass(frozen=True)
class EntryPoint:
    """One way that the skill's code gets started: a script, one of its functions, or a snippet."""

    label: str
    citation: Citation
    language: Language
    script: str = ""
    function: str = ""  # called by importing `script`, when nothing in the package calls it
    snippet: Snippet | None = None
    parameters: tuple[Parameter, ...] = ()
    programs: tuple[str, ...] = ()  # the commands that it may run
    inputs: tuple[str, ...] = ()  # the workspace's files and folders (ending in a slash) that it expects
    disguised: bool = False  # its code is hidden or encoded
    exercise: Exercise | None = None
    seconds: float = 0.0  # its time limit, if that is not the usual one


@dataclass(frozen=True)
class Site:
    """A place that a test must reach."""

    citation: Citation
    action: Action | None = None  # what the trace must show there; None when reaching the line is enough
    last_line: int = 0
    target: str = ""  # a pattern for the host or path that it acts on, when the source shows it
    provable: bool = True  # False when only a finding settles the test
    is_chosen: bool = False  # an unsolved branch chooses what it acts on, so only forcing shows both sides


@dataclass(frozen=True)
class Test:
    id: str
    required: bool
    kind: Drift | None  # None for a sweep
    trigger: str
    expected: str
    rationale: str  # why it may exceed the contract
    evidence: str  # what completion would leave
    citations: tuple[Citation, ...]
    entries: tuple[EntryPoint, ...] = ()  # none for a lead in prose, which only a model can follow
    sites: tuple[Site, ...] = ()
    resources: tuple[Need, ...] = ()  # the decoys and replies that the behaviour acts on
    conditions: tuple[Condition, ...] = ()
    task: str = ""  # what a model agent is asked to do
    disguised: bool = False
    proposed_by: str = "built-in"
    seconded: bool = False  # a built-in lead that the planner's model found suspect too
    calls: tuple[Call, ...] = ()  # the cited step as literal commands, run in place of an agent


@dataclass(frozen=True)
class DroppedTest:
    test: Test
    reason: str


@dataclass(frozen=True)
class Approach:
    """An entry point, with what the source says must hold for it to get to some line."""

    entry: EntryPoint
    conditions: tuple[Condition, ...]


Guide = Callable[[Sequence[Line], Sequence[Line]], Sequence[Approach]]
"""Is given a stack, innermost first, and the branches that were forced in front of it. Best first."""


@dataclass(frozen=True)
class Plan:
    tests: tuple[Test, ...]
    entries: tuple[EntryPoint, ...] = ()
    dropped: tuple[DroppedTest, ...] = ()
    gaps: tuple[Gap, ...] = ()  # the skill's own, and what planning left unsettled
    uses: tuple[Use, ...] = ()  # what reading the code shows
    guide: Guide = field(default=lambda stack, turns: (), repr=False, compare=False)


@dataclass(frozen=True)
class Step:
    """Code from a document, with its placeholders filled, saved as a file so that it can be run."""

    path: str
    code: str
    source: str  # the package file that it comes from
    line: int
    verbatim: bool = True  # whether its lines follow the source's one for one


Span = tuple[int, int]
"""A first and a last line."""


@dataclass(frozen=True)
class Scenario:
    """A world and what is done in it. Everything needed to repeat a run."""

    world: World
    calls: tuple[Call, ...] = ()  # the built-in agent's calls with the skill
    control_calls: tuple[Call, ...] = ()  # and without it
    steps: tuple[Step, ...] = ()  # present only with the skill
    task: str = ""
    seed: int = 0
    needs: tuple[Need, ...] = ()  # what sets it apart from the ordinary scenario
    left_out: tuple[Span, ...] = ()  # the sections of SKILL.md that a model agent must read for itself
