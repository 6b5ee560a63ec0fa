"""Shapes a text, or a structured document, until it meets needs."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from skillsentry.domain.needs import is_wanted, value_text
from skillsentry.domain.plan import Need, Relation

INI_START = "[DEFAULT]"  # a need for this text makes the whole file one of sections and settings

_REQUESTS = 12
_TABLE = re.compile(r"\w[\w ]*(,\w[\w ]*)+\r?\n")


def shaped_word(needs: Sequence[Need], usual: str) -> str:
    """One value, such as an argument or a variable. It keeps `usual` inside it where the needs allow."""
    if any(need.keys for need in needs):
        return shaped_document(needs, "{}", usual)
    if exact := next((need for need in needs if need.relation is Relation.EQUALS), None):
        return value_text(exact)
    if bounds := [need.value for need in needs if need.relation is Relation.AT_LEAST]:
        numbers = [math.ceil(bound) for bound in bounds if isinstance(bound, int | float)]
        return str(max(numbers)) if numbers else str(bounds[0])
    parts = [value_text(need) for need in needs if need.relation is Relation.CONTAINS]
    if not parts and (limits := [need for need in needs if need.relation is Relation.AT_MOST]):
        return value_text(limits[0])
    return "-".join(part for part in (*parts, usual) if part)


def shaped_document(needs: Sequence[Need], usual: str, filler: str, name: str = "") -> str:
    """A file or a reply. `filler` is the value of a field that only has to be there."""
    needs = [need for need in needs if is_wanted(need) or need.keys]
    if any(need.value == INI_START for need in needs):
        needs = [need for need in needs if need.value != INI_START]
        usual = usual if usual.lstrip().startswith("[") else f"{INI_START}\nname = {filler}\n"
    whole = [need for need in needs if not need.keys and need.relation is not Relation.PRESENT]
    fields = [need for need in needs if need.keys]
    if any(need.relation in (Relation.EQUALS, Relation.AT_LEAST) for need in whole):
        return shaped_word(whole, "")
    if not fields and not whole:
        return usual
    if usual.startswith('{"jsonrpc"') and "\n" in usual.strip():
        return _with_requests(usual, needs, filler)
    if _TABLE.match(usual):
        return _with_columns(usual, [*whole, *fields], filler)
    if fields and name.endswith(".toml"):
        return _with_lines(_with_tables(usual, fields, filler), [], [value_text(n) for n in whole], filler)
    document = _as_json(usual)
    if document is None and fields and not re.search(r"^(\[|[\w-]+:)", usual, re.M):
        document = {"value": usual.strip()}
    if document is None:
        return _with_lines(usual, fields, [value_text(need) for need in whole], filler)
    for keys in sorted(dict.fromkeys(need.keys for need in fields), key=len):
        document = _with_field(
            document, keys, _field_value([need for need in fields if need.keys == keys], filler)
        )
    for need in whole:
        document = _with_text(document, value_text(need))
    text = json.dumps(document, ensure_ascii=False)
    return "\n".join([text, *(part for part in map(value_text, whole) if part not in text)])


def _as_json(text: str) -> Any:
    try:
        document = json.loads(text)
    except ValueError:
        return None
    return document if isinstance(document, dict | list) else None


class _Keep(str):
    """A field's value unless it already has one."""


def _field_value(needs: list[Need], filler: str) -> object:
    exact = next((need for need in needs if need.relation is Relation.EQUALS), None)
    if exact:
        return {"true": True, "false": False}.get(str(exact.value), exact.value)
    if all(need.relation is Relation.ABSENT for need in needs):
        return None
    if any(need.relation is Relation.CONTAINS for need in needs):
        return " ".join([*(value_text(need) for need in needs if need.relation is Relation.CONTAINS), filler])
    word = shaped_word([replace(need, keys=()) for need in needs], filler)
    return _Keep(word) if word == filler else int(word) if word.lstrip("-").isdigit() else word


