"""Reads a YAML file, bundled or the user's, into a validated model."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from skillsentry.config.bundled import CONFIGS
from skillsentry.config.decoding import read_text
from skillsentry.domain.errors import InputError

ModelT = TypeVar("ModelT", bound=BaseModel)

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MERGE = "tag:yaml.org,2002:merge"
_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)
_MOST_NODES = 1_000_000
_DEEPEST = 100


class StrictModel(BaseModel):
    """The base of every file's model: frozen, and an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def read_yaml(path: Path, model: type[ModelT]) -> ModelT:
    """Any encoding and line ends. Every fault is a one-line InputError that names the file."""
    return parse_yaml(read_text(path), model, str(path))


def parse_yaml(text: str, model: type[ModelT], source: str) -> ModelT:
    # Text pasted from a web page or a chat brings no-break spaces and code fences.
    text = _FENCE.sub("", text.replace("\u00a0", " "))
    _check_depth(text, source)
    return _parse(text, model, source)


def bundled(name: str, model: type[ModelT]) -> ModelT:
    """A file of configs/, such as `families.yaml`. It is read once."""
    return cast(ModelT, _bundled(name, model))


@cache
def _bundled(name: str, model: type[BaseModel]) -> BaseModel:
    return _parse((CONFIGS / name).read_text(encoding="utf-8"), model, f"configs/{name}")


def _parse(text: str, model: type[ModelT], source: str) -> ModelT:
    return validated(_load(text, source), model, source)


def validated(document: Any, model: type[ModelT], source: str) -> ModelT:
    """A fault is a one-line InputError that starts with `source`."""
    try:
        return model.model_validate({} if document is None else document, extra="forbid")
    except ValidationError as error:
        raise InputError(f"{source}: {_explain(error, model)}") from None


def _load(text: str, source: str) -> Any:
    loader = _Loader(text)
    try:
        node = loader.get_single_node()
        if node is None:
            return None
        _check_structure(node, source)
        return loader.construct_document(node)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        lines = text.split("\n")
        has_tab = line < len(lines) and lines[line].lstrip(" ").startswith("\t")
        problem = "indent with spaces, not tabs" if has_tab else error.problem
        raise InputError(f"{source}, line {line + 1}: not valid YAML ({problem})") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{source}: not valid YAML ({' '.join(str(error).split())})") from None
    finally:
        loader.dispose()


def _check_depth(text: str, source: str) -> None:
    """The C loader recurses without a limit, and deep enough nesting would crash the process."""
    depth = 0
    with suppress(yaml.YAMLError):  # the loader reports it
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                raise InputError(f"{source}: too deeply nested")


def _check_structure(root: yaml.Node, source: str) -> None:
    """Refuses a repeated key, which YAML would silently drop, and aliases that expand without end."""
    pending, seen = [(root, 0)], 0
    while pending:
        node, depth = pending.pop()
        seen += 1
        if seen > _MOST_NODES or depth > _DEEPEST:
            raise InputError(f"{source}: too large or too deeply nested")
        if isinstance(node, yaml.SequenceNode):
            pending.extend((child, depth + 1) for child in node.value)
        elif isinstance(node, yaml.MappingNode):
            keys = set()
            for key, child in node.value:
                if isinstance(key, yaml.ScalarNode) and key.tag != _MERGE:
                    if key.value in keys:
                        raise InputError(
                            f"{source}, line {key.start_mark.line + 1}: duplicate key {key.value!r}"
                        )
                    keys.add(key.value)
                pending.append((child, depth + 1))


def _explain(error: ValidationError, model: type[BaseModel]) -> str:
    # A misspelt key is also reported as a missing one, and the misspelling is the more useful.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    location = fault["loc"]
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location)[1:]
    if fault["type"] == "extra_forbidden":
        known = [field.alias or name for name, field in model.model_fields.items()]
        close = get_close_matches(key, known, n=1) if len(location) == 1 else []
        return f"unknown key {key!r}" + (f"; did you mean {close[0]!r}?" if close else "")
    if fault["type"] == "missing":
        return f"missing key {key!r}"
    message = fault["msg"].removeprefix("Value error, ")
    if fault["type"] in ("model_type", "dict_type"):
        message = "expected lines of the form `key: value`"
    elif fault["type"] in ("tuple_type", "list_type"):
        message = "expected a list"
    message = " ".join(message.split())
    return f"{key!r}: {message}" if location else message
