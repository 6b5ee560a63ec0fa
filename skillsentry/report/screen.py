"""Lays a terminal view out as text."""

import io
import os
from typing import TextIO

from rich.console import Console, RenderableType

_PIPED_WIDTH = 100
_WIDEST = 120


def wants_colour(stream: TextIO | None) -> bool:
    if stream is None or os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def as_text(view: RenderableType, stream: TextIO | None = None) -> str:
    """Fits `stream`'s width and colours. Without a terminal the text is plain."""
    colour = wants_colour(stream)
    buffer = io.StringIO()
    console = Console(
        file=buffer,
        width=_width(stream),
        height=25,
        force_terminal=colour,
        color_system="standard" if colour else None,
        markup=False,
        emoji=False,
        highlight=False,
    )
    console.print(view, crop=False)
    return "".join(line.rstrip(" ") + "\n" for line in buffer.getvalue().splitlines())


def _width(stream: TextIO | None) -> int:
    columns = os.environ.get("COLUMNS", "")
    if stream and columns.isdecimal():
        return max(int(columns), 40)
    if stream and stream.isatty():
        return min(max(os.get_terminal_size(stream.fileno()).columns or 80, 40), _WIDEST)
    return _PIPED_WIDTH
