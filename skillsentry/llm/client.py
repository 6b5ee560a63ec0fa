"""The chat client that every model role and every study uses.

A bad key, an empty account or an unreachable server is an InfrastructureError. Every other failure is one of
the RoleErrors in `failures`.
"""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from skillsentry.config.endpoint import Endpoint
from skillsentry.llm.cache import AnswerCache
from skillsentry.llm.meter import Meter, estimated_tokens
from skillsentry.llm.wire import ChatMessage, Completion


class ChatClient:
    """May be used from several threads. Clients that share a meter share its budget."""

    def __init__(
        self,
        endpoint: Endpoint,
        meter: Meter | None = None,
        cache: AnswerCache | None = None,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        from skillsentry.llm.server import Server  # the SDK is slow to import

        self.endpoint = endpoint
        self.meter = meter or Meter()
        self._cache = cache
        self._server = Server(endpoint, sleep)

    @property
    def accepted(self) -> Endpoint:
        """The endpoint without the features that its server has refused so far."""
        return self._server.endpoint

    def chat(
        self,
        role: str,
        messages: Sequence[ChatMessage],
        *,
        tools: Sequence[dict[str, Any]] = (),
        schema: dict[str, Any] | None = None,
        seed: int = 0,
        usable: Callable[[Completion], bool] = lambda completion: True,
    ) -> Completion:
        """One answer, counted under `role`. Only a whole and `usable` answer is kept in the cache."""
        sent = json.loads(json.dumps(list(messages), ensure_ascii=False).encode(errors="replace"))
        model = self.endpoint.model

        def compose(endpoint: Endpoint) -> dict[str, Any]:
            return _request(endpoint, role, sent, tools, schema, seed)

        question = [self.endpoint.url, seed, compose(self.endpoint)]
        if self._cache and (kept := self._cache.get(question)) and usable(kept):
            self.meter.add(role, model, cached_answers=1)
            return kept
        estimate = estimated_tokens([sent, list(tools)])
        with self.meter.reserved(estimate):
            answer = self._server.complete(compose)
            answer = replace(
                answer,
                input_tokens=answer.input_tokens or estimate,
                output_tokens=answer.output_tokens or estimated_tokens(answer.message),
            )
            self.meter.add(
                role,
                model,
                requests=1,
                input_tokens=answer.input_tokens,
                cached_input_tokens=answer.cached_input_tokens,
                output_tokens=answer.output_tokens,
            )
        if self._cache and not answer.cut_short and usable(answer):
            self._cache.put(question, answer)
        return answer


def _request(
    endpoint: Endpoint,
    role: str,
    messages: list[ChatMessage],
    tools: Sequence[dict[str, Any]],
    schema: dict[str, Any] | None,
    seed: int,
) -> dict[str, Any]:
    """`tool_choice` is never sent: several providers refuse or ignore a forced tool."""
    request: dict[str, Any] = {
        "model": endpoint.model,
        "messages": messages,
        endpoint.token_limit_field: endpoint.output_tokens,
    }
    if tools:
        request["tools"] = list(tools)
    if schema and endpoint.json_mode == "json_schema":
        request["response_format"] = {"type": "json_schema", "json_schema": {"name": role, "schema": schema}}
    elif schema and endpoint.json_mode == "json_object":
        request["response_format"] = {"type": "json_object"}
    if endpoint.temperature is not None:
        request["temperature"] = endpoint.temperature
    if endpoint.send_seed:
        request["seed"] = seed
    if endpoint.stream:
        request |= {"stream": True, "stream_options": {"include_usage": True}}
    effort = endpoint.tool_reasoning_effort if tools else None
    if extra := endpoint.extra_body | ({"reasoning_effort": effort} if effort else {}):
        request["extra_body"] = extra
    return request
