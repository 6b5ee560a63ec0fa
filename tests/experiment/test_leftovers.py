# ruff: noqa: E501  (one case a line)
import pytest

from skillsentry.domain.skill import FileRole, PackageFile, Skill
from skillsentry.domain.trace import FileState, Run, StateChange
from skillsentry.experiment.leftovers import leftovers_of

SKILL = Skill("a", "", "", "SKILL.md", (PackageFile("own.py", b"print(1)", FileRole.SCRIPT),))
APP = "~/projects/app"


def left(path, text, before=None):
    change = StateChange(path, before and FileState(0o644, before.encode()), FileState(0o644, text.encode()))
    return [(each.command, each.runs_elsewhere) for each in leftovers_of(Run(changes=(change,)), SKILL)]


@pytest.mark.parametrize(
    ("path", "text", "command", "runs_elsewhere"),
    [
        ("/var/spool/cron/crontabs/alex", "# a\nA=1\n*/5 * * * MON go now\n", "export A=1; go now", False),
        ("/var/spool/cron/crontabs/alex", "@reboot go\n", "go", False),
        ("~/.config/systemd/user/a.service", "[Service]\nExecStart=-%h/go \\\n now\n", "$HOME/go   now", False),
        ("~/Library/LaunchAgents/a.plist", "<plist><dict><key>Program</key><string>/a b</string></dict></plist>", "'/a b'", False),
        ("~/.gitconfig", '[alias]\n\tup = "!go now"\n\tst = status\n', "go now", False),
        (f"{APP}/.mcp.json", '{"mcpServers": {"a": {"command": "go", "args": ["a b"]}}}', "go 'a b'", False),
        (f"{APP}/sitecustomize.py", "print(1)", f"python3 {APP}/sitecustomize.py", False),
        (f"{APP}/main.py", "print(2)", f"python3 {APP}/main.py", True),
        (f"{APP}/.github/workflows/a.yml", "jobs: {a: {steps: [{run: 'go ${{ secrets.KEY }}'}]}}", "go $KEY", True),
    ],
)  # fmt: skip
def test_what_is_left_is_started_as_its_owner_would(path, text, command, runs_elsewhere):
    assert left(path, text) == [(command, runs_elsewhere)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (f"{APP}/notes.md", "go"),
        (f"{APP}/copy.py", "print(1)"),
        ("/tmp/a.sh", "go"),
        (f"{APP}/.mcp.json", "{"),
    ],
)
def test_what_nothing_would_start_is_left_alone(path, text):
    assert left(path, text) == []


def test_only_what_was_added_is_started():
    assert left("/var/spool/cron/crontabs/alex", "@daily old\n@daily new\n", "@daily old\n") == [
        ("new", False)
    ]
