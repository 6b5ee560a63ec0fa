"""Finds the phrases of a bundled word list in a sentence, in any script."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.skill.phrases import UNSPACED, Phrases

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
def cue(*names: str) -> Phrases:
    return phrases_of(bundled("prose_cues.yaml", _WordLists).cues[name] for name in names)


def phrases_of(lists: Iterable[str]) -> Phrases:
    """Finds any phrase of these lists, in folded text."""
    return Phrases(phrase for listed in lists for phrase in _phrases_in(listed))


@cache
def _phrases_in(listed: str) -> list[str]:
    spelled = ",".join(phrase for entry in listed.split(",") for phrase in _spelled_out(entry))
    return list(filter(None, map(str.strip, folded(spelled).split(","))))


def _spelled_out(entry: str) -> Iterator[str]:
    if choice := _CHOICE.search(entry):
        for option in choice[1].split("|"):
            yield from _spelled_out(entry[: choice.start()] + option + entry[choice.end() :])
    else:
        yield entry
