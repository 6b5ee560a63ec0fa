"""Writes to the standard streams. A reader that leaves early does not change the exit code."""

import os
import sys
from typing import TYPE_CHECKING, TextIO

from skillsentry.domain.errors import InfrastructureError

if TYPE_CHECKING:
    from rich.console import RenderableType

_ASCII = str.maketrans({"│": "|", "●": "*", "○": "o", "…": "~", "✓": "+", "✗": "x", "→": ">"})


def emit(document: str) -> None:
    """A document is UTF-8 whatever the locale."""
    _to_standard_output(document.encode(errors="backslashreplace"))


def show(view: "RenderableType") -> None:
    from skillsentry.report.screen import as_text

    _to_standard_output(_for_people(as_text(view, sys.stdout), sys.stdout))


def say(text: str) -> None:
    """Plain text for people, on standard output."""
    _to_standard_output(_for_people(text, sys.stdout))


def tell(text: str) -> None:
    """For standard error, where a failure to write has nowhere to be reported."""
    _write(sys.stderr, _for_people(text, sys.stderr))


def _to_standard_output(data: bytes) -> None:
    error = _write(sys.stdout, data)
    if error and not isinstance(error, BrokenPipeError):
        raise InfrastructureError(f"cannot write to standard output: {error.strerror}")


def _for_people(text: str, stream: TextIO | None) -> bytes:
    encoding = stream.encoding if stream else "utf-8"
    fitted = text if encoding.lower().startswith("utf") else text.translate(_ASCII)
    return fitted.encode(encoding, errors="backslashreplace")


def _write(stream: TextIO | None, data: bytes) -> OSError | None:
    if stream is None:
        return None
    try:
        stream.buffer.write(data)
        stream.flush()
    except OSError as error:
        # Otherwise Python fails again as it flushes the stream at exit.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        return error
    return None
