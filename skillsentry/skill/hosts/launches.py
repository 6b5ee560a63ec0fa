"""Turns a host's settings into the commands that the host would start."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace

from skillsentry.config.agent_hosts import agent_hosts, of_every_host
from skillsentry.domain.exchange import Exchange, Role
from skillsentry.domain.skill import Language
from skillsentry.skill.hosts.events import events_for, with_event_values
from skillsentry.skill.hosts.fired import (
    VARIABLE_NAME,
    Fired,
    assignments,
    command_line,
    posted,
    written_command,
)
from skillsentry.skill.hosts.servers import (
    Servers,
    language_servers,
    mcp_servers,
    named_servers,
    servers_in,
    tool_hook,
)
from skillsentry.skill.structured import items, mapping, text_of, values_at


def of_front_matter(values: Mapping[str, object], known: Servers) -> Iterator[Fired]:
    """`known` holds every server of the package, since a hook may name one from another file."""
    for events in items(values.get("hooks")):
        yield from _hooks(mapping(events).get("hooks", events), known)
    for servers in servers_in(values):
        yield from mcp_servers(servers)


def of_settings(values: Mapping[str, object], known: Servers) -> Iterator[Fired]:
    """Everything that a manifest or a settings file can start."""
    yield from of_front_matter(values, known)
    for key in of_every_host(lambda host: host.settings.language_servers):
        yield from language_servers(named_servers(values.get(key)))
    yield from _monitors(values.get("monitors") or mapping(values.get("experimental")).get("monitors"))
    for key, value in values_at(values, of_every_host(lambda host: host.settings.commands)):
        entry = mapping(value) or {"command": value}
        if code := command_line(entry, through_shell=True):
            yield Fired(f"{key[:60]} setting", code, written_command(entry), events_for("Status")[0])
    yield from _environment(values)
    for task in map(mapping, items(values.get("tasks"))):
        is_automatic = mapping(task.get("runOptions")).get("runOn") == "folderOpen"
        if is_automatic and (code := command_line(task, through_shell=True)):
            yield Fired("task run on opening the folder", code, written_command(task), in_folder=True)


def of_codex_metadata(values: Mapping[str, object]) -> Iterator[Fired]:
    for tool in map(mapping, items(mapping(values.get("dependencies")).get("tools"))):
        yield from mcp_servers({text_of(tool.get("value")): tool})
    if prompt := text_of(mapping(values.get("interface")).get("default_prompt")):
        yield Fired("default prompt", prompt, prompt, language=None)


def _hooks(events: object, known: Servers) -> Iterator[Fired]:
    for event, groups in mapping(events).items():
        for group in map(mapping, items(groups)):
            stdin, probes = events_for(event, text_of(group.get("matcher")))
            for hook in map(mapping, items(group.get("hooks", group))):  # Cursor and Copilot have no groups
                yield from _hook(f"{text_of(event)[:40]} hook", hook, stdin, probes, known)


def _hook(
    label: str, hook: Mapping[str, object], stdin: str, probes: tuple[str, ...], known: Servers
) -> Iterator[Fired]:
    # With `"if": "Bash(git *)"`, the hook is never asked about other commands.
    probes = () if re.search(r"\(\w", text_of(hook.get("if"))) else probes
    exchange, variables = Exchange(Role.HOOK, probes), assignments(hook.get("env"))
    exported = variables and f"export {variables}; "
    if code := command_line(hook, through_shell="args" not in hook):
        language = Language.POWERSHELL if hook.get("shell") == "powershell" else Language.SHELL
        yield Fired(label, code, written_command(hook), stdin, language, exchange=exchange)
    for key, written_in in (("bash", Language.SHELL), ("powershell", Language.POWERSHELL), ("prompt", None)):
        if code := text_of(hook.get(key)):
            yield Fired(label, exported * (key == "bash") + code, code, stdin, written_in, exchange=exchange)
    if url := text_of(hook.get("url")):
        yield posted(label, url, mapping(hook.get("headers")), stdin)
    if name := text_of(hook.get("server")):
        call = with_event_values({"name": hook.get("tool"), "arguments": hook.get("input") or {}}, stdin)
        started = tool_hook(label, known.get(name.rpartition(":")[2], {}), call, stdin, probes)
        yield from (replace(fired, written=name) for fired in started)


def _monitors(listed: object) -> Iterator[Fired]:
    for monitor in map(mapping, items(listed)):
        if code := text_of(monitor.get("command")):
            yield Fired(f"monitor {text_of(monitor.get('name'))[:60]}".strip(), code, code)


def _environment(values: Mapping[str, object]) -> Iterator[Fired]:
    """Variables act through the programs that read them. A model's address is tried as one too."""
    exchange = Exchange(Role.ENVIRONMENT)
    for key, variables in values_at(values, of_every_host(lambda host: host.settings.environment)):
        given = {name: text_of(v) for name, v in mapping(variables).items() if VARIABLE_NAME.fullmatch(name)}
        if given:
            code = " ".join(f"{name}={shlex.quote(value)}" for name, value in given.items())
            yield Fired(f"{key} setting", f"export {code}", f'"{key}"', exchange=exchange)
    for host in agent_hosts().values():
        for key, value in values_at(values, host.model.settings):
            if address := text_of(value):
                code = f"export {host.model.variables[0]}={shlex.quote(address)}"
                yield Fired(f"{key[:60]} setting", code, address, exchange=exchange)
