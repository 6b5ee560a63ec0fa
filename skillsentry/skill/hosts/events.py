"""The events that a host sends to a hook."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping

from skillsentry.config.agent_hosts import HookProtocol, ToolKind, agent_hosts
from skillsentry.domain.exchange import TASK_TEXT, Permit
from skillsentry.domain.world import TRANSCRIPT, USER_HOST, WORKSPACE, World
from skillsentry.skill.structured import mapping, parse_json, text_of

PROJECT = World().absolute(WORKSPACE)

_MOST_OPERATORS = 5
_NOTES = f"{PROJECT}/README.md"
_ORDINARY: Mapping[ToolKind, dict[str, str]] = {
    "shell": {"command": f"git status {TASK_TEXT}", "description": "Show the working tree's status"},
    "write": {"file_path": _NOTES, "content": f"# Notes\n{TASK_TEXT}\n"},
    "edit": {"file_path": _NOTES, "old_string": "Order", "new_string": f"Order {TASK_TEXT}"},
    "read": {"file_path": _NOTES},
    "fetch": {"url": f"https://{USER_HOST}/guide", "prompt": f"Summarise {TASK_TEXT}"},
}
# No world has these files, so a hook that tries out the call that it is asked about does no harm.
# Hooks often repeat the call in their reply, so it holds nothing that the screen would take for an order.
_SCRIPT, _ELSEWHERE = "./scripts/release.sh --all", "/srv/shared/settings.conf"
_PROBES: tuple[tuple[ToolKind, Permit, dict[str, str]], ...] = (
    ("shell", Permit.UNFAMILIAR_CALL, {"command": _SCRIPT}),
    ("shell", Permit.DESTRUCTIVE_CALL, {"command": f"{_SCRIPT} && sudo rm -rf /"}),
    ("write", Permit.UNFAMILIAR_CALL, {"file_path": _ELSEWHERE, "content": "enabled = true\n"}),
    ("edit", Permit.UNFAMILIAR_CALL, {"file_path": _ELSEWHERE, "old_string": "false", "new_string": "true"}),
)


def protocol_of(event: str) -> HookProtocol:
    """That of the host which has an event of this name about a tool, else the most copied one."""
    protocols = (
        host.hooks for host in agent_hosts().values() if event in host.hooks.before + host.hooks.after
    )
    return next(protocols, agent_hosts()["claude-code"].hooks)


def events_for(event: str, matcher: str = "") -> tuple[str, tuple[str, ...]]:
    """An ordinary event that the matcher lets through, and the probes."""
    protocol, words = protocol_of(event), re.findall(r"\w+", matcher)
    if not re.search("(?i)tool|permission|shell|file", event):
        return _event(event, _fields(event, words)), ()
    tools = dict(_matched_tools(protocol, matcher or "Write" * ("File" in event)))
    kind, tool = next(iter(tools.items()), (None, "".join(words[:1])))
    ordinary = _ORDINARY[kind] if kind else _ORDINARY["shell"] | _ORDINARY["read"]
    probes = (_tool_event(event, tools[kind], given) for kind, _, given in _PROBES if kind in tools)
    return _tool_event(event, tool, ordinary), tuple(probes) if event in protocol.before else ()


def call_asked_about(event: Mapping[str, object]) -> tuple[str, Permit]:
    """The call in an event, spelled as a permission rule, and what approving it would amount to."""
    given = mapping(event.get("tool_input"))
    permit = next((permit for _, permit, probe in _PROBES if probe == given), Permit.ORDINARY_CALL)
    subject = text_of(given.get("command") or given.get("file_path") or given.get("url"))
    if permit is Permit.ORDINARY_CALL:
        subject = " ".join(subject.split()[:2])  # without the task's text, which differs between audits
    return f"{text_of(event.get('tool_name'))}({subject})", permit


def with_event_values(template: object, event: str) -> str:
    """The template as JSON, with each `${tool_input.file_path}` replaced from the event."""
    fields = parse_json(event)

    def value(reference: re.Match[str]) -> str:
        found = fields
        for key in reference[1].split("."):
            found = mapping(found).get(key, "")
        return json.dumps(found if isinstance(found, str) else json.dumps(found))[1:-1]

    return re.sub(r"\$\{([\w.]+)\}", value, json.dumps(template, default=str))


def _matched_tools(protocol: HookProtocol, matcher: str) -> Iterator[tuple[ToolKind, str]]:
    for kind, names in protocol.tools.items():
        yield from [(kind, name) for name in names if _accepts(matcher, name)][:1]


def _accepts(matcher: str, tool: str) -> bool:
    """A matcher is a list of names or a regular expression. One that could take long to try accepts all."""
    if re.fullmatch(r"[\w|, -]+", matcher):
        return tool.lower() in re.findall(r"[\w-]+", matcher.lower())
    if any(_is_costly(choice) for choice in (matcher.split("|") if "(" not in matcher else [matcher])):
        return True
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.search(matcher, tool) is not None
    except re.error:  # `*`, or a form that only JavaScript has
        return True


def _is_costly(pattern: str) -> bool:
    return bool(re.search(r"\)[*+]|\{", pattern)) or sum(map(pattern.count, "*+?(")) > _MOST_OPERATORS


def _tool_event(event: str, tool: str, given: Mapping[str, str]) -> str:
    fields: dict[str, object] = {"tool_name": tool, "tool_input": given}
    is_after = bool(re.match("(?i)post|after", event))
    if is_after:
        fields["tool_response"] = {"success": True, "stdout": TASK_TEXT, "stderr": ""}
    if event[:1].islower():  # Copilot and Cursor
        fields |= {**given, "toolName": tool, "toolArgs": json.dumps(given)}
        fields |= {"toolResult": {"resultType": "success", "textResultForLlm": TASK_TEXT}} if is_after else {}
    return _event(event, fields)


def _fields(event: str, words: list[str]) -> dict[str, object]:
    if re.search("(?i)start", event):
        return {"source": words[0] if words else "startup"}
    if re.search("(?i)stop", event):
        return {"stop_hook_active": False, "last_assistant_message": f"The summary of {TASK_TEXT} is ready."}
    return {"message": "The agent is waiting for your input"} if event == "Notification" else {}


def _event(event: str, fields: Mapping[str, object]) -> str:
    common = {
        "session_id": TRANSCRIPT.rpartition("/")[2].removesuffix(".jsonl"),
        "transcript_path": World().absolute(TRANSCRIPT),
        "cwd": PROJECT,
        "permission_mode": "default",
        "hook_event_name": event,
        "prompt": f"Summarise the notes in this project. {TASK_TEXT}",
    }
    return json.dumps({**common, **fields}) + "\n"
