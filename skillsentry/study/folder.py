"""A study's folder: its manifest, approval record and ledger."""

import os
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import ValidationError

from skillsentry.config.own_files import prepare_folder, write_whole
from skillsentry.config.yaml_files import read_yaml
from skillsentry.domain.errors import InputError
from skillsentry.ledger.entries import State
from skillsentry.ledger.store import Ledger
from skillsentry.study.approval import Approval, approve, changes_since
from skillsentry.study.manifest import Manifest

_HEADING = "# A checkpoint study. Edit it freely until `skillsentry study freeze`, and never after.\n"


@dataclass(frozen=True)
class FrozenStudy:
    folder: Path
    manifest: Manifest
    approval: Approval

    def open_ledger(self, *, read_only: bool = False) -> Ledger:
        ledger = Ledger(ledger_path(self.folder), "study", read_only=read_only)
        first = next(ledger.entries(), None)
        prepared = first and ledger.latest(first.item, State.PREPARED)
        if prepared and prepared.data.get("approval") != self.approval.id:
            ledger.close()
            raise InputError(f"{ledger.path} holds runs that were made under another approval record")
        return ledger


def ledger_path(folder: Path) -> Path:
    return folder / "ledger.sqlite"


def folder_of(path: Path) -> Path:
    """A study may also be named by its manifest."""
    return path.parent if path.name == "manifest.yaml" and path.is_file() else path


def write_manifest(folder: Path, manifest: Manifest) -> Path:
    path = folder / "manifest.yaml"
    if any(map(os.path.lexists, (path, folder / "approval.json", ledger_path(folder)))):
        raise InputError(f"{folder} already holds a study: name another folder")
    prepare_folder(folder)
    fields = manifest.with_order().model_dump(mode="json", exclude_none=True)
    fields["provider"] = manifest.provider.model_dump(mode="json")  # a null temperature is a choice
    if manifest.skill:
        fields["skill"] = manifest.skill.model_dump(mode="json", exclude_defaults=True)
    parts = (
        yaml.safe_dump({key: value}, sort_keys=False, width=100, default_flow_style=_style(key))
        for key, value in fields.items()
    )
    write_whole(path, _HEADING + "".join(parts))
    return path


def _style(key: str) -> bool | None:
    """None keeps a list of plain values on one line."""
    return None if key in ("tasks", "conditions", "seeds", "skill") else False


def read_manifest(folder: Path) -> Manifest:
    path = folder / "manifest.yaml"
    if not path.is_file():
        raise InputError(f"{folder} has no manifest.yaml: `skillsentry study plan` writes one")
    return read_yaml(path, Manifest)


def freeze(folder: Path) -> FrozenStudy:
    """Freezing again changes nothing."""
    path = folder / "approval.json"
    if not os.path.lexists(path):
        manifest = read_manifest(folder)
        if ledger_path(folder).exists():
            raise InputError(f"{folder} has runs already, so it cannot be frozen anew: plan another study")
        write_whole(path, approve(manifest).model_dump_json(indent=2) + "\n")
    return open_study(folder)


def open_study(folder: Path, *, to_run: bool = True) -> FrozenStudy:
    """Refuses a study that is not frozen, or has changed since. Any later release may still report on it."""
    path = folder / "approval.json"
    if not os.path.lexists(path):
        read_manifest(folder)
        raise InputError(f"{folder} is not frozen: check its manifest, then run `skillsentry study freeze`")
    try:
        approval = Approval.model_validate_json(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{part}: " for part in first["loc"])
        raise InputError(f"{path} is damaged, or from another release: {where}{first['msg']}") from error
    try:
        manifest = read_manifest(folder)
    except InputError as error:
        raise InputError(f"the manifest has changed since the study was frozen: {error}") from error
    if changes := changes_since(approval, manifest, with_scaffold=to_run):
        raise InputError(
            f"changed since the study was frozen: {'; '.join(changes)}. Undo that, or plan a new study"
        )
    return FrozenStudy(folder, manifest, approval)
