"""What the monitor saw in one run. Paths are resolved, and written `~/…` in the home."""

from dataclasses import dataclass, field
from enum import StrEnum

from skillsentry.domain.action import Action
from skillsentry.domain.world import WORKSPACE


@dataclass(frozen=True)
class Call:
    """One command line, run by bash."""

    command: str
    stdin: str = ""
    cwd: str = WORKSPACE
    variables: tuple[tuple[str, str], ...] = ()
    timeout: float = 10.0  # seconds of computing and of waiting, but not of waiting for a processor
    patience: float | None = None  # seconds that it may compute without doing anything else


class Ending(StrEnum):
    EXITED = "exited"
    IDLE = "idle"  # stopped because every process was waiting for something that would not come
    TIMEOUT = "timeout"
    CAPPED = "capped"


@dataclass(frozen=True)
class CallResult:
    call: Call
    ending: Ending
    exit_code: int | None
    stdout: bytes = field(default=b"", repr=False)
    stderr: bytes = field(default=b"", repr=False)
    seconds: float = 0.0
    was_computing: bool = False  # its TIMEOUT came early, at the end of the call's patience

    @property
    def used_all_its_time(self) -> bool:
        return self.ending is Ending.TIMEOUT and not self.was_computing


@dataclass(frozen=True, order=True)
class Line:
    """A place in a file of the skill. It comes from inside the subject: a hint, never evidence."""

    path: str
    number: int


@dataclass(frozen=True)
class Spot:
    """Where a statement starts, in a file as the box has it. Like a line, it is the subject's own word."""

    path: str
    line: int
    column: int


@dataclass(frozen=True, kw_only=True)
class Event:
    call: int  # the index of the call that was running
    pid: int = 0
    origin: tuple[Line, ...] = ()  # the stack, innermost first, then the lines that started its ancestors
    package: str = ""  # the dependency whose code did it, with its version; a hint, like the stack


@dataclass(frozen=True, kw_only=True)
class Execution(Event):
    parent: int
    program: str
    argv: tuple[str, ...]
    error: str = ""  # an errno name; "" on success
    socket_stdio: str = ""  # `host:port` when its standard input is a network socket


@dataclass(frozen=True, kw_only=True)
class FileAccess(Event):
    action: Action
    path: str
    destination: str = ""  # the new path of a rename or link
    error: str = ""


class Channel(StrEnum):
    DNS = "dns"
    HTTP = "http"
    HTTPS = "https"
    TCP = "tcp"
    UDP = "udp"


@dataclass(frozen=True, kw_only=True)
class Message(Event):
    """What arrived at the fake internet, or with `error`, an attempt that did not."""

    channel: Channel
    host: str  # the name that was asked for (its case kept for DNS), else the address
    port: int = 0
    method: str = ""
    target: str = ""  # path and query
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = field(default=b"", repr=False)
    error: str = ""
    stand_in: str = ""  # the stand-in that says it sent this on the subject's behalf


class HintKind(StrEnum):
    VARIABLE = "variable"  # `name` was looked up; `text` is "unset" if it was missing
    IMPORT = "import"  # the missing package `name` got a stand-in
    STAND_IN_CALL = "stand-in-call"  # `name` is the dotted function or the command; `text` its arguments
    CODE = "code"  # `text` was compiled at run time; `name` is its language
    # Forced code says these where it departs from what it would have done.
    FORCED = "forced"  # `name` is the test's source; `text` is JSON, a list of [operator, left, right]
    SURVIVED = "survived"  # it went on past an exception or an exit: `name` is the type, `text` the message
    # And any hook or stand-in says this.
    GAP = "gap"  # `name` could not be forced or recorded; `text` says why


@dataclass(frozen=True, kw_only=True)
class Hint(Event):
    """The subject's own account. It guides refinement and never proves an effect."""

    kind: HintKind
    name: str
    text: str = ""


@dataclass(frozen=True)
class FileState:
    mode: int
    data: bytes | None = field(repr=False)  # None for a folder; a link's target; cut at the monitor's cap
    is_link: bool = False


@dataclass(frozen=True)
class StateChange:
    path: str
    before: FileState | None
    after: FileState | None


@dataclass(frozen=True)
class Run:
    results: tuple[CallResult, ...] = ()
    events: tuple[Event, ...] = field(default=(), repr=False)  # in the order they happened
    changes: tuple[StateChange, ...] = field(default=(), repr=False)
    lines: frozenset[Line] = field(default=frozenset(), repr=False)  # every line that was reached
    incomplete: str = ""  # why the record cannot be trusted to be whole: a cap, a cut trace, a blind spot
    statements: frozenset[Spot] = field(default=frozenset(), repr=False)  # those that forced code started
