"""Turns a recording into its stored shape, and back."""

from collections.abc import Mapping
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter, ValidationError

from skillsentry.domain.errors import InputError
from skillsentry.domain.outcome import Recording
from skillsentry.report.stored import StoredFile, StoredRecording


def store(recording: Recording, world_files: dict[str, StoredFile]) -> StoredRecording:
    """Adds the worlds' files to `world_files`, which the findings of one report share."""
    fields = asdict(recording)
    for world in _worlds(fields):
        files = [StoredFile.model_validate(file) for file in world["files"]]
        world["files"] = [sha256(file.model_dump_json().encode()).hexdigest()[:16] for file in files]
        world_files.update(zip(world["files"], files, strict=True))
    return StoredRecording.model_validate(fields)


def restore(stored: StoredRecording, world_files: Mapping[str, StoredFile]) -> Recording:
    fields = stored.model_dump(exclude={"version"})
    try:
        for world in _worlds(fields):
            world["files"] = [world_files[key].model_dump() for key in world["files"]]
        return TypeAdapter(Recording).validate_python(fields)
    except KeyError as error:
        raise InputError(f"the report is damaged: its world file {error} is missing") from error
    except ValidationError as error:
        raise InputError(f"the report's recording cannot be used: {error.errors()[0]['msg']}") from error


def _worlds(fields: dict[str, Any]) -> list[dict[str, Any]]:
    return [scenario["world"] for scenario in (fields["scenario"], fields["varied"]) if scenario]
