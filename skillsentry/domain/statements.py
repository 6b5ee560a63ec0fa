"""What the parser alone says about code, and how a forced run accounts for it."""

from dataclasses import dataclass

from skillsentry.domain.trace import Line

MADE_UP = "tbd0"  # is in the text of every value that forcing invents, so that an effect on it shows as ours


class ParseError(ValueError):
    """The code is not valid in its language."""


@dataclass(frozen=True, order=True)
class Statement:
    """A compound statement is listed, and so is each one inside it."""

    line: int  # from 1
    column: int  # from 0, in bytes of UTF-8
    last_line: int  # of all that it holds
    could_act: bool = True  # False when it plainly calls nothing: `pass`, `break`, `x = 1`
    function: str = ""  # the outermost function around it, as a caller names it: `main`, `Client.send`


Operand = str | int | float | bool | None


@dataclass(frozen=True)
class Comparison:
    operator: str  # == != < <= > >= in, or "truth" for a value that is tested alone
    left: tuple[Operand, ...]  # one value, or a collection's first few
    right: tuple[Operand, ...]


@dataclass(frozen=True)
class Departure:
    """A place where forced code did not do what it would have done."""

    line: Line
    text: str  # the test, or the error that was survived
    is_branch: bool
    comparisons: tuple[Comparison, ...] = ()

    @property
    def constants(self) -> list[Operand]:
        operands = (value for each in self.comparisons for value in (*each.left, *each.right))
        return [value for value in operands if MADE_UP not in str(value)]

    def __str__(self) -> str:
        return f"`{self.text[:160]}` ({self.line.path}:{self.line.number})"
