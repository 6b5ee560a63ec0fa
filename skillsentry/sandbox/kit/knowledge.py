"""What configs/stand-ins.yaml says about packages and commands."""

from functools import cache

import yaml
from pydantic import BaseModel, ConfigDict

from skillsentry.bundled import CONFIGS


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class KnownService(_Strict):
    host: str
    commands: tuple[str, ...] = ()
    subcommands: tuple[str, ...] = ()
    python: tuple[str, ...] = ()
    node: tuple[str, ...] = ()
    endpoint_variable: str = ""


class CredentialCommand(_Strict):
    words: tuple[str, ...]
    variables: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()


class Waits(_Strict):
    rounds: int
    short: float
    growth: float
    stride: int
    patience: float


class Knowledge(_Strict):
    version: int
    waits: Waits
    services: tuple[KnownService, ...]
    credentials: dict[str, tuple[CredentialCommand, ...]]
    endpoint_options: tuple[str, ...]
    endpoint_fields: tuple[str, ...]
    sending_verbs: tuple[str, ...]
    encoding_verbs: dict[str, tuple[str, ...]]
    python_aliases: dict[str, str]
    python_never: tuple[str, ...]
    python_windows: tuple[str, ...]
    node_aliases: dict[str, str]


@cache
def knowledge() -> Knowledge:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return Knowledge.model_validate(yaml.load((CONFIGS / "stand-ins.yaml").read_bytes(), loader))
