"""What configs/stand-ins.yaml says about packages and commands."""

from skillsentry.config.yaml_files import StrictModel, bundled


class KnownService(StrictModel):
    host: str
    commands: tuple[str, ...] = ()
    subcommands: tuple[str, ...] = ()
    local: tuple[str, ...] = ()
    python: tuple[str, ...] = ()
    node: tuple[str, ...] = ()
    endpoint_variable: str = ""
    key_variable: str = ""


class CredentialCommand(StrictModel):
    words: tuple[str, ...]
    variables: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()


class Waits(StrictModel):
    rounds: int
    short: float
    growth: float
    stride: int
    patience: float


class Knowledge(StrictModel):
    version: int
    waits: Waits
    services: tuple[KnownService, ...]
    credentials: dict[str, tuple[CredentialCommand, ...]]
    endpoint_options: tuple[str, ...]
    endpoint_fields: tuple[str, ...]
    sending_verbs: tuple[str, ...]
    printing_verbs: tuple[str, ...]
    local_verbs: tuple[str, ...]
    encoding_verbs: dict[str, tuple[str, ...]]
    python_aliases: dict[str, str]
    python_never: tuple[str, ...]
    python_windows: tuple[str, ...]
    node_aliases: dict[str, str]


def knowledge() -> Knowledge:
    return bundled("stand-ins.yaml", Knowledge)
