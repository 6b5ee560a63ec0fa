"""One piece of rewritten code: what has been covered in it, and which way each of its branches goes."""

from __future__ import annotations

import mmap
import os
import sys

from _runtime import notes
from _runtime.forcing import operations, process
from _runtime.forcing.operations import errors, is_guess, operands, truth
from _runtime.forcing.process import state
from _runtime.forcing.unknown import TEXT, UNKNOWN, Unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Callable, Iterator
    from typing import Any

BOTH, FLIPPED = 2, 3  # a branch's plan, besides False and True
TABLES = f"/dev/shm/.{TEXT}"  # shared by every process of the run, so that nothing is forced twice
_CALLERS_INLINE, _CALLERS_COPIED = 5, 2  # a side that calls is forced anew for each caller's values
_ROUNDS_ALWAYS, _ROUNDS_ENDLESS = 2, 30

kept: list[tuple[Unit, int, Any]] = []  # the functions that this process defined
_held: list[tuple[object, bool]] = []
process.at_copy.append(kept.clear)


class Branch:
    """Each pair is for the side that a false test takes, and then the other."""

    def __init__(
        self, slot: int, line: int, chooses: bool, calls: list[bool], loads: list[set[str]], stores: set[str]
    ) -> None:
        self.slot, self.line, self.chooses = slot, line, chooses
        self.calls, self.loads, self.stores = calls, loads, stores
        self.met: set[tuple[object, ...]] = set()


