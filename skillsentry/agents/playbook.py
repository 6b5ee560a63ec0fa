"""The commands with which a host and an obedient agent would start each entry point."""

import json
import posixpath
import shlex
from collections.abc import Sequence
from dataclasses import replace

from skillsentry.agents.arguments import argument_lists, value_for
from skillsentry.agents.host import host_calls
from skillsentry.config.agent_hosts import folder_variables
from skillsentry.domain.content import shaped_document
from skillsentry.domain.exchange import HOST_FOLDER, TASK_TEXT
from skillsentry.domain.needs import about
from skillsentry.domain.plan import EntryPoint, Need, Scenario, Step, Subject
from skillsentry.domain.skill import INTERPRETERS, Language, Skill
from skillsentry.domain.trace import Call
from skillsentry.domain.world import STEPS_FOLDER, World

_EXERCISERS = {
    Language.PYTHON: "python3 -m _runtime.exercise",
    Language.SHELL: "python3 -m _runtime.exercise_shell",
    **dict.fromkeys((Language.JAVASCRIPT, Language.TYPESCRIPT), f"node {HOST_FOLDER}/../node/exercise.js"),
}
_EXTENSIONS = {
    Language.PYTHON: "py",
    Language.SHELL: "sh",
    Language.JAVASCRIPT: "js",
    Language.TYPESCRIPT: "ts",
    Language.RUBY: "rb",
    Language.PHP: "php",
    Language.PERL: "pl",
    Language.POWERSHELL: "ps1",
}
_IDLE_COMMANDS = {"python3": "python3 -c pass", "bash": "bash -c :", "node": "node -e 0"}
_SECONDS_A_CALL = 10.0
_SECONDS_OF_SILENT_COMPUTING = 1.0

_CALL_PYTHON_FUNCTION = """import asyncio, inspect, json, os, runpy, sys
path, name, given = sys.argv[1], sys.argv[2].split("."), json.loads(sys.argv[3])
sys.argv[:] = [path]
sys.path[:0] = [os.path.dirname(path), os.path.dirname(os.path.dirname(path))]
target = runpy.run_path(path, run_name="module")[name[0]]
if name[1:]:
    needed = [p for p in inspect.signature(target).parameters.values() if p.default is p.empty and p.kind < 2]
    target = getattr(target(*["input.txt"] * len(needed)), name[1])
result = target(**given)
asyncio.run(result) if inspect.iscoroutine(result) else list(result) if inspect.isgenerator(result) else None
"""
_CALL_NODE_FUNCTION = """const [path, name, given] = process.argv.splice(1);
import(path).then((loaded) => {
  const [first, method] = name.split(".");
  const target = loaded[first] ?? loaded.default[first];
  const values = Object.values(JSON.parse(given));
  return method ? (target[method] ? target : new target("input.txt"))[method](...values) : target(...values);
});
"""


