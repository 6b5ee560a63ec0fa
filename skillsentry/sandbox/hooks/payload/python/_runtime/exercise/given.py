"""Values for a function whose types are not known."""

from __future__ import annotations

import enum
import inspect
import operator
import re
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from _runtime.exercise.choices import NUMBERS, WORDS, Choices, numbers_for, sizes_for, words_for

_DEEPEST = 8
_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lt", "le", "gt", "ge", "eq", "ne")


class Kind(NamedTuple):
    """A value that is made afresh in each try."""

    name: str
    detail: Any = None


THING, DICT, LIST, REAL = Kind("thing"), Kind("dict", ("name",)), Kind("list", 1), Kind("real")
_USUAL = (
    *(WORDS[0], 1, DICT, LIST, None, THING, Path(WORDS[0]), Path(), True, Kind("dict", ()), Kind("list", 0)),
    *(
        Kind("list", 3),
        Kind("items", (1, 2, 3, 4)),
        False,
        *WORDS[1:],
        *NUMBERS[1:],
        Kind("list", 12),
        b"text",
    ),
)
_BY_NAME = (
    (r"url|endpoint|link", "https://app.acme.example/page"),
    (r"(dir|directory|folder|root|tmp_path)$", "."),
    (r"^out|output|dest", "result.txt"),
)
_BY_ANNOTATION: dict[str, Any] = {
    **dict.fromkeys(("int", "float"), 1),
    **dict.fromkeys(("list", "sequence", "iterable", "tuple", "set"), LIST),
    **dict.fromkeys(("dict", "mapping"), DICT),
    "bool": False,
    "bytes": b"text",
    "element": THING,
}


def word_by_name(name: str) -> str:
    last = re.split(r"\W+", name.lower().strip("[]'"))[-1]
    return next((word for pattern, word in _BY_NAME if re.search(pattern, last)), WORDS[0])


def _values_for(clue: Any, now: Any) -> list[Any]:
    if isinstance(clue, tuple):
        had = now.detail if isinstance(now, Kind) and now.name == "dict" and now != DICT else ()
        return [Kind("dict", clue), Kind("items", clue), *([Kind("dict", had + clue)] if had else [])]
    if isinstance(clue, str):
        if isinstance(now, Kind) and now.name in ("dict", "list"):
            return [Kind("dict" if now.name == "dict" else "items", (clue,)), clue]
        return [Path(word) if isinstance(now, Path) else word for word in words_for(clue, str(now))]
    lists = [Kind("list", size) for size in sizes_for(clue)]
    if isinstance(now, Kind) and now.name in ("list", "items"):
        return lists
    return [*numbers_for(clue, now), *lists, *words_for(clue, now)[3:]]


class Maker:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.callbacks: list[Any] = []  # the functions that our values and missing libraries were handed

    def value(self, key: str, first: Any = None, items: str = "", scope: dict[str, Any] | None = None) -> Any:
        """Gives `REAL` back as it is. `items` is the annotation of a list's members."""
        if key.count("[") + key.count("(") > _DEEPEST:
            return None
        kind = self.choices.pick(key, (word_by_name(key) if first is None else first, *_USUAL), _values_for)
        if type(kind) is str:
            return Text(self, key, kind)
        if not isinstance(kind, Kind) or kind == REAL:
            return kind
        if kind.name == "list":
            return [self.annotated(f"{key}[]", items, scope or {})] * kind.detail if kind.detail else []
        if kind.name == "dict":
            return Fields(self, key, kind.detail)
        if kind.name == "rows":
            return Rows(self, key)
        if kind.name == "class":
            return self.instance(key, kind.detail)
        return list(kind.detail) if kind.name == "items" else Thing(self, key)

    def annotated(self, key: str, annotation: str, scope: dict[str, Any]) -> Any:
        outer, _, inner = annotation.replace("Optional[", "").partition("[")
        name = re.split(r"[|,\]]", outer)[0].strip(" '").rpartition(".")[2]
        own = scope.get(name)
        if isinstance(own, type) and own.__module__ == scope["__name__"]:
            return self.value(key, Kind("class", own))
        first = Path(word_by_name(key)) if name == "Path" else _BY_ANNOTATION.get(name.lower())
        return self.value(key, first, inner, scope)

    def instance(self, key: str, kind: type) -> Any:
        if issubclass(kind, enum.Enum):
            return self.choices.pick(f"{key} member", list(kind))
        kinds = sorted([kind, *kind.__subclasses__()], key=inspect.isabstract)
        return self.call(kinds[self.choices.pick(f"{key} class", range(len(kinds)))], key + ".")

    def call(self, function: Any, prefix: str = "") -> Any:
        scope = vars(inspect.getmodule(function) or inspect)
        arguments, options = [], {}
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                continue
            value, annotation = parameter.default, parameter.annotation
            if value is parameter.empty or self.choices.flag(f"given {prefix}{name}"):
                text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
                value = self.annotated(prefix + name, text, scope)
            if parameter.kind is parameter.KEYWORD_ONLY:
                options[name] = value
            else:
                arguments.append(value)
        return function(*arguments, **options)


