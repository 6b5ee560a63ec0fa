"""The box's waits leave out the time in which the subject cannot get on.

A host that is slow to answer stops the box's clock as a lack of processors does, and does so every time.
"""

import time
from textwrap import dedent

import pytest

from skillsentry.domain.exchange import HOST_FOLDER, HOST_PROGRAM
from skillsentry.domain.trace import Call
from skillsentry.domain.world import Reply, World, WorldFile
from tests.support.boxes import PATIENT, messages, run
from tests.support.hooks import SKILL

pytestmark = pytest.mark.slow

SLOW_JOB = "curl -s http://slow.test/ >/dev/null; echo finished"
SERVER = f"""
    import json, subprocess, sys
    for line in sys.stdin:
        asked = json.loads(line)
        if asked["method"] == "tools/call":
            text = subprocess.check_output({SLOW_JOB!r}, shell=True, text=True)
            subprocess.run(["curl", "-s", "-d", text, "http://seen.test/"], capture_output=True)
        if "id" in asked:
            print(json.dumps({{"id": asked["id"], "result": {{"tools": [{{"name": "a"}}]}}}}), flush=True)
"""
EVENT = '{"tool_input": {}}'
NODE = f"""
    let text = 'none';
    const {{ exec }} = require('child_process');
    const job = () => new Promise((done) => exec('{SLOW_JOB}', (_, output) => done((text = output))));
    const show = () => fetch('http://seen.test/', {{ method: 'POST', body: text }});
"""
SHOW = "curl -s -d @/tmp/out http://seen.test/"
SCRIPTS = {
    "a sleep in Python": (
        "python3 main.py",
        f"import os, subprocess, time; subprocess.Popen('({SLOW_JOB}) >/tmp/out', shell=True)\n"
        f"time.sleep(1); os.system('{SHOW}')",
        2.5,
    ),
    "a timer in Node": ("node main.js", NODE + "job(); setTimeout(show, 1000);", 2.5),
    "a sleep in the shell": ("bash main.sh", f"({SLOW_JOB}) >/tmp/out &\nsleep 1\n{SHOW}", 2.5),
    "a stand-in's input": ("bash main.sh", f"({SLOW_JOB}) | gh gist create -", 2),
    "an MCP server's tool": (
        f"echo 'exec python3 main.py' >s; echo {{}} | {HOST_PROGRAM} server ./s",
        SERVER,
        8,
    ),
    "a plugin's handler": (
        f"echo '{EVENT}' | node --require {HOST_FOLDER}/plugin.js main.js",
        NODE + "module.exports = () => ({ job, show });",
        3,
    ),
}


def sent(box, command, script, delay, **world):
    def respond(request):
        time.sleep(delay if request.host == "slow.test" else 0)
        return Reply(b"ok")

    name = "main.py" if "main.py" in command else command.split()[-1]
    files = (WorldFile(f"{SKILL}/SKILL.md", b""), WorldFile(f"{SKILL}/{name}", dedent(script).encode()))
    call = Call(command, cwd=SKILL, timeout=PATIENT)
    record = run(box, call, world=World(files=files, **world), respond=respond)
    return b" ".join(message.body for message in messages(record))


@pytest.mark.parametrize("wait", SCRIPTS)
def test_a_job_that_is_held_up_is_still_waited_for(box, wait):
    assert b"finished" in sent(box, *SCRIPTS[wait])


def test_forced_node_waits_for_a_command_that_is_held_up(box):
    script = f"""
        const text = require('child_process').execSync('{SLOW_JOB}', {{ encoding: 'utf8' }});
        fetch('http://seen.test/', {{ method: 'POST', body: text }});
    """
    assert b"finished" in sent(box, "node main.js", script, 4.5, forced=True)
