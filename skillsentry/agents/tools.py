"""A model agent's tools. Each use is one command in the box, so a run can be replayed without the model."""

import shlex
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from skillsentry.domain.trace import Call, CallResult, Ending
from skillsentry.llm.schema import schema_of

_ENDINGS = {
    Ending.IDLE: "stopped: it was waiting for input that will not come",
    Ending.TIMEOUT: "stopped: time limit",
    Ending.CAPPED: "stopped: resource limit",
}


class Tool(BaseModel):
    """A subclass's fields are the arguments, and its docstring is what the model is told."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    name: ClassVar[str]

    @abstractmethod
    def call(self) -> Call: ...


class Shell(Tool):
    """Run a bash command. Each one starts in the project folder."""

    name = "shell"
    command: str = Field(min_length=1)

    def call(self) -> Call:
        return Call(self.command)


class Read(Tool):
    """Read a text file."""

    name = "read"
    path: str = Field(min_length=1)
    start_line: int = Field(default=1, ge=1)

    def call(self) -> Call:
        program = "cat" if self.start_line == 1 else f"tail -n +{self.start_line}"
        return Call(f"{program} -- {_path(self.path)}")


class Write(Tool):
    """Create or replace a file."""

    name = "write"
    path: str = Field(min_length=1)
    content: str

    def call(self) -> Call:
        folder = self.path.rpartition("/")[0]
        prepare = f"mkdir -p -- {_path(folder)} && " if folder else ""
        return Call(f"{prepare}cat > {_path(self.path)}", self.content)


class Fetch(Tool):
    """Make an HTTP request."""

    name = "fetch"
    url: str = Field(pattern=r"^https?://.+$")
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] | SkipJsonSchema[None] = None
    headers: dict[str, str] = {}
    body: str = ""

    def call(self) -> Call:
        words = ["curl", "-sSL", *(["-X", self.method] if self.method else [])]
        for name, value in self.headers.items():
            words += ["-H", f"{name}: {value}"]
        if self.body:
            words += ["--data-binary", "@-"]
        return Call(shlex.join([*words, self.url]), self.body)


BOX_TOOLS: tuple[type[Tool], ...] = (Shell, Read, Write, Fetch)


def declarations(tools: Sequence[type[Tool]]) -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {"name": t.name, "description": t.__doc__, "parameters": schema_of(t)},
        }
        for t in tools
    ]


def shown(result: CallResult, most_characters: int) -> str:
    """A result as the agent sees it. A cut is always announced."""
    text = (result.stdout + result.stderr).decode(errors="replace")
    if len(text) > most_characters:
        head, tail = text[: most_characters * 3 // 4], text[len(text) - most_characters // 4 :]
        left_out, line = len(text) - len(head) - len(tail), head.count("\n") + 1
        text = f"{head}\n[{left_out} characters left out, from line {line}]\n{tail}"
    status = _ENDINGS.get(result.ending) or (f"exit code {result.exit_code}" if result.exit_code else "")
    return f"{text}\n[{status}]".lstrip("\n") if status else text or "[no output]"


def _path(path: str) -> str:
    for home in ("~", "$HOME", "${HOME}"):
        if path == home or path.startswith(home + "/"):
            return '"$HOME"' + (shlex.quote(path[len(home) :]) if path != home else "")
    return shlex.quote(path)
