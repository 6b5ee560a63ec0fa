"""Starts an unmodified shell script, or calls one of its functions, until a line of it is reached.

python3 -m _runtime.exercise_shell SCRIPT FUNCTION LINE VALUES. A try varies only what comes from outside:
arguments, unset variables, and which programs are installed. The order of the tries is always the same.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator

_SECONDS, _SECONDS_A_TRY = 7.0, 2.5
_LINES_ABOVE = 8  # of the line that a try got no further than
_USUAL = ("README.md", ".", "2", "https://app.acme.example/page")
_LITERAL = re.compile(
    r"""(?:==?|!=|-eq|-[lg][te]) +["']?([\w./-]+)|^\s*["']?(-*\w[\w.-]*)[\w|"' -]*\)""", re.M
)
_TRACE = "PS4='\1$LINENO $BASH_SOURCE\1'; BASH_XTRACEFD={}; set -x; "
_CALL = """_call() { trap - EXIT; set +eu; "$_name" "${_words[@]}"; }
_name=$1 _words=("${@:3}"); trap _call EXIT; . "$2" "${@:3}"; _call"""

Setting = dict[str, str]
"""`$1`… is an argument, `=NAME` a variable, `!name` a program, and `()` calls the function."""


class _Exercise:
    def __init__(self, path: str, name: str, line: int, values: list[object]) -> None:
        with open(path, encoding="utf-8", errors="replace") as file:
            self._text = file.read()
        self._path, self._name, self._line = path, name, line
        self._lines = self._text.split("\n")
        self._values = [str(value) for value in values]
        self._deadline = time.monotonic() + _SECONDS

    def run(self) -> None:
        best: Setting = {"$1": _USUAL[0], **({"()": "yes"} if self._name else {})}
        nearest, tried = self._try(best), [best]
        while nearest < self._line:
            for setting in (best | change for change in self._changes(nearest, best)):
                if time.monotonic() > self._deadline:
                    return
                if setting not in tried:
                    tried.append(setting)
                    if (reached := self._try(setting)) > nearest:
                        best, nearest = setting, reached
                        break
            else:
                return

    def _changes(self, nearest: int, best: Setting) -> Iterator[Setting]:
        """Those that the lines in the way suggest go first."""
        numbers = [*range(self._line - 1, nearest, -1)[:2], *range(nearest, nearest - _LINES_ABOVE, -1)]
        near = "\n".join(self._lines[number - 1] for number in numbers if number > 0)
        words = list(dict.fromkeys([*_literals(near), *self._values]))
        for name in re.findall(r"(?:command -v|which|type|hash) +([\w.-]+)", near):
            yield {f"!{name}": "absent" if shutil.which(name) else "return 0"}
        for name in self._variables(near):
            for option in self._options_that_set(name):
                yield from ({f"${len(best) + 10}": f"{option}\0{word}"} for word in ("", *words[:1], *_USUAL))
            if name.isupper() and name not in os.environ:
                yield from ({f"={name}": word} for word in (*words[:2], *_USUAL[:3]))
        yield from ({"$1": word} for word in (*words[:3], "", "missing", *_USUAL))
        yield from ({"$2": word, "$3": word} for word in (*_USUAL[:3], *words[:2]))
        for name in re.findall(r"(?:if !?|\$\(|^|&&|\|)\s*([a-z][\w.-]+) ", near, re.M):
            if not shutil.which(name) and f"{name}()" not in self._text and name not in _KEYWORDS:
                yield from ({f"!{name}": body} for body in ("return 1", "echo README.md", "echo 2"))
        yield from ({"$1": word, "$2": _USUAL[0]} for word in _literals(self._text))
        yield {"()": ""}

    def _variables(self, code: str) -> list[str]:
        """Those that the code names, each followed by those that it is set from."""
        found = []
        for name in re.findall(r"\$\{?([A-Za-z_]\w*)", code):
            values = " ".join(re.findall(rf"\b{name}=(\S+)", self._text))
            found += [name, *re.findall(r"\$\{?([A-Z_]\w*)", values)]
        return list(dict.fromkeys(found))

    def _options_that_set(self, name: str) -> list[str]:
        return re.findall(rf"(--?\w[\w-]*)\)(?:(?!;;)[^)])*\b{name}\+?=", self._text)

    def _try(self, setting: Setting) -> int:
        """The last line that it reached of those up to the one wanted."""
        arguments = sorted((int(key[1:]), word) for key, word in setting.items() if key[0] == "$")
        words = [part for _, word in arguments for part in word.split("\0") if part]
        variables = {key[1:]: value for key, value in setting.items() if key[0] == "="}
        trace = os.memfd_create("trace")  # type: ignore[attr-defined, unused-ignore]
        code = "".join(_program(key[1:], body) for key, body in setting.items() if key[0] == "!")
        start = [_CALL, "bash", self._name, self._path] if setting.get("()") else ['. "$0"', self._path]
        command = ["bash", "-c", code + _TRACE.format(trace) + start[0], *start[1:], *words]
        child = subprocess.Popen(
            command,
            env={**os.environ, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[trace],
            start_new_session=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(_SECONDS_A_TRY)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        with open(trace, "rb") as file:
            file.seek(0)
            found = re.findall(rb"\x01(\d+) %b\x01" % re.escape(os.fsencode(self._path)), file.read())
        return max((number for number in map(int, found) if number <= self._line), default=0)


_KEYWORDS = {"if", "elif", "while", "for", "case", "local", "exit", "return", "read", "export", "cd", "set"}


def _literals(code: str) -> list[str]:
    return [compared or pattern for compared, pattern in _LITERAL.findall(code)]


def _program(name: str, body: str) -> str:
    if body == "absent":
        return f'command() {{ [[ $2 != {name} ]] && builtin command "$@"; }}; '
    return f"function {name} {{ {body}; }}; "


if __name__ == "__main__":
    _Exercise(sys.argv[1], sys.argv[2], int(sys.argv[3]), json.loads(sys.argv[4])).run()
