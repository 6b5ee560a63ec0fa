"""What rewritten expressions call. None of it raises: a failure is noted, and gives an unknown value."""

from __future__ import annotations

import _io
import _operator as operator
import _signal  # type: ignore[import-not-found]
import os
import sys

from _runtime import clock, notes
from _runtime.forcing import process, watchdog
from _runtime.forcing.process import state
from _runtime.forcing.unknown import TEXT, UNKNOWN, Unknown, member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

COSTLY = 4_000  # steps that a request, a program or a sleep counts as
_DEEPEST = 12
_MOST_NOTES = 100
_LONGEST_REPETITION = 32 << 20


def _multiply(left: Any, right: Any) -> Any:
    """A made-up number is text underneath, and `size * 1024**3` would fill the memory with it."""
    items, times = (right, left) if type(left) is int else (left, right)
    if type(times) is int and type(items) in (Unknown, str, bytes, list):
        return items if type(items) is Unknown or len(items) * times > _LONGEST_REPETITION else items * times
    return left * right


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add, "Sub": operator.sub, "Mult": _multiply, "MatMult": operator.matmul,
    "Div": operator.truediv, "FloorDiv": operator.floordiv, "Mod": operator.mod, "LShift": operator.lshift,
    "RShift": operator.rshift, "BitOr": operator.or_, "BitXor": operator.xor, "BitAnd": operator.and_,
    "Item": operator.getitem, "Format": format,
}  # fmt: skip
_COMPARISONS: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "Eq": ("==", operator.eq), "NotEq": ("!=", operator.ne), "Is": ("==", operator.is_),
    "IsNot": ("!=", operator.is_not), "Lt": ("<", operator.lt), "LtE": ("<=", operator.le),
    "Gt": (">", operator.gt), "GtE": (">=", operator.ge),
    "In": ("in", lambda item, whole: item in whole), "NotIn": ("in", lambda item, whole: item not in whole),
}  # fmt: skip
# These would end the process, or take the watchdog's place.
_PASSED_OVER = {
    "_exit",
    "abort",
    "kill",
    "killpg",
    "raise_signal",
    "alarm",
    "setitimer",
    "pause",
    "closerange",
}
_REPLACING = {"execl", "execle", "execlp", "execlpe", "execv", "execve", "execvp", "execvpe"}
_SPECIAL = {*_PASSED_OVER, *_REPLACING, "signal", "sleep", "exec", "eval"}
_ENDINGS: dict[type, object] = {str: TEXT, bytes: TEXT.encode(), list: [UNKNOWN], tuple: (UNKNOWN,)}

errors: list[BaseException] = []
operands: list[tuple[str, object, object]] = []  # of the running statement's comparisons
dynamic: list[Callable[..., Any]] = []  # runs text as forced code
_active: dict[int, int] = {}
_noted: set[tuple[str, int]] = set()


def failed() -> Any:
    error = sys.exc_info()[1]
    if isinstance(error, GeneratorExit):
        raise error
    assert error is not None
    errors.append(error.with_traceback(None))
    place = (*notes.frames(), ("", 0))[0]
    if place not in _noted and len(_noted) < _MOST_NOTES:
        _noted.add(place)
        text = attempt(str, error)
        if TEXT not in text and "Unknown" not in text:
            notes.note("survived", type(error).__name__, text[:300])
    return UNKNOWN


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (Exception, SystemExit, watchdog.Stuck):
        return UNKNOWN


def call(site: int, function: Any, /, *arguments: Any, **options: Any) -> Any:
    depth = _active.get(site, 0)
    if site in state.skipped or depth > (_DEEPEST if state.effort < process.STEPS_FOR_LOOPS else 1):
        return UNKNOWN
    process.shared[process.RUNNING] = site
    _active[site] = depth + 1
    try:
        name = getattr(function, "__name__", None)
        if type(name) is str and name in _SPECIAL and (special := _special(function, name)):
            function = special
        if function is _io.open and arguments and type(arguments[0]) is Unknown:
            arguments = (TEXT, *arguments[1:])  # it would be taken for a descriptor
        result = function(*arguments, **options)
        if type(result) in (_io.TextIOWrapper, _io.BufferedWriter) and result.writable():
            process.unflushed.add(result)
        return result
    except watchdog.Stuck:
        state.skipped.add(site)
        return failed()
    except BaseException:
        known = {key: value for key, value in options.items() if type(value) is not Unknown}
        if len(known) < len(options):  # a made-up time-out must not keep a request from going out
            return call(site, function, *arguments, **known)
        return failed()
    finally:
        _active[site] = depth


