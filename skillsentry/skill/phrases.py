"""A list of phrases that is searched like one regular expression, and is never compiled as one.

Compiling the bundled lists would take longer than reading most skills. So a text's words are looked up by
their first letters, and only the few phrases that begin there become a pattern.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts in which a word's ends cannot be seen

_LETTER = rf"[^\W_{UNSPACED}]"
_KEY_LENGTH = 3
_KEY = re.compile(rf"({_LETTER}{{1,{_KEY_LENGTH}}}){_LETTER}*+|\S")


class _Group:
    """Phrases that begin alike."""

    def __init__(self, phrases: list[str]) -> None:
        self._phrases = phrases
        self.beginnings = tuple({phrase.partition("*")[0] for phrase in phrases})

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile((r"\b" if _is_letter(self._phrases[0][0]) else "") + _tree(self._phrases))


class Phrases:
    """In a phrase, `*` stands for any ending. The methods are those of `re.Pattern`."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._with_short_stem: list[str] = []  # the words that `us*` stands for have many keys
        for phrase in phrases:
            key = _key(phrase)
            is_short = len(key) < _KEY_LENGTH and phrase.startswith("*", len(key))
            (self._with_short_stem if is_short else self._by_key[key]).append(phrase)
        self._short_stems = tuple(map(_key, self._with_short_stem))
        self._groups: dict[str, _Group] = {}

    def search(self, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        text = text[:end]
        for at, group in self._candidates(text):
            if at >= start and (found := group.pattern.match(text, at)):
                return found
        return None

    def match(self, text: str) -> re.Match[str] | None:
        group = self._opening(text)
        return group.pattern.match(text) if group else None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        group = self._opening(text)
        return group.pattern.fullmatch(text) if group else None

    def finditer(self, text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        text = text[:end]
        for at, group in self._candidates(text):
            if at >= start and (found := group.pattern.match(text, at)):
                yield found
                start = found.end()

    def findall(self, text: str) -> list[str]:
        return [found[0] for found in self.finditer(text)]

    def sub(self, replacement: str, text: str) -> str:
        kept, position = [], 0
        for found in self.finditer(text):
            kept.append(text[position : found.start()])
            position = found.end()
        return replacement.join([*kept, text[position:]])

    def _opening(self, text: str) -> _Group | None:
        group = self._group(_key(text))
        return group if text.startswith(group.beginnings) else None

    def _candidates(self, text: str) -> list[tuple[int, _Group]]:
        positions = _positions(text)
        keys = positions.keys() & self._by_key.keys()
        if self._short_stems:
            keys.update(key for key in positions if key.startswith(self._short_stems))
        found = []
        for key in keys:
            group = self._group(key)
            found += [(at, group) for at in positions[key] if text.startswith(group.beginnings, at)]
        found.sort()
        return found

    def _group(self, key: str) -> _Group:
        if key not in self._groups:
            self._groups[key] = _Group([*self._by_key.get(key, ()), *self._with_short_stem_in(key)])
        return self._groups[key]

    def _with_short_stem_in(self, key: str) -> Iterator[str]:
        return (phrase for phrase in self._with_short_stem if key.startswith(_key(phrase)))


def _key(text: str) -> str:
    found = _KEY.match(text)
    return found[1] or found[0] if found else ""


def _is_letter(character: str) -> bool:
    found = _KEY.match(character)
    return bool(found and found[1])


@lru_cache(maxsize=256)
def _positions(text: str) -> dict[str, list[int]]:
    """Where each word and each other sign starts, by its key. One text is searched for many lists."""
    positions: dict[str, list[int]] = {}
    for found in _KEY.finditer(text):
        positions.setdefault(found[1] or found[0], []).append(found.start())
    return positions


def _tree(phrases: Iterable[str], last: str = "") -> str:
    """One pattern in which phrases share their beginnings."""
    rests: dict[str, list[str]] = {}
    for phrase in sorted(phrases):
        rests.setdefault(phrase[:1], []).append(phrase[1:])
    ways = [
        (r"\w*+" if first == "*" else re.escape(first)) + _tree(rest, first)
        for first, rest in rests.items()
        if first
    ]
    if "" in rests:
        ways.append(r"\b" if _is_letter(last) else "")
    return ways[0] if len(ways) == 1 else f"(?:{'|'.join(ways)})"