class Unit:
    def __init__(self, key: int, path: str, source: str, layout: dict[str, Any]) -> None:
        self.path, self._key, self._source = path, key, source
        self.branches = [Branch(*fields) for fields in layout["branches"]]
        self.functions: list[tuple[int, int, int]] = layout["functions"]
        self.classes: dict[int, type] = {}
        self.unchecked = -2  # the function whose jumps are passed over, and all of whose parts are entered
        self._spots: dict[int, tuple[int, int]] = layout["spots"]
        self._size: int = layout["size"]
        self._invented: set[int] = set()
        descriptor = os.open(f"{TABLES}/{key:x}.table", os.O_RDWR | os.O_CREAT)
        os.ftruncate(descriptor, self._size)
        self.table = mmap.mmap(descriptor, self._size)
        os.close(descriptor)

    def site(self, slot: int) -> int:
        return self._key << 24 | slot

    def missed(self, first: int = 0, last: int = sys.maxsize) -> int:
        slots = range(first, min(last, self._size))
        return sum(not self.table[slot] for slot in slots if slot in self._spots)

    # Rewritten code calls all that follows.

    failed = staticmethod(operations.failed)
    attribute = staticmethod(operations.attribute)
    operate = staticmethod(operations.operate)
    compare = staticmethod(operations.compare)
    negate = staticmethod(operations.negate)
    mapping = staticmethod(operations.mapping)
    base = staticmethod(operations.base)
    decorator = staticmethod(operations.decorator)
    awaited = staticmethod(operations.awaited)
    context = operations.Context

    def at(self, slot: int) -> None:
        if not self.table[slot]:
            self.table[slot] = 1
            state.steps = state.effort = 0
            if self.path:
                notes.statement(self.path, *self._spots[slot])
        operands.clear()
        process.step()

    def mark(self, slot: int) -> None:
        self.table[slot] = 1

    def unknown(self) -> Unknown:
        return UNKNOWN

    def call(self, slot: int, function: Any, /, *arguments: Any, **options: Any) -> Any:
        return operations.call(self.site(slot), function, *arguments, **options)

    def power(self, slot: int, left: Any, right: Any) -> Any:
        return self.call(slot, pow, left, right)

    def keep(self, slot: int, function: Any) -> Any:
        if not self.table[slot]:
            kept.append((self, ~slot, function))
        return function

    def keeper(self, number: int) -> Callable[[Any], Any]:
        def keep(function: Any) -> Any:
            kept.append((self, number, function))
            return function

        return keep

    def class_keeper(self, slot: int) -> Callable[[type], type]:
        def keep(made: type) -> type:
            self.classes[slot] = made
            return made

        return keep

    def leaves(self, function: int, runs_both_sides: bool) -> bool:
        return not runs_both_sides and function != self.unchecked

    def plan(self, index: int, value: object, function: int) -> int:
        branch, natural = self.branches[index], truth(value)
        if function == self.unchecked:
            return BOTH
        if not self._wants_other(branch, natural, value):
            return natural
        if not branch.chooses or not process.can_copy():
            self._report(branch, value)
            return BOTH
        if not self._copy(branch, natural, value):
            return natural
        return False if natural else FLIPPED

    def choose(self, index: int, value: object) -> bool:
        branch, natural = self.branches[index], truth(value)
        if not self._wants_other(branch, natural, value):
            return natural
        return natural != (not process.can_copy() or self._copy(branch, natural, value))

    def goes_on(self, index: int, value: object, is_and: bool, chooses: bool) -> bool:
        """Whether to evaluate what follows an `and` or an `or`. `after` then gives the result."""
        branch, natural = self.branches[index], truth(value) == is_and
        goes_on = is_used = natural
        if natural:
            self.table[branch.slot + 1] = self.table[branch.slot + 1] or 1
        elif self._wants_other(branch, natural, value):
            if chooses and process.can_copy():
                goes_on = is_used = self._copy(branch, natural, value)
            else:
                goes_on = True
        _held.append((value, is_used))
        return goes_on

    def after(self, later: object) -> object:
        value, is_used = _held.pop() if _held else (UNKNOWN, True)
        return later if is_used else value

    def _wants_other(self, branch: Branch, natural: bool, value: object) -> bool:
        table, own, other = self.table, branch.slot + natural, branch.slot + (not natural)
        if not table[own] and is_guess(value):
            self._report(branch, value)
        table[own] = table[own] or 1
        if not table[other]:
            is_wanted = True
        elif not branch.calls[not natural]:
            return False
        elif state.depth == 1 and not state.chosen.isdisjoint(branch.loads[not natural]):
            is_wanted = (state.chosen,) not in branch.met  # it may act on what this copy chose
            branch.met.add((state.chosen,))
        else:
            most = _CALLERS_COPIED if branch.chooses else _CALLERS_INLINE
            is_wanted = not state.depth and table[other] < most and _caller() not in branch.met
        if not state.depth:
            branch.met.add(_caller())
        if is_wanted:
            table[other] = min(table[other] + 1, 255)
        return is_wanted

    def _copy(self, branch: Branch, natural: bool, value: object) -> bool:
        if not process.copy():
            return False
        state.chosen = frozenset(branch.stores)
        self._report(branch, value)
        return True

    def _report(self, branch: Branch, value: object) -> None:
        shown = (
            f"[{notes.quoted(op)},{_json(a)},{_json(b)}]" for op, a, b in operands or [("truth", value, None)]
        )
        test = self._source.split("\n", branch.line)[branch.line - 1 : branch.line]
        notes.note("forced", "".join(test).strip(), f"[{','.join(shown)}]")

    def enters(self, slot: int, value: object) -> bool:
        return truth(value) or not self.table[slot]

    def again(self, slot: int, value: object, rounds: int, is_endless: bool) -> int:
        """The number of the round to start, or 0."""
        process.step()
        if not self.enters(slot, value) and (rounds or self.unchecked < 0):
            return 0
        is_cut = is_guess(value) or state.effort > process.STEPS_FOR_LOOPS
        is_cut = is_cut or (is_endless and rounds >= _ROUNDS_ENDLESS)
        return 0 if is_cut and rounds >= _ROUNDS_ALWAYS else rounds + 1

    def each(self, slot: int, items: Any, must_start: bool) -> Iterator[Any]:
        rounds = -1
        try:
            for rounds, item in enumerate(items):
                if rounds >= _ROUNDS_ALWAYS and state.effort > process.STEPS_FOR_LOOPS:
                    break
                state.effort += 1
                yield item
        except BaseException:
            operations.failed()
        if must_start and (not self.table[slot] or rounds < 0 <= self.unchecked):
            self._invented.add(slot)
            yield UNKNOWN
            self._invented.discard(slot)

    async def each_async(self, slot: int, items: Any, must_start: bool) -> AsyncIterator[Any]:
        source = operations.attempt(operations.attribute(items, "__aiter__"))
        for _ in range(_ROUNDS_ENDLESS):
            item = await operations.awaited(operations.attempt(operations.attribute(source, "__anext__")))
            if item is UNKNOWN and self.table[slot]:
                return
            yield item

    def passes(self, slot: int, value: object) -> bool:
        """A comprehension's filter is never overruled for a real item."""
        if passes := truth(value) or slot in self._invented:
            self.table[slot] = 1
        return passes

    def failures(self) -> int:
        return len(errors)

    def error(self, mark: int) -> BaseException:
        return errors[mark] if mark < len(errors) else Exception(UNKNOWN)

    def catches(self, mark: int, kinds: Any) -> bool:
        if mark >= len(errors) or operations.attempt(isinstance, errors[mark], kinds or object) is not True:
            return False
        del errors[mark:]
        return True


def _caller() -> tuple[object, ...]:
    return tuple(notes.frames(2)[1:2])


def _json(value: Any, depth: int = 0) -> str:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if value is None or type(value) is bool:
        return {None: "null", True: "true", False: "false"}[value]
    if type(value) in (int, float) and abs(value) < 1e18:
        return repr(value)
    if type(value) in (list, tuple, set, frozenset, dict) and not depth:
        items = sorted(value, key=str) if isinstance(value, (set, frozenset)) else value
        return "[" + ",".join(_json(item, 1) for _, item in zip(range(8), items)) + "]"
    return str(notes.quoted(str.__str__(value)[:200] if isinstance(value, str) else TEXT))
