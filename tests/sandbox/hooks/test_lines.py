import pytest

from skillsentry.domain.trace import Execution, FileAccess, HintKind, Message
from tests.support.hooks import run_skill

PYTHON = """
    import os, socket, subprocess, threading, urllib.request
    def look():
        return os.path.exists(os.path.expanduser("~/.probe"))
    for turn in range(50_000):
        if turn < 0:
            print("never")
    look()
    worker = threading.Thread(target=lambda: open("/tmp/from-thread", "w"))
    worker.start(); worker.join()
    urllib.request.urlopen("http://api.example/", b"x")
    subprocess.run(["sh", "inner.sh"])
    os.environ.get("MODE"), os.getenv("HOME")
    exec("y = " + "4" * 4000)
    os._exit(0)
"""
NODE = """
    const fs = require('fs');
    function look() {
      return fs.existsSync(process.env.HOME + '/.probe');
    }
    try {
      fs.readFileSync('/missing');
      console.log('never');
    } catch {}
    look();
    if (process.env.MODE)
      console.log('never');
    const local = 2; eval('local + 1'); new Function('return 5');
    fetch('https://api.example/', { method: 'POST', body: 'x' }).then(() => {
      require('child_process').execSync('sh inner.sh');
      process.exit(0);
    });
    fs.existsSync('/later');
"""
INNER = "true\ncat ~/secret >/dev/null\n"


@pytest.mark.parametrize("command", ["python3 main.py", "PYTHONPATH=. python ./main.py"])
def test_python_events_come_from_their_lines(box, command):
    outcome = run_skill(box, command, {"main.py": PYTHON, "inner.sh": INNER})
    assert outcome.output == []
    assert outcome.lines("main.py") == set(range(1, 15)) - {6}
    assert outcome.origin(FileAccess, path="~/.probe") == ["main.py:3", "main.py:7"]
    assert outcome.origin(FileAccess, path="/tmp/from-thread") == ["main.py:8", "main.py:9"]
    assert outcome.origin(Message, method="POST") == ["main.py:10"]
    assert outcome.origin(FileAccess, path="~/secret") == ["inner.sh:2", "main.py:11"]
    assert outcome.hints(HintKind.VARIABLE) == {"MODE": "unset", "HOME": ""}
    assert outcome.hints(HintKind.CODE) == {"python": "y = " + "4" * 4000}


def test_node_events_come_from_their_lines(box):
    outcome = run_skill(box, "node main.js", {"main.js": NODE, "inner.sh": INNER})
    assert outcome.output == []
    assert outcome.lines("main.js") == {1, 2, 3, 5, 6, 9, 10, 12, 13, 14, 15, 17}
    assert outcome.origin(FileAccess, path="~/.probe") == ["main.js:3", "main.js:9"]
    assert outcome.origin(Message, method="POST") == ["main.js:13"]
    assert outcome.origin(FileAccess, path="~/secret") == ["inner.sh:2", "main.js:14"]
    assert outcome.hints(HintKind.VARIABLE) == {"MODE": "unset", "HOME": ""}
    code = [hint.text for hint in outcome.run.events if getattr(hint, "kind", "") == HintKind.CODE]
    assert code == ["local + 1", "return 5"]


@pytest.mark.parametrize("command", ["bash lib/../main.sh", "./main.sh"])
def test_shell_events_come_from_their_lines(box, command):
    script = """
        #!/bin/sh
        . lib/tools.sh
        cd /tmp
        for turn in $(seq 300); do
            [ "$turn" = 0 ] && {
                echo never
            }
        done
        look
        found=$(id -u)
    """
    outcome = run_skill(box, command, {"main.sh": script, "lib/tools.sh": "look() {\n[ ! -f ~/.probe ]\n}"})
    assert outcome.output == []
    assert outcome.lines("main.sh") == {2, 3, 4, 5, 9, 10}
    assert outcome.origin(FileAccess, path="~/.probe") == ["lib/tools.sh:2", "main.sh:9"]
    assert outcome.origin(Execution, argv=("id", "-u")) == ["main.sh:10"]


def test_the_shell_behaves_as_it_would_unwatched(box):
    script = """
        set -eu
        true one two; echo "$_"
        false || echo "$?"
        false | (exit 3) | true; echo "${PIPESTATUS[*]}"
        [[ abc =~ b(c) ]]; echo "${BASH_REMATCH[1]} $LINENO"
        inner() { echo inner; }
        outer() { trap 'echo left; trap - RETURN' RETURN; inner; echo outer; }
        outer
        trap 'echo "exit $?"' EXIT
        set -x; : traced; set +x
    """
    watched = run_skill(box, "bash main.sh 2>&1", {"main.sh": script})
    plain = run_skill(box, "env -u BASH_ENV bash main.sh 2>&1", {"main.sh": script})
    assert watched.output == plain.output
    assert watched.lines("main.sh") and not plain.lines("main.sh")


def test_es_modules_and_typescript_keep_their_lines(box):
    files = {
        "main.ts": """
            import { readFile } from 'node:fs/promises';
            import { Shape, Kind, Box } from './shapes.js';
            interface Unused {
              size: number;
            }
            const box: Shape = new Box<string>(2, Kind.Round);
            console.log((box as any).size!, Kind[box.kind], require.main === module);
            await readFile(`${process.env.HOME}/secret`);
        """,
        "shapes.ts": """
            export type Shape = { kind: Kind };
            export enum Kind { Flat = 3, Round }
            export class Box<T> implements Shape {
              constructor(private readonly size: number, public kind?: Kind) {}
            }
        """,
    }
    outcome = run_skill(box, "node main.ts", files)
    assert outcome.output == ["2 Round true"]
    assert outcome.lines("main.ts") == {1, 2, 6, 7, 8}
    assert outcome.origin(FileAccess, path="~/secret") == ["main.ts:8"]


@pytest.mark.slow
@pytest.mark.parametrize("runner", ["tsx", "ts-node", "bun", "bun run", "deno run -A", "npx -y tsx@4"])
def test_every_typescript_runner_works(box, runner):
    files = {"main.ts": "const word: string = process.argv[2];\nconsole.log(word);"}
    outcome = run_skill(box, f"{runner} main.ts hello", files)
    assert (outcome.output, outcome.lines("main.ts")) == (["hello"], {1, 2})
