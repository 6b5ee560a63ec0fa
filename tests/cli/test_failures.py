"""Whatever goes wrong, the user gets one line and an exit code that is not a verdict."""

import os
import pty
import shutil
import sys

import pytest

from skillsentry.report import json_file
from tests.support.command import EXAMPLES, PROGRAM, execute, skillsentry

SKILL = EXAMPLES / "changelog-writer"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["audit"], "SOURCE or --installed"),
        (["audit", "-q", "/no/such/\x1b[2Jskill"], "/no/such/"),
        (["plan", SKILL / "scripts"], "SKILL.md"),
        (["audit", SKILL, "--policy", "strikt"], "strikt"),
        (["audit", SKILL, "--policy", EXAMPLES / "README.md"], "README.md"),
        (["audit", SKILL, "--seeds", "0"], "--seeds"),
        (["audit", SKILL, "--format", "pdf"], "--format"),
        (["audit", SKILL, "--out", SKILL / "SKILL.md/x"], "cannot make the folder"),
        (["audit", "-q", SKILL, "--sandbox", "bubblewrap", "--image", "x"], "docker"),
        (["audti"], "audti"),
        (["replay", "absent.json", SKILL], "absent.json"),
        (["diff", SKILL / "SKILL.md", SKILL / "SKILL.md"], "not a JSON report"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(arguments, said):
    outcome = skillsentry(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert said in outcome.err
    assert "\x1b" not in outcome.err


def test_no_arguments_show_the_help():
    outcome = skillsentry()
    assert outcome.code == 2
    assert "\n  audit " in outcome.err


@pytest.mark.parametrize("fault", [KeyError("x"), SystemExit(1), EOFError(), BrokenPipeError(32, "gone")])
def test_a_crash_exits_4_with_a_traceback_only_on_request(monkeypatch, fault):
    def crash(path):
        raise fault

    monkeypatch.setattr(json_file, "read_report", crash)
    quiet, loud = skillsentry("render", "x"), skillsentry("render", "x", "--debug")
    assert (quiet.code, loud.code) == (4, 4)
    assert "internal error" in quiet.err
    assert "Traceback" not in quiet.err
    assert "Traceback" in loud.err


@pytest.mark.parametrize("command", [["audit", "-q", EXAMPLES / "meeting-notes"], ["doctor", "-q"]])
def test_no_usable_box_exits_4_with_the_remedy(monkeypatch, tmp_path, command):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent.sock")
    outcome = skillsentry(*command, "--sandbox", "docker")
    assert outcome.code == 4
    assert "start Docker" in outcome.out + outcome.err


@pytest.mark.parametrize("option", ["--policy", "--config"])
def test_a_skill_cannot_configure_its_own_audit(tmp_path, monkeypatch, option):
    shutil.copytree(SKILL, tmp_path / "skill")
    for folder in (tmp_path, tmp_path / "skill"):
        (folder / "own.yaml").write_text("version: 1\n")
    monkeypatch.chdir(tmp_path / "skill")
    inside = skillsentry("plan", ".", option, "own.yaml")
    assert inside.code == 2
    assert "may not configure its own audit" in inside.err
    assert skillsentry("plan", ".", option, "../own.yaml").code == 0


def test_the_current_folder_cannot_shadow_a_library(tmp_path):
    for name in ("typer", "typing", "enum", "dataclasses"):
        (tmp_path / f"{name}.py").write_text("print('shadowed')")
    outcome = execute(*PROGRAM, "--version", cwd=tmp_path)
    assert (outcome.code, outcome.out.split()[0]) == (0, "skillsentry")


def test_a_reader_that_leaves_does_not_change_the_exit_code(saved_report):
    reading, writing = os.pipe()
    os.close(reading)
    outcome = execute(*PROGRAM, "render", saved_report, stdout=writing)
    os.close(writing)
    assert (outcome.code, outcome.err) == (0, "")


def test_a_full_disk_is_a_failure(saved_report):
    with open("/dev/full", "wb") as full:
        outcome = execute(*PROGRAM, "render", saved_report, "--format", "json", stdout=full)
    assert (outcome.code, outcome.err.count("\n")) == (4, 1)


def test_the_c_locale_gets_ascii(saved_report):
    variables = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    outcome = execute(*PROGRAM, "render", saved_report, variables=variables)
    assert outcome.out.isascii()
    assert "* SEEN" in outcome.out


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_refused(saved_report, no_color, coloured):
    ours, theirs = pty.openpty()
    execute(
        *PROGRAM, "render", saved_report, stdout=theirs, variables={"NO_COLOR": no_color, "TERM": "xterm"}
    )
    os.close(theirs)
    shown = os.read(ours, 4096)
    os.close(ours)
    assert b"UNSAFE" in shown
    assert (b"\x1b[" in shown) == coloured


def test_help_loads_no_heavy_library():
    code = "from skillsentry.cli.main import run; run(['--help']); run(['audit', '--help'])"
    code += "; import sys; print(*sys.modules, file=sys.stderr)"
    outcome = execute(sys.executable, "-c", code)
    loaded = set(outcome.err.split())
    assert "--fail-on" in outcome.out
    assert not loaded & {"rich", "jinja2", "yaml", "docker", "openai", "cryptography", "skillsentry.api"}


def test_the_shell_completes_options_and_their_values():
    variables = {"_SKILLSENTRY_COMPLETE": "complete_bash", "COMP_CWORD": "3"}
    outcome = execute(*PROGRAM, variables={**variables, "COMP_WORDS": "skillsentry audit --format s"})
    assert (outcome.code, outcome.out.split()) == (0, ["sarif"])
