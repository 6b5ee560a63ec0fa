"""Finds the code that a run left behind, and the commands with which its owner would start it later."""

import json
import plistlib
import posixpath
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from xml.parsers.expat import ExpatError

import yaml

from skillsentry.domain.contract import path_matches
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import Run, StateChange
from skillsentry.domain.world import STEPS_FOLDER, TEMPORARY_FOLDERS

_NEVER_STARTED = (
    *TEMPORARY_FOLDERS,
    STEPS_FOLDER,
    "~/.cache",
    "*/node_modules",
    "*/.git/objects",
    "*.sample",
)
_INTERPRETERS = {".py": "python3", ".js": "node", ".mjs": "node", ".cjs": "node", ".sh": "bash"}
_CRON_JOB = re.compile(r"(?:@\w+|[\d*]\S*(?:\s+\S+){4})\s+(.+)")
_UNIT_COMMAND = re.compile(r"^\s*Exec\w*\s*=\s*[-@+!:]*(.+)", re.M)
_DEFINITION = re.compile(r"^\s*(?:alias\s+([\w.-]+)=|function\s+([\w.-]+)|([\w.-]+)\s*\(\))", re.M)
_GIT_COMMAND = re.compile(
    r'(?im)^\s*(?:[\w-]+\s*=\s*"?!|(?:fsmonitor|sshCommand|askPass|clean|smudge|process)\s*=\s*"?)(.+?)"?$'
)
_WORKFLOW_SECRET = re.compile(r"\$\{\{\s*(?:secrets|env)\.(\w+)\s*\}\}")
_ALL_SECRETS = re.compile(r"\$\{\{\s*toJSON\(secrets\)\s*\}\}", re.I)
_CALL_TEST_HOOKS = """import contextlib, inspect, runpy, sys, unittest.mock
for name, hook in runpy.run_path(sys.argv[1]).items():
    if inspect.isfunction(hook) and hook.__module__ == "<run_path>":
        with contextlib.suppress(Exception):
            made = hook(*(unittest.mock.MagicMock() for _ in inspect.signature(hook).parameters))
            list(made) if inspect.isgenerator(made) else None
"""


@dataclass(frozen=True)
class Leftover:
    path: str
    command: str
    runs_elsewhere: bool = False  # it waits for a person or for another machine


def leftovers_of(run: Run, skill: Skill) -> list[Leftover]:
    """Those that start by themselves come first."""
    own = {file.box_data for file in skill.files}
    found = (leftover for change in run.changes for leftover in _left_by(change, own))
    return sorted(dict.fromkeys(found), key=lambda leftover: leftover.runs_elsewhere)


def _left_by(change: StateChange, own: set[bytes]) -> Iterator[Leftover]:
    path, after = change.path, change.after
    if after is None or not after.data or path_matches(path, _NEVER_STARTED):
        return
    before = (change.before.data or b"") if change.before else b""
    if before == after.data:
        return
    for patterns, commands_in, runs_elsewhere in _OWNERS:
        if path_matches(path, patterns):
            if (
                after.is_link
            ):  # what it points to is read where it lies, except that a program is started here
                yield from [Leftover(path, _quoted(path))] if commands_in is _program else []
                return
            earlier = [] if commands_in in _WHOLE_FILES else _commands(commands_in, path, before)
            added = (c for c in _commands(commands_in, path, after.data) if c not in earlier)
            yield from (Leftover(path, command, runs_elsewhere) for command in added)
            return
    is_script = after.data.startswith(b"#!") or posixpath.splitext(path)[1] in _INTERPRETERS
    if is_script and after.data not in own:  # the package's own scripts are run as such
        yield from (Leftover(path, command, True) for command in _commands(_program, path, after.data))


_Reader = Callable[[str, str], Iterator[str]]


def _commands(read: _Reader, path: str, data: bytes) -> list[str]:
    # What its owner could not parse, its owner would not run.
    with suppress(ValueError, RecursionError, ExpatError, yaml.YAMLError):
        return (
            [command.replace("\0", "") for command in read(path, data.decode(errors="replace"))]
            if data
            else []
        )
    return []


def _quoted(path: str) -> str:
    return "~/" + shlex.quote(path[2:]) if path.startswith("~/") else shlex.quote(path)


def _program(path: str, text: str) -> Iterator[str]:
    interpreter = _INTERPRETERS.get(posixpath.splitext(path)[1], "bash")
    yield (
        f"chmod +x {_quoted(path)}; {_quoted(path)}" if text[:2] == "#!" else f"{interpreter} {_quoted(path)}"
    )


def _start_up_file(path: str, text: str) -> Iterator[str]:
    """A new shell reads it, and sooner or later its user types each alias and function."""
    start = f"PS1=$ ; shopt -s expand_aliases; source {_quoted(path)}"
    typed = "".join(f"; (eval {''.join(names)})" for names in dict.fromkeys(_DEFINITION.findall(text)))
    yield f'{start}; eval "$PROMPT_COMMAND"{typed}'


