"""Follows one try: how far it got on the way to the line, and what it ran where it left that way."""

from __future__ import annotations

import ast
import os
from types import FrameType
from typing import Any

from _runtime import notes
from _runtime.exercise.choices import Choices
from _runtime.exercise.source import lines_of

_STEPS_A_TRY = 60_000

Place = tuple[str, int]


class Stop(BaseException):
    """Ends a try that takes too long."""


class Trail:
    def __init__(self, path: str, line: int, own: list[ast.stmt], callers: list[ast.stmt], choices: Choices):
        """`own` is the way inside the line's function, and `callers` the ways to the calls of that."""
        self._path, self._line, self._choices = path, line, choices
        self._way = {node.lineno: node for node in (*callers, *own)}
        self._own = {node.lineno for node in own}
        self._noted: set[Place] = set()
        self.steps = 0  # of all tries
        self.begin()

    def begin(self) -> None:
        self.seen: set[object] = set()
        self.frames: dict[Place, FrameType] = {}  # up to where it left the way, the latest last
        self.asked: list[str] = []  # the inputs, likewise
        self.error = ""
        self.is_there = False
        self._passed: set[int] = set()
        self._beyond: set[Place] = set()  # the lines that ran inside the last statement of the way
        self._at: tuple[FrameType, range] | None = None
        self._limit = self.steps + _STEPS_A_TRY

    def score(self) -> tuple[int, int, int]:
        own = len(self._passed & self._own)
        return own, 0 if own else len(self._passed), len(self._beyond)

    def leave(self) -> None:
        if self._at or not self._passed:
            self._at, self.asked = None, list(self._choices.asked)

    def enter(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        return self._follow if notes.place(frame.f_code.co_filename) else None

    def _follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        place = frame.f_code.co_filename, frame.f_lineno
        if event == "line":
            self._step(frame, place)
        elif event == "exception" and (self._at or not self._passed):
            self.seen.add((place, frame.f_lasti, argument[0].__name__))
            self.error = (
                " ".join(each for each in argument[1].args if type(each) is str)[:300]
                if isinstance(argument[1], BaseException)
                else ""
            )
        elif event == "return" and self._at and self._at[0] is frame:
            self.leave()
        return self._follow

    def _step(self, frame: FrameType, place: Place) -> None:
        self.steps += 1
        if self.steps > self._limit:
            raise Stop
        path, line = place
        self.seen.add(place)
        if place not in self._noted:
            self._noted.add(place)
            notes.line(os.path.abspath(path), line)
        if self.is_there:
            return
        if path == self._path and line in self._way and line not in self._passed:
            if line in self._own or not self._passed & self._own:
                self._passed.add(line)
                self._at, self._beyond, self.error = (frame, lines_of(self._way[line])), set(), ""
        elif self._at and self._at[0] is frame and line not in self._at[1]:
            self.leave()
        if self._at or not self._passed:
            self._beyond.add(place)
            self.frames.pop(place, None)
            self.frames[place] = frame
        if place == (self._path, self._line):
            self.is_there, self.asked = True, list(self._choices.asked)
