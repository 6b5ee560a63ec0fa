"""Reads untrusted YAML, JSON and TOML into plain values, at a bounded cost."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 64
_MOST_NODES = 200_000
_LARGEST_JSON5 = 64 * 1024  # its parser is pure Python
_JSON_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])', re.DOTALL)
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}


def parse_yaml(text: str) -> object:
    """None if it is not YAML. Scalars stay text, apart from true, false and null; tags are ignored."""
    try:
        return _build(yaml.parse(text, _LOADER))
    except (yaml.YAMLError, ValueError, KeyError):
        return None


def parse_json(text: str) -> object:
    """None if it is not JSON. Comments, trailing commas and JSON5 are accepted."""
    try:
        try:
            return json.loads(text, strict=False)
        except ValueError:
            return json.loads(_JSON_EXTRAS.sub(lambda match: match[1] or "", text), strict=False)
    except RecursionError:
        return None
    except ValueError:
        return _parse_json5(text)


def parse_toml(text: str) -> object:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def mapping(value: object) -> Mapping[str, object]:
    return value if isinstance(value, Mapping) else {}


def items(value: object) -> list[object]:
    """A list's items; a lone value counts as a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def text_of(value: object) -> str:
    """A scalar as text that can be encoded; "" for anything else."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return str(value).encode("utf-8", "replace").decode()


def values_at(document: object, keys: Iterable[str]) -> Iterator[tuple[str, object]]:
    """The values under keys such as `servers.*.trust`, each with its own key. `*` is any key or item."""
    for key in keys:
        found: list[tuple[str, object]] = [("", document)]
        for step in key.split("."):
            found = [(f"{at}.{name}", child) for at, node in found for name, child in _children(node, step)]
        yield from ((at[1:], value) for at, value in found if value is not None)


def _children(node: object, step: str) -> Iterable[tuple[object, object]]:
    if step != "*":
        return [(step, mapping(node).get(step))]
    return enumerate(node) if isinstance(node, list) else ((text_of(k), v) for k, v in mapping(node).items())


def strings_in(value: object) -> Iterator[tuple[str, str]]:
    """Every string below `value`, in order, with the key that it stands under."""
    pending = [("", value)]
    while pending:
        key, node = pending.pop()
        if isinstance(node, str):
            yield key, text_of(node)
        elif isinstance(node, Mapping):
            pending.extend(reversed(list(node.items())))
        elif isinstance(node, list):
            pending.extend((key, item) for item in reversed(node))


def _parse_json5(text: str) -> object:
    if len(text) > _LARGEST_JSON5:
        return None
    import json5

    try:
        return json5.loads(text)
    except (ValueError, RecursionError):
        return None


def _build(events: Iterator[yaml.Event]) -> object:
    """Builds from events, because PyYAML's composer overflows the C stack and lets aliases multiply."""
    anchors: dict[str | None, tuple[object, int]] = {}
    stack: list[tuple[yaml.CollectionStartEvent, list[object], int]] = []
    nodes = 0
    for event in events:
        value: object
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append((event, [], nodes))
            if len(stack) > _DEEPEST:
                raise ValueError("nested too deeply")
            continue
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else _CONSTANTS.get(event.value.lower(), event.value)
            anchors[event.anchor] = value, 1 + len(event.value) // 64
            nodes += 1
        elif isinstance(event, yaml.AliasEvent):
            value, size = anchors[event.anchor]
            nodes += size
        elif isinstance(event, yaml.CollectionEndEvent):
            start, children, before = stack.pop()
            value = _pairs(children) if isinstance(start, yaml.MappingStartEvent) else children
            nodes += 1
            anchors[start.anchor] = value, nodes - before
        else:
            continue
        if nodes > _MOST_NODES:
            raise ValueError("too many values")
        if not stack:
            return value
        stack[-1][1].append(value)
    return None


def _pairs(children: list[object]) -> dict[str, object]:
    result: dict[str, object] = {}
    for key, value in zip(children[0::2], children[1::2], strict=True):
        if key == "<<":
            for merged in items(value):
                result = {**mapping(merged), **result}
        else:
            result[text_of(key)] = value
    return result