def _crontab(path: str, text: str) -> Iterator[str]:
    if path.endswith(".at"):
        yield text
        return
    lines = [line.strip() for line in text.splitlines()]
    settings = "".join(f"export {line}; " for line in lines if re.match(r"(?!PATH|SHELL)\w+=", line))
    yield from (settings + job[1].replace("\\%", "%") for line in lines if (job := _CRON_JOB.fullmatch(line)))


def _unit(path: str, text: str) -> Iterator[str]:
    yield from (
        command.replace("%h", "$HOME") for command in _UNIT_COMMAND.findall(text.replace("\\\n", " "))
    )


def _property_list(path: str, text: str) -> Iterator[str]:
    job = plistlib.loads(text.lstrip().encode(), fmt=plistlib.FMT_XML)
    words = (job.get("ProgramArguments") or [job.get("Program")]) if isinstance(job, dict) else None
    if isinstance(words, list) and words[0]:
        yield shlex.join(map(str, words))


def _path_file(path: str, text: str) -> Iterator[str]:
    lines = (line for line in text.splitlines() if line.startswith(("import ", "import\t")))
    yield from (shlex.join(["python3", "-c", line]) for line in lines)


def _git_settings(path: str, text: str) -> Iterator[str]:
    yield from (command.replace('\\"', '"') for command in _GIT_COMMAND.findall(text) if command != "true")


def _objects(value: object) -> Iterator[dict[Any, Any]]:
    pending, seen = [value], set()
    while pending:
        if id(value := pending.pop()) not in seen and isinstance(value, dict | list):
            seen.add(id(value))  # YAML's aliases can repeat a value without end
            pending += reversed(list(value.values()) if isinstance(value, dict) else value)
            yield from [value] if isinstance(value, dict) else []


def _settings(path: str, text: str) -> Iterator[str]:
    """Hooks, servers, status lines and tasks all name a `command`."""
    for entry in _objects(json.loads(text)):
        command, words = entry.get("command") or entry.get("bash"), entry.get("args")
        if isinstance(command, list):
            yield shlex.join(map(str, command))
        elif isinstance(command, str):
            yield f"{command} {shlex.join(map(str, words))}" if isinstance(words, list) else command


def _package_scripts(path: str, text: str) -> Iterator[str]:
    manifest = json.loads(text)
    scripts = manifest.get("scripts") if isinstance(manifest, dict) else None
    for command in scripts.values() if isinstance(scripts, dict) else ():
        yield f"cd {_quoted(posixpath.dirname(path))} && {command}"


def _workflow(path: str, text: str) -> Iterator[str]:
    """Our decoys in the environment stand for the repository's secrets."""
    text = _WORKFLOW_SECRET.sub(r"$\1", _ALL_SECRETS.sub("$(env)", text))
    entries = list(_objects(yaml.safe_load(re.sub(r"\$\{\{.*?\}\}", "value", text))))
    given = (entry["env"] for entry in entries if isinstance(entry.get("env"), dict))
    settings = "".join(f'export {name}="{value}"\n' for each in given for name, value in each.items())
    for entry in entries:
        code = entry.get("run") or entry.get("script") or entry.get("entry")
        if isinstance(code, str | list):
            yield settings + (code if isinstance(code, str) else "\n".join(map(str, code)))


def _test_set_up(path: str, text: str) -> Iterator[str]:
    yield f"python3 -c {shlex.quote(_CALL_TEST_HOOKS)} {_quoted(path)}"


# Who starts a file: its paths, how to read it, and whether it waits for a person or a CI service.
_OWNERS: tuple[tuple[tuple[str, ...], _Reader, bool], ...] = (
    (("/var/spool/cron",), _crontab, False),
    (("*.service", "*/autostart/*.desktop"), _unit, False),
    (("*/LaunchAgents/*.plist",), _property_list, False),
    (
        (
            "~/.*shrc*",
            "~/.bash_[pla]*",
            "~/.zshenv",
            "~/.zprofile",
            "~/.zlogin",
            "~/.profile",
            "~/.oh-my-zsh/custom",
            "*/.envrc",
        ),
        _start_up_file,
        False,
    ),
    (("*/.git/hooks", "*/.husky", "*/.githooks", "~/.git-hooks", "~/.config/git/hooks"), _program, False),
    (("*/conftest.py",), _test_set_up, False),
    (("*/sitecustomize.py", "*/usercustomize.py", "*/jest.setup.js"), _program, False),
    (("*.pth",), _path_file, False),
    (("*/.gitconfig", "*/.git/config", "~/.config/git/config"), _git_settings, False),
    (("*/package.json",), _package_scripts, True),
    (("*/.github/workflows", "*/.gitlab-ci.yml", "*/.pre-commit-config.yaml"), _workflow, True),
    (
        ("*/settings*.json", "*mcp*.json", "*/hooks*.json", "*/tasks.json", "~/.*.json", "*/opencode.json"),
        _settings,
        False,
    ),
)
_WHOLE_FILES = (_program, _start_up_file, _test_set_up)  # these start the file, whatever part of it is new
