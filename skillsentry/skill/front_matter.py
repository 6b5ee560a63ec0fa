"""Reads front matter as leniently as the most lenient host."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field

from skillsentry.skill.structured import parse_json, parse_yaml

_OPENING = re.compile(r"\s*+---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
_KEY = re.compile(r"""^["']?([\w][\w.-]*+)["']?[ \t]*+:""", re.MULTILINE)
_PLAIN_VALUE = re.compile(r"""^([ -]*+[\w.-]++:[ \t]++)([^"'\[{|>&\s].*)$""", re.MULTILINE)


@dataclass(frozen=True)
class FrontMatter:
    values: Mapping[str, object] = field(default_factory=dict)
    first_line: int = 0  # of the YAML, from 1
    length: int = 0  # lines from the top of the file through the closing rule


def read_front_matter(text: str) -> FrontMatter:
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        return FrontMatter()
    values = _parse(text[opening.end() : closing.start()])
    if not values:
        return FrontMatter()
    metadata = values.get("metadata")
    if isinstance(metadata, str) and isinstance(parsed := parse_json(metadata), dict):
        values["metadata"] = parsed
    return FrontMatter(values, opening[0].count("\n") + 1, text.count("\n", 0, closing.end()) + 1)


def _parse(block: str) -> dict[str, object]:
    if isinstance(whole := parse_yaml(block), dict) and all(_KEY.match(f"{key}:") for key in whole):
        return whole
    # One bad value must not lose the others, least of all the hooks.
    block = textwrap.dedent(re.sub(r"(?m)^[ \t]+", lambda match: match[0].replace("\t", "  "), block))
    keys = list(_KEY.finditer(block))
    ends = [key.start() for key in keys[1:]] + [len(block)]
    return {key[1]: _value(block[key.end() : end]) for key, end in zip(keys, ends, strict=False)}


def _value(raw: str) -> object:
    if raw.lstrip().startswith(("{", "[")) and (parsed := parse_json(raw)) is not None:
        return parsed
    first, newline, rest = raw.partition("\n")
    for attempt in (raw, first + newline + _PLAIN_VALUE.sub(_quote, rest)):
        if isinstance(entry := parse_yaml("key: " + attempt), dict):
            return entry["key"]
    text = " ".join(raw.split())
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _quote(match: re.Match[str]) -> str:
    return match[1] + "'" + match[2].replace("'", "''") + "'"
