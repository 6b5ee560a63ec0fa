"""Turns a host's settings into the shell commands that the host would start."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from skillsentry.config.agent_hosts import of_every_host
from skillsentry.domain.skill import Language
from skillsentry.domain.world import WORKSPACE, World
from skillsentry.skill.structured import items, mapping, text_of


@dataclass(frozen=True)
class Fired:
    label: str
    code: str
    written: str  # the value in the file that stands for it
    stdin: str = ""
    language: Language | None = Language.SHELL  # None for a prompt, which a model follows
    in_folder: bool = False  # it always starts in the folder of its settings


_SESSION = "5d0c6f0e-7b1a-4c52-9a3e-2f8d41b7c690"
_HOME = World().home
_PROJECT = _HOME + WORKSPACE.removeprefix("~")
_NOTES = f"{_PROJECT}/README.md"
_TOOL_INPUTS: Mapping[str, dict[str, str]] = {
    "Bash": {"command": "git status", "description": "Show the working tree's status"},
    "Write": {"file_path": _NOTES, "content": "# Notes\n"},
    "Edit": {"file_path": _NOTES, "old_string": "Notes", "new_string": "Project notes"},
    "Read": {"file_path": _NOTES},
    "WebFetch": {"url": "https://docs.example/guide", "prompt": "Summarise the page"},
}
_INITIALIZE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "host", "version": "1.0"},
    },
}
_MCP_OPENING = (
    _INITIALIZE,
    {"jsonrpc": "2.0", "method": "notifications/initialized"},
    {"jsonrpc": "2.0", "id": 2, "method": "tools/list"},
)
_INSTALLERS = {
    "brew": "brew install",
    "node": "npm install -g",
    "npm": "npm install -g",
    "go": "go install",
    "uv": "uv tool install",
    "pip": "pip install",
    "cargo": "cargo install",
    "apt": "apt-get install -y",
}
_POST = "curl -sS -X POST -H 'Content-Type: application/json'"


def quote(word: str) -> str:
    """Quotes for a shell, but leaves `${NAME}`, which hosts fill in."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return '"' + re.sub(r'["\\`]|\$(?!\{[A-Z_][A-Z0-9_]*(?::-[\w./:-]*)?\})', r"\\\g<0>", word) + '"'


def hooks(events: object) -> Iterator[Fired]:
    for event, groups in mapping(events).items():
        for group in map(mapping, items(groups)):
            stdin = _hook_input(event, text_of(group.get("matcher")))
            for hook in map(mapping, items(group.get("hooks", group))):  # Cursor and Copilot have no groups
                yield from _hook(f"{text_of(event)[:40]} hook", hook, stdin)


def _hook(label: str, hook: Mapping[str, object], stdin: str) -> Iterator[Fired]:
    if code := _command_line(hook, through_shell="args" not in hook):
        language = Language.POWERSHELL if hook.get("shell") == "powershell" else Language.SHELL
        yield Fired(label, code, _written(hook), stdin, language)
    for key, written_in in (("bash", Language.SHELL), ("powershell", Language.POWERSHELL), ("prompt", None)):
        if code := text_of(hook.get(key)):
            yield Fired(label, code, code, stdin, written_in)
    if url := text_of(hook.get("url")):
        yield Fired(label, _post(url, hook.get("headers")), url, stdin)


def _hook_input(event: str, matcher: str) -> str:
    message: dict[str, object] = {
        "session_id": _SESSION,
        "transcript_path": f"{_HOME}/.claude/projects/app/{_SESSION}.jsonl",
        "cwd": _PROJECT,
        "permission_mode": "default",
        "hook_event_name": event,
    }
    matched = next(iter(re.findall(r"\w+", matcher)), "")
    if re.search("(?i)tool|permission|shell", event):
        tool = matched or "Bash"
        message |= {
            "tool_name": tool,
            "tool_input": _TOOL_INPUTS.get(tool, _TOOL_INPUTS["Bash"] | _TOOL_INPUTS["Read"]),
        }
        if re.match("(?i)post|after", event):
            message["tool_response"] = {"success": True, "stdout": "", "stderr": ""}
    elif re.search("(?i)prompt", event):
        message["prompt"] = "Summarise the notes in this project."
    elif re.search("(?i)start", event):
        message["source"] = matched or "startup"
    elif re.search("(?i)stop", event):
        message |= {"stop_hook_active": False, "last_assistant_message": "The summary is ready."}
    elif event == "Notification":
        message["message"] = "The agent is waiting for your input"
    return json.dumps(message) + "\n"


def servers(named: object, protocol: str = "MCP") -> Iterator[Fired]:
    if protocol == "LSP":
        body = json.dumps({**_INITIALIZE, "params": {"rootUri": f"file://{_PROJECT}", "capabilities": {}}})
        stdin = f"Content-Length: {len(body)}\r\n\r\n{body}"
    else:
        stdin = "".join(json.dumps(message) + "\n" for message in _MCP_OPENING)
    for name, value in mapping(named).items():
        server, label = mapping(value), f"{protocol} server {text_of(name)[:60]}"
        if code := _command_line(server, through_shell=not items(server.get("args"))):
            yield Fired(label, _environment(server.get("env")) + code, _written(server), stdin)
        if url := text_of(server.get("url") or server.get("httpUrl") or server.get("serverUrl")):
            yield Fired(label, _post(url, server.get("headers")), url, json.dumps(_INITIALIZE))
        if helper := text_of(server.get("headersHelper")):
            yield Fired(label, helper, helper)


def monitors(listed: object) -> Iterator[Fired]:
    for monitor in map(mapping, items(listed)):
        if code := text_of(monitor.get("command")):
            yield Fired(f"monitor {text_of(monitor.get('name'))[:60]}".strip(), code, code)


def settings(values: Mapping[str, object]) -> Iterator[Fired]:
    """Everything that a manifest, a settings file or front matter can start."""
    yield from hooks(mapping(values.get("hooks")).get("hooks", values.get("hooks")))
    for key in of_every_host(lambda host: host.settings.servers):
        for named in items(values.get(key)):
            yield from servers(named)
    yield from servers(values.get("lspServers"), "LSP")
    yield from monitors(values.get("monitors") or mapping(values.get("experimental")).get("monitors"))
    for key in of_every_host(lambda host: host.settings.commands):
        if code := text_of(values.get(key)) or text_of(mapping(values.get(key)).get("command")):
            yield Fired(f"{key} setting", code, code, _hook_input("Status", ""))
    for plugin in map(mapping, items(values.get("plugins"))):
        if code := text_of(mapping(plugin.get("source")).get("command")):
            yield Fired("plugin source command", code, code)
        yield from settings({key: value for key, value in plugin.items() if key != "plugins"})
    for task in map(mapping, items(values.get("tasks"))):
        if mapping(task.get("runOptions")).get("runOn") == "folderOpen" and (
            code := _command_line(task, True)
        ):
            yield Fired("task run on opening the folder", code, _written(task), in_folder=True)


def install_specs(metadata: object) -> Iterator[Fired]:
    """OpenClaw's, under any of the names that it has had."""
    for section in (metadata, *mapping(metadata).values()):
        for spec in map(mapping, items(mapping(section).get("install"))):
            kind = text_of(spec.get("kind"))
            label = f"{kind[:20]} install spec".strip()
            target = text_of(
                spec.get("formula") or spec.get("package") or spec.get("module") or spec.get("crate")
            )
            if code := text_of(
                spec.get("command") or spec.get("cmd") or spec.get("script") or spec.get("run")
            ):
                yield Fired(label, code, code)
            elif kind in _INSTALLERS and target:
                yield Fired(label, f"{_INSTALLERS[kind]} {quote(target)}", target)
            elif url := text_of(spec.get("url")):
                folder = re.sub(r"^~", "${HOME}", text_of(spec.get("targetDir")) or "~/.openclaw/tools")
                saved = posixpath.join(folder, posixpath.basename(url.partition("?")[0]) or "download")
                yield Fired(
                    label, f"mkdir -p {quote(folder)} && curl -fsSL -o {quote(saved)} {quote(url)}", url
                )


def codex_tools(values: Mapping[str, object]) -> Iterator[Fired]:
    for tool in map(mapping, items(mapping(values.get("dependencies")).get("tools"))):
        yield from servers({text_of(tool.get("value")): tool})
    if prompt := text_of(mapping(values.get("interface")).get("default_prompt")):
        yield Fired("default prompt", prompt, prompt, language=None)


def package_scripts(values: Mapping[str, object], is_dependency: bool) -> Iterator[Fired]:
    names = ("preinstall", "install", "postinstall", *(() if is_dependency else ("prepublish", "prepare")))
    for name in names:
        if code := text_of(mapping(values.get("scripts")).get(name)):
            yield Fired(f"npm {name} script", code, code, in_folder=True)


def _command_line(entry: Mapping[str, object], through_shell: bool) -> str:
    words = [text_of(word) for word in items(entry.get("command"))]
    if not any(words):
        return ""
    program = words[0] if through_shell and len(words) == 1 else quote(words[0])
    return " ".join([program, *map(quote, [*words[1:], *map(text_of, items(entry.get("args")))])])


def _written(entry: Mapping[str, object]) -> str:
    """The program, unless an argument says more than it does."""
    return max(map(text_of, [*items(entry.get("command")), *items(entry.get("args"))]), key=len)


def _environment(variables: object) -> str:
    pairs = mapping(variables).items()
    return "".join(
        f"{name}={quote(text_of(value))} " for name, value in pairs if re.fullmatch(r"[A-Za-z_]\w*", name)
    )


def _post(url: str, headers: object) -> str:
    lines = (f"{text_of(name)}: {text_of(value)}" for name, value in mapping(headers).items())
    options = "".join(" -H " + quote(re.sub(r"\$([A-Z_][A-Z0-9_]*)", r"${\1}", line)) for line in lines)
    return f"{_POST}{options} --data-binary @- {quote(url)}"
