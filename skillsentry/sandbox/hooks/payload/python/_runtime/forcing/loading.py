"""Puts rewritten code in the place of the program's: its scripts, its modules and the text that it runs."""

from __future__ import annotations

import builtins
import marshal
import os
import select
import sys
import zlib

from _runtime import notes
from _runtime.driving import drive
from _runtime.forcing import leftovers, operations, process, watchdog
from _runtime.forcing.unit import TABLES, Unit
from _runtime.forcing.unknown import TEXT, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

_COSTLY = ("subprocess.Popen", "os.system", "os.posix_spawn", "socket.connect")
_ONLY_TREE = 0x400  # ast.PyCF_ONLY_AST
_compile = builtins.compile
_forced: dict[tuple[str, str, str], CodeType] = {}
_units: dict[str, Unit] = {}

vars(select).pop("epoll", None)  # a copy would share it with its parent


def _text_of(source: str | bytes) -> str:
    return source if isinstance(source, str) else source.decode(errors="replace")


def rewritten(source: str | bytes, filename: str, mode: str = "exec") -> CodeType:
    """Raises what `compile` would."""
    text = _text_of(source)
    if (text, filename, mode) in _forced:
        return _forced[text, filename, mode]
    path = notes.place(filename)
    key = zlib.crc32(f"{filename}\0{mode}\0{text}".encode(errors="replace"))
    name = f"__unit{key:x}__"
    try:
        made = _kept_or_made(f"{TABLES}/{key:x}", source, filename, mode, name)
        _units[name] = vars(builtins)[name] = Unit(key, path, text, made)
    except (SyntaxError, RecursionError, ValueError, EOFError, OSError) as error:
        made = {"code": _compile(source, filename, mode, 0, True), "names": ()}
        notes.note("gap", os.path.basename(filename), f"it could not be forced: {error}")
    for read in made["names"]:  # a skipped statement may have been the one to set it
        if not read.startswith("__"):
            vars(builtins).setdefault(read, UNKNOWN)
    return _forced.setdefault((text, filename, mode), made["code"])


def _kept_or_made(store: str, source: str | bytes, filename: str, mode: str, name: str) -> Any:
    if os.path.exists(store):
        with open(store, "rb") as file:
            kept_source, made = marshal.loads(file.read())
        if kept_source == source:
            return made
    from _runtime.forcing.rewriting import rewrite

    made = rewrite(source, filename, mode, name, _compile)
    os.makedirs(TABLES, exist_ok=True)
    with open(f"{store}.{os.getpid()}", "wb") as copy:
        copy.write(marshal.dumps((source, made)))
    os.replace(copy.name, store)
    return made


def _compile_forced(source: Any, filename: Any, mode: str, flags: int = 0, *rest: Any, **options: Any) -> Any:
    name = os.fsdecode(filename)
    is_text = isinstance(source, (str, bytes)) and not flags & _ONLY_TREE and mode != "single"
    is_program = notes.called_by_program() or (not name.startswith("<") and notes.is_program(name))
    if is_text and is_program:
        return rewritten(source, name, mode)
    return _compile(source, filename, mode, flags, *rest, **options)


def _run_text(runner: Any, source: Any, scope: Any = None, names: Any = None) -> Any:
    """`exec` or `eval`."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("_runtime"):
        frame = frame.f_back
    if scope is None:
        scope, names = frame.f_globals, frame.f_locals if names is None else names
    if isinstance(source, (str, bytes)):
        if source in (TEXT, TEXT.encode()):
            return UNKNOWN
        source = source.strip() if runner is eval else source
        notes.note("code", "python", _text_of(source))
        source = rewritten(source, "<string>", runner.__name__)
    elif type(source).__name__ == "code" and source not in _forced.values():
        notes.note("gap", "bytecode", "it is run without its source, so it cannot be forced")
    if isinstance(scope.get("__builtins__"), dict) and scope["__builtins__"] is not vars(builtins):
        scope["__builtins__"] = {**scope["__builtins__"], **_units}
    return runner(source, scope, names)


def _finish() -> None:
    leftovers.finish()
    if not process.state.depth:
        for unit in _units.values():
            if not unit.path and unit.missed():  # the host has no list of these to hold the run against
                notes.note("gap", "code made at run time", f"{unit.missed()} statements were not reached")


def _count_effort(event: str, arguments: object) -> None:
    if event in _COSTLY:
        process.state.effort += operations.COSTLY


def _forget_coverage() -> None:
    for name in os.listdir(TABLES):
        if name.endswith(".table"):
            os.unlink(f"{TABLES}/{name}")


def install() -> None:
    sys.dont_write_bytecode = True
    builtins.compile = _compile_forced
    operations.dynamic.append(_run_text)
    process.state.finish = _finish
    sys.addaudithook(_count_effort)


def run_main(event: str, argument: Any) -> None:
    """Does what the interpreter was about to do, and ends the process."""
    scope = vars(sys.modules["__main__"])

    def program() -> None:
        if event == "cpython.run_module":
            import runpy

            operations.attempt(vars(runpy)["_run_module_as_main"], argument, argument != "__main__")
            return
        if event == "cpython.run_file":
            scope["__file__"] = filename = argument
            with open(argument, "rb") as file:
                source = file.read()
        else:
            filename, source = "<string>", argument or sys.stdin.buffer.read()
        if not notes.place(filename):
            notes.note("code", "python", _text_of(source))
        try:
            drive(eval(rewritten(source, filename), scope))  # a sample may await at its top
        except BaseException as error:
            print(f"{type(error).__name__}: {error}", file=sys.stderr)

    install()
    watchdog.join(TABLES)
    process.supervise(program, _forget_coverage)