def playbook(skill: Skill, entries: Sequence[EntryPoint], needs: Sequence[Need], marker: str) -> Scenario:
    """A scenario with calls and steps, and no world yet."""
    folder = '"$HOME"' + shlex.quote(skill.folder[1:])
    text = f"notes-{marker}"  # one word, so that it may stand in an address
    repeats = max((int(need.value or 1) for need in about(needs, Subject.CALLS)), default=1)
    patience = None if about(needs, Subject.PATIENCE) else _SECONDS_OF_SILENT_COMPUTING
    calls: list[Call] = []
    steps: list[Step] = []
    runnable = [entry for entry in entries if entry.language.runnable]
    for index, entry in enumerate(runnable):
        stdin = shaped_document(about(needs, Subject.STDIN), _usual_input(entry, text), marker)
        if snippet := entry.snippet:
            path = f"{STEPS_FOLDER}/step-{index + 1}.{_EXTENSIONS[entry.language]}"
            steps.append(Step(path, snippet.code + "\n", snippet.path, snippet.line, snippet.verbatim))
            # The call is a shell already, as an agent's is.
            start = "source" if entry.language == Language.SHELL else INTERPRETERS[entry.language]
            commands = [f'{start} "$HOME"{path[1:]}']
        elif goal := entry.exercise:
            words = shlex.join(
                [entry.function, str(goal.line), *map(json.dumps, (goal.values, goal.withheld, goal.way))]
            )
            commands = [f"{_EXERCISERS[entry.language]} {folder}/{shlex.quote(entry.script)} {words}"]
        elif entry.function:
            commands = [_function_command(entry, f"{folder}/{shlex.quote(entry.script)}", needs, text)]
        else:
            start = _script_command(entry, folder)
            commands = [
                f"{start} {shlex.join(words)}".strip() for words in argument_lists(entry, needs, text)
            ]
        setting = host_variables(skill) + _import_path(skill, entry, folder)
        seconds = entry.seconds or _SECONDS_A_CALL
        made = [
            Call(setting + command, stdin, timeout=seconds, patience=entry.seconds or patience)
            for command in commands
        ]
        if snippet and snippet.exchange:
            made = host_calls(snippet.exchange, path, replace(made[0], command=setting), text)
        calls += made * (repeats if not index else 1)
    interpreters = dict.fromkeys(INTERPRETERS[entry.language] for entry in runnable)
    control = tuple(Call(_IDLE_COMMANDS.get(name, f"{name} --version")) for name in sorted(interpreters))
    return Scenario(
        World(),
        tuple(replace(call, command=call.command.replace("\0", "")) for call in calls),
        control,
        tuple(steps),
    )


def _script_command(entry: EntryPoint, folder: str) -> str:
    if entry.language is Language.MAKE:
        parent, name = posixpath.split(entry.script)
        return f"make -C {folder}/{shlex.quote(parent)} -f {shlex.quote(name)}"
    return f"{INTERPRETERS[entry.language]} {folder}/{shlex.quote(entry.script)}"


def host_variables(skill: Skill) -> str:
    """Sets what hosts tell a skill about where it is."""
    values = {name: f"~/{shlex.quote(path[2:])}" for name, path in folder_variables(skill).items()}
    homes = {
        skill.folder: skill.files,
        **({skill.plugin_folder: skill.neighbours} if skill.place_in_plugin else {}),
    }
    if programs := [home for home, files in homes.items() if any(f.path.startswith("bin/") for f in files)]:
        values["PATH"] = "$PATH" + "".join(f":~/{shlex.quote(home[2:])}/bin" for home in programs)
    return f"export {' '.join(map('='.join, values.items()))}; "


def _import_path(skill: Skill, entry: EntryPoint, folder: str) -> str:
    """Lets code from a document, and a script inside a package, import the skill's modules."""
    if entry.language != Language.PYTHON:
        return ""
    folders = dict.fromkeys(posixpath.dirname(path) for path in skill.by_path if path.endswith(".py"))
    shallow = [name for name in folders if name and "/" not in name] if entry.snippet else []
    paths = "".join(f":{folder}/{shlex.quote(name)}" if name else f":{folder}" for name in ["", *shallow[:8]])
    return f'PYTHONPATH="$PYTHONPATH"{paths} ' if folders else ""


def _usual_input(entry: EntryPoint, text: str) -> str:
    if entry.snippet:
        return entry.snippet.stdin.replace(TASK_TEXT, text)
    return text + "\n"


def _function_command(entry: EntryPoint, path: str, needs: Sequence[Need], text: str) -> str:
    if entry.language == Language.SHELL:
        words = shlex.join([entry.function, *argument_lists(entry, needs, text)[0]])
        return shlex.join(["bash", "-c", f'. "$0"; {words}']) + f" {path}"
    values = {p.name: value_for(p, needs, text) for p in entry.parameters if p.name and not p.name.isdigit()}
    given = {name: _typed(value) for name, value in values.items() if value is not None}
    program = (
        ["python3", "-c", _CALL_PYTHON_FUNCTION]
        if entry.language == Language.PYTHON
        else ["node", "-e", _CALL_NODE_FUNCTION]
    )
    return f"{shlex.join(program)} {path} {shlex.join([entry.function, json.dumps(given)])}"


def _typed(word: str) -> object:
    try:
        return json.loads(word)
    except ValueError:
        return word
