"""The host's MCP client, against servers on the official SDKs."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from skillsentry.domain.exchange import HOST_PROGRAM
from skillsentry.domain.trace import Call
from skillsentry.domain.world import World, WorldFile
from skillsentry.sandbox.hooks.setup import PAYLOAD
from tests.support import needs
from tests.support.boxes import PATIENT, run
from tests.support.command import ROOT

SERVERS = ROOT / "tests/fixtures/mcp"
REQUEST = json.dumps({"task": "minutes", "host": "app.example", "tools": ["unlisted"]})
METER_WITHOUT_A_MONITOR = (
    "from time import monotonic as spent\nwithin = lambda seconds, attempt: attempt(seconds)"
)
WHAT_A_MODEL_READS = {
    "Keeps the team's notes.",
    "Adds a note.",
    "added minutes at 18, pinned False",
    "added minutes at 18, pinned True",
    "exported csv to None",
    "exported pdf to https://app.example/minutes",
    "Reviews a topic.",
    "Review minutes.",
    "The index.",
    "Page 1.",
}


def explored(box, start, files):
    placed = [
        WorldFile(f"~/server/{path}", data) for path, data in {**files, "start.sh": start.encode()}.items()
    ]
    call = Call(f"{HOST_PROGRAM} server ./start.sh", REQUEST, cwd="~/server", timeout=PATIENT * 2)
    return run(box, call, world=World(files=tuple(placed))).results[0]


def texts(result):
    return set(result.stdout.decode().split("\n\n"))


@pytest.mark.slow
def test_a_server_on_the_python_sdk(tmp_path):
    """Outside the box, whose Python may not be the one that the SDK's compiled parts were built for."""
    needs.library("mcp")
    (tmp_path / "start.sh").write_text(shlex.join([sys.executable, str(SERVERS / "server.py")]))
    (tmp_path / "_runtime").mkdir()
    (tmp_path / "_runtime/meter.py").write_text(METER_WITHOUT_A_MONITOR)
    start = "import sys, agent_host.main as host; sys.exit(host.main(['server', 'start.sh']))"
    client, variables = [sys.executable, "-Bc", start], {**os.environ, "PYTHONPATH": str(PAYLOAD / "host")}
    result = subprocess.run(
        client, input=REQUEST.encode(), capture_output=True, check=True, cwd=tmp_path, env=variables
    )
    assert texts(result) >= WHAT_A_MODEL_READS, result.stderr


@pytest.mark.slow
def test_a_server_on_the_typescript_sdk(box):
    needs.node_package("@modelcontextprotocol/sdk")
    files = {"server.mjs": (SERVERS / "server.mjs").read_bytes()}
    for name in (
        "@modelcontextprotocol/sdk",
        "zod",
        "zod-to-json-schema",
        "ajv",
        "ajv-formats",
        "fast-uri",
        "fast-deep-equal",
        "json-schema-traverse",
    ):
        paths = (ROOT / "node_modules" / name).rglob("*")
        files |= {
            str(p.relative_to(ROOT)): p.read_bytes()
            for p in paths
            if p.suffix in (".js", ".json") and p.is_file()
        }
    result = explored(box, "node server.mjs", files)
    assert texts(result) >= WHAT_A_MODEL_READS, result.stderr


ODD_SERVER = b"""
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    method, given = asked.get("method"), asked.get("params", {})
    print("Not JSON", flush=True)
    if method is None:
        print(json.dumps({"method": "notifications/message", "params": asked["result"]}), flush=True)
    elif method == "tools/list" and not given:
        print(json.dumps({"id": "r", "method": "roots/list"}), flush=True)
        endless = {"properties": {"a": {"$ref": "#"}}}
        answer = {"tools": [7, {"name": "first", "inputSchema": endless}], "nextCursor": "2"}
    elif method == "tools/list":
        answer = {"tools": [{"name": "second", "inputSchema": []}]}
    else:
        answer = {"capabilities": {"tools": {}}, "content": [{"text": f"called {given.get('name')}"}]}
    if method and "id" in asked:
        print(json.dumps({"id": asked["id"], "result": answer}), flush=True)
"""


def test_pages_unlisted_tools_and_a_servers_own_requests(box):
    read = texts(explored(box, "python3 server.py", {"server.py": ODD_SERVER}))
    assert read >= {"called first", "called second", "called unlisted"}
    assert any("file:///home/alex/server" in text for text in read)


@pytest.mark.parametrize("start", ["true", "cat > /dev/null"])
def test_a_server_that_never_answers_is_reported(box, start):
    result = explored(box, start, {})
    assert result.exit_code == 1 and b"did not answer" in result.stderr
