"""Finds the phrases of a bundled word list in a sentence, in any script."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled

UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts in which a word's ends cannot be seen

_LETTER = rf"[^\W_{UNSPACED}]"
_IS_LETTER = re.compile(_LETTER)
_CHOICE = re.compile(r"\(([^()]*)\)")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")


class _WordLists(StrictModel):
    version: Literal[1]
    cues: dict[str, str]


def folded(text: str) -> str:
    """The form in which cues are looked for."""
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return " ".join(text.lower().split())


@cache
def cue(*names: str, source: str = "prose_cues.yaml") -> re.Pattern[str]:
    """Matches the longest phrase of these lists, in folded text."""
    lists = bundled(source, _WordLists).cues
    phrases = {phrase for name in names for entry in lists[name].split(",") for phrase in _spelled_out(entry)}
    spaced = {phrase for phrase in phrases if _IS_LETTER.match(phrase)}
    ways = [f"(?<!{_LETTER}){_tree(spaced)}"] if spaced else []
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
        (f"{_LETTER}*+" if first == "*" else re.escape(first)) + _tree(rest, first)
        for first, rest in rests.items()
        if first
    ]
    if "" in rests:
        ways.append(f"(?!{_LETTER})" if _IS_LETTER.match(last) else "")
    return ways[0] if len(ways) == 1 else f"(?:{'|'.join(ways)})"
