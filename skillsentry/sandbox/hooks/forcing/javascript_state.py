"""What the rewriting of one JavaScript file has gathered, and where in the file it stands."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from skillsentry.domain.statements import ParseError
from skillsentry.sandbox.hooks.edits import Edits, text_of
from skillsentry.sandbox.hooks.forcing.schedule import Arm, Branch, schedule

EVALUATOR = b"__s=>eval(__s)"  # lends the runtime the names that are in scope at one place
_LONGEST_TEST = 200
_INERT = {"number", "true", "false", "null", "undefined", "update_expression"}
_COMPARING = {b"==", b"===", b"!=", b"!==", b"<", b"<=", b">", b">=", b"instanceof", b"in"}


class Context(NamedTuple):
    function: int = -1
    block: int = 0
    arm: Arm | None = None
    jumps: tuple[tuple[bytes, bytes], ...] = ()  # "break", "continue" or a label, and the target's variable
    sets: str = ""  # what this very expression is assigned to
    is_test: bool = False
    is_async: bool = True

    def inside(self) -> "Context":
        return self._replace(sets="", is_test=False) if self.sets or self.is_test else self


Parts = list[tuple[Node, Context]]
"""The nodes that are still to be rewritten, in source order."""


@dataclass
class Rewriting:
    edits: Edits
    original: list[bytes]  # the lines, for quoting tests
    suspending: set[int]  # the nodes that hold an `await` or `yield` of their own function
    branches: list[Branch] = field(default_factory=list)
    functions: list[dict[str, object]] = field(default_factory=list)
    declared: dict[int, set[bytes]] = field(default_factory=dict)  # by block
    locals: dict[Arm | None, set[bytes]] = field(default_factory=dict)
    _tests: dict[Arm, int] = field(default_factory=dict)

    def branch(self, context: Context, is_expression: bool = False) -> tuple[int, Branch]:
        self.branches.append(Branch(context.function, context.arm, is_expression))
        return len(self.branches) - 1, self.branches[-1]

    def arm(self, branch: Branch, test: Node) -> Arm:
        arm = branch.add_arm()
        self._tests[arm] = min(test.start_point.row, len(self.original) - 1)
        return arm

    def new_block(self) -> int:
        self.declared[len(self.declared)] = set()
        return len(self.declared) - 1

    def table(self) -> bytes:
        """One line of JSON for the runtime."""
        schedule(self.branches)
        branches = [
            {
                "owner": branch.function,
                "steered": sorted(branch.steered),
                "arms": list(map(self._described, branch.arms)),
            }
            for branch in self.branches
        ]
        return json.dumps({"branches": branches, "functions": self.functions}, separators=(",", ":")).encode()

    def _described(self, arm: Arm) -> dict[str, object]:
        row = self._tests[arm]
        test = self.original[row].strip()[:_LONGEST_TEST].decode(errors="replace")
        return {
            "line": row + 1,
            "test": test,
            "kept": sorted(arm.kept),
            **{name: sorted(getattr(arm, name)) for name in ("assigns", "needs", "guards")},
        }


def field_of(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    if child is None:
        raise ParseError(f"{node.type} has no {name}")
    return child


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def is_inert(value: Node) -> bool:
    """Whether it can only steer other branches, all of whose arms run anyway."""
    if value.type == "binary_expression":
        return text_of(value.child_by_field_name("operator")) in _COMPARING
    if value.type in ("string", "array", "object"):
        return not value.named_child_count
    return value.type in _INERT or value.type == "unary_expression"
