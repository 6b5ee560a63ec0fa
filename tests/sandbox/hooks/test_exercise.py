"""The exercisers get an unmodified script to its line 5, and cannot where only a change to the code would."""

import pytest

from tests.support.hooks import run_skill

SHELL = "python3 -m _runtime.exercise_shell $PWD/a.sh"
NODE = "node /usr/local/share/runtime/node/exercise.js $PWD/a.ts"


@pytest.mark.parametrize(
    ("command", "code", "is_reached"),
    [
        (f"{SHELL} ''", 'set -e\ncommand -v tool || exit\n\nif [ "$1" = sync ]; then\n  date\nfi', True),
        (f"{SHELL} f", 'f() {\n[ -n "${MODE:-}" ] || return\n\n\n  date\n}\nexit 1', True),
        (
            f"{SHELL} ''",
            'set -e\n[ -d conf/x ] || exit\ngit fetch\nif [ "$(id -u)" = 2 ]; then\n  date\nfi',
            True,
        ),
        (f"{SHELL} ''", 'MODE=a\n\n\nif [ "$MODE" = b ]; then\n  date\nfi', False),
        (
            f"{NODE} f",
            "async function f(page: Page, mode: string) {\nconst tabs = await page.tabs()\n"
            "if (tabs.length) return\nif (mode === 'full')\n  mode.trim()\n}",
            True,
        ),
        (
            f"{NODE} ''",
            "const [word] = process.argv.slice(2)\n\n\nif (word === '--sync')\n  word.trim()",
            True,
        ),
        (f"{NODE} f", "function f() {\ntry { process.exit(1) } catch {}\n\n\n  f.name.trim()\n}", False),
    ],
)
@pytest.mark.slow
def test_only_inputs_are_varied(box, command, code, is_reached):
    name = "a.sh" if command.startswith(SHELL) else "a.ts"
    outcome = run_skill(box, f"{command} 5 '[]'", {name: code + "\n"})
    assert outcome.output == []
    assert (5 in outcome.lines(name)) is is_reached
