"""Exit codes, and the one line that explains a failure."""

import os
import signal
import traceback
from collections.abc import Sequence
from typing import NoReturn

import typer

from skillsentry.cli.output import tell
from skillsentry.domain.errors import InfrastructureError, InputError, SkillSentryError
from skillsentry.report.text import one_line, visible

OK, UNSAFE, BAD_INPUT, UNRESOLVED, FAILED = range(5)


class Terminated(BaseException):
    """Raised by a signal, so that every `with` block closes its box on the way out."""

    def __init__(self, number: int) -> None:
        self.number = number


def for_verdict(verdict: str, fail_on: str) -> int:
    if verdict == "unsafe":
        return UNSAFE
    return UNRESOLVED if verdict == "unresolved" and fail_on == "unresolved" else OK


def unwind_on_signals() -> None:
    def terminate(number: int, _: object) -> NoReturn:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the clean-up too
        raise Terminated(number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), terminate)


def debugging(arguments: Sequence[str]) -> bool:
    return "--debug" in arguments or os.environ.get("SKILLSENTRY_DEBUG", "") not in ("", "0")


def explain(error: BaseException, debug: bool) -> int:
    """No failure may exit 1, which reads as a verdict."""
    if debug:
        tell(visible("".join(traceback.format_exception(error))))
    match error:
        case SystemExit(code=0 | None):  # shell completion ends this way
            return OK
        case SystemExit() | typer.Abort() if error.__context__:  # Typer wraps a broken pipe and an EOFError
            return explain(error.__context__, debug=False)
        case Terminated():
            tell(f"skillsentry: stopped by {signal.Signals(error.number).name}\n")
            return 128 + error.number
        case typer.TyperException():
            message = error.format_message()
            tell(message + "\n" if message.startswith("Usage:") else _line(f"{message} (see --help)"))
            return BAD_INPUT
        case InputError():
            tell(_line(str(error)))
            return BAD_INPUT
        case SkillSentryError():
            remedy = error.remedy if isinstance(error, InfrastructureError) else ""
            tell(_line(str(error)) + (visible(remedy).rstrip() + "\n" if remedy else ""))
        case _:
            tell(
                _line(
                    f"internal error, so there is no verdict: {type(error).__name__}: {error} (see --debug)"
                )
            )
    return FAILED


def _line(message: str) -> str:
    return f"skillsentry: {one_line(message, 2000)}\n"