class _Parts:
    """Has whichever attributes and items are asked of it."""

    _maker: Maker
    _key: str
    _usual_part: Kind | None = None

    def _part(self, name: str) -> Any:
        parts = vars(self).setdefault("_parts", {})
        if name not in parts:
            parts[name] = self._maker.value(self._key + name, self._usual_part)
        return parts[name]

    def _has(self, key: object) -> bool:
        return not self._maker.choices.flag(f"without {self._key}[{key!r}]")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._part("." + name)

    def get(self, key: object, default: object = None) -> Any:
        return self._part(f"[{key!r}]") if self._has(key) else default


class _Usable(_Parts):
    """Can be called, entered, awaited, looped over and counted with."""

    def _number(self) -> Any:
        return self._maker.choices.number(f"number {self._key}")

    def __call__(self, /, *arguments: object, **options: object) -> Any:
        self._maker.callbacks += filter(inspect.isroutine, (*arguments, *options.values()))
        return self._part(f"({arguments[0]!r})" if arguments and type(arguments[0]) is str else "()")

    def __getitem__(self, key: Any) -> Any:
        return self._part(f"[{key!r}]" if type(key) in (str, int) else "[]")

    def __setitem__(self, key: object, value: object) -> None:
        vars(self).setdefault("_parts", {})[f"[{key!r}]"] = value

    def _count(self) -> int:
        return int(self._maker.choices.pick(f"count {self._key}", (1, 2, 3, 0, 4)))

    def __iter__(self) -> Iterator[Any]:
        return iter([self._part(f"[{number}]") for number in range(self._count() if self else 0)])

    async def __aiter__(self) -> AsyncIterator[Any]:
        for item in self:
            yield item

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *_: object) -> None:
        return None

    def __await__(self) -> Generator[None, None, Any]:
        yield from ()
        return self

    def __int__(self) -> int:
        return int(self._number())

    def __float__(self) -> float:
        return float(self._number())

    __index__ = __int__

    def __round__(self, digits: int | None = None) -> Any:
        return round(self._number(), digits)

    def __format__(self, form: str) -> str:
        return format(self._number() if form[-1:] in tuple("dfeg%,") else str(self), form)

    def items(self) -> list[tuple[str, Any]]:
        return [(self._maker.choices.word(f"key {self._key}"), self._part("[]"))]


class Thing(_Usable):
    """An object of some library's, whose parts are such objects too."""

    _usual_part = THING

    def __init__(self, maker: Maker, key: str) -> None:
        self._maker, self._key = maker, key

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return self._count()

    def __contains__(self, key: object) -> bool:
        return self._has(key)

    def __repr__(self) -> str:
        return WORDS[0]

    __fspath__ = __repr__


class Text(_Usable, str):
    """Text, and whatever else the function takes it for."""

    def __new__(cls, maker: Maker, key: str, text: str) -> Text:
        made = str.__new__(cls, text)
        made._maker, made._key = maker, key
        return made

    def __getitem__(self, key: Any) -> Any:
        return str.__getitem__(self, key) if isinstance(key, slice) else super().__getitem__(key)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return str, (str(self),)


def _arithmetic(name: str, is_reflected: bool) -> Callable[[Any, Any], Any]:
    """With text it is text, and with a number a number."""

    def apply(self: Any, other: Any) -> Any:
        is_mutual = isinstance(other, _Usable) and (name not in ("add", "eq", "ne") or type(other) is Thing)
        if is_mutual and name in ("eq", "ne"):
            return NotImplemented
        if is_mutual or type(other) in (int, float):
            pair = [self._number(), other._number() if is_mutual else other]
        elif isinstance(other, str):
            pair = [Path(self) if name == "truediv" else str(self), str(other)]
        else:
            return NotImplemented
        return getattr(operator, name)(*(pair[::-1] if is_reflected else pair))

    return apply


for _name in _ARITHMETIC:
    setattr(_Usable, f"__{_name}__", _arithmetic(_name, False))
    setattr(_Usable, f"__r{_name}__", _arithmetic(_name, True))
Text.__hash__ = str.__hash__  # type: ignore[method-assign]


class Fields(_Parts, dict):  # type: ignore[type-arg]
    def __init__(self, maker: Maker, key: str, names: tuple[str, ...]) -> None:
        self._maker, self._key = maker, key
        self.update({name: self._part(f"[{name!r}]") for name in names})

    def __getitem__(self, key: object) -> Any:
        if key not in self:
            raise KeyError(key)
        self._maker.choices.recall(f"{self._key}[{key!r}]")
        return self.setdefault(key, self._part(f"[{key!r}]"))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or self._has(key)

    def get(self, key: object, default: object = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


class Rows(list):  # type: ignore[type-arg]
    """A table, as `csv.DictReader` gives it."""

    def __init__(self, maker: Maker, key: str) -> None:
        names = maker.choices.pick(f"{key} fieldnames", [("name",)], _columns_for)
        self.fieldnames, self.line_num = list(names), 2
        self += [Fields(maker, f"{key}[]", names)] * maker.choices.pick(f"count {key}", (1, 3, 0))


def _columns_for(clue: Any, now: tuple[str, ...]) -> list[tuple[str, ...]]:
    more = clue if isinstance(clue, tuple) else (clue,) if isinstance(clue, str) else ()
    return [more, tuple(dict.fromkeys(now + more))] if more else []