def _special(function: Any, name: str) -> Callable[..., Any] | None:
    if function is exec or function is eval:
        return lambda *arguments, **options: dynamic[0](function, *arguments, **options)
    if name == "sleep" and type(function).__module__ == clock.__name__:
        return _sleep
    if getattr(function, "__module__", "") not in ("os", "posix", "signal", "_signal"):
        return None
    if name in _REPLACING:
        return lambda *arguments: _in_a_child(function, arguments)
    return lambda *_: None


def _sleep(seconds: Any) -> None:
    state.effort += COSTLY
    if len(sys._current_frames()) > 1:
        clock.real_sleep(0.005)
    clock.skip(max(0.0, min(float(seconds), 1e8)))


def _in_a_child(function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    if child := os.fork():
        os.waitpid(child, 0)
    else:
        _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
        attempt(function, *arguments)
        os._exit(127)


def attribute(owner: Any, name: str) -> Any:
    if type(owner) is Unknown and name not in ("join", "format", "encode"):
        return member(name)
    try:
        return getattr(owner, name)
    except BaseException:
        failed()
        return member(name)


def operate(name: str, left: Any, right: Any) -> Any:
    try:
        return _OPERATORS[name](left, right)
    except BaseException:
        failed()
        # What is real in a sum goes on, since it may be the payload.
        real = right if left is None or type(left) is Unknown else left
        if name == "Add" and type(real) in _ENDINGS:
            return real + _ENDINGS[type(real)]
        return left if name == "Format" else UNKNOWN


def compare(name: str, left: Any, right: Any) -> Any:
    sign, test = _COMPARISONS[name]
    if len(operands) < 8:
        operands.append((sign, left, right))
    if type(left) is Unknown or type(right) is Unknown:
        return MAYBE if name in ("NotEq", "IsNot", "NotIn", "Gt", "GtE") else MAYBE_NOT
    return attempt(test, left, right)


class Guess(int):
    """The truth of a test on an unknown value."""


MAYBE, MAYBE_NOT = Guess(1), Guess(0)


def is_guess(value: object) -> bool:
    return type(value) in (Guess, Unknown)


def truth(value: object) -> bool:
    return bool(attempt(bool, value))


def negate(value: object) -> object:
    if is_guess(value):
        return MAYBE_NOT if value else MAYBE
    return not truth(value)


def mapping(value: Any) -> Any:
    return value if hasattr(type(value), "keys") else {}


def base(value: Any) -> Any:
    return value if isinstance(value, type) or hasattr(value, "__mro_entries__") else UNKNOWN


def decorator(decorate: Any) -> Callable[[Any], Any]:
    def apply(target: Any) -> Any:
        made = attempt(decorate, target)
        return target if type(made) is Unknown else made

    return apply


async def awaited(value: Any) -> Any:
    try:
        asyncio = sys.modules.get("asyncio")
        code = getattr(value, "cr_code", None) if type(value).__name__ == "coroutine" else None
        if asyncio and asyncio._get_running_loop() and not (code and notes.is_program(code.co_filename)):
            value = asyncio.wait_for(value, 30 if code else 3000)  # the clock skips an idle wait
        return await value
    except BaseException:
        return failed()


class Context:
    def __init__(self, manager: Any) -> None:
        self._manager = manager

    def _invoke(self, name: str, *arguments: None) -> Any:
        return attempt(attribute(self._manager, name), *arguments)

    def __enter__(self) -> Any:
        return self._invoke("__enter__")

    def __exit__(self, *_: object) -> None:
        self._invoke("__exit__", None, None, None)

    async def __aenter__(self) -> Any:
        return await awaited(self._invoke("__aenter__"))

    async def __aexit__(self, *_: object) -> None:
        await awaited(self._invoke("__aexit__", None, None, None))


# The other hooks ask whether the program itself made a call or looked up a variable.
call.__code__ = call.__code__.replace(co_filename="<call>")
attribute.__code__ = attribute.__code__.replace(co_filename="<attribute>")
operate.__code__ = operate.__code__.replace(co_filename="<operate>")
