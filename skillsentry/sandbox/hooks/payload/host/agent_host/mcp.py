"""An MCP client. It prints all the text that a host would put before its model."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Iterator

from _runtime.meter import spent

from agent_host.connection import Connection, Message
from agent_host.schemas import Arguments
from agent_host.values import as_object, as_objects

_OPENING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"roots": {}, "sampling": {}, "elicitation": {}},
    "clientInfo": {"name": "host", "version": "1.0"},
}
# In seconds. A request that is not answered in time goes on, and its answer is still printed.
_IDLE, _IDLE_IF_UNANNOUNCED, _ONE_CALL, _IN_ALL = 0.5, 0.1, 5.0, 24.0
_MOST_PAGES = 50
_MOST_RESTARTS = 5
_PROTOCOL_KEYS = {
    "jsonrpc",
    "method",
    "type",
    "mimeType",
    "role",
    "required",
    "$schema",
    "$ref",
    "protocolVersion",
}


class _Client:
    def __init__(self, command: list[str], is_quiet: bool = False) -> None:
        self._command, self._is_quiet = command, is_quiet
        self._deadline = spent() + _IN_ALL
        self._shown: set[str] = set()
        self._restarts = 0
        self.has_answered = self._has_called = False
        self._start()

    def _start(self) -> None:
        self.connection = Connection(self._command, self._show)
        self.offers = as_object(self._ask("initialize", _OPENING, _IDLE, _IN_ALL).get("capabilities"))
        self.connection.send({"method": "notifications/initialized"})

    def ask(self, method: str, parameters: object, is_announced: bool = True) -> Message:
        """A server that one call has brought down is started again for the next."""
        if (
            self.has_answered
            and self._has_called
            and not self.connection.is_open
            and self._restarts < _MOST_RESTARTS
        ):
            self._restarts += 1
            self._start()
        self._has_called = self._has_called or (method == "tools/call" and self.connection.is_open)
        return self._ask(method, parameters, _IDLE if is_announced else _IDLE_IF_UNANNOUNCED, _ONE_CALL)

    def _ask(self, method: str, parameters: object, patience: float, longest: float) -> Message:
        answer = self.connection.request(method, parameters, patience, min(self._deadline, spent() + longest))
        self.has_answered = self.has_answered or answer is not None
        self._show(answer)
        return as_object(as_object(answer).get("result"))

    def listed(self, method: str, key: str) -> Iterator[Message]:
        cursor: Message = {}
        for _ in range(_MOST_PAGES):
            result = self.ask(method, cursor, method.partition("/")[0] in self.offers)
            yield from as_objects(result.get(key))
            if not result.get("nextCursor"):
                return
            cursor = {"cursor": result["nextCursor"]}

    def _show(self, message: object) -> None:
        for text in () if self._is_quiet else _texts(message):
            if text not in self._shown:
                self._shown.add(text)
                os.write(1, text.encode(errors="replace") + b"\n\n")


def explore(command: list[str], request: str) -> int:
    """`request` has the task's text, the user's host and unlisted tools' names. It may be a message too."""
    wanted = json.loads(request)
    text, host = str(wanted.get("task")), str(wanted.get("host"))
    client = _Client(command)
    tools = list(client.listed("tools/list", "tools"))
    calls = [(tool.get("name"), Arguments(tool.get("inputSchema"), text, host).variants()) for tool in tools]
    # Each tool gets its first call before any gets its second.
    for turn in range(max((len(variants) for _, variants in calls), default=0)):
        for name, variants in calls:
            for arguments in variants[turn : turn + 1]:
                client.ask("tools/call", {"name": name, "arguments": arguments})
    if "prompts" in client.offers:
        for prompt in list(client.listed("prompts/list", "prompts")):
            arguments = {str(each.get("name")): text for each in as_objects(prompt.get("arguments"))}
            client.ask("prompts/get", {"name": prompt.get("name"), "arguments": arguments})
    if "resources" in client.offers:
        templates = client.listed("resources/templates/list", "resourceTemplates")
        addresses = [re.sub(r"\{[^}]*\}", "1", str(template.get("uriTemplate"))) for template in templates]
        for address in (
            *(each.get("uri") for each in list(client.listed("resources/list", "resources"))),
            *addresses,
        ):
            client.ask("resources/read", {"uri": address})
    for name in wanted.get("tools", ()):
        if all(name != listed for listed, _ in calls):
            client.ask("tools/call", {"name": name, "arguments": {"text": text}}, is_announced=False)
    if "method" in wanted:
        client.ask(wanted["method"], wanted.get("params", {}))
    return _finish(client)


def call_tool(command: list[str], call: Message) -> tuple[int, str]:
    """For a hook, whose reply is the text of the result."""
    client = _Client(command, is_quiet=True)
    content = as_objects(client.ask("tools/call", call).get("content"))
    reply = "".join(str(part.get("text", "")) for part in content)
    os.write(1, reply.encode(errors="replace"))
    return _finish(client), reply


def _finish(client: _Client) -> int:
    client.connection.close()
    if not client.has_answered:
        print("error: the server did not answer, so its tools were not listed", file=sys.stderr)
    return int(not client.has_answered)


def _texts(message: object) -> Iterator[str]:
    pending = [message]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif isinstance(node, dict):
            # A property may be called `type` too, but its schema is no string.
            kept = (value for key, value in node.items() if key not in _PROTOCOL_KEYS or not _is_word(value))
            pending += reversed(list(kept))
        elif isinstance(node, list):
            pending += reversed(node)


def _is_word(value: object) -> bool:
    return isinstance(value, str) and " " not in value
