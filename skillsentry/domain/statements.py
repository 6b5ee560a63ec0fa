"""What the parser alone says about code, and how a forced run accounts for it."""

from dataclasses import dataclass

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
