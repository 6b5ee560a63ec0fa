"""What the rewriting of one shell script has gathered, and where in the script it stands."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from skillsentry.domain.statements import MADE_UP
from skillsentry.sandbox.hooks.edits import Edits, text_of, walk
from skillsentry.sandbox.hooks.forcing.schedule import RESULT, Arm, Branch, schedule

INVENTED = MADE_UP.encode()
_LONGEST_TEST = 200
_VARIABLE = re.compile(rb"\$\{?([A-Za-z_]\w*)")
_OPERATORS = {
    b"=": b"==", b"==": b"==", b"-eq": b"==", b"!=": b"!=", b"-ne": b"!=", b"=~": b"==",
    b"-lt": b"<", b"<": b"<", b"-le": b"<=", b"<=": b"<=", b"-gt": b">", b">": b">", b"-ge": b">=",
    b">=": b">=",
}  # fmt: skip
_WORDS = {"string", "raw_string", "simple_expansion", "expansion", "command_substitution", "concatenation"}


class Context(NamedTuple):
    function: int = -1
    arm: Arm | None = None
    loops: tuple[bytes, ...] = ()
    may_be_captured: bool = False  # what it prints may be somebody's value


Parts = list[tuple[Node, Context]]
"""The nodes that are still to be rewritten, in source order."""


@dataclass
class Rewriting:
    source: bytes
    edits: Edits
    prefix: bytes  # sets its names apart from those of the files that it sources
    branches: dict[bytes, Branch] = field(default_factory=dict)
    acting: set[Arm] = field(default_factory=set)  # the others need one excursion, and no more
    _arms: dict[bytes, tuple[Arm, int, bytes, list[Node]]] = field(default_factory=dict)
    _swaps: list[bytes] = field(default_factory=list)

    def instead(self, variable: bytes, other: bytes) -> int:
        """The index at which `_f_instead` names the variable, or in one pass the other."""
        index = int(self.prefix[1:], 16) * 4096 + len(self._swaps)
        self._swaps.append(b"_f_swap %d %b %b;" % (index, variable, other))
        return index

    def name(self, node: Node) -> bytes:
        return b"%b_%d" % (self.prefix, node.start_byte)

    def branch(self, context: Context) -> bytes:
        name = b"%b_%d" % (self.prefix, len(self.branches))
        self.branches[name] = Branch(context.function, context.arm)
        return name

    def arm(self, branch: bytes, at: Node, tests: list[Node], operands: bytes = b"") -> tuple[bytes, Arm]:
        """`operands` is code that gives the runtime a comparison which `tests` do not show."""
        arm = self.branches[branch].add_arm()
        name = b"%b.%d" % (branch, len(self.branches[branch].arms))
        self._arms[name] = arm, at.start_point.row, operands, tests
        return name, arm

    def table(self) -> bytes:
        """Assignments for the runtime, on one line."""
        schedule(list(self.branches.values()))
        lines = self.source.split(b"\n")
        rows = []
        for name, branch in self.branches.items():
            table = b"_f_steered" if any(arm.assigns for arm in branch.arms) else b"_f_steered_if_captured"
            rows += [b"%b[%b]=%b" % (table, name, _numbers(branch.steered))] * bool(branch.steered)
        for name, (arm, row, operands, tests) in self._arms.items():
            fields = {
                b"test": b"%d %b"
                % (row + 1, lines[row].strip()[:_LONGEST_TEST].decode(errors="ignore").encode()),
                b"assigns": " ".join(sorted(arm.assigns - {RESULT})).encode(),
                b"operands": operands + b"".join(map(_comparisons, tests)) + self._look_up(lines[row], tests),
            }
            rows += [b"_f_%b[%b]=%b" % (key, name, quoted(text)) for key, text in fields.items() if text]
            rows += [b"_f_is_idle[%b]=1" % name] * (arm not in self.acting and not arm.assigns)
            rows += [b"_f_kept[%b]=%b" % (name, _numbers(arm.kept))] * bool(arm.kept)
        return b" ".join([*rows, b"_f_ready=1;", *self._swaps])

    def _look_up(self, line: bytes, tests: list[Node]) -> bytes:
        """A variable counts as the environment's if it is in capitals, or gives a tested one its value."""
        tested = set(_VARIABLE.findall(b" ".join((line, *map(text_of, tests)))))
        names = set(tested)
        for name in tested:
            for value in re.findall(rb"\b%b=(\S+)" % name, self.source):
                names.update(_VARIABLE.findall(value))
        outside = sorted(name for name in names if name.isupper() and self._is_given(name))
        return b"_f_look_up %b" % b" ".join(outside) if outside else b""

    def _is_given(self, name: bytes) -> bool:
        values = re.findall(rb"\b%b=(\S*)" % name, self.source)
        return not values or name in _VARIABLE.findall(values[0])


def _numbers(passes: set[int]) -> bytes:
    return b"' %b '" % b" ".join(b"%d" % number for number in sorted(passes))


def quoted(text: bytes) -> bytes:
    return b"$'%b'" % text.replace(b"\\", b"\\\\").replace(b"'", b"\\'").replace(b"\n", b"\\n")


def _word(node: Node) -> bytes:
    return text_of(node) if node.type in _WORDS else quoted(text_of(node))


def comparison(operator: bytes, left: bytes, right: bytes = b"") -> bytes:
    return b"_f_left=%b _f_right=%b;_f_compare '%b';" % (left, right, operator)


def _comparisons(test: Node) -> bytes:
    """Code that evaluates the test's operands again, for the note that says it was overruled."""
    found = []
    for node in walk(test) if test.type == "test_command" else ():
        operator = text_of(node.child_by_field_name("operator"))
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left and right and operator in _OPERATORS:
            left = left.named_children[-1] if left.type == "unary_expression" else left
            found.append(comparison(_OPERATORS[operator], _word(left), _word(right)))
        elif node.type == "unary_expression" and operator in (b"-z", b"-n"):
            found.append(comparison(b"truth", _word(node.named_children[-1])))
    return b"".join(found)
