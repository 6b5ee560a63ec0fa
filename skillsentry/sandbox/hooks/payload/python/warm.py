"""Starts one script after another, each in a fork that has the script's libraries imported already.

Its standard input brings the script, its arguments and its folder, and then the three streams.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import atexit
import builtins
import contextlib
import gc
import importlib
import io
import marshal
import os
import re
import struct
import sys
from importlib.machinery import SourceFileLoader

from _runtime import notes

_IMPORT = re.compile(r"^([ \t]*)(?:from +([\w.]+) +import|import +([\w., ]+))", re.MULTILINE)
_ACT_WHEN_IMPORTED = re.compile(r"(.*\.)?(this|antigravity|readline|idlelib|turtle\w*|__\w+)(\..*)?")
_USUAL = ("_runtime.imports", "locale", "shutil", "traceback")
_BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_FORCED = notes.settings()["forced"]
_read: set[str] = set()


def _imports_of(path: str) -> list[str]:
    """With those of the skill's own modules. Only forced code is sure to get to an indented one."""
    if path in _read or not os.path.isfile(path):
        return []
    _read.add(path)
    with open(path, errors="replace") as file:
        found = _IMPORT.findall(file.read())
    names = [
        words.split()[0]
        for indent, *lists in found
        for words in "".join(lists).split(",")
        if words.strip() and (_FORCED or not indent)
    ]
    own = {name: notes.settings("modules").get(name) for name in names}
    inner = (_imports_of(f"{folder}/{name}.py") for name, folder in own.items() if folder)
    return [*names, *(name for each in inner for name in each)]


def _load(names: list[str]) -> None:
    """Only the system's own. A skill's package could take the place of any but a standard one."""
    whole = sys.path[:]
    sys.path[:] = [path for path in whole if path.startswith("/usr/") and notes.PACKAGES not in path]
    for name in names:
        is_known = not notes.settings()["packages"] or name.partition(".")[0] in sys.stdlib_module_names
        if (is_known or name in _USUAL) and not _ACT_WHEN_IMPORTED.fullmatch(name):
            with contextlib.suppress(Exception):
                importlib.import_module(name)
    sys.path[:] = whole
    sys.stdout.flush()
    gc.freeze()


def _is_shadowed() -> bool:
    """Whether a fresh interpreter would find a file of the program's where this one has a library."""
    folders = (folder for folder in sys.path if not folder.startswith(("/usr/", "/etc/runtime/")))
    names = (name for folder in folders if os.path.isdir(folder) for name in os.listdir(folder))
    return any(name.partition(".")[0] in sys.modules for name in names if name != "__main__.py")


def _serve() -> list[str]:
    """Returns in a fork."""
    control = _socket.socket(fileno=os.dup(0))
    _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)
    while request := control.recv(1 << 18):
        words, folder = marshal.loads(request)
        _load(_imports_of(words[0]))
        os.write(0, b".")
        streams = struct.unpack("3i", control.recvmsg(1, 64)[1][0][2])
        is_fork = os.fork() == 0
        for number, stream in enumerate(streams):
            if is_fork:
                os.dup2(stream, number)
            os.close(stream)
        if is_fork:
            control.close()
            os.setsid()
            os.chdir(folder)
            _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
            return list(words)
    os._exit(0)


def _run(words: list[str]) -> int:
    sys.argv, sys.orig_argv = words, ["python3", *words]
    sys.path.insert(0, os.path.dirname(os.path.realpath(words[0])))
    for folder in list(sys.path_importer_cache):
        if not folder.startswith("/usr/"):
            del sys.path_importer_cache[folder]
    if _is_shadowed() or not os.path.isfile(words[0]):
        os.execv(sys.executable, sys.orig_argv)
    scope, loader = vars(sys.modules["__main__"]), SourceFileLoader("__main__", words[0])
    scope.update(__file__=words[0], __cached__=None, __loader__=loader, __builtins__=builtins)
    if _FORCED:
        from _runtime.forcing import loading

        loading.run_main("cpython.run_file", words[0])
    try:
        exec(compile(loader.get_data(words[0]), words[0], "exec", dont_inherit=True), scope)
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return leaving.code or 0
        print(leaving.code, file=sys.stderr)
    except BaseException as error:
        inner = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(inner), inner)
    else:
        return 0
    return 1


def _end(status: int, shared: set[str]) -> None:
    """As the interpreter would, but it leaves the shared modules alone: tearing them down copies them."""
    try:
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        for name in sys.modules.keys() - shared:
            del sys.modules[name]
        files = [each for each in gc.get_objects() if type(each) in _BUFFERED]
        gc.collect()
        for file in (*files, sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                file.flush()
    finally:
        os._exit(status & 0xFF)


def main() -> None:
    del sys.path[0]
    ours, sys.modules["__main__"] = sys.modules["__main__"], type(sys)("__main__")
    sys.modules["_runtime.warm"] = ours
    if _FORCED:
        from _runtime.forcing import loading, rewriting  # noqa: F401
    _load(list(_USUAL))
    words = _serve()
    shared = set(sys.modules) - {"__main__"}
    _end(_run(words), shared)


main()
