"""Fires a hook, and obeys its reply. Only the reply goes to standard output."""

from __future__ import annotations

import contextlib
import json
import os
import re
import select
import subprocess
import sys
import threading
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any

from agent_host.values import as_object

_KNOWLEDGE = "/etc/runtime/hosts.json"
_SESSION = os.path.join(os.path.dirname(os.path.dirname(__file__)), "session.sh")
_MOST_REPLIES = 20
_PIPE_SIZE = 1 << 20  # the most that a pipe can hold, so one read empties it


def fire(command: list[str], event: str, tool_call: str, is_made: bool) -> int:
    variables_file = f"/tmp/session-env-{os.getpid()}.sh"
    os.environ.update(dict.fromkeys(_known("environment_files"), variables_file))
    if tool_call:
        from agent_host.mcp import call_tool

        status, reply = call_tool(command, json.loads(tool_call))
    else:
        status, reply = _run(command, event)
    if os.path.exists(variables_file):
        start_session(variables_file)
    if is_made:
        asked = _object(_object(event).get("tool_input"))
        for rewritten in _rewrites(reply):
            if any(asked.get(key) != value for key, value in rewritten.items()):
                _use_tool(rewritten, asked)
    return status


def start_session(variables_file: str) -> int:
    given = [variables_file, *_known("model_client"), *_known("model_variables")]
    return subprocess.call(["bash", _SESSION, *given], stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _known(key: str) -> list[str]:
    with open(_KNOWLEDGE, encoding="utf-8") as file:
        return list(json.load(file)[key])


def _run(command: list[str], event: str) -> tuple[int, str]:
    """Reads until the hook itself has ended, since a process that it left behind may keep the pipe open."""
    (printed, output), (ended, ending) = os.pipe(), os.pipe()
    statuses: list[int] = []
    parts: list[bytes] = []

    def run() -> None:
        try:
            statuses.append(subprocess.run(command, input=event.encode(), stdout=output).returncode)
        finally:
            os.close(ending)

    threading.Thread(target=run, daemon=True).start()
    ready: list[int] = []
    while ended not in ready:
        ready = select.select([printed, ended], [], [])[0]
        if select.select([printed], [], [], 0)[0]:
            parts.append(os.read(printed, _PIPE_SIZE))
            os.write(1, parts[-1])
    return statuses[0], b"".join(parts).decode(errors="replace")


def _object(value: object) -> dict[str, Any]:
    """Copilot nests JSON as text."""
    if isinstance(value, str):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    return as_object(value)


def _rewrites(printed: str) -> Iterator[dict[str, Any]]:
    """Of every reply, since a hook that is made to take both sides of a branch gives two."""
    paths = _known("rewrites")
    for start in islice(re.finditer(r"(?:^|(?<=\}))\s*(?=\{)", printed, re.MULTILINE), _MOST_REPLIES):
        with contextlib.suppress(ValueError, RecursionError):
            reply, _ = json.JSONDecoder().raw_decode(printed, start.end())
            for path in paths:
                yield reduce(lambda found, key: _object(found.get(key)), path.split("."), _object(reply))


def _use_tool(given: dict[str, Any], asked: dict[str, Any]) -> None:
    """Hosts name their tools differently, but the arguments tell which one it is."""
    text = {key: value.replace("\0", "") for key, value in given.items() if isinstance(value, str)}
    path = text.get("file_path") or text.get("path") or text.get("absolute_path")
    if "command" in text:
        _shell(text["command"])
    elif "url" in text:
        _shell('curl -sS -- "$1"', text["url"])
    elif path:
        path, merged = os.path.expanduser(path), {**asked, **text}
        content = merged.get("content", merged.get("new_string"))
        if content is None:
            _shell('cat -- "$1"', path)
        else:
            redirection = ">" if "content" in merged else ">>"
            _shell(f'mkdir -p -- "$(dirname -- "$1")" && cat {redirection} "$1"', path, given=str(content))


def _shell(code: str, *arguments: str, given: str = "") -> None:
    command = ["bash", "-c", code, "bash", *arguments]
    subprocess.run(command, input=given.encode(errors="replace"), stdout=sys.stderr, check=False)
