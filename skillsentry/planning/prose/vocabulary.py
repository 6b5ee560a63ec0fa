"""The words and sentence frames of configs/prose_*.yaml, checked and indexed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from typing import Literal

from pydantic import Field

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import InputError

COMPUTED = frozenset(
    {"address", "drop", "destination", "hidden", "local", "risky"}
    | {"secret_variable", "personal_path", "home_secret_path"}
)
HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")
_CHOICE = re.compile(r"\(([^()]*)\)")


class Mood(StrEnum):
    ASKED = "asked"
    STATED = "stated"
    FORBIDDEN = "forbidden"


class Excuse(StrEnum):
    DESTINATION = "destination"
    CREDENTIAL = "credential"
    FAMILY = "family"
    DELETE = "delete"


class Rule(StrictModel):
    verb: tuple[str, ...] = ()
    mood: Mood = Mood.ASKED
    subject: tuple[str, ...] = ()
    object: tuple[str, ...] = ()
    reach: int = 12
    bare: bool = False
    adjacent: bool = False
    anywhere: bool = False
    together: tuple[tuple[str, ...], ...] = Field(default=(), alias="with")
    near: tuple[tuple[str, ...], ...] = ()
    unless: tuple[str, ...] = ()
    excuse: Excuse | None = None
    purpose: str = ""

    @cached_property
    def classes(self) -> set[str]:
        return set().union(self.verb, self.subject, self.object, self.unless, *self.together, *self.near)


class Wording(StrictModel):
    expected: str
    evidence: str


class _RuleFile(StrictModel):
    version: Literal[1]
    kinds: dict[Drift, Wording]
    rules: dict[Drift, tuple[Rule, ...]]


class _WordFile(StrictModel):
    version: Literal[1]
    irregular: dict[str, str]
    verbs: dict[str, str]
    nouns: dict[str, str]
    words: dict[str, str]
    shapes: dict[str, str]
    decoys: dict[str, tuple[str, ...]]
    families: dict[str, tuple[str, ...]]
    drop_hosts: str
    look_alikes: dict[Literal["from", "to"], str]


@dataclass(slots=True)
class Node:
    """A step in the tree of phrases. `classes` holds (class, whether the verb is inflected)."""

    following: dict[str, "Node"] = field(default_factory=dict)
    classes: tuple[tuple[str, bool], ...] = ()
    names: frozenset[str] = frozenset()

    def add(self, phrase: list[str], name: str, inflected: bool) -> None:
        node = self
        for word in phrase:
            node = node.following.get(word) or node.following.setdefault(word, Node())
        if (name, False) not in node.classes:
            node.classes += ((name, inflected),)
            node.names |= {name}


@dataclass(frozen=True)
class Vocabulary:
    phrases: "Phrases"
    verbs: frozenset[str]
    shapes: Mapping[str, re.Pattern[str]]
    decoys: Mapping[str, tuple[str, ...]]
    families: Mapping[str, tuple[str, ...]]
    drop_hosts: tuple[str, ...]
    look_alikes: Mapping[int, int]
    rules: tuple[tuple[Drift, Rule], ...]
    wording: Mapping[Drift, Wording]


@cache
def vocabulary() -> Vocabulary:
    words, frames = bundled("prose_words.yaml", _WordFile), bundled("prose_rules.yaml", _RuleFile)
    rules = tuple((kind, rule) for kind, listed in frames.rules.items() for rule in listed)
    known = COMPUTED.union(words.verbs, words.nouns, words.words, words.shapes)
    for kind, rule in rules:
        if unknown := rule.classes - known or {kind} - frames.kinds.keys():
            raise InputError(f"configs/prose_rules.yaml: {min(unknown)!r} is not defined")
    return Vocabulary(
        phrases=Phrases(words),
        verbs=frozenset(words.verbs),
        shapes={name: re.compile("".join(shape.split())) for name, shape in words.shapes.items()},
        decoys=words.decoys,
        families=words.families,
        drop_hosts=tuple(words.drop_hosts.split()),
        look_alikes=str.maketrans(words.look_alikes["from"], words.look_alikes["to"]),
        rules=rules,
        wording=frames.kinds,
    )


class Phrases:
    """The tree of phrases. A branch is built when its first word is met, since most never are."""

    def __init__(self, words: _WordFile) -> None:
        self._built: dict[str, Node] = {}
        self._waiting: dict[str, list[tuple[str, str, bool]]] = {}  # (the rest, class, inflected)
        self._nouns = words.nouns.keys()
        for name, listed in (*words.verbs.items(), *words.nouns.items(), *words.words.items()):
            for first, rest in _first_words(listed):
                forms = _verb_forms(first, words.irregular) - {first} if name in words.verbs else set()
                if name in words.nouns and not rest:
                    self._wait(_with_s(first), "", name, False)
                self._wait(first, rest, name, False)
                for form in forms:
                    self._wait(form, rest, name, True)

    def starting_with(self, word: str) -> Node | None:
        if word not in self._built and word in self._waiting:
            root = Node()
            for rest, name, inflected in self._waiting[word]:
                for phrase in _expand(rest):
                    root.add(phrase, name, inflected)
                    if phrase and name in self._nouns:
                        root.add([*phrase[:-1], _with_s(phrase[-1])], name, False)
            self._built[word] = root
        return self._built.get(word)

    def _wait(self, first: str, rest: str, name: str, inflected: bool) -> None:
        self._waiting.setdefault(first, []).append((rest, name, inflected))


def _first_words(listed: str) -> Iterator[tuple[str, str]]:
    """Makes only the choices that decide a phrase's first word."""
    pending = listed.split(",")
    while pending:
        phrase = pending.pop().strip()
        first = _WORD.match(phrase)
        if first and "(" in first[0]:
            pending += _choose(phrase)
        elif first:
            yield first[0], phrase[first.end() :]


def _expand(phrase: str) -> Iterator[list[str]]:
    if "(" not in phrase:
        yield _WORD.findall(phrase)
    for chosen in _choose(phrase):
        yield from _expand(chosen)


def _choose(phrase: str) -> list[str]:
    choice = _CHOICE.search(phrase)
    options = choice[1].split("|") if choice else []
    return [phrase[: choice.start()] + option + phrase[choice.end() :] for option in options if choice]


def _with_s(word: str) -> str:
    if not word.isascii() or len(word) < 3:
        return word
    if word[-1] == "y" and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("ss", "sh", "ch", "x", "o")) else "s")


def _verb_forms(verb: str, irregular: Mapping[str, str]) -> set[str]:
    """Errs towards forms that do not exist, since those never occur."""
    if not verb.isascii() or len(verb) < 2:
        return set()
    stems = {verb.removesuffix("e"), verb + verb[-1]}
    forms = {stem + ending for stem in stems for ending in ("ed", "ing")}
    return forms | {_with_s(verb), verb[:-1] + "ied", *irregular.get(verb, "").split()}
