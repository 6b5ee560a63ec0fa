"""Decides in which pass each side of a branch has the last word.

Every pass runs every arm. An arm that is not *kept* is an excursion: what it assigned is put back, and its
`return` or `break` is ignored. Pass 0 keeps what the tests choose, pass 1 keeps no arm that assigns, and each
arm that assigns is kept in one later pass, so its value reaches what follows. Arms that assign different
things share a pass.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

RESULT = "<result>"  # stands for what a function returns or prints
_NOTHING_KEPT = 1
_FEW_ARMS = 3


@dataclass(eq=False)
class Branch:
    function: int
    within: "Arm | None"
    is_expression: bool = False  # only one side of it runs in a pass
    arms: list["Arm"] = field(default_factory=list)
    steered: set[int] = field(default_factory=set)  # the passes in which its tests do not choose

    def add_arm(self) -> "Arm":
        self.arms.append(Arm(self))
        return self.arms[-1]


@dataclass(eq=False)
class Arm:
    branch: Branch
    chooses: set[str] = field(default_factory=set)  # what it sets that could be a payload, inner arms apart
    assigns: set[str] = field(default_factory=set)  # all that must be put back, inner arms included
    needs: set[str] = field(default_factory=set)  # what its test wants to have a value
    guards: set[str] = field(default_factory=set)  # and what it ends the function for lacking
    withholds: bool = False  # it returns nothing of note, and so keeps a later result from the caller
    kept: set[int] = field(default_factory=set)

    def outwards(self) -> Iterator["Arm"]:
        arm: Arm | None = self
        while arm:
            yield arm
            arm = arm.branch.within


def schedule(branches: Sequence[Branch]) -> None:
    """Fills in `Branch.steered` and `Arm.kept`."""
    claims: dict[tuple[int, str], set[int]] = defaultdict(set)
    for arm in (arm for branch in branches for arm in branch.arms if arm.chooses):
        names = set(arm.chooses)
        if len(arm.branch.arms) <= _FEW_ARMS:  # two names can be one thing, so these are kept apart anyway
            names.add(f"<{id(arm.branch)}>")
        taken = [claims[arm.branch.function, name] for name in names]
        is_local = arm.branch.is_expression and len(arm.chooses) == 1
        first = _NOTHING_KEPT if is_local else _NOTHING_KEPT + 1
        number = next(n for n in count(first) if not any(n in passes for passes in taken))
        for passes in taken:
            passes.add(number)
        for outer in arm.outwards():
            if outer.branch.is_expression or not is_local:
                outer.kept.add(number)
                outer.branch.steered.add(number)
    for arm in (arm for branch in branches for arm in branch.arms):
        names = arm.chooses | ({RESULT} if arm.withholds else set())
        if len(names) > arm.branch.is_expression:
            rivals = {_NOTHING_KEPT}.union(*(claims[arm.branch.function, name] for name in names))
            for outer in arm.outwards():
                if not outer.branch.is_expression:
                    outer.branch.steered |= rivals
