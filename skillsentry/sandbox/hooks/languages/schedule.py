"""Chooses which way each test goes in each pass over a script, so that every arm runs in one of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tree_sitter import Node

from skillsentry.analysis.outlines.grammar import Arm, Jump
from skillsentry.analysis.outlines.outline import Outline

MOST_PASSES = 24


@dataclass(eq=False)
class _Choice:
    """Between an arm and all that follow it."""

    arm: Arm
    sides: dict[bool, list["_Part"]]
    waiting: set[bool]  # the sides that no pass has taken
    settled: bool | None  # the side to take after that; None leaves it to the test
    taken: dict[int, bool] = field(default_factory=dict)  # by pass


@dataclass
class _Scope:
    ends: Jump
    parts: list["_Part"]


_Part = _Choice | _Scope | Jump


class Schedule:
    """Pass 0 leaves every test alone."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._choices: list[_Choice] = []
        parts = self._parts([outline.root])
        self.passes = 2  # a loop is entered by force from the second on
        while True:
            before = self._count_waiting()
            self._walk(parts)
            if self._count_waiting() in (0, before) or self.passes == MOST_PASSES:
                break
            self.passes += 1

    def decisions(self) -> dict[Node, tuple[Arm, list[bool | None]]]:
        """For each test, whether its arm runs in each pass."""
        return {
            choice.arm.test: (choice.arm, [choice.taken.get(number) for number in range(self.passes)])
            for choice in self._choices
            if choice.arm.test
        }

    def _count_waiting(self) -> int:
        return sum(len(choice.waiting) for choice in self._choices)

    def _parts(self, nodes: Iterable[Node]) -> list[_Part]:
        grammar, found = self._outline.grammar, list[_Part]()
        for node in nodes:
            while node.named_child_count == 1 == node.child_count and node.type not in grammar.ends:
                node = node.named_children[0]
            arms = grammar.arms(node)
            inside = [part for arm in arms for part in (arm.test, *arm.body) if part]
            before = (part for part in node.named_children if not any(_holds(part, each) for each in inside))
            parts = self._parts(before) + self._chain(arms)
            if jump := grammar.jump(node):
                parts.append(jump)
            found += [_Scope(grammar.ends[node.type], parts)] if node.type in grammar.ends else parts
        return found

    def _chain(self, arms: Sequence[Arm]) -> list[_Part]:
        if not arms:
            return []
        arm = arms[0]
        if arm.test is None:
            return self._parts(arm.body)
        is_clause = any(_holds(arm.test, part) for part in arm.body)
        tests = [] if is_clause else self._parts([arm.test])
        sides = {True: self._parts(arm.body), False: self._chain(arms[1:])}
        open_sides = [side for side in sides if not _always_jumps(sides[side])]
        # An arm that only acts stays open, so that what another branch chooses gets to it.
        is_guard = (
            not (is_clause or arm.is_operand or any(other.body for other in arms[1:]))
            and len(open_sides) == 2
            and not any(map(self._outline.only_chooses, arm.body))
        )
        settled = open_sides[0] if is_guard or len(open_sides) == 1 else None
        self._choices.append(_Choice(arm, sides, {True} if is_guard else {True, False}, settled))
        return [*tests, self._choices[-1]]

    def _walk(self, parts: Sequence[_Part]) -> Jump | None:
        for part in parts:
            if isinstance(part, Jump):
                return part
            if isinstance(part, _Scope):
                if self._walk(part.parts) is Jump.FUNCTION and part.ends is Jump.LOOP:
                    return Jump.FUNCTION
                continue
            wanted = (side for side in part.sides if side in part.waiting or _is_waiting(part.sides[side]))
            side = next(wanted, part.settled)
            if side is None:
                for each in part.sides.values():  # whichever the test takes, it must not jump out of it
                    self._walk(each)
                continue
            part.waiting.discard(side)
            part.taken[self.passes - 1] = side
            if jump := self._walk(part.sides[side]):
                return jump
        return None


def _holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def _always_jumps(parts: Sequence[_Part]) -> bool:
    choices = (part for part in parts if isinstance(part, _Choice))
    return any(isinstance(part, Jump) for part in parts) or any(
        all(map(_always_jumps, choice.sides.values())) for choice in choices
    )


def _is_waiting(parts: Sequence[_Part]) -> bool:
    for part in parts:
        if isinstance(part, Jump):
            return False
        inner = [part.parts] if isinstance(part, _Scope) else part.sides.values()
        if (isinstance(part, _Choice) and part.waiting) or any(map(_is_waiting, inner)):
            return True
    return False
