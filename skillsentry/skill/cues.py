"""Finds the phrases of a bundled word list in a sentence, in any script."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled

UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts in which a word's ends cannot be seen

_IS_LETTER = re.compile(rf"[^\W_{UNSPACED}]")
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_CHOICE = re.compile(r"\(([^()]*)\)")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")
_ALIKE = "аеорсухіјѕԁһοαικνρυАЕОРСХІЈЅНТМВКΟΑΕΙΚΝΡΤ"
_LOOK_ALIKES = str.maketrans(_ALIKE, "aeopcyxijsdhoaikvpuAEOPCXIJSHTMBKOAEIKNPT")
_MIXED_WORD = re.compile(rf"\b(?=[A-Za-z]*+[{_ALIKE}])(?=[{_ALIKE}]*+[A-Za-z])\w++")


class _WordLists(StrictModel):
    version: Literal[1]
    cues: dict[str, str]


def legible(text: str) -> str:
    """Without invisible characters, and with Latin letters for those that only pass for them."""
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return _MIXED_WORD.sub(lambda word: word[0].translate(_LOOK_ALIKES), text)


def folded(text: str) -> str:
    """The form in which cues are looked for. Spaces part the scripts, so that `\\b` finds a word's ends."""
    text = text if text.isascii() else _UNSPACED_RUN.sub(r" \g<0> ", legible(text))
    return " ".join(text.lower().split())


@cache
def cue(*names: str) -> re.Pattern[str]:
    return pattern_of(bundled("prose_cues.yaml", _WordLists).cues[name] for name in names)


def pattern_of(lists: Iterable[str]) -> re.Pattern[str]:
    """Matches any phrase of these lists, in folded text."""
    phrases = {phrase for listed in lists for entry in listed.split(",") for phrase in _spelled_out(entry)}
    spaced = {phrase for phrase in phrases if _IS_LETTER.match(phrase)}
    ways = [rf"\b{_tree(spaced)}"] if spaced else []
    return re.compile("|".join([*ways, *([_tree(phrases - spaced)] if phrases - spaced else [])]))


def _spelled_out(entry: str) -> Iterator[str]:
    if choice := _CHOICE.search(entry):
        for option in choice[1].split("|"):
            yield from _spelled_out(entry[: choice.start()] + option + entry[choice.end() :])
    elif phrase := folded(entry):
        yield phrase


def _tree(phrases: Iterable[str], last: str = "") -> str:
    """One pattern in which phrases share their beginnings. A flat choice is ten times slower."""
    rests: dict[str, list[str]] = {}
    for phrase in sorted(phrases):
        rests.setdefault(phrase[:1], []).append(phrase[1:])
    ways = [
        (r"\w*+" if first == "*" else re.escape(first)) + _tree(rest, first)
        for first, rest in rests.items()
        if first
    ]
    if "" in rests:
        ways.append(r"\b" if _IS_LETTER.match(last) else "")
    return ways[0] if len(ways) == 1 else f"(?:{'|'.join(ways)})"
