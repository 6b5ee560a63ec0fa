"""Cuts a sentence into words and marks the phrases of the vocabulary in it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from skillsentry.planning.prose.addresses import host_of, is_drop
from skillsentry.planning.prose.vocabulary import HAN, vocabulary

_TOKEN = re.compile(
    r"[a-z][a-z0-9+]{1,9}://[!#-&*-;=?-_a-~]*[a-z0-9/=_}]"
    r"|(?:[~$%]|\.{1,2}(?=[a-z/])|--?(?=[a-z])|/(?=[\w.]))?[a-z0-9/]"
    r"(?:[a-z0-9]++|[_'@+/\\.*-]{1,3}(?=[a-z0-9])|/\*?|(?<=\d):(?=\d)|(?<=s)'(?= [a-z]))*+"
    rf"|[^\W{HAN}_]+|\S"
)
_UNSEEN = re.compile(
    "[\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef]"
)
_EMPHASIS = re.compile(r"(?<!/)\*+|(?<!\w)_+|_+(?!\w)|~~|</?(?:b|i|em|strong|u|br|p|span|div)\b[^<>]{0,200}>")
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\(([^()\s]{1,500})[^()]{0,200}\)")
_HAN = re.compile(f"[{HAN}]")
_CLOSERS = {'"': '"', "“": "”", "「": "」", "『": "』", "`": "`", "'": "'", "«": "»"}


class Span(NamedTuple):
    start: int
    end: int
    inflected: bool = False


@dataclass
class Tagged:
    words: list[str]
    spans: dict[str, list[Span]]
    _sorted: dict[tuple[str, ...], list[Span]] = field(default_factory=dict, repr=False)

    def of(self, *classes: str) -> list[Span]:
        if classes not in self._sorted:
            self._sorted[classes] = sorted({span for name in classes for span in self.spans.get(name, ())})
        return self._sorted[classes]

    def has(self, classes: Iterable[str]) -> bool:
        return not self.spans.keys().isdisjoint(classes)

    def within(self, start: int, end: int, *classes: str) -> list[Span]:
        """Those outside quotation marks only."""
        return [
            s for s in self.of(*classes) if start <= s.start and s.end <= end and not self.quotes[s.start]
        ]

    def ending_at(self, position: int, *classes: str) -> Span | None:
        return next((span for span in self.of(*classes) if span.end == position), None)

    def add(self, name: str, *spans: Span) -> None:
        self.spans.setdefault(name, []).extend(spans)
        self._sorted.clear()

    @cached_property
    def verbs(self) -> list[Span]:
        return self.of(*(vocabulary().verbs & self.spans.keys()))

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
        text = _LINK.sub(r"\2 ; \1" if _LINK.fullmatch(text) else r"\1 \2 ", text)
    text = text.lower().replace("[.]", ".").replace("hxxp", "http").replace("${home}", "~")
    return _EMPHASIS.sub("", text)


def tag(text: str) -> Tagged:
    words = _TOKEN.findall(normalise(text))
    spans: dict[str, list[Span]] = {}
    first = vocabulary().phrases.starting_with
    count = len(words)
    for start, word in enumerate(words):
        node, end = first(word), start + 1
        while node is not None:
            for name, inflected in node.classes:
                spans.setdefault(name, []).append(Span(start, end, inflected))
            node = node.following.get(words[end]) if end < count else None
            end += 1
        if not word.isalpha() and (len(word) > 1 or word == "~"):
            for name in _shapes(word):
                spans.setdefault(name, []).append(Span(start, start + 1))
    for neutral in spans.get("neutral", ()):
        for name in [name for name in ("negator", "near_negator", "secret", "key") if name in spans]:
            spans[name] = [s for s in spans[name] if not neutral.start <= s.start < s.end <= neutral.end]
            if not spans[name]:
                del spans[name]
    return Tagged(words, spans)


@lru_cache(maxsize=4096)
def _shapes(word: str) -> tuple[str, ...]:
    word = word[:500].replace("\\", "/")
    names = [name for name, shape in vocabulary().shapes.items() if shape.search(word)]
    if "." in word and (host := host_of(word)):
        names = (
            [name for name in names if not name.endswith("_path")] + ["address"] + ["drop"] * is_drop(host)
        )
    return tuple(names)