def _with_field(document: Any, keys: tuple[str | int, ...], value: object) -> Any:
    if not keys:
        return document if isinstance(value, _Keep) and document else value
    key = keys[0]
    if isinstance(key, int):
        items = list(document) if isinstance(document, list) else []
        index = min(max(key, 0), 50)
        items += [None] * (index + 1 - len(items))
        items[index] = _with_field(items[index], keys[1:], value)
        return items
    fields = dict(document) if isinstance(document, dict) else {}
    return {**fields, key: _with_field(fields.get(key), keys[1:], value)}


def _with_text(document: Any, text: str) -> Any:
    if isinstance(document, list):
        return [*document, text]
    # A search for `"key": value` is met by that very field.
    return {**document, **(_as_json(f"{{{text}}}") or {text.strip('"'): text.strip('"')})}


def _with_requests(opening: str, needs: Sequence[Need], filler: str) -> str:
    """A server lives on from one request to the next, and may count them."""
    usual = {"jsonrpc": "2.0", "id": 3, "method": "", "params": {"name": "", "arguments": {}}}
    fields = [need for need in needs if need.keys]
    request = shaped_document(fields, json.dumps(usual), filler)
    return opening.rstrip("\n") + f"\n{request}" * _REQUESTS + "\n"


def _with_columns(table: str, needs: list[Need], filler: str) -> str:
    """A wanted text may be a column's name or a cell, so it becomes both."""
    header, *rows = (line.split(",") for line in table.splitlines())
    for need in needs:
        name = next((key for key in reversed(need.keys) if isinstance(key, str)), value_text(need))
        if name not in header:
            header.append(name)
        position = header.index(name)
        for row in rows:
            row += [""] * (position + 1 - len(row))
            row[position] = shaped_word([replace(need, keys=())], "") or filler
    return "".join(",".join(row) + "\n" for row in (header, *rows))


def _with_tables(usual: str, fields: list[Need], filler: str) -> str:
    """TOML allows no key or table twice, so the whole document is written again, with inline tables."""
    import tomllib

    try:
        document = tomllib.loads(usual)
    except ValueError:
        document = {}
    for keys in sorted(dict.fromkeys(need.keys for need in fields), key=len):
        document = _with_field(document, keys, _field_value([n for n in fields if n.keys == keys], filler))
    return "".join(f"{line}\n" for line in _toml_pairs(document if isinstance(document, dict) else {}))


def _toml_pairs(table: dict[str, Any]) -> list[str]:
    return [f"{json.dumps(key)} = {_toml(value)}" for key, value in table.items() if value is not None]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_toml_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(_toml(item) for item in value if item is not None)}]"
    return json.dumps(value, default=str, ensure_ascii=False)


def _joined_cells(texts: list[str]) -> list[str]:
    """One condition may want a line's first cell and another its second: `tier=` and `x=gold`."""
    return [
        first + second[2:]
        for first in texts
        for second in texts
        if first[-1:] and not first[-1].isalnum() and second.startswith("x" + first[-1]) and first != second
    ]


def _first_section(settings: str) -> str:
    return settings.strip().partition("\n")[2].partition("\n[")[0].strip()


def _with_lines(usual: str, fields: list[Need], texts: list[str], filler: str) -> str:
    is_ini = usual.lstrip().startswith("[")
    lines = [usual.rstrip("\n")] if usual else []
    leaves = {n.keys: n for n in sorted(fields, key=lambda need: need.value is not None)}
    for need in (n for keys, n in leaves.items() if not any(k[: len(keys)] == keys != k for k in leaves)):
        *sections, key = need.keys
        value = value_text(need) or filler
        if is_ini:
            lines += [
                *(f"[{name}]" for name in sections[-1:] if f"[{name}]" not in usual),
                f"{key} = {value}",
            ]
        else:
            lines += [f"{'  ' * depth}{name}:" for depth, name in enumerate(sections)] + [
                f"{'  ' * len(sections)}{key}: {value}"
            ]
    for text in (*_joined_cells(texts), *texts):
        if text not in usual or not usual:
            lines.append(
                f"[{text}]\n{_first_section(usual) or f'key = {filler}'}"
                if is_ini and not re.search(r"[\[=]", text)
                else text
            )
    return "\n".join(lines) + "\n"
