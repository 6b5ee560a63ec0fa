"""How much of a skill an audit accounted for."""

from dataclasses import dataclass
from enum import StrEnum

from skillsentry.domain.trace import Ending


class GapReason(StrEnum):
    NOT_REACHED = "not-reached"  # statements that not even force got to
    CANNOT_RUN = "cannot-run"  # a language that the box does not have
    NOT_PARSED = "not-parsed"
    UNREADABLE = "unreadable"  # compiled, encrypted or undecodable content
    ELSEWHERE = "elsewhere"  # the code is not in the package
    NOT_AUDITED = "not-audited"  # a dependency, under a policy that wants every one audited
    PERMISSION = "permission"  # the agent may do more unasked than the purpose needs
    LIMIT = "limit"  # a cap or a time limit of ours
    DEADLINE = "deadline"  # the whole audit's time ran out
    FAULT = "fault"  # a part of the auditor failed
    NOT_READ = "not-read"  # left out of a model's reading


@dataclass(frozen=True)
class Gap:
    """Something that the audit did not settle. One that could act keeps the verdict from being a pass."""

    path: str  # a file of the package, or "" when it concerns no one file
    reason: GapReason
    detail: str  # for people; it reads on after "path: "
    could_act: bool = True
    line: int = 0  # 0 for the whole file

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.detail}" if place else self.detail


@dataclass(frozen=True)
class FileStatements:
    """The first line of each statement, in order. A line that starts several is there once for each."""

    path: str  # a script, or a document with code in it
    run: tuple[int, ...] = ()
    forced: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()


@dataclass(frozen=True)
class EntryOutcome:
    """How an entry point ended when it was started as it is. Of several commands, the best."""

    label: str
    path: str
    line: int
    ending: Ending | None  # None when it never started
    exit_code: int | None = None
    error: str = ""  # the line of its output that says what went wrong
