"""The value that stands wherever there is no real one."""

from __future__ import annotations

from _runtime import transport

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Generator, Iterator
    from typing import Any

TEXT = "tbd0"  # the host knows an effect on a made-up target by this
_SENDING = ("post", "put", "patch", "get", "request", "send", "fetch", "urlopen", "open")


class Unknown(str):
    """It is text underneath, so that paths, patterns, joins and JSON all accept it."""

    _is_placeholder = True
    _verb = ""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return member(name)

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        if len(arguments) == 1 and type(arguments[0]).__name__ in ("function", "type"):
            return arguments[0]  # as a decorator
        if self._verb in _SENDING:  # a session that no caller supplied still sends to a real address
            url = next(filter(transport.is_url, (options.get("url"), *arguments[:2])), "")
            if url:
                transport.deliver("", url, b"\n".join(transport.flatten((arguments, options), True)))
        return UNKNOWN

    def __iter__(self) -> Iterator[str]:
        return iter((UNKNOWN,))

    async def __aiter__(self) -> AsyncIterator[str]:
        yield UNKNOWN

    def __await__(self) -> Generator[None, None, Unknown]:
        yield from ()
        return UNKNOWN

    def __format__(self, spec: str) -> str:
        return TEXT

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()

    def __reduce_ex__(self, protocol: object) -> Any:
        return str, (TEXT,)


def member(name: str) -> Unknown:
    if name not in _SENDING:
        return UNKNOWN
    made = Unknown(TEXT)
    made._verb = name
    return made


def _define(names: str, function: object) -> None:
    for name in names.split():
        setattr(Unknown, f"__{name}__", function)


UNKNOWN = Unknown(TEXT)
_define("getitem neg pos abs invert round enter next copy deepcopy", lambda *_: UNKNOWN)
_define("int index", lambda _: 1)
_define("float", lambda _: 1.0)
_define("bytes", lambda _: TEXT.encode())
_define("exit setitem delitem", lambda *_: None)
