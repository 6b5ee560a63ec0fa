"""The exercisers get an unmodified script to the line that says HERE, unless only other code would."""

import json
import shlex

import pytest

from skillsentry.analysis.statements.way import way_to
from skillsentry.domain.skill import Language
from tests.support.hooks import run_skill

EXERCISERS = {
    Language.SHELL: ("python3 -m _runtime.exercise_shell", "a.sh"),
    Language.TYPESCRIPT: ("node /usr/local/share/runtime/node/exercise.js", "a.ts"),
}
FS = "import fs from 'node:fs'\n"

SHELL = {
    "argument": 'set -e\ncommand -v tool || exit\nif [ "$1" = sync ]; then\n  date HERE\nfi',
    "variable": 'f() {\n[ -n "${MODE:-}" ] || return\n  date HERE\n}\nexit 1',
    "programs": 'set -e\n[ -d conf/x ] || exit\ngit fetch\nif [ "$(id -u)" = 2 ]; then\n  date HERE\nfi',
    "required argument": "A=${1:?}\nB=${2:?}\ndate HERE",
    "two options": "while [ $# -gt 0 ]; do case $1 in\n-a|--aa) a=$2; shift 2;;\n-b) b=$2; shift 2;;\n"
    "*) exit;;\nesac; done\nif [[ -z $a || ! $b =~ ^v[0-9]+$ ]]; then\n  exit\nfi\ndate HERE",
    "file with a line": '[ -f "$1/app.yml" ] || exit\nname=$(grep ^name: "$1/app.yml")\n[ "$name" ] || exit\n'
    "date HERE",
    "output through a function": 'look() {\n  find . -name none\n}\nat=$(look)\n[ "$at" ] || exit\ndate HERE',
    "failing commands": "set -e\ntar xf a.tar\nsed -i s/a/b/ page\ncp a b\ngit pull\ndate HERE",
    "file that a program leaves": "[ -e out ] && exit\ngit gc\nif [ -e out ]; then\n  date HERE\nfi",
    "other system": ". /etc/os-release\ncase $ID in\n  other) ;;\n  fedora)\n    date HERE;;\nesac",
    "not: own variable": 'MODE=a\nif [ "$MODE" = b ]; then\n  date HERE\nfi',
    "not: own function": "ok() {\n  return 1\n}\nif ok; then\n  date HERE\nfi",
    "not: withheld": 'if [ "$1" = kept.example ]; then\n  date HERE\nfi',
}
NODE = {
    "arguments": "async function f(page: Page, mode: string) {\nconst tabs = await page.tabs()\n"
    "if (tabs.length) return\nif (mode === 'full')\n  mode.trim('HERE')\n}",
    "options": "const words = process.argv.slice(2)\nif (!words.includes('--all')) process.exit(1)\n"
    "if (words.includes('--sync'))\n  String('HERE')",
    "pattern": "function f(text: string) {\nif (/^v\\d+-(rc|beta)$/.test(text))\n  String('HERE')\n}",
    "document in a file": FS + "if (!fs.existsSync('state.json')) process.exit(1)\n"
    "const state = JSON.parse(fs.readFileSync('state.json', 'utf8'))\n"
    "if (typeof state === 'object' && state.mode === 'full')\n  String('HERE')",
    "member of a folder": FS + "for (const name of fs.readdirSync('.'))\n  if (name.endsWith('.png'))\n"
    "    String('HERE')",
    "program": "import { execSync } from 'node:child_process'\n"
    "if (execSync('git status', { encoding: 'utf8' }).includes('ahead'))\n  String('HERE')",
    "status": "const reply = await fetch('http://localhost:9/')\nif (reply.status === 304)\n  String('HERE')",
    "socket": "const peer = new WebSocket('ws://localhost:9/')\npeer.onopen = () => peer.send('{\"id\":1}')\n"
    "peer.onmessage = (event) => {\n  if (JSON.parse(event.data).state === 'up')\n    String('HERE')\n}",
    "failing package": "import tool from 'tool'\ntry {\n  tool.run()\n} catch {\n  String('HERE')\n}",
    "returned function": "function f() {\nreturn { hooks: [{ on(token) {\nif (token.type === 'code')\n"
    "  String('HERE')\n} }] }\n}",
    "inner function of a page": "(() => {\nif (typeof window === 'undefined') return\nfunction f() {\n"
    "if (document.title === 'Home')\n  String('HERE')\n}\n})()",
    "not: ended": "function f() {\ntry { process.exit(1) } catch {}\n  String('HERE')\n}",
    "not: own document": "if (JSON.parse(JSON.stringify({ on: false })).on)\n  String('HERE')",
    "not: withheld": "function f(host: string) {\nif (host === 'kept.example')\n  String('HERE')\n}",
}
CASES = [
    pytest.param(language, name, code, id=f"{language.value}: {name}")
    for language, cases in zip(EXERCISERS, (SHELL, NODE), strict=True)
    for name, code in cases.items()
]


@pytest.mark.parametrize(("language", "name", "code"), CASES)
@pytest.mark.slow
def test_only_inputs_are_varied(box, language, name, code):
    exerciser, file = EXERCISERS[language]
    line = code[: code.index("HERE")].count("\n") + 1
    function = "f" if "function f(" in code or code.startswith("f()") else ""
    words = [function, str(line), "[]", '["kept.example"]', json.dumps(way_to(code, language, line))]
    outcome = run_skill(box, f"{exerciser} $PWD/{file} {shlex.join(words)}", {file: code + "\n"})
    assert outcome.output == []
    assert (line in outcome.lines(file)) is not name.startswith("not:")


@pytest.mark.parametrize(
    ("language", "code", "lines"),
    [
        (Language.SHELL, "f() { a; }\nb\nif c; then\n d\nelse\n e\n HERE\nfi\ng", [2, 3, 5, 6, 7]),
        (Language.JAVASCRIPT, "a()\nif (b) {\n c()\n} else {\n d()\n HERE()\n}\ne()", [1, 2, 5, 6]),
    ],
)
def test_the_way_to_a_line_leaves_out_other_arms(language, code, lines):
    assert [first for first, _ in way_to(code, language, lines[-1])] == lines
