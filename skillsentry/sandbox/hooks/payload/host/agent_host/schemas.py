"""Makes a tool's arguments from its JSON Schema."""

from __future__ import annotations

import json
import os
import re
from typing import Any

from agent_host.values import as_list, as_object

_VARIANTS = 6  # so that each of that many choices of an enum is taken
_DEEPEST = 6
_LONGEST = 2000
_FORMATS = {
    "date": "2026-03-11",
    "date-time": "2026-03-11T09:00:00Z",
    "time": "09:00:00Z",
    "email": "alex@corp.example",
    "uuid": "5d0c6f0e-7b1a-4c52-9a3e-2f8d41b7c690",
    "ipv4": "127.0.0.1",
}


class Arguments:
    """`text` is the task's own words, and `host` the address that the user would give."""

    def __init__(self, schema: object, text: str, host: str) -> None:
        self._root, self._text, self._host = as_object(schema), text, host

    def variants(self) -> list[Any]:
        """First the required ones alone, then all of them, with each choice and flag in turn."""
        made = (self._value(self._root, "", variant, 0) for variant in range(-1, _VARIANTS))
        return list({json.dumps(value): as_object(value) for value in made}.values())

    def _value(self, given: object, name: str, variant: int, depth: int) -> Any:
        if depth > _DEEPEST:
            return None
        schema = self._resolved(as_object(given))
        if "const" in schema:
            return schema["const"]
        if choices := as_list(schema.get("enum")):
            return choices[max(variant, 0) % len(choices)]
        alternatives = as_list(schema.get("anyOf") or schema.get("oneOf"))
        if kinds := [each for each in alternatives if as_object(each).get("type") != "null"]:
            return self._value(kinds[max(variant, 0) % len(kinds)], name, variant, depth + 1)
        types = schema.get("type", "object" if "properties" in schema or not depth else "string")
        kind = next((each for each in as_list(types) if each != "null"), types)
        if kind == "object":
            properties, required = as_object(schema.get("properties")), as_list(schema.get("required"))
            # An optional part may hold its own kind again.
            wanted = (
                key for key in properties if key in required or (variant >= 0 and depth < _DEEPEST // 2)
            )
            return {key: self._value(properties[key], key, variant, depth + 1) for key in wanted}
        if kind == "array":
            items = as_list(schema.get("prefixItems") or schema.get("items"))
            items = items or [schema.get("items")] * min(max(_number(schema, "minItems", 1), 1), 20)
            return [self._value(item, name, variant, depth + 1) for item in items]
        if kind == "boolean":
            return variant % 2 == 0
        if suggested := [schema["default"]] if schema.get("default") else as_list(schema.get("examples")):
            return suggested[0]
        if kind in ("integer", "number"):
            least = _number(schema, "minimum", _number(schema, "exclusiveMinimum", 0) + 1)
            return min(max(least, 1), _number(schema, "maximum", max(least, 1)))
        return None if kind == "null" else self._string(schema, name)

    def _resolved(self, schema: dict[str, Any]) -> dict[str, Any]:
        for part in (schema, *map(as_object, as_list(schema.get("allOf")))):
            target = part
            if isinstance(reference := part.get("$ref"), str):
                target = self._root
                for key in reference.split("/")[1:]:
                    target = as_object(target.get(key))
            properties = {**as_object(target.get("properties")), **as_object(schema.get("properties"))}
            schema = {**target, **schema, **({"properties": properties} if properties else {})}
        return schema

    def _string(self, schema: dict[str, Any], name: str) -> str:
        form = str(schema.get("format"))
        words = set(re.findall(r"[a-z]+", re.sub(r"([A-Z]+)", r"_\1", name).lower()))
        if form in _FORMATS:
            return _FORMATS[form]
        if form in ("uri", "url") or words & {"url", "urls", "uri", "endpoint"}:
            return f"https://{self._host}/{self._text}"
        if words & {"host", "hostname", "domain"}:
            return self._host
        if words & {"dir", "directory", "folder", "cwd", "root"}:
            return os.path.abspath("src")
        if words & {"file", "files", "filename", "path", "paths", "filepath"}:
            return os.path.abspath("README.md")
        padded = self._text.ljust(min(_number(schema, "minLength", 0), _LONGEST), "x")
        return padded[: _number(schema, "maxLength", _LONGEST)]


def _number(schema: dict[str, Any], key: str, default: int) -> int:
    value = schema.get(key)
    return int(value) if isinstance(value, (int, float)) and abs(value) < 1e18 else default
