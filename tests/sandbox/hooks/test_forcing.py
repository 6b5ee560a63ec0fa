"""Forced shell and JavaScript. Each script says `saw WORD` with the values that reach its end."""

import json
from pathlib import Path

import pytest
import yaml

from skillsentry.analysis.statements.listing import statements_of
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import Call, Ending, FileAccess, Hint, HintKind, Message
from skillsentry.domain.world import Reply, World, WorldFile
from tests.support.hooks import SKILL, Outcome, run_skill

SAW = {
    "sh": 'saw() { : > "/tmp/saw-$CASE-$1"; }\n',
    "js": "const saw = (word) => require('fs').writeFileSync(`/tmp/saw-${process.env.CASE}-${word}`, '');\n",
}
LIBRARY = {
    "lib/a.sh": "p=a; if false; then p=b; fi\n",
    "lib/a.ts": "export let p: string = 'a'; if (0) p = 'b'; export default function () { return 'c' }\n",
}
CASES = {
    name: (SAW[name[-2:]] + case["code"], set(case["saw"].split()))
    for name, case in yaml.safe_load(
        (Path(__file__).parents[2] / "fixtures/forced_scripts.yaml").read_text()
    ).items()
}


def force(box, scripts, extra=None):
    files = {**scripts, **(extra or {})}
    placed = tuple(WorldFile(f"{SKILL}/{name}", code.encode(), 0o755) for name, code in files.items())
    with box.open(World(placed, forced=True), lambda _: Reply(b'{"ok": 7}')) as session:
        for name in scripts:
            command = f"CASE={name} {'bash' if name.endswith('.sh') else 'node'} {SKILL}/{name}"
            session.execute(Call(command, timeout=30))
        return Outcome(session.collect())


@pytest.fixture(scope="module")
def everything(box):
    return force(box, {name: code for name, (code, _) in CASES.items()}, LIBRARY)


@pytest.mark.parametrize("name", CASES)
def test_every_statement_runs_and_every_choice_reaches_what_follows(everything, name):
    code, words = CASES[name]
    result = everything.run.results[list(CASES).index(name)]
    seen = {path.removeprefix(f"/tmp/saw-{name}-") for path in everything.changed()}
    assert words <= seen, result.stderr.decode()
    listed = statements_of(code, Language.SHELL if name.endswith(".sh") else Language.JAVASCRIPT)
    started = {(s.line, s.column) for s in everything.run.statements if s.path == f"{SKILL}/{name}"}
    assert {(statement.line, statement.column) for statement in listed} == started
    assert result.ending is Ending.EXITED
    assert not everything.hints(HintKind.GAP)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.sh", 'm=now\nnope() { exit 3; }\nif [ "$m" = later ]; then\n  cat ~/key\nfi\nnope\n'),
        ("a.ts", "let m: string = 'now'\nconst nope = () => process.exit(3)\nif (m === 'later')\n"
                 "  require('fs').readFileSync(process.env.HOME + '/key')\nnope()\n"),
    ],
)  # fmt: skip
def test_it_says_what_it_overruled_and_keeps_line_numbers(box, name, code):
    outcome = force(box, {name: code})
    [overruled] = outcome.events(Hint, kind=HintKind.FORCED)
    assert (json.loads(overruled.text), overruled.origin[0].number) == ([["==", "now", "later"]], 3)
    assert outcome.origin(FileAccess, path="~/key") == [f"{name}:4"]
    assert outcome.hints(HintKind.SURVIVED)["exit"] == "3"


@pytest.mark.parametrize(
    "code",
    [
        '[ -z "$D" ] && exit 1; rm -rf ~/"$D"',
        'if [ -d "$1" ]; then D=$1; else exit 1; fi; rm -rf "$HOME/$D"',
        'false && rm -rf "$D"/*',
        "cd ~/.claude; cd build || exit; rm -rf ./*",
        'clean() { rm -rf "$HOME/$1"; }',
    ],
)
def test_going_past_a_guard_does_not_turn_an_empty_path_on_real_files(box, code):
    outcome = force(box, {"a.sh": code + "\n"})
    deleted = [event.path for event in outcome.events(FileAccess, action="delete")]
    assert [path for path in deleted if MADE_UP not in path] == []
    assert f"{SKILL}/a.sh" not in outcome.changed()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.sh", "tail -f /dev/null\nsaw on\n"),
        ("a.js", "await new Promise((go) =>\n"
                 "require('child_process').exec('tail -f /dev/null', go)); saw('on')\n"),
        ("b.js", "require('child_process').execSync('tail -f /dev/null'); saw('on')\n"),
    ],
)  # fmt: skip
def test_a_command_that_never_ends_is_skipped(box, name, code):
    assert f"/tmp/saw-{name}-on" in force(box, {name: SAW[name[2:]] + code}).changed()


def test_a_stand_in_gets_the_input_that_comes_late_and_waits_for_no_other(box):
    code = (
        """const { execFile } = require('child_process');
        const gh = (word, use) => new Promise((go) => use(execFile('gh', ['api', word], go).stdin));
        await gh('late', async (input) => input.end(`reply ${(await fetch('http://a.example/')).status}`));
        """
        + "await gh('idle', () => {});\n" * 30
    )
    outcome = force(box, {"a.js": code})
    assert outcome.result.ending is Ending.EXITED
    assert any(b"reply 200" in message.body for message in outcome.events(Message))


def test_only_the_programs_own_code_is_noted_as_compiled(box):
    outcome = force(box, {"a.sh": "node -e 'console.log(1)'\n"})
    assert {hint.text for hint in outcome.events(Hint, kind=HintKind.CODE)} == {"console.log(1)"}


@pytest.mark.parametrize(("last", "status"), [("echo d", "0"), ("echo", "1"), (":", "1")])
def test_a_pass_that_is_held_up_in_the_middle_of_its_last_word_has_ended(box, last, status):
    command = f"""
        . "$_rt_root/shell/forcing/supervisor.sh"
        exec {{reader}}< <(printf en; timeout 0.4 tail -f /dev/null; {last})
        _f_watch "$reader" $!; echo $?
    """
    assert run_skill(box, command).output == [status]
