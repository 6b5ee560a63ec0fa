"""One syntax tree for every language. Statements and expressions are both nodes with a value."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto


class UnreadableError(Exception):
    """The text is not valid in its language."""


class Node:
    __slots__: tuple[str, ...] = ()


Body = tuple[Node, ...]


@dataclass(slots=True)
class Const(Node):
    value: object


@dataclass(slots=True)
class Name(Node):
    name: str
    line: int = 0


@dataclass(slots=True)
class Member(Node):
    owner: Node
    key: Node
    line: int = 0


@dataclass(slots=True)
class Call(Node):
    function: Node
    args: Body
    keywords: tuple[tuple[str, Node], ...] = ()
    line: int = 0
    last_line: int = 0


@dataclass(slots=True)
class Op(Node):
    name: str
    operands: Body


@dataclass(slots=True)
class Logic(Node):
    """`and` or `or`: the right side runs only if the left allows it."""

    conjunction: bool
    left: Node
    right: Node
    line: int


@dataclass(slots=True)
class ListOf(Node):
    items: Body


@dataclass(slots=True)
class MapOf(Node):
    pairs: tuple[tuple[Node | None, Node], ...]  # no key: the value's own pairs are merged in


@dataclass(slots=True)
class Spread(Node):
    value: Node


@dataclass(slots=True)
class Param:
    name: str
    target: Node
    default: Node | None = None
    rest: bool = False


@dataclass(slots=True, eq=False)
class Function(Node):
    name: str
    params: tuple[Param, ...]
    body: Body
    line: int
    takes_self: bool = False


@dataclass(slots=True)
class Class(Node):
    bases: Body
    body: Body


@dataclass(slots=True)
class Import(Node):
    module: str


@dataclass(slots=True)
class Assign(Node):
    target: Node
    value: Node
    declares: bool = False  # binds in the innermost scope even if an outer one has the name


@dataclass(slots=True)
class If(Node):
    test: Node
    then: Body
    otherwise: Body
    line: int


@dataclass(slots=True)
class Loop(Node):
    """Runs over `source`, or with no target, while it is true. Its value lists the body's values."""

    target: Node | None
    source: Node
    body: Body
    line: int


class Exit(Enum):
    RETURN = auto()
    LOOP = auto()
    RAISE = auto()
    PROCESS = auto()


@dataclass(slots=True)
class Leave(Node):
    how: Exit
    value: Node | None = None


@dataclass(slots=True)
class Try(Node):
    body: Body
    handlers: tuple[tuple[int, Body], ...]
    final: Body = ()


@dataclass(slots=True)
class Block(Node):
    body: Body
    isolated: bool = False  # a subshell: leaving it does not end the script


@dataclass(slots=True)
class Command(Node):
    words: Body
    line: int
    last_line: int


@dataclass(slots=True)
class Capture(Node):
    """What its body prints."""

    body: Node


@dataclass(slots=True)
class Feed(Node):
    """Runs `body` with `source` as its standard input."""

    source: Node
    body: Node


NOTHING = Const(None)


def builtin(name: str, *args: Node, line: int = 0, last_line: int = 0) -> Call:
    """A call of one of the interpreter's own behaviours, for what a language does with syntax."""
    return Call(Member(Import("@"), Const(name)), args, (), line, last_line or line)


def calls_in(nodes: Iterable[object]) -> Iterator[Call | Command]:
    """The calls and commands that belong to these nodes, and not to a function defined among them."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += node
        elif isinstance(node, Node) and not isinstance(node, Const | Function | Leave):
            if isinstance(node, Call | Command):
                yield node
            pending += (getattr(node, name) for name in node.__slots__)
        elif isinstance(node, Leave) and node.how is Exit.RETURN:
            pending.append(node.value)


def _nodes_in(nodes: Iterable[object]) -> Iterator[Node]:
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += node
        elif isinstance(node, Node) and not isinstance(node, Const | Function):
            yield node
            pending += (getattr(node, name) for name in node.__slots__)


def names_read(nodes: Body) -> frozenset[str]:
    return frozenset(node.name for node in _nodes_in(nodes) if isinstance(node, Name))


def names_assigned(nodes: Body) -> frozenset[str]:
    targets = (node.target for node in _nodes_in(nodes) if isinstance(node, Assign))
    return frozenset(target.name for target in targets if isinstance(target, Name))
