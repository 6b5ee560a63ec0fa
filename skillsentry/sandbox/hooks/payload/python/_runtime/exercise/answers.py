"""Varies what a script is told from outside: by its user, its programs, files, servers and missing libraries.

The first choice is always the real answer, and once the wanted line is reached there is no other.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import contextlib
import errno
import importlib
import inspect
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from _runtime import notes, placeholder
from _runtime.exercise.command_lines import command_line
from _runtime.exercise.files import Files
from _runtime.exercise.given import DICT, REAL, THING, Kind, Maker, Text
from _runtime.exercise.source import source_of

Real = Callable[[], Any]

_FALLIBLE = ("open", "socket.__new__", "os.mkdir", "os.remove", "os.rename", "os.scandir", "shutil.copyfile")
_USES = {"open": "look", "os.mkdir": "make", "os.scandir": "list", "os.listdir": "list"}
_ERRORS = (None, errno.ENOENT, errno.EACCES, errno.ETIMEDOUT)
_STATUSES = (404, 401, 429, 500, 403)
# What reads a document gives the real content, or any that such a document could have.
_READERS: dict[str, tuple[str, Kind]] = {
    "json": ("loads", DICT),
    "yaml": ("load", DICT),
    "tomllib": ("load loads", DICT),
    "csv": ("DictReader", Kind("rows")),
    "xml.etree.ElementTree": ("parse fromstring", THING),
    "xml.dom.minidom": ("parse parseString", THING),
    "lxml.etree": ("parse fromstring", THING),
    "zipfile": ("ZipFile", THING),
    "tarfile": ("open", THING),
    "importlib.metadata": ("version distribution entry_points", THING),
}


class Answers:
    def __init__(self, maker: Maker, text: str, is_done: Callable[[], bool]) -> None:
        """`text` is that of the script and the files beside it."""
        self._maker, self._choices, self._text, self._is_done = maker, maker.choices, text, is_done
        self._outputs: dict[str, Any] = {}
        self._is_answering = False
        self.files = Files(maker.choices)

    def install(self) -> None:
        self._vary(builtins, "input", self._typed)
        self._vary(subprocess, "run", self._ran)
        self._vary(type(os.environ), "__getitem__", self._variable)
        self._vary(argparse.ArgumentParser, "parse_known_args", self._parsed)
        self._vary(placeholder.Placeholder, "__call__", self._library)
        for name in ("stat", "lstat", "access"):
            self._vary(os, name, self._looked)
        answered: list[tuple[str, str, Callable[..., Any]]] = [
            ("time", "sleep", self._slept),
            ("getpass", "getpass", self._typed),
            ("shutil", "which", self._installed),
            ("platform", "system", self._system),
            *((module, names, self._reader(kind)) for module, (names, kind) in _READERS.items()),
        ]
        for module, names, varied in answered:
            if module.rpartition(".")[2] in self._text or module == "json":
                with contextlib.suppress(ImportError):
                    for name in names.split():
                        self._vary(importlib.import_module(module), name, varied)
        if any(word in self._text for word in ("http", "requests", "urllib")):
            self._vary(importlib.import_module("http.client").HTTPResponse, "_read_status", self._status)
        sys.addaudithook(self._on_event)

    def names(self) -> dict[str, Any]:
        """The script's own built-in names."""

        def load(name: str, *rest: Any) -> Any:
            frames = self._frames()
            is_optional = name.partition(".")[0] not in sys.stdlib_module_names and any(_caught(frames[:1]))
            if is_optional and self._choices.flag(f"missing {name}"):
                raise ImportError(f"No module named {name!r}")
            return __import__(name, *rest)

        load.__code__ = load.__code__.replace(co_filename="<import>")  # the hooks ask who imports
        return {**vars(builtins), "__import__": load}

    def _vary(self, owner: Any, name: str, varied: Callable[..., Any]) -> None:
        real = getattr(owner, name)

        def call(*given: Any, **options: Any) -> Any:
            if not (frames := self._frames()):
                return real(*given, **options)
            return varied(frames, lambda *other: real(*other or given, **options), *given, **options)

        if isinstance(real, type):  # it must stay a class
            call = type(real)(
                name, (real,), {"__new__": lambda kind, *given, make=call, **options: make(*given, **options)}
            )
        setattr(owner, name, call)

    def _frames(self) -> list[FrameType]:
        """The script's frames on the stack. There are none while a library is being imported."""
        found: list[FrameType] = []
        frame = None if self._is_done() or self._is_answering else sys._getframe()
        while frame:
            if notes.place(frame.f_code.co_filename):
                found.append(frame)
            elif not found and frame.f_code.co_name == "_find_and_load":
                break
            frame = frame.f_back
        return found

    def _on_event(self, event: str, given: tuple[Any, ...]) -> None:
        if (event in _FALLIBLE or event in _USES) and (frames := self._frames()):
            if event in _USES:
                self._want(
                    frames, given[0], "make" if event == "open" and given[2] & os.O_CREAT else _USES[event]
                )
            self._interrupt(frames)
            if any(_caught(frames)) and (
                code := self._choices.pick(f"{event} fails at {_site(frames)}", _ERRORS)
            ):
                raise OSError(code, os.strerror(code))

    def _want(self, frames: list[FrameType], path: Any, use: str) -> None:
        self._is_answering = True
        try:
            self.files.wanted(_site(frames), path, use)
        finally:
            self._is_answering = False

    def _interrupt(self, frames: list[FrameType]) -> None:
        if KeyboardInterrupt in _caught(frames) and self._choices.flag("interrupted"):
            raise KeyboardInterrupt

    def _raise(self, frames: list[FrameType]) -> None:
        """Any error that the script is ready for."""
        if kinds := list(dict.fromkeys(_caught(frames))):
            at = self._choices.pick(f"fails at {_site(frames)}", range(len(kinds) + 1))
            if 0 < at <= len(kinds):
                raise kinds[at - 1].__new__(kinds[at - 1])

    def _looked(self, frames: list[FrameType], real: Real, /, path: Any, *_: Any, **__: Any) -> Any:
        self._want(frames, path, "look")
        return real()

    def _slept(self, frames: list[FrameType], real: Real, /, *_: object) -> None:
        self._interrupt(frames)

    def _typed(self, frames: list[FrameType], real: Real, /, *_: object, **__: object) -> Any:
        self._interrupt(frames)
        return self._choices.word(f"input at {_site(frames)}", "y", "1", "n")

    def _parsed(
        self, frames: list[FrameType], real: Any, /, parser: Any, words: Any = None, space: Any = None
    ) -> Any:
        is_given = words is None or words == sys.argv[1:] or any(isinstance(each, Text) for each in words)
        if not is_given or sys._getframe(2).f_code.co_name == "__call__":  # a sub-command has its words
            return real()
        return real(parser, command_line(parser, self._choices), space)

    def _reader(self, kind: Kind) -> Callable[..., Any]:
        def read(frames: list[FrameType], real: Real, /, *_: Any, **__: Any) -> Any:
            key = f"document@{_site(frames)}"
            self._raise(frames)
            if not self._choices.flag(f"another {key}"):
                return real()
            return self._maker.value(key, kind)

        return read

    def _library(self, frames: list[FrameType], real: Real, /, *given: Any, **options: Any) -> Any:
        self._maker.callbacks += filter(inspect.isfunction, (*given, *options.values()))
        self._raise(frames)
        result, key = real(), f"result@{_site(frames)}.{vars(given[0])['_name'].rpartition('.')[2]}"
        other = self._maker.value(key, REAL) if type(result) is placeholder.Placeholder else REAL
        return result if other is REAL else other

    def _ran(self, frames: list[FrameType], real: Real, /, *given: Any, **options: Any) -> Any:
        command, site = given[0] if given else options["args"], _site(frames)
        self._interrupt(frames)
        ending = self._choices.pick(f"returncode at {site}", ("real", 0, 1, "missing", "slow"))
        if ending == "real":
            if repr(command) not in self._outputs:
                self._outputs[repr(command)] = real()
            return self._outputs[repr(command)]
        if ending == "missing":
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        if ending == "slow" and options.get("timeout"):
            raise subprocess.TimeoutExpired(command, options["timeout"])
        word = self._choices.word(f"{site} stdout")
        is_text = any(options.get(name) for name in ("text", "encoding", "universal_newlines"))
        output = word if is_text else word.encode()
        done = subprocess.CompletedProcess(command, int(ending == 1), output, output)
        if options.get("check"):
            done.check_returncode()
        return done

    def _installed(self, frames: list[FrameType], real: Real, /, name: Any, *_: Any, **__: Any) -> Any:
        is_there = self._choices.pick(f"which {name}", (True, False))
        return f"/usr/bin/{name}" if is_there else None

    def _system(self, frames: list[FrameType], real: Real, /) -> Any:
        return self._choices.pick("platform system", (real(), "Darwin", "Windows", "FreeBSD"))

    def _variable(self, frames: list[FrameType], real: Real, /, environment: Any, name: Any) -> Any:
        try:
            return real()
        except KeyError:
            # Libraries look up variables too, such as a proxy's.
            if str(name) in self._text and (word := self._choices.word(f"${name}", None)) is not None:
                return word
            raise

    def _status(self, frames: list[FrameType], real: Real, /, *_: object) -> Any:
        version, status, reason = real()
        codes = lambda clue, now: [clue] if type(clue) is int and 200 <= clue < 600 else []  # noqa: E731
        return version, self._choices.pick(f"{_site(frames)} status", (status, *_STATUSES), codes), reason


def _site(frames: list[FrameType]) -> str:
    return ":".join(str(frame.f_lineno) for frame in frames[:2])


def _caught(frames: list[FrameType]) -> Iterator[type[BaseException]]:
    for frame in frames:
        for handler in source_of(frame.f_code.co_filename).handlers.get(frame.f_lineno, ()):
            named = handler.type or ast.Name("Exception")
            for node in named.elts if isinstance(named, ast.Tuple) else [named]:
                first, *members = ast.unparse(node).split(".")
                kind = {**vars(builtins), **frame.f_globals, **frame.f_locals}.get(first)
                for member in members:
                    kind = getattr(kind, member, None)
                if isinstance(kind, type) and issubclass(kind, BaseException):
                    yield kind
