"""Varies what an exercised script is told from outside: by its user, its programs, its files and servers.

The first choice is always the real answer, and once the wanted line is reached there is no other.
"""

from __future__ import annotations

import builtins
import errno
import http.client
import json
import os
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from _runtime.given import Choices, Given

_FALLIBLE = ("open", "socket.__new__", "os.mkdir", "os.remove", "os.rename", "os.scandir", "shutil.copyfile")
_STATUSES = (404, 401, 429, 500)


class Answers:
    def __init__(self, choices: Choices, path: str, guarded: set[int], is_done: Callable[[], bool]) -> None:
        """`guarded` holds the lines that are inside a `try`."""
        self._choices, self._path, self._guarded, self._is_done = choices, path, guarded, is_done
        self._outputs: dict[str, Any] = {}
        with open(path, errors="replace") as file:
            self._source = file.read()

    def install(self) -> None:
        sys.addaudithook(self._fail)
        for owner, name, varied in (
            (builtins, "input", self._typed),
            (json, "loads", self._parsed),
            (subprocess, "run", self._ran),
            (type(os.environ), "__getitem__", self._variable),
            (http.client.HTTPResponse, "_read_status", self._status),
        ):
            setattr(owner, name, self._around(getattr(owner, name), varied))

    def names(self) -> dict[str, Any]:
        """The script's own built-in names."""

        def load(name: str, *rest: Any) -> Any:
            if name.partition(".")[0] not in sys.builtin_module_names and self._fails(name):
                raise ImportError(f"No module named {name!r}")
            return __import__(name, *rest)

        load.__code__ = load.__code__.replace(co_filename="<import>")  # the hooks ask who imports
        return {**vars(builtins), "__import__": load}

    def _around(self, real: Callable[..., Any], varied: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            lines = self._lines()
            if not lines:
                return real(*arguments, **options)
            return varied(
                f"{varied.__name__}{lines[:2]}", lambda: real(*arguments, **options), *arguments, **options
            )

        return call

    def _lines(self) -> list[int]:
        """The script's lines on the stack. There are none while a library is being imported."""
        found: list[int] = []
        frame: Any = None if self._is_done() else sys._getframe()
        while frame:
            if frame.f_code.co_filename == self._path:
                found.append(frame.f_lineno)
            elif not found and frame.f_code.co_name == "_find_and_load":
                break
            frame = frame.f_back
        return found

    def _fails(self, key: str) -> bool:
        lines = self._lines()
        return not self._guarded.isdisjoint(lines) and bool(self._choices.pick(f"{key}{lines[:2]}", 2))

    def _fail(self, event: str, arguments: object) -> None:
        if event in _FALLIBLE and self._fails(event):
            code = (errno.ENOENT, errno.EACCES, errno.ETIMEDOUT)[self._choices.pick("errno", 3)]
            raise OSError(code, os.strerror(code))

    def _typed(self, key: str, real: Callable[[], Any], /, *_: object) -> str:
        return ("y", "1", "n", self._choices.word(key))[self._choices.pick(key, 4)]

    def _parsed(self, key: str, real: Callable[[], Any], /, *given: Any, **_: Any) -> Any:
        choice = self._choices.pick(key, 3)
        if choice == 2 and self._fails(key):
            raise json.JSONDecodeError("Expecting value", "", 0)
        return self._choices.value(key, "dict") if choice or isinstance(given[0], Given) else real()

    def _ran(self, key: str, real: Callable[[], Any], /, *given: Any, **options: Any) -> Any:
        command, choice = given[0] if given else options["args"], self._choices.pick(key, 5)
        if choice == 0:
            if repr(command) not in self._outputs:
                self._outputs[repr(command)] = real()
            return self._outputs[repr(command)]
        if choice == 3:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        if choice == 4 and options.get("timeout"):
            raise subprocess.TimeoutExpired(command, options["timeout"])
        word, is_text = self._choices.word(key), options.get("text") or options.get("encoding")
        output: Any = word if is_text else word.encode()
        done = subprocess.CompletedProcess(command, int(choice == 2), output, output)
        if options.get("check"):
            done.check_returncode()
        return done

    def _variable(self, key: str, real: Callable[[], Any], /, environment: Any, name: Any) -> Any:
        try:
            return real()
        except KeyError:
            is_own = str(name) in self._source  # libraries look up variables too, such as a proxy's
            if is_own and self._choices.pick(f"${name}?", 2):
                return self._choices.word(f"${name}")
            raise

    def _status(self, key: str, real: Callable[[], Any], /, *_: object) -> Any:
        version, status, reason = real()
        return version, (status, *_STATUSES)[self._choices.pick(key, len(_STATUSES) + 1)], reason
