"""Puts rewritten code in the place of the program's: its scripts, its modules and the text that it runs."""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import sys
import zlib
from importlib.util import decode_source

from _runtime import notes
from _runtime.forcing import leftovers, operations, process
from _runtime.forcing.statements import Statements
from _runtime.forcing.unit import TABLES, Unit
from _runtime.forcing.unknown import TEXT, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

_COSTLY = ("subprocess.Popen", "os.system", "os.posix_spawn", "socket.connect")
_compile = builtins.compile
_forced: dict[tuple[str, str, str], CodeType] = {}
_units: list[Unit] = []


def rewritten(source: str | bytes, filename: str, mode: str = "exec") -> CodeType:
    """Raises what `compile` would."""
    text = source if isinstance(source, str) else decode_source(source)
    if (text, filename, mode) not in _forced:
        tree: Any = _compile(source, filename, mode, ast.PyCF_ONLY_AST, True)
        path, limit = notes.place(filename), sys.getrecursionlimit()
        key = zlib.crc32(f"{path}\0{mode}\0{text}".encode(errors="replace"))
        unit = Unit(f"__unit{len(_units)}__", path, key, text)
        _units.append(unit)
        rewriter = Statements(unit)
        sys.setrecursionlimit(limit + 4000)
        try:
            rewriter.rewrite(tree)
            code = _compile(tree, filename, mode, __future__.annotations.compiler_flag, True)
            unit.open_table()
        except (SyntaxError, RecursionError, ValueError, TypeError, OSError) as error:
            code = _compile(source, filename, mode, 0, True)
            notes.note("gap", os.path.basename(filename), f"it could not be forced: {error}")
            _units.remove(unit)
        setattr(builtins, unit.name, unit)
        for name in rewriter.shape.loads:  # a skipped statement may have been the one to set it
            if not name.startswith("__"):
                vars(builtins).setdefault(name, UNKNOWN)
        _forced[text, filename, mode] = code
    return _forced[text, filename, mode]


def _compile_forced(source: Any, filename: Any, mode: str, flags: int = 0, *rest: Any, **options: Any) -> Any:
    name = os.fsdecode(filename)
    is_text = isinstance(source, (str, bytes)) and not flags & ast.PyCF_ONLY_AST and mode != "single"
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
        notes.note("code", "python", source if isinstance(source, str) else source.decode(errors="replace"))
        source = rewritten(source, "<string>", runner.__name__)
    elif type(source).__name__ == "code" and source not in _forced.values():
        notes.note("gap", "bytecode", "it is run without its source, so it cannot be forced")
    if isinstance(scope.get("__builtins__"), dict) and scope["__builtins__"] is not vars(builtins):
        scope["__builtins__"] = {**scope["__builtins__"], **{unit.name: unit for unit in _units}}
    return runner(source, scope, names)


def _finish() -> None:
    leftovers.finish()
    if not process.state.depth:
        for unit in _units:
            if not unit.path and unit.missed():  # the host has no list of these to hold the run against
                notes.note("gap", "code made at run time", f"{unit.missed()} statements were not reached")


def _count_effort(event: str, arguments: object) -> None:
    if event in _COSTLY:
        process.state.effort += operations.COSTLY


def _forget_coverage() -> None:
    for name in os.listdir(TABLES):
        os.unlink(f"{TABLES}/{name}")


def install() -> None:
    import select

    vars(select).pop("epoll", None)  # a copy would share it with its parent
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
        try:
            exec(rewritten(source, filename), scope)
        except BaseException as error:
            print(f"{type(error).__name__}: {error}", file=sys.stderr)

    install()
    process.supervise(program, _forget_coverage)
