"""Reads a server's answer, whole or streamed, without trusting its shape."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from skillsentry.llm.failures import Fault, Refused

ChatMessage = dict[str, Any]

# Tool loops must hand these back, or some providers answer 400.
_REASONING = ("reasoning_content", "reasoning", "reasoning_details")
_SIGNATURE = "extra_content"  # where Gemini keeps its thought signature, on a call or a message
_FAILED = ("error", "insufficient_system_resource")
_LONGEST_ERROR = 300


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # as the model wrote them; perhaps not JSON


@dataclass(frozen=True)
class Completion:
    message: ChatMessage = field(repr=False)  # to append to the conversation
    finish_reason: str = "stop"
    input_tokens: int = 0
    cached_input_tokens: int = 0
    output_tokens: int = 0

    @property
    def text(self) -> str:
        return str(self.message["content"])

    @property
    def tool_calls(self) -> tuple[ToolCall, ...]:
        calls = self.message.get("tool_calls", ())
        return tuple(ToolCall(c["id"], c["function"]["name"], c["function"]["arguments"]) for c in calls)

    @property
    def cut_short(self) -> bool:
        return self.finish_reason == "length"


def read_completion(body: str) -> Completion:
    """Raises Fault for a failure inside a successful response."""
    try:
        streamed = body.lstrip().startswith(("data:", ":"))
        return _completion(_joined(body) if streamed else json.loads(body))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        raise Fault(0, f"not a chat completion: {one_line(body) or 'an empty answer'}") from None


def fault_in(status: int, body: str, retry_after: float | None = None) -> Fault:
    """Gemini calls every limit an exceeded quota. Only its details tell a minute's from a day's."""
    delay = re.search(r'"retryDelay":\s*"(\d{1,6}(?:\.\d+)?)s"', body)
    periods = set(re.findall(r'"quotaId":\s*"[^"]*?Per(Minute|Day)', body))
    lifts = bool(delay or periods) and "Day" not in periods
    return Fault(status, _error_text(body), float(delay[1]) if delay else retry_after, lifts)


def _error_text(body: str) -> str:
    try:
        document = json.loads(body)
        document = document[0] if isinstance(document, list) else document
        error = document.get("error") or document
        if isinstance(error, dict):
            code = error.get("code") or error.get("type")
            return one_line(f"{error['message']} ({code})" if isinstance(code, str) else error["message"])
    except (ValueError, LookupError, AttributeError, RecursionError):
        pass
    return one_line(body)


def one_line(text: object) -> str:
    return " ".join(str(text).split())[:_LONGEST_ERROR]


def _completion(document: dict[str, Any]) -> Completion:
    choice = (document.get("choices") or [{}])[0]
    if error := document.get("error") or choice.get("error"):
        code = error.get("code") if isinstance(error, dict) else 0
        raise fault_in(code if isinstance(code, int) else 0, json.dumps({"error": error}))
    reason = str(choice.get("finish_reason") or "stop")
    if reason in _FAILED:
        raise Fault(0, f"generation ended with {reason}")
    if reason.startswith("content_filter"):
        raise Refused("The provider's moderation withheld the answer.")
    usage = document.get("usage") or {}
    details = usage.get("prompt_tokens_details") or {}
    cached = details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens")
    counts = (usage.get("prompt_tokens"), cached, usage.get("completion_tokens"))
    return Completion(_message(choice["message"]), reason, *(max(int(count or 0), 0) for count in counts))


def _message(given: dict[str, Any]) -> ChatMessage:
    content = given.get("content") or given.get("refusal") or ""
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content)
    message = {"role": "assistant", "content": str(content)}
    message |= {name: given[name] for name in (*_REASONING, _SIGNATURE) if given.get(name) is not None}
    calls = [_call(number, call) for number, call in enumerate(given.get("tool_calls") or ())]
    # JSON can spell half a character, which could be neither sent again nor written to a report.
    whole = json.dumps({**message, "tool_calls": calls} if calls else message, ensure_ascii=False)
    return dict(json.loads(whole.encode(errors="replace")))


def _call(number: int, call: dict[str, Any]) -> dict[str, Any]:
    function = call["function"]
    arguments = function.get("arguments") or "{}"
    return {
        "id": str(call.get("id") or f"call_{number}"),
        "type": "function",
        "function": {
            "name": str(function.get("name") or ""),
            "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
        },
        **_signature_of(call),
    }


def _signature_of(part: dict[str, Any]) -> dict[str, Any]:
    return {_SIGNATURE: part[_SIGNATURE]} if part.get(_SIGNATURE) else {}


def _joined(body: str) -> dict[str, Any]:
    """The pieces of a stream as one answer."""
    message: dict[str, Any] = {}
    calls: dict[object, dict[str, Any]] = {}
    usage = reason = None
    for line in body.split("\n"):
        if not line.startswith("data:") or line[5:].strip() == "[DONE]":
            continue
        piece = json.loads(line[5:])
        if piece.get("error"):
            return dict(piece)
        usage = piece.get("usage") or usage
        for choice in piece.get("choices") or ():
            reason, delta = choice.get("finish_reason") or reason, choice.get("delta") or {}
            for name in ("content", *_REASONING):
                if delta.get(name):
                    message[name] = message[name] + delta[name] if name in message else delta[name]
            message |= _signature_of(delta)
            for part in delta.get("tool_calls") or ():
                key = part.get("index", part.get("id") or next(reversed(calls), 0))
                call = calls.setdefault(key, {"function": {"name": "", "arguments": ""}})
                call |= _signature_of(part)
                call["id"] = part.get("id") or call.get("id")
                for name in ("name", "arguments"):
                    call["function"][name] += (part.get("function") or {}).get(name) or ""
    if reason is None:
        raise Fault(0, "the stream broke off")
    message["tool_calls"] = list(calls.values())
    return {"choices": [{"message": message, "finish_reason": reason}], "usage": usage}
