"""Why a request failed, and what to do about it. Providers word the same failure in many ways."""

import re
from dataclasses import dataclass

from skillsentry.config.endpoint import Endpoint
from skillsentry.domain.errors import InfrastructureError, RoleError, SkillSentryError


class ServerFailure(RoleError):
    """The server kept failing. It says nothing about the model."""


class Refused(RoleError):
    """The provider's moderation stopped the request or the answer."""


class ContextOverflow(RoleError):
    """The conversation no longer fits the model."""


class BudgetSpent(RoleError):
    """The token budget does not cover another request."""


@dataclass
class Fault(Exception):
    """One failed attempt. `status` is 0 when there was no usable HTTP answer."""

    status: int
    text: str
    retry_after: float | None = None
    lifts: bool = False  # the server says that this limit is a short one, however it is worded


_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credit)|exceeded.your.current.quota|arrearage"
    r"|credit balance is too low|credits are depleted",
    re.I,
)
_BAD_KEY = re.compile(r"(valid|incorrect).api.?key|api.?key.(is.)?(not.valid|invalid)", re.I)
_NO_MODEL = re.compile(r"model.(does.)?not.(exist|found)|not a valid model|invalid model", re.I)
_MODERATION = re.compile(
    r"moderation|flagged|data_?inspection_?failed|content[_ ](filter|policy|exists.risk)|sensitive_?content",
    re.I,
)
_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)|maximum context|too many tokens|(prompt|input) is too long"
    r"|range of input length|exceeded model token limit|exceeds the maximum number of tokens",
    re.I,
)


def lasting(fault: Fault, endpoint: Endpoint) -> SkillSentryError | None:
    """The error to raise, if trying again would not help."""
    said = f"{endpoint.url} answered {fault.status}: {fault.text}"
    if fault.status == 402 or (_NO_CREDIT.search(fault.text) and not fault.lifts):
        return InfrastructureError(said, "Add credit to the account, or name another model.")
    if fault.status < 500 and _MODERATION.search(fault.text):
        return Refused(f"The provider's moderation refused the request: {fault.text}")
    if fault.status in (401, 403) or _BAD_KEY.search(fault.text):
        return InfrastructureError(said, f"Check the key in {endpoint.key_source}.")
    if fault.status in (404, 405) or 300 <= fault.status < 400 or _NO_MODEL.search(fault.text):
        return InfrastructureError(said, "Check the model's name and the base URL, which often ends in /v1.")
    if fault.status == 413 or (fault.status != 429 and _OVERFLOW.search(fault.text)):
        return ContextOverflow(f"The prompt does not fit the model; lower `context_tokens`. {fault.text}")
    if fault.status == 400 and "reasoning_effort" in fault.text and endpoint.tool_reasoning_effort:
        return InfrastructureError(said, "This model takes no tools here: name another under `roles.agent`.")
    if 400 <= fault.status < 500 and fault.status not in (408, 409, 429):
        return ServerFailure(said)
    return None


def adapted(fault: Fault, endpoint: Endpoint, request: dict[str, object]) -> Endpoint | None:
    """The endpoint without the feature that this request was refused for, if it was."""
    text = fault.text.lower()
    if fault.status not in (400, 422):
        return None
    change: dict[str, object] = {}
    if "response_format" in request and re.search(r"response.format|json.(schema|object|mode)", text):
        change = {"json_mode": "json_object" if endpoint.json_mode == "json_schema" else "none"}
    elif "max_tokens" in request and "max_completion_tokens" in text and not _OVERFLOW.search(text):
        change = {"token_limit_field": "max_completion_tokens"}
    elif "tools" in request and "reasoning_effort" in text:
        change = {"tool_reasoning_effort": "none"} if endpoint.tool_reasoning_effort != "none" else {}
    elif "temperature" in request and "temperature" in text:
        change = {"temperature": None}
    elif "seed" in request and re.search(r"\bseed\b", text):
        change = {"send_seed": False}
    elif not endpoint.stream and re.search(r"\bstream", text):
        change = {"stream": True}
    return endpoint.model_copy(update=change) if change else None
