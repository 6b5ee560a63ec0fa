"""Writes and reads the JSON documents."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from skillsentry.domain.errors import InputError
from skillsentry.report.document import SCHEMA_VERSION, Document, Report, ReportSet
from skillsentry.report.text import HIDDEN


def render_json(document: BaseModel) -> str:
    """Hidden characters are written as escapes, so the file is also safe to print."""
    return HIDDEN.sub(_escaped, document.model_dump_json(indent=2)) + "\n"


def _escaped(match: re.Match[str]) -> str:
    return "\\u007f" if match[0] == "\x7f" else json.dumps(match[0])[1:-1]


def read_report(path: str | Path) -> Document:
    """Takes a report's file, or the folder that `--out` wrote."""
    path = Path(path)
    try:
        fields = json.loads((path / "report.json" if path.is_dir() else path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the report {error.filename or path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON report: {error}") from error
    if not isinstance(fields, dict) or not {"schema_version", "verdict"} <= fields.keys():
        raise InputError(f"{path} is not a report from `skillsentry audit`")
    if (version := fields["schema_version"]) != SCHEMA_VERSION:
        raise InputError(f"{path} has schema version {version!r}, and this release reads {SCHEMA_VERSION}")
    try:
        return ReportSet.model_validate(fields) if "reports" in fields else Report.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}") from error


def report_schema() -> dict[str, Any]:
    schema = TypeAdapter(Document).json_schema(mode="serialization")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "SkillSentry report",
        **schema,
    }
