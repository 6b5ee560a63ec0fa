"""Chooses the next try. It goes on from those that did something new, mostly from the furthest."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Any

from _runtime.exercise.choices import Choices
from _runtime.exercise.clues import Change, Clues
from _runtime.exercise.trail import Trail

_TRIES_FOR_A_LINE = 12  # so many tries without a gain weigh as much as one line less
_GAINS_FOR_AN_ERROR = 2


@dataclass
class _Lead:
    changed: dict[str, Any]
    score: tuple[int, int, int]
    changes: list[Change]
    tries: int = 0

    def promise(self) -> tuple[int, int, float]:
        return self.score[0], self.score[1], self.score[2] - self.tries / _TRIES_FOR_A_LINE


class Search:
    def __init__(self, start: str, clues: Clues) -> None:
        self.start, self._clues = start, clues
        self._leads: list[_Lead] = []
        self._seen: set[object] = set()
        self._tried: set[str] = set()
        self._failures: list[object] = []
        self._random = random.Random(0)
        self.cost = 0
        self.best = (0, 0, 0)

    def next(self) -> dict[str, Any] | None:
        """None once nothing is left to vary."""
        while self._tried and (leads := [each for each in self._leads if each.tries < 3 * len(each.changes)]):
            lead = max(reversed(leads), key=_Lead.promise)
            # First each change alone, then some together.
            changes = lead.changes[lead.tries : lead.tries + 1] or self._random.choices(lead.changes, k=3)
            lead.tries += 1
            changed = {**lead.changed, **dict(changes)}
            if (name := repr(sorted(changed.items()))) not in self._tried:
                self._tried.add(name)
                return changed
        if self._tried:
            return None
        self._tried.add("[]")
        return {}

    def learn(self, trail: Trail, choices: Choices) -> None:
        score = trail.score()
        seen = {*trail.seen, score}
        # An input that nothing asked for before is a gain too, unless the try fell back or keeps failing.
        is_stuck = bool(trail.error) and self._failures.count((score, trail.error)) >= _GAINS_FOR_AN_ERROR
        has_new_input = score >= self.best and not is_stuck and not self._seen.issuperset(trail.asked)
        if has_new_input or not seen <= self._seen:
            self._failures.append((score, trail.error))
            self._seen |= {*seen, *trail.asked}
            if score[:2] >= self.best[:2]:
                self._leads.append(_Lead(choices.changed, score, self._clues.changes(trail, choices)))
        self.best = max(self.best, score)
