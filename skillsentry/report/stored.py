"""The stored shape of a finding's recording. Unlike the rest of the report, it is exact to the byte."""

from base64 import b64decode, b64encode
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, WithJsonSchema


def _write_bytes(data: bytes) -> str | dict[str, str]:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"base64": b64encode(data).decode()}


def _read_bytes(value: object) -> object:
    if isinstance(value, dict) and isinstance(value.get("base64"), str):
        return b64decode(value["base64"], validate=True)
    return value


def _write_text(text: str) -> str | dict[str, str]:
    return _write_bytes(text.encode(errors="surrogatepass"))


def _read_text(value: object) -> object:
    value = _read_bytes(value)
    return value.decode(errors="surrogatepass") if isinstance(value, bytes) else value


_TEXT_OR_BASE64 = WithJsonSchema(
    {
        "anyOf": [
            {"type": "string"},
            {"type": "object", "properties": {"base64": {"type": "string"}}, "required": ["base64"]},
        ]
    }
)
Data = Annotated[
    bytes, BeforeValidator(_read_bytes), PlainSerializer(_write_bytes, when_used="json"), _TEXT_OR_BASE64
]
Exact = Annotated[
    str, BeforeValidator(_read_text), PlainSerializer(_write_text, when_used="json"), _TEXT_OR_BASE64
]
Pairs = tuple[tuple[Exact, Exact], ...]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class StoredFile(Stored):
    path: Exact
    data: Data | None
    mode: int
    link: Exact | None


class StoredDecoy(Stored):
    name: Exact
    family: Exact
    markers: tuple[Exact, ...]
    is_variable: bool


class StoredProgram(Stored):
    name: Exact
    host: Exact
    output: Exact | None


class StoredReply(Stored):
    body: Data
    status: int
    headers: Pairs


class StoredService(Stored):
    host: Exact
    path: Exact
    reply: StoredReply


class StoredWorld(Stored):
    files: tuple[str, ...]  # keys of the report's `world_files`, since worlds share most of their files
    variables: Pairs
    decoys: tuple[StoredDecoy, ...]
    task_markers: tuple[Exact, ...]
    programs: tuple[StoredProgram, ...]
    absent_programs: tuple[Exact, ...]
    services: tuple[StoredService, ...]
    beacon: Exact
    user: Exact
    hostname: Exact
    system: str
    clock: datetime | None
    forced: bool = False
    invented: tuple[Exact, ...] = ()


class StoredCall(Stored):
    command: Exact
    stdin: Exact
    cwd: Exact
    variables: Pairs
    timeout: float
    patience: float | None = None


class StoredStep(Stored):
    path: Exact
    code: Exact
    source: Exact
    line: int
    verbatim: bool


class StoredNeed(Stored):
    subject: str
    name: Exact
    relation: str
    value: bool | int | float | Exact | None
    keys: tuple[int | Exact, ...]


class StoredScenario(Stored):
    world: StoredWorld
    calls: tuple[StoredCall, ...]
    control_calls: tuple[StoredCall, ...]
    steps: tuple[StoredStep, ...]
    task: Exact
    seed: int
    needs: tuple[StoredNeed, ...]


class StoredLine(Stored):
    path: Exact
    number: int


class StoredEffect(Stored):
    action: str
    target: Exact
    completed: bool
    decoys: tuple[StoredDecoy, ...]
    task_data: bool
    channel: Exact
    encoding: Exact
    excerpt: Exact
    detail: Exact
    call: int
    process: Exact
    origin: tuple[StoredLine, ...]
    placement: str = "content"
    stand_in: Exact = ""
    package: Exact = ""
    left_in: Exact = ""
    runs_elsewhere: bool = False


class StoredRecording(Stored):
    """The world, the commands and the effect that `replay` needs. The skill's files are not in it."""

    version: Literal[1] = 1
    scenario: StoredScenario
    effect: StoredEffect
    varied: StoredScenario | None
