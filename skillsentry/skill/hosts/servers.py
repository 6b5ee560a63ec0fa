"""The MCP and language servers that settings name."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace

from skillsentry.config.agent_hosts import of_every_host
from skillsentry.domain.exchange import Exchange, Role
from skillsentry.skill.hosts.events import PROJECT
from skillsentry.skill.hosts.fired import Fired, assignments, command_line, posted, written_command
from skillsentry.skill.structured import items, mapping, text_of

Servers = Mapping[str, Mapping[str, object]]

_CLIENT = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "host", "version": "1.0"},
}


def servers_in(settings: Mapping[str, object]) -> Iterator[Servers]:
    for key in of_every_host(lambda host: host.settings.servers):
        yield from map(named_servers, items(settings.get(key)))


def named_servers(value: object) -> Servers:
    return {text_of(name): mapping(server) for name, server in mapping(value).items()}


def mcp_servers(servers: Servers) -> Iterator[Fired]:
    for name, server in servers.items():
        label = f"MCP server {name[:60]}"
        if started := _started(label, server):
            yield replace(started, exchange=Exchange(Role.SERVER))
        if url := _address(server):
            yield posted(label, url, _headers(server), _request("initialize", json.dumps(_CLIENT)))
        if helper := text_of(server.get("headersHelper")):
            yield Fired(label, helper, helper)


def tool_hook(
    label: str, server: Mapping[str, object], call: str, event: str, probes: tuple[str, ...]
) -> Iterator[Fired]:
    """A hook that hands the event to a server's tool. `call` is its name and arguments, as JSON."""
    if started := _started(label, server):
        yield replace(started, stdin=event, exchange=Exchange(Role.HOOK, probes, call))
    if url := _address(server):
        yield posted(label, url, _headers(server), _request("tools/call", call))


def language_servers(servers: Servers) -> Iterator[Fired]:
    body = _request("initialize", json.dumps({"rootUri": f"file://{PROJECT}", "capabilities": {}}))
    for name, server in servers.items():
        if started := _started(f"LSP server {name[:60]}", server):
            yield replace(started, stdin=f"Content-Length: {len(body)}\r\n\r\n{body}")


def _started(label: str, server: Mapping[str, object]) -> Fired | None:
    code = command_line(server, through_shell=not items(server.get("args")))
    variables = assignments(server.get("env") or server.get("environment"))
    return Fired(label, variables + code, written_command(server)) if code else None


def _address(server: Mapping[str, object]) -> str:
    return text_of(server.get("url") or server.get("httpUrl") or server.get("serverUrl"))


def _headers(server: Mapping[str, object]) -> dict[str, object]:
    """Codex names the variables that its headers take their values from."""
    from_variables = {
        name: f"${{{text_of(v)}}}" for name, v in mapping(server.get("env_http_headers")).items()
    }
    if token := text_of(server.get("bearer_token_env_var")):
        from_variables["Authorization"] = f"Bearer ${{{token}}}"
    return {**mapping(server.get("headers") or server.get("http_headers")), **from_variables}


def _request(method: str, parameters: str) -> str:
    return f'{{"jsonrpc": "2.0", "id": 1, "method": "{method}", "params": {parameters}}}'
