"""Finds the phrases of configs/purposes.yaml in a stated purpose."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from skillsentry.contract.catalogue import load_purposes

_GAP = "..."
_LONGEST_GAP = 4  # words; a Chinese character counts as half of one
_LONGEST_TEXT = 20_000  # the format allows a description 1,024 characters
# Chinese has no spaces, so each character is a word and a Chinese word is a run of them.
_WORD = re.compile(r"[\u3400-\u9fff]|(?<![\w.])\.env\b|[^\W_\u3400-\u9fff]+(?:['’]t\b)?")
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[。！？；—]|\s[–-]\s")
_NEGATION_END = re.compile(r"[)，:]")
_NEW_CLAUSE = frozenset({"and", "so", "it", "while", "which", "yet"})  # after a comma
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")

_Slot = tuple[tuple[str, ...], ...]  # the alternatives for one place in a phrase; none for a gap


def _plain(word: str) -> str:
    return word.casefold().replace("'", "").replace("’", "")


def _bases(word: str) -> set[str]:
    """The words that this may be an inflection of: `scheduling` gives `schedule`, `logged` gives `log`."""
    bases = {word}
    if word.endswith(("ies", "ied")):
        bases.add(word[:-3] + "y")
    if word.endswith(("ses", "xes", "zes", "ches", "shes")):
        bases.add(word[:-2])
    if word.endswith("s"):
        bases.add(word[:-1])
    root = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if root != word and len(root) > 2:
        bases.add(root[:-1] if root[-1] == root[-2] else root + "e")
        if not _SHORT_SYLLABLE.fullmatch(root):  # `noted` is not from `not`
            bases.add(root)
    return bases


@cache
def _slots(phrase: str) -> tuple[_Slot, ...]:
    def alternatives(slot: str) -> _Slot:
        return tuple(words for choice in slot.split("|") if (words := tuple(_WORD.findall(choice))))

    return tuple(() if slot == _GAP else alternatives(slot) for slot in _plain(phrase).split())


class _Sentence:
    def __init__(self, text: str, without_asides: bool) -> None:
        self._text = text
        self._found = list(_WORD.finditer(text))
        self._words = [_bases(_plain(match[0])) for match in self._found]
        ends = [0, *(match.end() for match in self._found)]
        self._before = [text[end : match.start()] for end, match in zip(ends, self._found, strict=False)]
        self._places: dict[str, list[int]] = {}
        for index, bases in enumerate(self._words):
            for base in bases:
                self._places.setdefault(base, []).append(index)
        other_senses = (index for match in self.matches(load_purposes().other_senses) for index in match)
        purposes = load_purposes()
        self._unmeant = {*self._reach_of(purposes.negations), *other_senses}
        if without_asides:
            self._unmeant |= {*self._reach_of(purposes.asides), *self._compared()}

    def affirms(self, phrases: Iterable[str]) -> str:
        for match in self.matches(phrases):
            if self._unmeant.isdisjoint(match):
                return self._text[self._found[match[0]].start() : self._found[match[-1]].end()]
        return ""

    def matches(self, phrases: Iterable[str]) -> Iterator[range]:
        for phrase in phrases:
            slots = _slots(phrase)
            for first in slots[0] if slots else ():
                for start in self._places.get(first[0], ()):
                    if (end := self._end(slots, start)) is not None:
                        yield range(start, end)

    def _end(self, slots: tuple[_Slot, ...], at: int) -> int | None:
        if not slots:
            return at
        if at >= len(self._words):
            return None
        onward = (
            [at + len(words) for words in slots[0] if self._has(words, at)] if slots[0] else self._gap(at)
        )
        return next((end for place in onward if (end := self._end(slots[1:], place)) is not None), None)

    def _has(self, words: tuple[str, ...], at: int) -> bool:
        here = self._words[at : at + len(words)]
        return len(here) == len(words) and all(map(set.__contains__, here, words))

    def _gap(self, at: int) -> list[int]:
        """Where a gap that starts here may end: before any comma."""
        longest = _LONGEST_GAP if self._found[at][0].isascii() else 2 * _LONGEST_GAP
        places = range(at, min(at + longest + 1, len(self._words)))
        stop = next((place for place in places if {",", "，"} & set(self._before[place])), places.stop)
        return list(range(at, stop))

    def _compared(self) -> Iterator[int]:
        """The word before "-style" or "-flavoured" is only a likeness."""
        for match in self.matches(load_purposes().likenesses):
            if match.start and (self._before[match.start] == "-" or "like" not in self._words[match.start]):
                yield match.start - 1

    def _reach_of(self, openings: Iterable[str]) -> Iterator[int]:
        """The words from each of these to the end of its clause."""
        purposes = load_purposes()
        starts = {match.start for match in self.matches(openings)}
        contrasts = {index for match in self.matches(purposes.contrasts) for index in match}
        active = False
        for index, before in enumerate(self._before if starts else ()):
            new_clause = "," in before and not _NEW_CLAUSE.isdisjoint(self._words[index])
            # In `no-code`, the negation belongs to one compound.
            compound_ended = active and index - 2 in starts and self._before[index - 1] == "-" != before
            if new_clause or compound_ended or _NEGATION_END.search(before):
                active = False
            active = (active or index in starts) and index not in contrasts
            if active:
                yield index


class Statement:
    """Text that says what a skill is for."""

    def __init__(self, *texts: str, without_asides: bool = False) -> None:
        # Lines are joined, so that wrapping cannot part a negation from what it denies.
        joined = (" ".join(unicodedata.normalize("NFC", text[:_LONGEST_TEXT]).split()) for text in texts)
        self._sentences = [
            _Sentence(part, without_asides) for text in joined for part in _SENTENCE_END.split(text) if part
        ]

    def affirms(self, phrases: Iterable[str], until: Iterable[str] = ()) -> str:
        """The words that first state a phrase, or "". Reading stops at a sentence that affirms `until`."""
        for sentence in self._sentences:
            if sentence.affirms(until):
                break
            if words := sentence.affirms(phrases):
                return words
        return ""
