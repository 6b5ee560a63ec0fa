"""Symbolic values: constants where the source fixes them, terms where the world decides."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from skillsentry.analysis.syntax.tree import Function
from skillsentry.domain.skill import Language

Value = object

LONGEST_CONSTANT = 2_000_000
LONGEST_LIST = 50_000
TESTS = frozenset("not and or eq lt le gt ge contains starts ends like matches ordered failure".split())  # noqa: SIM905
"""The operations whose result is true or false."""

_MOST_PARTS = 200
_DEEPEST_TERM = 40
_MOST_ALTERNATIVES = 12
_MOST_SOURCES = 200


@dataclass(frozen=True)
class Place:
    path: str
    line: int
    last_line: int = 0
    packed: bool = False  # inside a string that the code on this line runs


@dataclass(frozen=True, eq=False)
class Guard:
    test: Value
    wanted: bool
    place: Place
    lasting: bool = False  # failing it ends the program, so it holds after the function returns

    def negated(self) -> "Guard":
        return Guard(self.test, not self.wanted, self.place)


Guards = tuple[Guard, ...]


class Term:
    """An operation on values that are not all known."""

    __slots__ = ("args", "depth", "op", "sources")

    def __init__(self, op: str, *args: Value) -> None:
        self.op, self.args = op, args
        depth = 0
        holders: list[Value] = []
        for arg in args:
            if isinstance(arg, Term):
                depth = max(depth, arg.depth)
                if arg.sources:
                    holders.append(arg)
            elif isinstance(arg, _CONTAINERS):
                holders.append(arg)
        self.sources: tuple[Source, ...] = sources_of(*holders) if holders else ()
        self.depth: int = depth + 1
        if depth >= _DEEPEST_TERM:
            self.op, self.args, self.depth = "other", (), 1


class Source(Term):
    """Something that the world supplies: a variable, a file, a reply, an argument, the time."""

    __slots__ = ("guards", "place")

    def __init__(self, op: str, name: Value, place: Place, guards: Guards) -> None:
        super().__init__(op, name)
        self.place, self.guards = place, guards
        self.sources = (self,)

    @property
    def name(self) -> Value:
        return self.args[0]


class Choice(Term):
    """`chosen` if every guard holds, else `otherwise`."""

    __slots__ = ("chosen", "guards", "otherwise")

    def __init__(self, guards: Guards, chosen: Value, otherwise: Value) -> None:
        super().__init__("choice", chosen, otherwise)
        self.guards, self.chosen, self.otherwise = guards, chosen, otherwise


class Missing:
    """No value at all: an item that was not added, a variable that was not set."""

    def __bool__(self) -> bool:
        return False


MISSING = Missing()


@dataclass(eq=False, repr=False)
class Items:
    values: list[Value]
    born: Guards = ()

    def __post_init__(self) -> None:
        if len(self.values) > LONGEST_LIST:
            self.values[LONGEST_LIST:] = [Term("other", *self.values[LONGEST_LIST:])]


@dataclass(eq=False, repr=False)
class Record:
    """A dictionary, an object, a class, a module or a scope."""

    fields: dict[object, Value] = field(default_factory=dict)
    parents: tuple["Record", ...] = ()
    born: Guards = ()
    kind: str = "object"
    unkeyed: list[tuple[Value, Value]] = field(default_factory=list)  # stored under keys that are not known

    def owner_of(self, key: object) -> "Record | None":
        if key in self.fields:
            return self
        return next((owner for parent in self.parents if (owner := parent.owner_of(key))), None)

    def get(self, key: object) -> Value:
        owner = self.owner_of(key)
        return owner.fields[key] if owner else MISSING


@dataclass(frozen=True)
class Unit:
    """A piece of code and where its lines stand in the package."""

    path: str
    language: Language
    first_line: int = 1
    verbatim: bool = True
    host: Place | None = None  # the call that runs it, when it is a string inside other code

    def place(self, line: int, last_line: int = 0) -> Place:
        if self.host:
            return Place(self.host.path, self.host.line, self.host.last_line, packed=True)
        if not self.verbatim:
            return Place(self.path, self.first_line, self.first_line, packed=True)
        shift = self.first_line - 1
        return Place(self.path, line + shift, max(line, last_line) + shift)


@dataclass(eq=False, repr=False)
class Closure:
    function: Function
    scope: Record
    unit: Unit
    receiver: Value = MISSING
    is_property: bool = False


@dataclass(frozen=True)
class Api:
    """A name from outside the package, such as `os.path.exists`."""

    name: str


@dataclass(eq=False, repr=False)
class Handle:
    """An object from outside the package. It soaks up whatever its methods are given."""

    kind: str  # "file", "channel", "parser", "regex", or "other"
    target: Value = None
    held: list[Value] = field(default_factory=list)
    maker: str = ""


_CONTAINERS = (Items, Record, Handle)
_CONSTANTS = (str, bytes, int, float, type(None))


def is_constant(value: Value) -> bool:
    return isinstance(value, _CONSTANTS)


def sources_of(*values: Value) -> tuple[Source, ...]:
    """Everything from the world that these values were made from, in a stable order."""
    if len(values) == 1 and isinstance(values[0], Term):
        return values[0].sources
    found: dict[Source, None] = {}
    seen: set[int] = set()
    pending = list(values)
    while pending and len(found) < _MOST_SOURCES:
        value = pending.pop()
        if isinstance(value, Term):
            found.update(dict.fromkeys(value.sources))
        elif isinstance(value, _CONTAINERS) and id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, Items):
                pending += value.values
            elif isinstance(value, Handle):
                pending += value.held
            elif value.kind == "object":
                pending += value.fields.values()
                pending += (part for pair in value.unkeyed for part in pair)
    return tuple(found)


def choose(guards: Guards, chosen: Value, otherwise: Value) -> Value:
    if not guards or chosen is otherwise or (is_constant(chosen) and chosen == otherwise):
        return chosen
    return Choice(guards, chosen, otherwise)


def settle(value: Value, guards: Guards) -> Value:
    """Resolves the choices that the current guards already decide."""
    known = _decided_by(guards) if isinstance(value, Choice) else {}
    while isinstance(value, Choice) and known:
        states = [known.get(id(guard.test)) for guard in value.guards]
        if any(
            state is not None and state != g.wanted for state, g in zip(states, value.guards, strict=True)
        ):
            value = value.otherwise
        elif None not in states:
            value = value.chosen
        else:
            break
    return value


@lru_cache(maxsize=8)
def _decided_by(guards: Guards) -> dict[int, bool]:
    return {id(guard.test): guard.wanted for guard in guards}


def alternatives(value: Value, under: Guards = ()) -> list[tuple[Guards, Value]]:
    """The values that a choice can take, each with the guards that select it."""

    def walk(value: Value, guards: Guards) -> Iterator[tuple[Guards, Value]]:
        while isinstance(value, Choice):
            yield from walk(value.chosen, guards + value.guards)
            if len(value.guards) == 1:
                guards += (value.guards[0].negated(),)
            value = value.otherwise
        if value is not MISSING:
            yield guards, value

    return [pair for pair, _ in zip(walk(value, under), range(_MOST_ALTERNATIVES * 4), strict=False)]


def as_text(value: Value) -> str:
    if isinstance(value, bytes):
        return value.decode("latin-1")
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def spellings(value: Value) -> list[tuple[Guards, str]]:
    """The texts that a value can be, with `*` for what is not known. The best known come first."""
    found: list[tuple[Guards, str]]
    if isinstance(value, Choice):
        found = [
            (g + inner, text) for g, v in alternatives(value) if v is not None for inner, text in spellings(v)
        ]
        found.sort(key=lambda pair: pair[1].startswith("*"))
    elif isinstance(value, Term) and value.op == "concat":
        found = [((), "")]
        for part in value.args:
            tails = spellings(part)
            found = [(g + h, a + b) for g, a in found for h, b in tails][:_MOST_ALTERNATIVES]
    elif isinstance(value, Term) and value.op in ("entry", "part", "element"):
        found = spellings(value.args[0]) if value.op == "entry" or _lists_paths(value) else []
    elif isinstance(value, Source) and value.op == "listing":
        found = spellings(value.name)
    elif isinstance(value, Handle) and value.target is not None:
        found = spellings(value.target)
    else:
        found = [((), as_text(value))] if is_constant(value) else []
    return found[:_MOST_ALTERNATIVES] or [((), "*")]


def _lists_paths(value: Term) -> bool:
    inner = value.args[0]
    return isinstance(inner, Term) and (
        inner.op == "listing" or (inner.op in ("part", "element") and _lists_paths(inner))
    )


def spelling(value: Value) -> str:
    return spellings(value)[0][1]


def concat(values: Iterable[Value]) -> Value:
    parts: list[Value] = []
    for value in values:
        for part in value.args if isinstance(value, Term) and value.op == "concat" else (value,):
            if not is_constant(part):
                parts.append(part)
            elif parts and isinstance(parts[-1], str):
                parts[-1] += as_text(part)
            elif text := as_text(part):
                parts.append(text)
    if (
        len(parts) > _MOST_PARTS
        or sum(len(part) for part in parts if isinstance(part, str)) > LONGEST_CONSTANT
    ):
        return Term("other", *dict.fromkeys(part for part in parts if not is_constant(part)))
    return Term("concat", *parts) if len(parts) > 1 else parts[0] if parts else ""


def plain(value: Value, depth: int = 0) -> object:
    """The Python data that a fully known value stands for. Raises ValueError if any part is unknown."""
    if is_constant(value):
        return value
    if isinstance(value, Items) and depth < _DEEPEST_TERM:
        return [plain(item, depth + 1) for item in value.values]
    if isinstance(value, Record) and value.kind == "object" and not value.unkeyed and depth < _DEEPEST_TERM:
        return {key: plain(item, depth + 1) for key, item in value.fields.items()}
    raise ValueError("not a constant")


def lift(data: object) -> Value:
    if isinstance(data, list | tuple):
        return Items([lift(item) for item in data])
    if isinstance(data, dict):
        return Record({key: lift(item) for key, item in data.items()})
    return data if is_constant(data) else Term("other")
