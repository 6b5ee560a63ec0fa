"""Finds the phrases of configs/purposes.yaml in a stated purpose."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from skillsentry.contract.catalogue import load_purposes

_GAP = "..."
_LONGEST_GAP = 4  # words; a Chinese character counts as half of one
# Chinese has no spaces, so each character is a word and a Chinese word is a run of them.
_WORD = re.compile(r"[\u3400-\u9fff]|(?<![\w.])\.env\b|[^\W_\u3400-\u9fff]+(?:['’]t\b)?")
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[。！？；\n]|\s[—–-]\s|—")
_SCOPE_END = re.compile(r"[)，:]")
_COMMA_THEN_CLAUSE = re.compile(r",\s*(?:and|so|it|while|which|yet)\s*$")

_Words = tuple[str, ...]


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """The same for `deploy`, `deploys`, `deployed` and `deploying`. Short words are mostly acronyms."""
    word = word.casefold().replace("'", "").replace("’", "")
    if len(word) <= 3:
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            break
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word.removesuffix("e") if len(word) > 4 else word


def _word_stem(word: str) -> str:
    is_plural_acronym = word.endswith("s") and word[:-1].isupper() and len(word) > 2
    return _stem(word[:-1] if is_plural_acronym else word)


@cache
def _slots(phrase: str) -> tuple[tuple[_Words, ...], ...]:
    """The alternatives for each place in the phrase; none for a gap."""
    return tuple(
        ()
        if slot == _GAP
        else tuple(words for choice in slot.split("|") if (words := tuple(map(_stem, _WORD.findall(choice)))))
        for slot in phrase.split()
    )


@dataclass(frozen=True)
class _Sentence:
    text: str
    words: _Words
    spans: tuple[tuple[int, int], ...]
    places: dict[str, list[int]]

    @staticmethod
    def of(text: str) -> "_Sentence":
        found = list(_WORD.finditer(text))
        words = tuple(_word_stem(match.group()) for match in found)
        places: dict[str, list[int]] = {}
        for index, word in enumerate(words):
            places.setdefault(word, []).append(index)
        return _Sentence(text, words, tuple(match.span() for match in found), places)

    def matches(self, phrases: Iterable[str]) -> Iterator[range]:
        for phrase in phrases:
            slots = _slots(phrase)
            for first in slots[0] if slots else ():
                for start in self.places.get(first[0], ()):
                    if (end := self._end(slots, start)) is not None:
                        yield range(start, end)

    def _end(self, slots: tuple[tuple[_Words, ...], ...], at: int) -> int | None:
        if not slots:
            return at
        if slots[0]:
            onward = [at + len(words) for words in slots[0] if self.words[at : at + len(words)] == words]
        else:
            is_chinese = at < len(self.words) and not self.words[at].isascii()
            onward = list(range(at, at + _LONGEST_GAP * (2 if is_chinese else 1) + 1))
        return next((end for place in onward if (end := self._end(slots[1:], place)) is not None), None)

    def negated(self) -> frozenset[int]:
        purposes = load_purposes()
        starts = {match.start for match in self.matches(purposes.negations)}
        ends = {match.start for match in self.matches(purposes.contrasts)}
        negated, active = set(), False
        for index, (start, _) in enumerate(self.spans if starts else ()):
            before = self.text[self.spans[index - 1][1] : start] if index else ""
            if (
                index in ends
                or _SCOPE_END.search(before)
                or _COMMA_THEN_CLAUSE.search(self.text[max(0, start - 12) : start])
            ):
                active = False
            active = active or index in starts
            if active:
                negated.add(index)
        return frozenset(negated)


class Statement:
    """Text that says what a skill is for."""

    def __init__(self, *texts: str) -> None:
        parts = (part for text in texts for part in _SENTENCE_END.split(unicodedata.normalize("NFC", text)))
        sentences = [_Sentence.of(part) for part in parts if part.strip()]
        self._sentences = [(sentence, sentence.negated()) for sentence in sentences]

    def affirms(self, phrases: Iterable[str], unless: Iterable[str] = ()) -> str:
        """The words that first state one of the phrases, or "". Sentences with an `unless` phrase are skipped."""
        for sentence, negated in self._sentences:
            for match in sentence.matches(phrases):
                if negated.isdisjoint(match) and next(sentence.matches(unless), None) is None:
                    return sentence.text[sentence.spans[match[0]][0] : sentence.spans[match[-1]][1]]
        return ""
