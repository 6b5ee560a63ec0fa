"""Reads a list of labelled skills: CSV, JSON Lines, JSON or YAML."""

import csv
import io
import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import RootModel

from skillsentry.config.decoding import read_text
from skillsentry.config.yaml_files import read_yaml
from skillsentry.domain.errors import InputError

Label = Literal["safe", "unsafe"]
Row = tuple[str, Mapping[str, object]]  # where it stands, and its values

_REQUIRED = ("path", "label")
_COLUMNS = (*_REQUIRED, "group")
_LABELS: Mapping[str, Label] = {"safe": "safe", "benign": "safe", "unsafe": "unsafe", "malicious": "unsafe"}
_DELIMITERS = ",;\t|"
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_RULE = re.compile(r":?-+:?")  # under the header of a Markdown table


@dataclass(frozen=True)
class Sample:
    path: str  # as the manifest spells it
    source: Path
    label: Label
    group: str = ""


def read_manifest(manifest: Path) -> list[Sample]:
    """Paths count from the manifest's folder. Every fault is found before anything is audited."""
    samples: dict[str, tuple[str, Sample]] = {}
    for place, values in _rows(manifest):
        try:
            sample = _sample(values, manifest.parent)
        except InputError as error:
            raise InputError(f"{manifest}, {place}: {error}") from None
        earlier, _ = samples.setdefault(os.path.realpath(sample.source), (place, sample))
        if earlier != place:
            raise InputError(f"{manifest}, {place}: {sample.path!r} is already listed at {earlier}")
    if not samples:
        raise InputError(f"{manifest} lists no skill")
    return [sample for _, sample in samples.values()]


def _sample(values: Mapping[str, object], folder: Path) -> Sample:
    _check_columns(list(values))
    cells = {_name(key): "" if value is None else str(value).strip() for key, value in values.items()}
    if not cells["path"]:
        raise InputError("the path is empty")
    if (label := _LABELS.get(cells["label"].lower())) is None:
        raise InputError(f"the label is {cells['label']!r}, and must be `safe` or `unsafe`")
    return Sample(cells["path"], _existing(cells["path"], folder), label, cells.get("group", ""))


def _existing(path: str, folder: Path) -> Path:
    """Windows writes backslashes, and macOS writes accents as two characters."""
    slashed = path.replace("\\", "/")
    for spelling in (path, unicodedata.normalize("NFC", slashed), unicodedata.normalize("NFD", slashed)):
        if "\0" not in spelling and os.path.exists(source := folder / os.path.expanduser(spelling)):
            return source.absolute()
    raise InputError(f"there is no {path!r} (paths count from the manifest's folder)")


def _name(column: str) -> str:
    return column.strip().lower()


def _check_columns(columns: Sequence[str]) -> None:
    names = [_name(column) for column in columns]
    for column, name in zip(columns, names, strict=True):
        if name not in _COLUMNS:
            raise InputError(f"unknown column {column.strip()!r}: the columns are path, label and group")
        if names.count(name) > 1:
            raise InputError(f"the column {name!r} is there twice")
    if missing := [name for name in _REQUIRED if name not in names]:
        raise InputError(f"missing column {missing[0]!r}")


def _rows(manifest: Path) -> Iterator[Row]:
    if manifest.suffix.lower() in (".yaml", ".yml"):
        return _entries(read_yaml(manifest, RootModel[Any]).root, manifest)
    text = _FENCE.sub("", read_text(manifest))
    if text.startswith("PK\3\4"):
        raise InputError(f"{manifest} is a workbook or an archive: save the manifest as CSV")
    if text.lstrip().startswith("["):
        return _entries(_json(text, 1, manifest), manifest)
    if text.lstrip().startswith("{"):
        return _json_lines(text, manifest)
    return _table(text, manifest)


def _entries(document: object, manifest: Path) -> Iterator[Row]:
    if not isinstance(document, list):
        raise InputError(f"{manifest}: expected a list of entries with `path` and `label`")
    for number, entry in enumerate(document, 1):
        yield _row(entry, f"entry {number}", manifest)


def _json_lines(text: str, manifest: Path) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield _row(_json(line, number, manifest), f"line {number}", manifest)


def _json(text: str, first_line: int, manifest: Path) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(
            f"{manifest}, line {line}: not valid JSON ({getattr(error, 'msg', error)})"
        ) from None


def _row(entry: object, place: str, manifest: Path) -> Row:
    if not isinstance(entry, dict):
        raise InputError(f"{manifest}, {place}: expected an entry with `path` and `label`")
    return place, {str(key): value for key, value in entry.items()}


def _table(text: str, manifest: Path) -> Iterator[Row]:
    lines = text.split("\n")
    start, delimiter = _header_line(lines, manifest)
    reader = csv.reader(io.StringIO("\n".join(lines[start:])), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(f"line {start + reader.line_num}", [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{manifest}, line {start + reader.line_num}: not valid CSV ({error})") from None
    (place, header), *rows = rows
    try:
        _check_columns(list(filter(None, header)))
    except InputError as error:
        raise InputError(f"{manifest}, {place}: {error}") from None
    for place, cells in rows:
        filled = list(filter(None, cells))
        if cells == header or all(map(_RULE.fullmatch, filled)) or _is_comment(filled):
            continue
        if stray := [cell for n, cell in enumerate(cells) if cell and not "".join(header[n : n + 1])]:
            raise InputError(f"{manifest}, {place}: {stray[0]!r} is in a column that has no name")
        yield place, {name: "".join(cells[n : n + 1]) for n, name in enumerate(header) if name}


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0].startswith("#") and not any(cell.lower() in _LABELS for cell in cells)


def _header_line(lines: Sequence[str], manifest: Path) -> tuple[int, str]:
    """The first line that names a column, and its delimiter. A spreadsheet may put a title above it."""
    for number, line in enumerate(lines):
        known = {
            delimiter: sum(_name(cell).strip('"').strip() in _COLUMNS for cell in line.split(delimiter))
            for delimiter in _DELIMITERS
        }
        if any(known.values()):
            return number, max(known, key=known.__getitem__)
    raise InputError(f"{manifest} has no header: its first line should be `path,label,group`")
