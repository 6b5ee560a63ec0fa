"""Compares a .pyc file with its source. Neither is run, and `marshal` never sees the untrusted bytes."""

import importlib.util
import marshal
import struct
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

_HEADER = 16
_FIRST_3_8, _FIRST_3_11 = 3400, 3450  # magic numbers at which the layout of a code object changed
_UNCHECKED_HASH = 0b01
_MOST_VISITS = 2_000_000
_CONSTANTS = {"N": None, "F": False, "T": True, ".": Ellipsis, "S": StopIteration}


@dataclass(frozen=True)
class _Code:
    numbers: bytes
    instructions: object
    constants: object
    names: object
    rest: tuple[object, ...]


def is_bytecode(path: str, data: bytes) -> bool:
    number = int.from_bytes(data[:2], "little")
    return path.endswith((".pyc", ".pyo")) or (
        data[2:4] == b"\r\n" and 3000 <= number < 4000 and not any(data[5:8])
    )


def source_path(path: str) -> str:
    folder, slash, name = path.rpartition("/")
    return (folder + slash).removesuffix("__pycache__/") + name.partition(".")[0] + ".py"


def difference(path: str, data: bytes, source: bytes) -> str:
    """Why the bytecode cannot be taken for the source; "" if it can."""
    level = 2 if ".opt-2." in path else 1 if ".opt-1." in path else 0
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiled = compile(source, "source", "exec", dont_inherit=True, optimize=level)
        ours = _Reader(marshal.dumps(compiled), _FIRST_3_11).read()
        theirs = _Reader(data[_HEADER:], int.from_bytes(data[:2], "little")).read()
        their_words = _words(theirs)  # first, because it refuses values that multiply
        if data[:4] == importlib.util.MAGIC_NUMBER:
            return "" if ours == theirs else "bytecode that differs from its source"
        # Another Python's instructions cannot be reproduced here, but its names and texts can.
        flags, _, size = struct.unpack("<III", data[4:_HEADER])
        if flags == _UNCHECKED_HASH:
            return "bytecode of another Python version that is loaded whatever its source says"
        same = (flags or size == len(source)) and not _significant(their_words ^ _words(ours))
        return "" if same else "bytecode that differs from its source"
    except (SyntaxError, ValueError, IndexError, TypeError, RecursionError, MemoryError, struct.error):
        return "bytecode that cannot be compared with its source"


def _words(value: object) -> set[str]:
    return {"".join(word.split()) for word in _strings(value)}


def _significant(words: set[str]) -> set[str]:
    """Leaves out what compilers add by themselves: `__firstlineno__`, `.0`, qualified names."""
    return {word for word in words if word and not (word.startswith(("__", ".0", "<")) and word[-1] in "_0>")}


def _strings(value: object) -> Iterator[str]:
    pending = [value]
    for _ in range(_MOST_VISITS):
        if not pending:
            return
        item = pending.pop()
        if isinstance(item, _Code):
            pending += item.constants, item.names
        elif isinstance(item, tuple | frozenset):
            pending += item
        elif isinstance(item, str | bytes):
            yield item if isinstance(item, str) else item.decode("latin-1")
    raise ValueError("too many values")


@dataclass(frozen=True)
class _Number:
    kind: str
    digits: bytes


class _Reader:
    """The marshal format of Python 3.8 and later, without file names and line tables."""

    def __init__(self, data: bytes, version: int) -> None:
        if not _FIRST_3_8 <= version < 4000:
            raise ValueError("unknown version")
        self._data = data
        self._at = 0
        self._modern = version >= _FIRST_3_11
        self._remembered: list[object] = []

    def read(self) -> object:
        tag = self._take(1)[0]
        slot = len(self._remembered)
        if tag & 0x80:
            self._remembered.append(None)
        value = self._value(chr(tag & 0x7F))
        if tag & 0x80:
            self._remembered[slot] = value
        return value

    def _value(self, kind: str) -> object:
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if kind in "igyl":
            size = {"i": 4, "g": 8, "y": 16}.get(kind)
            count = 0 if size else self._integer()
            return _Number(kind + "-" * (count < 0), self._take(size or 2 * abs(count)))
        if kind == "s":
            return self._take(self._integer())
        if kind in "utaAzZ":
            return self._take(self._take(1)[0] if kind in "zZ" else self._integer()).decode(
                "utf-8", "surrogatepass"
            )
        if kind in "():":
            return self._several(3 if kind == ":" else self._take(1)[0] if kind == ")" else self._integer())
        if kind == ">":
            members = self._several(self._integer())
            _words(members)  # hashing them must be affordable
            return frozenset(members)
        if kind == "r":
            return self._remembered[self._integer()]
        if kind == "c":
            return self._code()
        raise ValueError("unknown kind of value")

    def _code(self) -> _Code:
        numbers = self._take(20 if self._modern else 24)
        instructions, constants, names = self._several(3)
        variables = self._several(2 if self._modern else 3)
        titles = self._several(3 if self._modern else 2)[1:]
        self._take(4)
        tables = self._several(2 if self._modern else 1)[1:]
        if (
            isinstance(constants, tuple) and not self._modern
        ):  # these kept functions' qualified names as constants
            inner = {item.rest[-1] for item in constants if isinstance(item, _Code)}
            constants = tuple(
                c for c in constants if not (isinstance(c, str) and c.rpartition(".")[2] in inner)
            )
        return _Code(numbers, instructions, constants, names, variables + titles + tables)

    def _several(self, count: int) -> tuple[object, ...]:
        return tuple(self.read() for _ in range(count))

    def _integer(self) -> int:
        return int.from_bytes(self._take(4), "little", signed=True)

    def _take(self, size: int) -> bytes:
        if size < 0 or self._at + size > len(self._data):
            raise ValueError("cut short")
        self._at += size
        return self._data[self._at - size : self._at]
