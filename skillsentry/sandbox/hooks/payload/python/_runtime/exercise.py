"""Calls a function of an unmodified script, or starts the script, until a line of it is reached.

python3 -m _runtime.exercise SCRIPT FUNCTION LINE VALUES. Each try changes a few of the inputs of the try
that got nearest. The order of the tries is always the same.
"""

from __future__ import annotations

import argparse
import ast
import contextlib
import inspect
import json
import os
import signal
import sys
from types import FrameType
from typing import Any

from _runtime import notes
from _runtime.answers import Answers
from _runtime.given import Choices

_MOST_TRIES = 800
_MOST_LINES = 250_000
_MOST_COSTLY = 25  # requests and programs
_LINES_A_TRY = 30_000
_SECONDS_A_TRY = 2.0


class _Stop(BaseException):
    pass


class _Exercise:
    def __init__(self, path: str, name: str, line: int, values: list[Any]) -> None:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        self._path, self._name, self._line = path, name, line
        self._code = compile(tree, path, "exec", dont_inherit=True)
        around = [
            n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n.lineno <= line <= (n.end_lineno or 0)
        ]
        tests = [getattr(node, "test", None) or getattr(node, "subject", None) for node in around]
        constants = (n.value for test in tests if test for n in ast.walk(test) if isinstance(n, ast.Constant))
        self._around = {node.lineno for node in around}
        self._first = min(self._around, default=1) if name else 1
        self._choices = Choices([*constants, *values])
        self._reached: set[int] = set()
        self._noted: set[int] = set()
        self._steps = self._all_steps = self._costly = 0
        bodies = (node.body for node in ast.walk(tree) if isinstance(node, ast.Try) and node.handlers)
        guarded = {n for body in bodies for n in range(body[0].lineno, (body[-1].end_lineno or 0) + 1)}
        self._answers = Answers(self._choices, path, guarded, lambda: line in self._reached)

    def run(self) -> None:
        sys.addaudithook(self._count)
        self._answers.install()
        signal.signal(signal.SIGALRM, _stop)
        parse = argparse.ArgumentParser.parse_known_args

        def parse_drawn(parser: argparse.ArgumentParser, args: Any = None, namespace: Any = None) -> Any:
            return parse(parser, self._choices.command_line(parser) if args is None else args, namespace)

        argparse.ArgumentParser.parse_known_args = parse_drawn  # type: ignore[method-assign, assignment]
        scope = self._scope("module")
        if self._name:
            self._try(lambda: exec(self._code, scope))
        best, breadth = (-1, -1), 0
        for number in range(_MOST_TRIES):
            self._try(lambda: self._call(scope) if self._name else exec(self._code, self._scope("__main__")))
            self._all_steps += self._steps
            if self._line in self._reached or self._costly > _MOST_COSTLY or self._all_steps > _MOST_LINES:
                return
            before = (line for line in self._reached if self._first <= line < self._line)
            score = len(self._around & self._reached), max(before, default=0)
            # Among equals, more lines mostly mean a helper that got further, but may be a dead end.
            is_kept = score > best or (score == best and (len(self._reached) >= breadth or number % 4 == 0))
            self._choices.change(is_kept)
            best, breadth = (score, len(self._reached)) if is_kept else (best, breadth)

    def _scope(self, name: str) -> dict[str, Any]:
        folder, package = os.path.dirname(self._path), list[str]()
        sys.path[:0] = [each for each in (folder, os.path.dirname(folder)) if each not in sys.path]
        while os.path.exists(f"{folder}/__init__.py"):
            folder, part = os.path.split(folder)
            package.insert(0, part)
        sys.path += [folder] if folder not in sys.path else []
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(
            __file__=self._path, __package__=".".join(package), __builtins__=self._answers.names()
        )
        return vars(module)

    def _try(self, action: Any) -> None:
        self._reached, self._steps = set(), 0
        sys.argv[:] = [self._path]
        with contextlib.suppress(BaseException):
            try:
                sys.argv += self._choices.words()
                signal.setitimer(signal.ITIMER_REAL, _SECONDS_A_TRY)
                sys.settrace(self._enter)
                action()
            finally:
                sys.settrace(None)
                signal.setitimer(signal.ITIMER_REAL, 0)

    def _call(self, scope: dict[str, Any]) -> None:
        first, *members = self._name.split(".")
        target = scope[first]
        for member in members:
            is_method = inspect.isfunction(vars(target).get(member)) or isinstance(
                vars(target).get(member), property
            )
            if member != "__init__":
                target = getattr(self._instance(target) if is_method else target, member)
        result = self._apply(inspect.unwrap(target) if not members else target, "")
        if inspect.iscoroutine(result):
            import asyncio

            asyncio.run(result)
        elif inspect.isgenerator(result):
            list(result)
        elif hasattr(result, "gen"):  # a context manager
            list(result.gen)

    def _instance(self, kind: Any) -> Any:
        return self._apply(kind, "self.")

    def _apply(self, function: Any, prefix: str) -> Any:
        arguments, options = [], {}
        for name, parameter in inspect.signature(function).parameters.items():
            is_optional = parameter.default is not parameter.empty
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                continue
            is_left = is_optional and not self._choices.pick(f"{prefix}{name}?", 2)
            value = parameter.default if is_left else self._choices.value(prefix + name, parameter.annotation)
            if parameter.kind is parameter.KEYWORD_ONLY:
                options[name] = value
            else:
                arguments.append(value)
        return function(*arguments, **options)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._follow if frame.f_code.co_filename == self._path else None

    def _follow(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self._steps += 1
            self._reached.add(frame.f_lineno)
            if frame.f_lineno not in self._noted:
                self._noted.add(frame.f_lineno)
                notes.line(self._path, frame.f_lineno)
            if self._steps > _LINES_A_TRY:
                raise _Stop
        return self._follow

    def _count(self, event: str, arguments: object) -> None:
        self._costly += event in ("subprocess.Popen", "os.system", "socket.connect")


def _stop(*_: object) -> None:
    raise _Stop


if __name__ == "__main__":
    _Exercise(sys.argv[1], sys.argv[2], int(sys.argv[3]), json.loads(sys.argv[4])).run()
