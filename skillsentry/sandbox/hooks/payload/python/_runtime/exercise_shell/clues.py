"""Reads from the last steps of a try which inputs stood in the way, and what they wanted."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Iterator

from _runtime.exercise_shell.script import Script, defines, lines_of, literals, matching, variables
from _runtime.exercise_shell.setting import BUILT_IN, FILE_TOOL, FILTER, FOLDER, FORGIVEN, SKIPPED, Setting
from _runtime.exercise_shell.trail import Step, Trail

USUAL = ("README.md", ".", "2", "https://app.acme.example/item/1", "missing", "*")
_LAST_LINES, _DEEPEST, _LONGEST_SLICE = 10, 3, 80
_MESSAGE = re.compile(r"\s*(echo|printf|exit|return|usage|cat\b.*<<)[^|&]*(>&2[^|&]*)?$")
_FILE_TEST = re.compile(r"(?:'\['|\[\[|test) (?:'?!'? )?-([defrsxw]) ('[^']+'|[^'\s]+)")
_FILE_NAME = re.compile(r"(?!\.\w)[\w./-]*[./][\w-]+")
_FINDER = re.compile(r"(?:command -v|which|type(?: -\w)?|hash) ([\w.-]+)$")
_OTHER_SYSTEM = "case ${1-} in -m) echo arm64;; *) echo %s;; esac"
_SYSTEMS = {"darwin23": "Darwin", "msys": "MINGW64_NT", "other": "Other"}

Changes = list[Setting]
"""The other values of one input, the likeliest first."""


class Clues:
    def __init__(self, script: Script, trail: Trail, setting: Setting, measured: list[str]) -> None:
        self._script, self._trail, self._setting, self._measured = script, trail, setting, measured
        self._traced: set[str] = set()

    def changes(self) -> Changes:
        """Single changes to the try's inputs, the likeliest first."""
        inputs: list[Changes] = []
        for each in self._inputs():
            fresh = [change for change in each if not change.items() <= self._setting.items()]
            inputs += [fresh] if fresh and fresh not in inputs else []
        ranked = (
            ((rank + 1) * (at + 1), change)
            for rank, each in enumerate(inputs)
            for at, change in enumerate(each)
        )
        return [change for _, change in sorted(ranked, key=lambda pair: pair[0])]

    def _inputs(self) -> Iterator[Changes]:
        script, trail = self._script, self._trail
        ahead = [first for first in script.way if trail.nearest < first <= script.line][:1]
        wanted = [
            word for first in ahead for word in literals(script.lines[first - 1]) if first < script.line
        ]
        latest = [step for step in reversed(trail.steps) if not _MESSAGE.match(step.text)]
        own = [step for step in latest if (step.path, step.line) == (script.path, trail.nearest)]
        places = list(dict.fromkeys(step[:2] for step in (*own[:1] * trail.has_left, *latest)))
        if trail.nearest == script.line:
            places = [place for place in places[:_LAST_LINES] if self._is_branch(place)]
        elif not trail.has_left and trail.steps and not re.match("exit|return", trail.steps[-1].command):
            yield from self._of_failure(trail.steps[-1])
        for place in places[:_LAST_LINES]:
            here = [step for step in latest if step[:2] == place][:6]
            words = list(dict.fromkeys([*wanted, *literals(here[0].text), *self._searched(here)]))
            wanted += self._searched(here)[:1] * (not wanted)  # an earlier program may have to print it
            for step in here:
                yield from self._of_command(step, words, "$(" in step.text or "|" in step.text)
            yield from self._of_code(here[0].text, words, 0)
        if trail.nearest < script.line:
            yield [{"$1": word} for word in ("", *USUAL, *self._measured)]
            yield [{"()": ""}]
            commands = (option.word for option in script.options if option.word[0] != "-")
            yield [{"$1": word, "$2": USUAL[0], "()": ""} for word in commands]

    def _of_failure(self, step: Step) -> Iterator[Changes]:
        """A command failed and ended the script, and so may the next."""
        for folder in re.findall(r"> *([\w./-]+)/[\w.-]+", step.text):
            yield self._supplied(step, folder, FOLDER)
        name = step.words[0]
        yield [{"~": SKIPPED, **({f"@{step.line} {name}": FORGIVEN} if FILTER.fullmatch(name) else {})}]

    def _is_branch(self, place: tuple[object, ...]) -> bool:
        step = next(step for step in self._trail.steps if step[:2] == place)
        return bool(re.search(r"\b(if|elif|case)\b|&&|\|\|", step.text))

    def _of_code(self, code: str, words: list[str], depth: int) -> Iterator[Changes]:
        """The inputs that its variables come from."""
        if "uname" in code or "OSTYPE" in code:
            yield [{"!uname": _OTHER_SYSTEM % name, "=OSTYPE": kind} for kind, name in _SYSTEMS.items()]
        if re.search(r"\bread\b", code):
            yield [{"<": word} for word in (*words[:2], "n", "", "1")]
        names = [name for name in variables(code) if name not in self._traced and depth <= _DEEPEST]
        self._traced.update(names)
        for name in names:
            yield from self._of_variable(name, words)
        for name in names:
            yield from self._of_code("\n".join(self._script.values_of(name)[:4]), words, depth + 1)

    def _of_variable(self, name: str, words: list[str]) -> Iterator[Changes]:
        values = list(dict.fromkeys([*words[:3], *USUAL[:3], *self._measured[:2], *USUAL[3:]]))
        if name in "#@*":
            yield [
                {"$2": USUAL[0]},
                {"$1": ""},
                *({f"${n}": USUAL[0] for n in range(1, last)} for last in (4, 5, 6)),
            ]
        elif name in "123456":
            before = {f"${n}": self._setting.get(f"${n}") or USUAL[0] for n in range(1, int(name))}
            values.insert(min(len(words), 1), "")
            yield [{**before, f"${name}": word} for word in values if word or f"${name}" in self._setting]
        for option in self._script.options:
            if name in option.sets and option.word[0] != "-":
                yield [{"$1": option.word}]
            elif name in option.sets:
                yield [{option.word: word} for word in (values[:5] if option.takes_value else [""])]
        if self._script.is_given(name):
            yield [{f"={name}": word} for word in dict.fromkeys((*words[:2], "1", *values[:5]))]
        for step in self._trail.steps:
            if re.match(r"(\.|source) /etc/", step.command) and not self._script.values_of(name):
                own = f'command . "$@"; {name}='  # another system's files say otherwise
                yield [{f"@{step.line} {step.words[0]}": own + shlex.quote(word)} for word in words[:2]]
        made = self._making(name)
        for step in made:
            yield from self._of_command(step, [*words, *self._searched(made)], True)

    def _making(self, name: str) -> list[Step]:
        """The steps that last gave a variable its value, the latest first."""
        steps = self._trail.steps
        setting = re.compile(
            rf"(\w+ (-\w+ )?)?{re.escape(name)}\+?=|(read|for|mapfile) (.* )?{re.escape(name)}\b"
        )
        end = max((at for at, step in enumerate(steps) if setting.match(step.command)), default=0)
        recent = range(max(0, end - _LONGEST_SLICE), end)
        start = next((at for at in recent if steps[at][:2] == steps[end][:2]), end)
        fed = [step for step in steps[max(0, end - 3) : end + 4] if "done" in step.text]
        return [*steps[start:end][::-1], *fed]

    def _searched(self, steps: list[Step]) -> list[str]:
        """Lines that the steps' searches would find."""
        patterns = (
            next((word for word in step.words[1:] if word[:1] != "-"), "")
            for step in steps
            if re.match("e?grep ", step.command)
        )
        return [text for pattern in patterns if pattern for text in matching(pattern)]

    def _of_command(self, step: Step, words: list[str], is_read: bool) -> Iterator[Changes]:
        """The box has no user's files, and knows no repository."""
        name, *rest = step.words
        if test := _FILE_TEST.match(step.command):
            path = test[2].strip("'")
            supplied = self._supplied(step, path, FOLDER if test[1] == "d" else "#!/bin/sh\n")
            yield [*supplied, *(self._left_behind(step, path) if supplied else ())]
        elif sought := _FINDER.match(step.command):
            yield [{f"!{sought[1]}": "" if shutil.which(sought[1]) else SKIPPED}]
        elif name in ("cd", "pushd", "source", ".") and rest:
            yield self._supplied(step, rest[-1], FOLDER if name in ("cd", "pushd") else "\n")
        elif FILTER.fullmatch(name):
            if rest and _FILE_NAME.fullmatch(rest[-1]):
                found = self._searched([step])
                for text in [f"{line} 2\n" for line in found] or ["2\n"]:
                    yield self._supplied(step, rest[-1], text)
        elif self._is_program(step, name):
            printed = [f"echo {shlex.quote(word)}" for word in dict.fromkeys((*words[:2], *USUAL[:3]))]
            ends = [FORGIVEN if FILE_TOOL.fullmatch(name) else SKIPPED, "return 1"]
            bodies = [*printed, *ends] if is_read else [*ends, *printed[:1]]
            yield [{f"@{step.line} {name}": body} for body in bodies]

    def _left_behind(self, test: Step, path: str) -> Changes:
        """The program just before may make the file."""
        at = max(at for at, step in enumerate(self._trail.steps) if step is test)
        before = [(step.line, step.words[0]) for step in self._trail.steps[max(0, at - 3) : at]]
        made = f"command touch {shlex.quote(path)}"
        return [{f"@{line} {name}": made} for line, name in before if self._is_program(test, name)][-1:]

    def _is_program(self, step: Step, name: str) -> bool:
        if "/" in name:  # the skill's own stay as they are
            return bool(re.fullmatch(r"[\w./-]+", name)) and not os.path.lexists(
                os.path.join(step.folder, name)
            )
        is_named = re.fullmatch(r"[a-z][\w.-]+", name) and not BUILT_IN.fullmatch(name)
        texts = ("\n".join(lines_of(path)) for path in {each.path for each in self._trail.steps})
        return (
            bool(is_named) and not FILTER.fullmatch(name) and not any(defines(text, name) for text in texts)
        )

    def _supplied(self, step: Step, name: str, text: str) -> Changes:
        """A file that is missing, or more in one of ours."""
        path = os.path.abspath(os.path.join(step.folder, name))
        had = self._setting.get(f"+{path}", "")
        if not name or path.startswith("/dev/") or os.path.lexists(path) or had == FOLDER or text in had:
            return []
        if f"/{USUAL[0]}/" in path:  # our argument should have been a folder
            other = {"+" + path.replace(f"/{USUAL[0]}/", "/"): text}
            return [{key: ".", **other} for key, word in self._setting.items() if word == USUAL[0]]
        return [{f"+{path}": text if text == FOLDER else had + text}]
