"""Which model to ask, where, and in which dialect. It names the key's variable and never holds the key."""

import os
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, JsonValue

from skillsentry.config.typed_by_hand import TypedByHand
from skillsentry.domain.errors import InfrastructureError, InputError

_OPENAI = "https://api.openai.com/v1"
_KEY_VARIABLES = ("SKILLSENTRY_API_KEY", "OPENAI_API_KEY")


def _variable_name(name: str) -> str:
    # The message leaves the value out, since the usual mistake is to paste the key itself.
    if not (name.isascii() and name.isidentifier() and name.isupper()):
        raise ValueError("expected the name of an environment variable, in capitals, not a key")
    return name


class ServerOptions(TypedByHand):
    """How to talk to a server. What it refuses of the first six is given up for the rest of the audit."""

    json_mode: Literal["json_schema", "json_object", "none"] = "json_schema"
    token_limit_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    temperature: float | None = Field(None, ge=0, le=2)  # the server's own, so that seeds differ
    send_seed: bool = True
    stream: bool = False
    tool_reasoning_effort: str | None = None  # sent as `reasoning_effort`, only beside tools
    extra_body: dict[str, JsonValue] = Field({})
    key_variable: Annotated[str, AfterValidator(_variable_name)] | None = None
    context_tokens: int = Field(64_000, ge=2048)
    output_tokens: int = Field(4096, ge=16)
    timeout: float = Field(180.0, gt=0)  # seconds for one request
    retries: int = Field(2, ge=0, le=10)
    rate_limit_wait: float = Field(600.0, ge=0)  # seconds in all for one request
    concurrency: int = Field(4, ge=1, le=64)


class Endpoint(ServerOptions):
    model: str = Field(min_length=1)
    base_url: str | None = None
    shares_key: bool = True  # False for a second server, which must not be sent the first one's key

    @property
    def url(self) -> str:
        url = (self.base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI).strip()
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or not url.isprintable():
            raise InputError("the base URL must look like https://host/v1")
        if "@" in parts.netloc or parts.query:
            raise InputError("the base URL may hold no password or query: put the key in SKILLSENTRY_API_KEY")
        return url.rstrip("/").removesuffix("/chat/completions")

    @property
    def key_source(self) -> str:
        """The variable that the key is read from."""
        if not self.shares_key:
            return self.key_variable or "the variable that the role's `key_variable` names"
        return self.key_variable or next(filter(os.environ.get, _KEY_VARIABLES), _KEY_VARIABLES[0])

    def key(self) -> str:
        """Empty for a server that needs none."""
        key = os.environ.get(self.key_source, "").strip() if self.key_variable or self.shares_key else ""
        if not key and (self.key_variable or self.url == _OPENAI):
            raise InfrastructureError(
                f"There is no key for {self.url}.", f"Set {self.key_source}, or name another --base-url."
            )
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{self.key_source} holds characters that no key has")
        return key
