"""Gives each part of the code that is being rewritten a slot in the table of what has run."""

from __future__ import annotations

from _runtime.forcing.shapes import Shape


class Layout:
    def __init__(self, name: str) -> None:
        self.name = name  # by which the rewritten code finds its unit
        self._size = 1
        self._spots: dict[int, tuple[int, int]] = {}
        self._functions: list[tuple[int, int, int]] = []  # the slots that each spans, and its class's
        self._branches: list[tuple[int, int, Shape, Shape, Shape | None]] = []

    def slot(self, count: int = 1) -> int:
        self._size += count
        return self._size - count

    def statement(self, line: int, column: int) -> int:
        self._spots[self._size] = (line, column)
        return self.slot()

    def branch(self, line: int, yes: Shape, no: Shape, scope: Shape | None = None) -> int:
        """One without a scope is part of an expression, and chooses its value."""
        self._branches.append((self.slot(2), line, yes, no, scope))
        return len(self._branches) - 1

    def open_function(self, owner: int) -> int:
        self._functions.append((self._size, 0, owner))
        return len(self._functions) - 1

    def close_function(self, number: int) -> None:
        first, _, owner = self._functions[number]
        self._functions[number] = (first, self._size, owner)

    def as_data(self) -> dict[str, object]:
        branches = [
            (
                slot,
                line,
                scope is None or yes.chooses(scope) or no.chooses(scope),
                [no.calls, yes.calls],
                [set(no.loads), set(yes.loads)],
                yes.stores | no.stores,
            )
            for slot, line, yes, no, scope in self._branches
        ]
        return {"size": self._size, "spots": self._spots, "functions": self._functions, "branches": branches}
