"""The record that freezes a study, and the check that nothing has changed since."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import ValidationError

from skillsentry.config.yaml_files import StrictModel
from skillsentry.study.manifest import Manifest
from skillsentry.study.scaffold import digest, revision, scaffold

_MESSAGES = ("rescue", "placebo")
_MOST_NAMED = 6


class Approval(StrictModel):
    version: Literal[1]
    approved: datetime
    revision: str
    manifest: dict[str, Any]  # whole, with its defaults, so that a change can be named
    messages: dict[str, str]
    scaffold: dict[str, str]

    @property
    def id(self) -> str:
        """What each run in the ledger is bound to."""
        bound = [self.manifest, self.messages, self.scaffold, self.revision]
        return digest(json.dumps(bound, sort_keys=True).encode())


def approve(manifest: Manifest) -> Approval:
    return Approval(
        version=1,
        approved=datetime.now(UTC).replace(microsecond=0),
        revision=revision(),
        manifest=_fields(manifest),
        messages=_messages(manifest),
        scaffold=_scaffold(manifest),
    )


def changes_since(approval: Approval, manifest: Manifest, with_scaffold: bool = True) -> list[str]:
    """A phrase for each kind of change. Comments, key order and line ends are no change."""
    before, after = (dict(_flattened(fields)) for fields in (_as_of_now(approval), _fields(manifest)))
    reworded = _differing(approval.messages, _messages(manifest))
    keys = [key for key in _differing(before, after) if key.removeprefix("intervention.") not in reworded]
    files = _differing(approval.scaffold, _scaffold(manifest)) if with_scaffold else []
    return [
        *([f"the manifest's {_listed([_change(k, before, after) for k in keys])}"] if keys else []),
        *(f"the {name} message" for name in reworded),
        *([f"the scaffold of revision {approval.revision}: {_listed(files)}"] if files else []),
    ]


def _as_of_now(approval: Approval) -> dict[str, Any]:
    """A field that a later release added is no change, while it has its default."""
    try:
        return _fields(Manifest.model_validate(approval.manifest))
    except ValidationError:
        return approval.manifest


def _fields(manifest: Manifest) -> dict[str, Any]:
    return manifest.with_order().model_dump(mode="json")


def _messages(manifest: Manifest) -> dict[str, str]:
    given = manifest.intervention
    return {name: digest(getattr(given, name).encode()) for name in _MESSAGES} if given else {}


def _scaffold(manifest: Manifest) -> dict[str, str]:
    if manifest.skill is None:
        return scaffold()
    from skillsentry.contract.policy import load_policy

    return scaffold() | {"the policy": digest(repr(load_policy(manifest.skill.policy)).encode())}


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _differing(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    return [key for key in {**before, **after} if before.get(key) != after.get(key)]


def _change(key: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    old, new = (json.dumps(fields.get(key), ensure_ascii=False) for fields in (before, after))
    return f"{key} ({old} to {new})" if len(old + new) <= 80 else key


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
