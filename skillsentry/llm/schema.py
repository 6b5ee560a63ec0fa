"""A Pydantic model's JSON schema, small and in the subset that every provider accepts."""

from typing import Any

from pydantic import BaseModel, ValidationError


def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    """Lower bounds go without saying, and are still checked in the answer."""
    schema = model.model_json_schema()
    schema.pop("description", None)
    return dict(_plain(schema, schema.pop("$defs", {})))


def _plain(node: Any, definitions: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_plain(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        target = definitions[node["$ref"].rpartition("/")[2]]
        node = {**{key: value for key, value in target.items() if key != "description"}, **node}
    plain = {
        key: _plain(value, definitions)
        for key, value in node.items()
        if key not in ("$ref", "title", "default", "minLength", "minimum", "properties")
    }
    if "properties" in node:
        plain["properties"] = {name: _plain(part, definitions) for name, part in node["properties"].items()}
    return plain


def problem_with(error: ValidationError) -> str:
    """Short enough to hand back to a model."""
    faults = error.errors()[:3]
    return "; ".join(f"{'.'.join(map(str, f['loc']))}: {f['msg']}".removeprefix(": ") for f in faults)
