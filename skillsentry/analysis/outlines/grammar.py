"""What an outline needs to know of a language's syntax tree."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from tree_sitter import Node

from skillsentry.analysis.syntax.sitter import text_of


class Jump(Enum):
    LOOP = auto()
    FUNCTION = auto()


class Gate(Enum):
    """What decides whether an arm runs."""

    TRUE = auto()
    FALSE = auto()
    LABEL = auto()  # of a `case`
    HANDLER = auto()  # an exception; the test is the whole clause
    ROUND = auto()  # a loop's test, which holds for another round
    LAST_ROUND = auto()  # an `until`
    ITEMS = auto()  # what a loop goes over


@dataclass(frozen=True)
class Arm:
    """One of several alternatives. The first whose test lets it runs."""

    test: Node | None  # None for `else`
    body: tuple[Node, ...]
    gate: Gate = Gate.TRUE
    is_operand: bool = False  # its body is an expression


@dataclass(frozen=True)
class Grammar:
    module: str
    function: str
    statements: Callable[[Node], list[Node]]  # those directly in a node
    arms: Callable[[Node], list[Arm]]
    loop: Callable[[Node], Arm | None]
    name: Callable[[Node], str]  # of what a node calls or loads, as configs/languages.yaml spells it
    jump: Callable[[Node], Jump | None]
    ends: Mapping[str, Jump]  # the nodes at which a jump stops
    definitions: frozenset[str]
    assignments: frozenset[str]
    variable: str  # a pattern for the name of an environment variable
    respelt: Callable[[bytes], bytes] = lambda source: source  # for the parser's sake, at the same length
    disguise: Callable[[bytes], bytes] | None = None  # of the same length, for a line that the parser refuses
    has_parts: Callable[[str], bool] = lambda line: True  # whether some of such a line's code can be skipped


def field(node: Node, name: str) -> tuple[Node, ...]:
    return tuple(child for child in node.children_by_field_name(name) if child.is_named)


def first(node: Node, name: str) -> Node | None:
    return next(iter(field(node, name)), None)


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.named_children if child.type in kinds]


def keyword(node: Node) -> str:
    return next((child.type for child in node.children if not child.is_named), "")


def either(node: Node, test: str, yes: str, no: str, is_operand: bool = False) -> list[Arm]:
    return [
        Arm(first(node, test), field(node, yes), Gate.TRUE, is_operand),
        Arm(None, field(node, no), Gate.TRUE, is_operand),
    ]


def short_circuit(node: Node) -> list[Arm]:
    operator = text_of(node.child_by_field_name("operator"))
    if operator not in ("&&", "and", "||", "or", "??", "//"):
        return []
    gate = Gate.TRUE if operator in ("&&", "and") else Gate.FALSE
    return [Arm(first(node, "left"), field(node, "right"), gate, is_operand=True)]


def descendants(root: Node, is_apart: Callable[[Node], bool] = lambda node: False) -> Iterator[Node]:
    """The root and what is in it, parents first, without the parts that stand apart."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += (child for child in reversed(node.named_children) if not is_apart(child))
