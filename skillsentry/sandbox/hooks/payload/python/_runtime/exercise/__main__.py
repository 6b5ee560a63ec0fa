"""Calls a function of an unmodified script, or starts the script, until a line of it is reached.

python3 -m _runtime.exercise SCRIPT FUNCTION LINE VALUES WITHHELD. The order of the tries is always the same.
"""

from __future__ import annotations

import contextlib
import glob
import inspect
import io
import json
import os
import signal
import sys
import threading
import time
from typing import Any

from _runtime import installed, placeholder
from _runtime.driving import drive
from _runtime.exercise.answers import Answers
from _runtime.exercise.choices import Choices
from _runtime.exercise.clues import Clues
from _runtime.exercise.given import Maker
from _runtime.exercise.search import Search
from _runtime.exercise.source import source_of
from _runtime.exercise.trail import Stop, Trail
from _runtime.meter import spent

_MOST_STEPS = 1_200_000
_STEPS_FOR_A_TRY, _STEPS_FOR_AN_ACT = 250, 5000  # a request or a program costs as much as so many lines
_MOST_SECONDS, _SECONDS_A_TRY = 6.0, 2.0  # of processor time, for libraries whose steps are not seen
_HEAD_START = 3  # the search that is nearest gets so many times the steps of another
_LAST_CHANGES = 10
_SET_UPS = ("setUp", "setup_method")


