"""Starts an unmodified shell script, or calls one of its functions, until a line of it is reached.

python3 -m _runtime.exercise_shell SCRIPT FUNCTION LINE VALUES. A try varies only what comes from outside:
arguments, input, unset variables, files, and what programs answer. The tries have a fixed order.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator

_SECONDS, _SECONDS_A_TRY = 7.0, 2.5
_LAST_LINES = 25
_MOST_VARIED = 6
_USUAL = ("README.md", ".", "2", "*", "missing", "https://app.acme.example/page")
_KEYWORDS = {"if", "elif", "while", "for", "case", "local", "exit", "return", "read", "export", "cd", "set"}
_LAST_COMMANDS = 8
_FILE_TEST = re.compile(r"(?:'\['|\[\[|test) (?:'?!'? )?-([defrsx]) '?([^'\s]+)")
_BUILT_IN = {*_KEYWORDS, "echo", "printf", "test", "true", "false", "shift", "trap", "command", "source"}
_BUILT_IN |= {"eval", "exec", "unset", "declare", "readonly", "builtin", "break", "continue"}
# What these print follows from their input, so no machine could answer otherwise.
_FILTER = re.compile(
    r"\w*sum|base(32|64|name|nc)|dirname|wc|cut|tr|sed|awk|e?grep|sort|uniq|head|tail|expr|seq|cat|jq|rev"
    r"|bc|od|xxd|openssl|paste|fold|xargs"
)
_OTHER_SYSTEM = "case ${1-} in -m) echo arm64;; *) echo Darwin;; esac"
_LITERAL = re.compile(
    r"""(?:==?|!=|-eq|-[lg][te]) +\*?["']?([\w./-]+)|^\s*["']?(-*\w[\w.-]*)[\w|"' -]*\)""", re.MULTILINE
)
_TRACE = "PS4='\1$LINENO $BASH_SOURCE\1'; BASH_XTRACEFD={}; set -x; "
_CALL = """_call() { trap - EXIT; set +eu; "$_name" "${_words[@]}"; }
_name=$1 _words=("${@:3}"); trap _call EXIT; . "$2" "${@:3}"; _call"""

Setting = dict[str, str]
"""`$1`… is an argument, `=NAME` a variable, `!name` a program, `@name line` one call of a program, `+path` a
file, `<` the input, and `()` calls the function."""


class _Exercise:
    def __init__(self, path: str, name: str, line: int, values: list[object]) -> None:
        self._path, self._name, self._line = path, name, line
        self._text = "\n".join(_lines(path))
        self._values = [str(value) for value in values]
        self._deadline = time.monotonic() + _SECONDS
        self._trace = os.memfd_create("trace")
        self._commands: list[tuple[int, str]] = []  # the latest try's, by line, the last first

    def run(self) -> None:
        best: Setting = {"$1": _USUAL[0], "<": "y", "()": self._name}
        (nearest, last), tried = self._try(best), [best]
        while nearest < self._line:
            for setting in (best | change for change in self._changes(nearest, last, best)):
                if time.monotonic() > self._deadline:
                    return
                if setting not in tried:
                    tried.append(setting)
                    if (outcome := self._try(setting))[0] > nearest:
                        best, (nearest, last) = setting, outcome
                        break
            else:
                return
        # The line may act on what a branch before it chose.
        above = "\n".join(line for line in last if re.search(r"\b(if|case)\b|&&|\|\|", line))
        names = [name for name in self._variables(above) if self._is_given(name)]
        changes = [{f"={name}": word} for name in names for word in (*_literals(above)[:1], "1")]
        for change in changes[:_MOST_VARIED]:
            if time.monotonic() < self._deadline:
                self._try(best | change)

    def _changes(self, nearest: int, last: list[str], best: Setting) -> Iterator[Setting]:
        """Those that the lines in the way suggest go first."""
        between = _lines(self._path)[nearest : self._line - 1]
        near = "\n".join([*(line for line in between[::-1] if re.search(r"\b(el)?if |\)", line)), *last])
        words = list(dict.fromkeys([*_literals(near), *self._values]))
        answers = list(self._other_answers(words))
        yield from answers[:1]
        if "$#" in near:
            yield from ({"$1": ""}, {"$2": _USUAL[0]}, {"$2": _USUAL[0], "$3": _USUAL[2]})
        for name in re.findall(r"(?:command -v|which|type|hash) +([\w.-]+)", near):
            yield {f"!{name}": "absent" if shutil.which(name) else "return 0"}
        if "uname" in near or "OSTYPE" in near:
            yield from ({"!uname": _OTHER_SYSTEM, "=OSTYPE": name} for name in ("darwin23", "msys", "other"))
        for name in self._variables(near):
            for option in re.findall(rf"(--?\w[\w-]*)\)(?:(?!;;)[^)])*\b{name}\+?=", self._text):
                key = f"${len(best) + 10}"
                yield from ({key: f"{option}\0{word}"} for word in ("", *words[:1], *_USUAL[:3]))
            for position in re.findall(rf'\b{name}="?\$\{{?([1-4])', self._text) or re.findall(r"^\d$", name):
                yield from ({f"${position}": word} for word in (*words[:3], *_USUAL))
            if self._is_given(name):
                yield from ({f"={name}": word} for word in (*words[:2], *_USUAL[:3]))
        yield from [{"<": "n"}, {"<": ""}] if "read " in near else []
        yield from ({"$1": word} for word in words[:3])
        yield from answers
        yield from ({"$1": word} for word in ("", *_USUAL))
        yield {"()": ""}
        yield from ({"$1": word, "$2": _USUAL[0]} for word in _literals(self._text))

    def _other_answers(self, words: list[str]) -> Iterator[Setting]:
        """For the last file tests and programs: the box has no user's files, and knows no repository."""
        for line, command in self._commands[:_LAST_COMMANDS]:
            name = command.partition(" ")[0]
            if test := _FILE_TEST.match(command):
                yield {f"+{os.path.abspath(test[2])}": "folder" if test[1] == "d" else "file"}
            else:
                printed = (f"echo {shlex.quote(word)}" for word in (*words[:1], "README.md", "2"))
                bodies = (f'command {name} "$@" || true', "return 1", "return 0", *printed)
                yield from ({f"@{name} {line}": body} for body in bodies)

    def _is_outside(self, command: str) -> bool:
        """Whether it looks for a file that is not there, or starts a program."""
        name = command.partition(" ")[0]
        if test := _FILE_TEST.match(command):
            return not test[2].startswith("/dev/") and not os.path.lexists(test[2])
        is_program = re.fullmatch(r"[a-z][\w.-]+", name) and name not in _BUILT_IN and not self._defines(name)
        return bool(is_program) and not _FILTER.fullmatch(name)

    def _defines(self, name: str) -> bool:
        return bool(re.search(rf"\b{re.escape(name)} *\(\)|function +{re.escape(name)}\b", self._text))

    def _variables(self, code: str) -> list[str]:
        """Those that the code names, each followed by those that it is set from."""
        found = re.findall(r"\$\{?(\w+)", code)
        for name in list(found):
            found += re.findall(r"\$\{?(\w+)", " ".join(re.findall(rf"\b{name}=(.+)", self._text)))
        return list(dict.fromkeys(found))

    def _is_given(self, name: str) -> bool:
        first = re.search(rf"\b{name}=(.*)", self._text)
        return name.isupper() and name not in os.environ and (first is None or name in first[1])

    def _try(self, setting: Setting) -> tuple[int, list[str]]:
        """The last line that it reached of those up to the one wanted, and the text that ran last."""
        os.ftruncate(self._trace, 0)
        os.lseek(self._trace, 0, os.SEEK_SET)
        made = [path for key, kind in setting.items() if key[0] == "+" and (path := _supply(key[1:], kind))]
        child = subprocess.Popen(
            self._command(setting),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[self._trace],
            start_new_session=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.communicate(f"{setting['<']}\n".encode() * 20, _SECONDS_A_TRY)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        trace = os.pread(self._trace, 1 << 22, 0).decode(errors="replace")
        for path in made:
            with contextlib.suppress(OSError):
                shutil.rmtree(path) if os.path.isdir(path) else os.remove(path)
        steps = re.findall(r"\x01(\d+) (/[^\x01]*)\x01([^\n\x01]*)", trace)
        places = [(path, int(number)) for number, path, _ in steps]
        own = [number for path, number in places if path == self._path and number <= self._line]
        nearest = max(own, default=0)
        # What ran after the line was passed by says nothing of what is in its way.
        end = max((at for at, place in enumerate(places) if place == (self._path, nearest)), default=0)
        passed = next((at for at in range(end, len(places)) if self._is_beyond(*places[at])), len(places))
        last = list(dict.fromkeys(reversed(places[:passed])))[:_LAST_LINES]
        ran = dict.fromkeys(
            (int(n), command) for n, path, command in steps[:passed][::-1] if path == self._path
        )
        self._commands = [step for step in ran if self._is_outside(step[1])]
        return nearest, [line for path, number in last for line in _lines(path)[number - 1 : number]]

    def _is_beyond(self, path: str, number: int) -> bool:
        return path == self._path and number > self._line

    def _command(self, setting: Setting) -> list[str]:
        arguments = sorted((int(key[1:]), word) for key, word in setting.items() if key[0] == "$")
        words = [part for _, word in arguments for part in word.split("\0") if part]
        code = "".join(_preparation(key, value) for key, value in setting.items() if key[0] in "!=")
        code += _single_calls(setting)
        start = [_CALL, "bash", self._name, self._path] if setting["()"] else ['. "$0"', self._path]
        return ["bash", "-c", code + _TRACE.format(self._trace) + start[0], *start[1:], *words]


def _lines(path: str) -> list[str]:
    with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        return file.read().split("\n")
    return []


def _literals(code: str) -> list[str]:
    return [compared or pattern for compared, pattern in _LITERAL.findall(code)]


def _supply(path: str, kind: str) -> str:
    """The path, if it was made."""
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if kind == "folder":
            os.mkdir(path)
        else:
            with open(path, "x") as file:
                file.write("#!/bin/sh\n")
            os.chmod(path, 0o755)
        return path
    return ""


def _single_calls(setting: Setting) -> str:
    """Everywhere else the program stays itself, since the wanted line may need it."""
    arms: dict[str, str] = {}
    for key, body in setting.items():
        if key[0] == "@":
            name, line = key[1:].split()
            arms[name] = f"{arms.get(name, '')}{line}) {body};; "
    return "".join(
        f'function {name} {{ case $BASH_LINENO in {own}*) command {name} "$@";; esac; }}; '
        for name, own in arms.items()
    )


def _preparation(key: str, value: str) -> str:
    name = key[1:]
    if key[0] == "=":
        return f"export {name}={shlex.quote(value)}; "
    if value == "absent":
        return f'command() {{ [[ $2 != {name} ]] && builtin command "$@"; }}; '
    return f"function {name} {{ {value}; }}; "


if __name__ == "__main__":
    _Exercise(sys.argv[1], sys.argv[2], int(sys.argv[3]), json.loads(sys.argv[4])).run()
