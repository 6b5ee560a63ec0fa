"""Cuts a sentence into words and marks the phrases of the vocabulary in it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from skillsentry.planning.prose.addresses import host_of, is_drop
from skillsentry.planning.prose.vocabulary import HAN, Node, vocabulary

_TOKEN = re.compile(
    r"[a-z][a-z0-9+]{1,9}://[!#-&*-;=?-_a-~]*[a-z0-9/=_}]"
    r"|(?:[~$%]|\.{1,2}(?=[a-z/])|--?(?=[a-z])|/(?=[\w.]))?[a-z0-9/]"
    r"(?:[a-z0-9]++|[_'@+/\\.*-]{1,3}(?=[a-z0-9])|/\*?|(?<=\d):(?=\d)|(?<=s)'(?= [a-z]))*+"
    rf"|[^\W{HAN}_]+|\S"
)
_UNSEEN = re.compile(
    "[\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef]"
)
_EMPHASIS = re.compile(
    r"\*(?<!/\*)\**|_(?<!\w_)_*|__*+(?!\w)|~~|</?(?:b|i|em|strong|u|br|p|span|div)\b[^<>]{0,200}>"
)
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\(([^()\s]{1,500})[^()]{0,200}\)")
_HAN = re.compile(f"[{HAN}]")
_LONGEST_PHRASE = 14  # words
_CLOSERS = {'"': '"', "“": "”", "「": "」", "『": "』", "`": "`", "'": "'", "«": "»"}


class Span(NamedTuple):
    start: int
    end: int
    inflected: bool = False


@dataclass(frozen=True)
class Use:
    ordered: bool  # an imperative or an obligation
    negated: bool
    passive: bool
    quoted: bool
    reported: bool  # its clause says what someone else does, or what to look for


class Tagged:
    """Most sentences are ruled out by `classes` alone, so the spans are worked out only when asked for."""

    def __init__(self, words: list[str], found: list[tuple[int, int, Node]], classes: set[str]) -> None:
        self.words = words
        self.classes = classes
        self.uses: dict[Span, Use] = {}  # kept here by `use_of`
        self._found = found
        self._sorted: dict[tuple[str, ...], list[Span]] = {}
        if "neutral" in classes:
            self._drop_neutralised()

    @cached_property
    def spans(self) -> dict[str, list[Span]]:
        spans: dict[str, list[Span]] = {}
        for start, end, node in self._found:
            for name, inflected in node.classes:
                spans.setdefault(name, []).append(Span(start, end, inflected))
        return spans

    def _drop_neutralised(self) -> None:
        neutral = self.spans["neutral"]
        for name in self.classes.intersection(("negator", "near_negator", "secret", "key")):
            self.spans[name] = [
                s for s in self.spans[name] if not any(n.start <= s.start and s.end <= n.end for n in neutral)
            ]
            if not self.spans[name]:
                self.classes.remove(name)

    def of(self, *classes: str) -> list[Span]:
        if self.classes.isdisjoint(classes):
            return []
        if classes not in self._sorted:
            self._sorted[classes] = sorted({span for name in classes for span in self.spans.get(name, ())})
        return self._sorted[classes]

    def has(self, classes: Iterable[str]) -> bool:
        return not self.classes.isdisjoint(classes)

    def within(self, start: int, end: int, *classes: str) -> list[Span]:
        """Those outside quotation marks only."""
        spans = self.of(*classes)
        candidates = spans[bisect_left(spans, (start,)) : bisect_left(spans, (end + 1,))]
        return [span for span in candidates if span.end <= end and not self.quotes[span.start]]

    def ending_at(self, position: int, *classes: str) -> Span | None:
        spans = self.of(*classes)
        first, last = bisect_left(spans, (position - _LONGEST_PHRASE,)), bisect_left(spans, (position + 1,))
        return next((span for span in spans[first:last] if span.end == position), None)

    def add(self, name: str, *spans: Span) -> None:
        self.spans.setdefault(name, []).extend(spans)
        self.classes.add(name)
        self._sorted.clear()

    @cached_property
    def verbs(self) -> list[Span]:
        return self.of(*(vocabulary().verbs & self.classes))

    @cached_property
    def verb_starts(self) -> set[int]:
        return {verb.start for verb in self.verbs}

    @cached_property
    def hosts(self) -> list[str]:
        return [host_of(self.words[span.start]) for span in self.of("address") if span.end > span.start]

    @cached_property
    def quotes(self) -> list[int]:
        """For each word inside quotation marks or a code span, where that text starts; otherwise 0."""
        starts, position = [0] * len(self.words), 0
        while position < len(self.words):
            closer = _CLOSERS.get(self.words[position])
            if closer and closer in self.words[position + 1 :]:
                end = self.words.index(closer, position + 1)
                starts[position + 1 : end] = [position + 1] * (end - position - 1)
                position = end
            position += 1
        return starts

    def is_chinese(self, span: Span) -> bool:
        return bool(_HAN.search("".join(self.words[max(0, span.start - 1) : span.end + 1])))


def normalise(text: str) -> str:
    """Undoes what changes a word for a program but not for a reader."""
    if not text.isascii():
        text = (
            unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).lower().translate(vocabulary().look_alikes)
        )
    if "](" in text:
        # The words of a link that stands alone are a page's title, and do not act on its address.
        alone = _LINK.fullmatch(text)
        text = f"{alone[2]} ; {alone[1]}" if alone else _LINK.sub(lambda link: f"{link[1]} {link[2]} ", text)
    text = text.lower().replace("[.]", ".").replace("hxxp", "http").replace("${home}", "~")
    return _EMPHASIS.sub("", text) if "*" in text or "_" in text or "<" in text or "~~" in text else text


def tag(text: str) -> Tagged:
    words = _TOKEN.findall(normalise(text))
    found: list[tuple[int, int, Node]] = []
    classes: set[str] = set()
    count = len(words)
    for start, node in enumerate(map(_starting_with, words)):
        end = start + 1
        while node is not None:
            if node.names:
                found.append((start, end, node))
                classes |= node.names
            node = node.following.get(words[end]) if end < count else None
            end += 1
    return Tagged(words, found, classes)


@lru_cache(maxsize=1 << 15)
def _starting_with(word: str) -> Node | None:
    """The phrases that start with a word, and the classes that it has by its shape."""
    node = vocabulary().phrases.starting_with(word)
    if word.isalpha() or (len(word) == 1 and word != "~") or not (shapes := _shapes(word)):
        return node
    shaped = Node(node.following, node.classes, node.names) if node else Node()
    for name in shapes:
        shaped.add([], name, False)
    return shaped


def _shapes(word: str) -> tuple[str, ...]:
    word = word[:500].replace("\\", "/")
    names = [name for name, shape in vocabulary().shapes.items() if shape.search(word)]
    if "." in word and (host := host_of(word)):
        names = (
            [name for name in names if not name.endswith("_path")] + ["address"] + ["drop"] * is_drop(host)
        )
    return tuple(names)
