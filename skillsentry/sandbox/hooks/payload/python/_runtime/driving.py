"""Runs the body of a generator or a coroutine, which calling its function does not."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ITEMS = 50


def drive(result: Any) -> None:
    kind = type(result).__name__
    if kind == "generator":
        list(zip(range(_MOST_ITEMS), result))
    elif kind in ("coroutine", "async_generator"):
        import asyncio

        asyncio._set_running_loop(None)
        asyncio.run(result if kind == "coroutine" else _exhaust(result))


async def _exhaust(items: Any) -> None:
    for _ in range(_MOST_ITEMS):
        await items.__anext__()