class _Exercise:
    def __init__(self, path: str, name: str, line: int, clues: Clues) -> None:
        source = source_of(path)
        self._path, self._line, self._clues = path, line, clues
        self._code = compile(source.tree, path, "exec", dont_inherit=True)
        calls = source.calls_leading_to(name) if name else {}
        self._starts = list(dict.fromkeys([name, *list(calls)[:2], *([""] if "" in calls else [])]))
        ways = [statement for lines in calls.values() for each in lines for statement in source.way_to(each)]
        self._choices = Choices()
        self._maker = Maker(self._choices)
        self._trail = Trail(path, line, source.way_to(line), ways, self._choices)
        self._text = (
            "".join(map(_text_of, glob.glob(glob.escape(os.path.dirname(path)) + "/*.py"))) + source.text
        )
        self._answers = Answers(self._maker, self._text, lambda: self._trail.is_there)
        self._loaded: tuple[dict[str, Any], dict[str, Any]] | None = None  # the module, and what it asked for
        self._folder = os.getcwd()

    def run(self) -> None:
        self._answers.install()
        sys.addaudithook(self._count)
        signal.signal(signal.SIGVTALRM, _stop)
        installed.tracer[0] = self._trail.enter
        threading.settrace(installed.tracer[0])
        searches, trail = [Search(start, self._clues) for start in self._starts], self._trail
        while searches and trail.steps < _MOST_STEPS and time.process_time() < _MOST_SECONDS:
            nearest = max(searches, key=lambda each: each.best[0])
            search = min(
                searches,
                key=lambda each: (
                    (each.cost + 20_000 * (each is not nearest)) / (_HEAD_START if each is nearest else 1)
                ),
            )
            if (changed := search.next()) is None:
                searches.remove(search)
                continue
            before = trail.steps
            self._try(search.start, changed)
            search.cost += trail.steps - before
            if trail.is_there:
                is_chosen = source_of(self._path).is_chosen(self._line)
                for key, option in self._clues.changes(trail, self._choices)[: _LAST_CHANGES * is_chosen]:
                    self._try(search.start, {**changed, key: option})
                return
            search.learn(trail, self._choices)

    def _try(self, start: str, changed: dict[str, Any]) -> None:
        self._choices.begin(changed)
        self._trail.steps += _STEPS_FOR_A_TRY
        self._trail.begin()
        self._maker.callbacks.clear()
        placeholder._truths.clear()
        sys.argv[:] = [self._path]
        if "argv[" in self._text:
            count = self._choices.pick("len argv", (1, 2, 0, 3, 4))
            sys.argv += [self._choices.word(f"{number} argv") for number in range(1, count + 1)]
        typed = self._choices.word("stdin") if "stdin" in self._text else ""
        sys.stdin, sys.stdout, sys.stderr = (
            io.TextIOWrapper(io.BytesIO(each.encode())) for each in (typed, "", "")
        )
        self._bounded(lambda: self._call(start) if start else exec(self._code, self._scope("__main__")))
        for callback in self._maker.callbacks[:]:
            code = getattr(callback, "__code__", None)
            if (
                code
                and code.co_filename == self._path
                and code.co_firstlineno <= self._line <= _last_line(code)
            ):
                self._bounded(lambda: self._finish(self._maker.call(callback, "callback.")))  # noqa: B023
                break
        self._trail.leave()
        self._answers.files.put_back()
        os.chdir(self._folder)

    def _bounded(self, action: Any) -> None:
        with contextlib.suppress(BaseException):
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_A_TRY)
                _stop_at(spent() + 2 * _SECONDS_A_TRY)
                sys.settrace(installed.tracer[0])
                action()
            finally:
                sys.settrace(None)
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
                signal.setitimer(signal.ITIMER_REAL, 0)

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

    def _module(self, wanted: str) -> dict[str, Any]:
        """It is loaded again only when something that it asked for has changed."""
        asked, changed = self._choices.asked, self._choices.changed
        if self._loaded and all(changed.get(k, q.options[0]) == q.answer for k, q in self._loaded[1].items()):
            asked.update(self._loaded[1])
            return self._loaded[0]
        scope, before = self._scope("module"), set(asked)
        try:
            exec(self._code, scope)
        except (Exception, SystemExit):
            if wanted not in scope:
                raise
        self._loaded = scope, {key: asked[key] for key in asked if key not in before}
        if not self._trail.is_there:
            self._trail.begin()
        return scope

    def _call(self, start: str) -> None:
        first, _, member = start.partition(".")
        target = self._module(first)[first]
        if not member:
            self._finish(self._maker.call(inspect.unwrap(target)))
            return
        if not isinstance(vars(target).get(member), (staticmethod, classmethod)):
            methods = [
                n
                for n, each in vars(target).items()
                if inspect.isfunction(each) and n not in (member, "__init__")
            ]
            target = self._maker.instance("self", target)
            # Another method may have to fill the object in.
            earlier = self._choices.pick("earlier", [*(n for n in _SET_UPS if n in methods), "", *methods])
            if earlier:
                drive(self._maker.call(getattr(target, earlier), earlier + "."))
        if member != "__init__":
            self._finish(self._maker.call(getattr(target, member)))

    def _finish(self, result: Any) -> None:
        if inspect.isfunction(result):  # a decorator's or a factory's
            result = self._maker.call(result, "result.")
        drive(result.gen if isinstance(result, contextlib._GeneratorContextManagerBase) else result)

    def _count(self, event: str, arguments: object) -> None:
        if event in ("subprocess.Popen", "os.system", "socket.connect"):
            self._trail.steps += _STEPS_FOR_AN_ACT


def _text_of(path: str) -> str:
    with open(path, errors="replace") as file:
        return file.read()


def _last_line(code: Any) -> int:
    return max(line or 0 for _, _, line in code.co_lines())


def _stop(*_: object) -> None:
    raise Stop


def _stop_at(moment: float) -> None:
    if (left := moment - spent()) <= 0:
        raise Stop
    signal.signal(signal.SIGALRM, lambda *_: _stop_at(moment))
    signal.setitimer(signal.ITIMER_REAL, left)


if __name__ == "__main__":
    _Exercise(sys.argv[1], sys.argv[2], int(sys.argv[3]), Clues(*map(json.loads, sys.argv[4:6]))).run()
    os._exit(0)  # a thread of the script's may never end
