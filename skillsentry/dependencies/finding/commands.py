"""The packages that one command line installs or runs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from skillsentry.dependencies.managers import Manager, managers
from skillsentry.dependencies.specifiers import from_indexes, is_remote, npm_operand, python_requirement
from skillsentry.domain.dependencies import Registry, Requirement

MANAGER = re.compile(r"(?<![a-z])(?:pip|uv|npm|npx|pnp[mx]|yarn|bun|poetry|pdm)", re.IGNORECASE)
"""Text without a match holds no such command."""

Listing = Callable[[str], Iterator[Requirement]]
"""Reads the requirement file that a command names."""

_ASSIGNMENT = re.compile(r"(\w+)=(.*)", re.DOTALL)
_INDEX_SETTING = re.compile(r"(?:index-url|find-links|registry|RegistryServer)$")
_MOST_WRAPPERS = 8


@dataclass
class _Line:
    options: list[tuple[str, str]] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)
    rest: Sequence[str] = ()  # a runner's program and its arguments

    def values(self, names: Sequence[str]) -> list[str]:
        return [value for name, value in self.options if name in names]


def required_by(words: Sequence[str], listing: Listing) -> Iterator[Requirement]:
    for _ in range(_MOST_WRAPPERS):
        chosen: dict[Registry, list[str]] = {registry: [] for registry in Registry}
        words = _unwrapped(words, chosen)
        inner: Sequence[str] = words[words.index("--") + 1 :] if "--" in words else ()
        for registry, indexes in chosen.items():
            manager = managers().of(registry)
            kind, line = _parsed(words, manager)
            yield from _required(registry, kind, line, indexes, listing)
            inner = line.rest if kind == "starters" else inner
        if not (words := inner):  # as in `uv run pip …` and `claude mcp add x -- npx …`
            return


def _unwrapped(words: Sequence[str], indexes: dict[Registry, list[str]]) -> Sequence[str]:
    """Without what stands in front of the program. Adds the indexes that variables choose there."""
    for at, word in enumerate(words):
        program = word.rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")
        if variable := _ASSIGNMENT.fullmatch(word):
            for registry in Registry:
                if variable[1].upper() in managers().of(registry).index_variables:
                    indexes[registry] += variable[2].split()
        elif re.fullmatch(r"py(thon[\d.]*)?", program) and "-m" in words[at + 1 : at + 4]:
            return words[words.index("-m", at) + 1 :]
        elif word not in managers().wrappers and not word.startswith("-"):
            return [re.sub(r"^pip[\d.]+$", "pip", program), *words[at + 1 :]]
    return ()


def _parsed(words: Sequence[str], manager: Manager) -> tuple[str, _Line]:
    kinds = {
        tuple(start.split()): kind
        for kind in ("installers", "runners", "initialisers", "starters", "settings")
        for start in getattr(manager, kind)
    }
    line, start, kind, at = _Line(), tuple[str, ...](), "", 0
    while at < len(words):
        word, at = words[at], at + 1
        if word.startswith("-") and word != "-":
            name, equals, value = word.partition("=")
            if not name.startswith("--") and len(name) > 2 and manager.takes_value(word[:2]):
                name, value = word[:2], word[2:]
            elif not equals and at < len(words) and (manager.takes_value(name) or name.endswith(":registry")):
                value, at = words[at], at + 1
            line.options.append(("--registry" if name.endswith(":registry") else name, value))
        elif not kind:
            start += (word,)
            kind = kinds.get(start, "")
            if not any(known[: len(start)] == start for known in kinds):
                break
        elif kind in ("installers", "settings"):
            line.operands.append(word)
        else:
            line.rest = words[at - 1 :]
            break
    return kind, line


def _required(
    registry: Registry, kind: str, line: _Line, indexes: list[str], listing: Listing
) -> Iterator[Requirement]:
    manager = managers().of(registry)
    if kind == "settings":
        name, *values = [part for word in line.operands for part in word.split("=", 1)] or [""]
        indexes = values if _INDEX_SETTING.search(name) else []
    named = _named(registry, kind, line, listing) if kind else []
    yield from from_indexes(registry, named, [*indexes, *line.values(manager.index_options if kind else ())])


def _named(registry: Registry, kind: str, line: _Line, listing: Listing) -> list[Requirement]:
    manager = managers().of(registry)
    providers = line.values(manager.provider_options)
    words = [*line.values(manager.package_options), *providers, *line.operands * (kind == "installers")]
    found = [_operand(registry, word) for word in words]
    if kind in ("runners", "initialisers") and line.rest and not providers:
        word = _initialiser(line.rest[0]) if kind == "initialisers" else line.rest[0]
        found += [replace(run, is_run=True)] if (run := _operand(registry, word)) else []
    named = list(filter(None, found))
    for path in line.values(manager.listing_options):
        named += [Requirement(registry, address=path)] if is_remote(path) else listing(path)
    is_local = bool(line.values(manager.local_options))
    return [requirement for requirement in named if requirement.address or not is_local]


def _operand(registry: Registry, word: str) -> Requirement | None:
    if registry is Registry.NPM:
        return npm_operand(word)
    # uv and Poetry also write `name@1.2`, `name@^1.2` and `name@latest`.
    word = (
        re.sub(r"@(latest|[\^~][\d.]+)$", "", re.sub(r"@(?=\d[\w.]*$)", "==", word))
        if "/" not in word
        else word
    )
    return python_requirement(word)


def _initialiser(word: str) -> str:
    scope, name, version = re.split(r"^(@[^/@]+)?/?([^@]*)", word, maxsplit=1)[1:]
    if ":" in word or "/" in name:
        return word
    return f"{scope + '/' if scope else ''}create{'-' if name else ''}{name}{version}"
