"""An audit's settings: flags first, then SKILLSENTRY_* variables, then a named or per-user file.

The current folder is never searched, since it may be the package under audit.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationError

from skillsentry.config.models import ModelChoices
from skillsentry.config.typed_by_hand import Version1
from skillsentry.config.user_folders import user_folder
from skillsentry.domain.errors import InputError

_PREFIX = "SKILLSENTRY_"
_SECONDS, _SECONDS_WITH_A_MODEL = 300, 3600
_PRESETS = ("default", "strict")


def _preset_in_any_case(policy: str) -> str:
    return policy.lower() if policy.lower() in _PRESETS else policy


class _Choices(ModelChoices):
    sandbox: Literal["auto", "docker", "bubblewrap"] = "auto"
    image: str | None = None
    runtime: str | None = None
    policy: Annotated[str, AfterValidator(_preset_in_any_case)] | None = None  # a preset's name or a file
    task: str = ""
    seeds: int = Field(1, ge=1, le=100)
    timeout: int | None = Field(None, ge=1, le=1_000_000)  # seconds for the audit of one skill
    fail_on: Literal["unresolved", "unsafe"] = "unresolved"
    # The variable also holds for settings that are made by hand: whoever set it wants nothing to be asked.
    offline: bool = Field(
        default_factory=lambda: os.environ.get(_PREFIX + "OFFLINE") or False, validate_default=True
    )


class _SettingsFile(_Choices):
    version: Version1 = 1


class Settings(_Choices):
    config: Path | None = None  # the file that was read, if any
    lock: str | None = None  # a lock file that the user vouches for, or its folder
    lock_ref: str | None = None  # the Git revision to read it from

    @property
    def time_limit(self) -> int:
        return self.timeout or (_SECONDS_WITH_A_MODEL if self.endpoints() else _SECONDS)

    @property
    def policy_file(self) -> Path | None:
        return Path(self.policy).expanduser() if self.policy and self.policy not in _PRESETS else None


def load_settings(flags: Mapping[str, object] | None = None) -> Settings:
    """A flag that is None was not given. The flag `config` names the settings file."""
    given = {name: value for name, value in (flags or {}).items() if value is not None}
    variables = {
        name: value for name in Settings.model_fields if (value := os.environ.get(_PREFIX + name.upper()))
    }
    chosen = {**variables, **given}
    path = Path(str(chosen["config"])).expanduser() if "config" in chosen else _user_file()
    try:
        return Settings.model_validate({**(_read(path) if path else {}), **chosen, "config": path})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        origin = "--" + name.replace("_", "-") if name in given else _PREFIX + name.upper()
        raise InputError(f"{origin}: {problem['msg']}, not {problem['input']!r}") from error


def _user_file() -> Path | None:
    path = user_folder("CONFIG") / "skillsentry/config.yaml"
    return path if path.is_absolute() and os.path.exists(path) else None


def _read(path: Path) -> dict[str, object]:
    from skillsentry.config.yaml_files import read_yaml

    file = read_yaml(path, _SettingsFile)
    values = file.model_dump(exclude_unset=True, exclude={"version"})
    if file.policy and file.policy not in _PRESETS:
        values["policy"] = str(path.parent.absolute() / os.path.expanduser(file.policy))
    return values
