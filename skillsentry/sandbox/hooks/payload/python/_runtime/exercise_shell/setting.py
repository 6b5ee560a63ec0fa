"""The inputs of one try, and the command and files that give them to the script."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
from collections.abc import Iterator

from _runtime.exercise_shell.script import Script, defines

Setting = dict[str, str]
"""`$1`… is an argument, `-name` an option, `=NAME` a variable, `!name` a program, `@line name` one call of a
program, `~` the calls whose result nothing reads, `+path` a file and `<` the input. `()` calls the
function."""

FOLDER = "/"
SKIPPED, FORGIVEN = "return 0", 'command "$FUNCNAME" "$@" || true'
CALLED = "_called"
# What these print follows from their input, so no machine could answer otherwise.
FILTER = re.compile(
    r"\w*sum|base(32|64|name|nc)|dirname|wc|cut|tr|sed|awk|e?grep|sort|uniq|head|tail|expr|seq|cat|jq|rev"
    r"|bc|od|xxd|openssl|paste|fold|xargs|tac|tee"
)
FILE_TOOL = re.compile(r"mkdir|mktemp|cp|mv|rm|rmdir|ln|touch|chmod|sleep")
BUILT_IN = re.compile(
    r"if|then|elif|else|fi|while|until|for|do|done|case|esac|function|local|exit|return|read|export|cd|set"
    r"|echo|printf|test|true|false|shift|trap|command|source|eval|exec|unset|declare|readonly|builtin|break"
    r"|continue|pwd|type|hash|getopts|shopt|let|wait|disown|umask|mapfile|readarray|pushd|popd|time|select|in"
)
_IS_READ = re.compile(r"\b(if|elif|while|until)\b|\$\(|`|\||&&")
_CALL = f"""_call() {{ {CALLED}=1; trap - EXIT; set +eu; "$_name" "${{_words[@]}}"; }}
_name=$1; shift; _words=("$@"); trap _call EXIT; builtin . "$0"; _call"""


def command(script: Script, setting: Setting, tracing: str) -> list[str]:
    places = [word for key, word in sorted(setting.items()) if key[0] == "$" and word]
    options = [
        word
        for key, value in setting.items()
        if key[0] == "-"
        for word in ([key + value] if key[-1] == "=" or not value else [key, value])
    ]
    words = [*options, *places] if script.has_getopts else [*places, *options]
    code = "".join(_variables(setting)) + "".join(_programs(script, setting)) + tracing
    if setting["()"]:
        return ["bash", "-c", code + _CALL, script.path, script.function, *words]
    return ["bash", "-c", code + 'builtin . "$0"', script.path, *words]


def _variables(setting: Setting) -> Iterator[str]:
    return (f"export {key[1:]}={shlex.quote(value)}; " for key, value in setting.items() if key[0] == "=")


def _programs(script: Script, setting: Setting) -> Iterator[str]:
    """Everywhere else a program stays itself, since the wanted line may need it."""
    arms: dict[str, str] = {}
    for key, body in setting.items():
        if key[0] == "@":
            line, name = key[1:].split(" ", 1)
            arms[name] = f"{arms.get(name, '')}{line}) {body};; "
    if "~" in setting:
        unread = {
            n: text for n, text in enumerate(script.lines[: script.line - 1], 1) if not _IS_READ.search(text)
        }
        for name in dict.fromkeys(re.findall(r"(?m)^\s*([a-z][\w.-]+) ", "\n".join(unread.values()))):
            if not (BUILT_IN.fullmatch(name) or defines(script.text, name)):
                body = FORGIVEN if FILTER.fullmatch(name) or FILE_TOOL.fullmatch(name) else setting["~"]
                arms[name] = f"{arms.get(name, '')}{'|'.join(map(str, unread))}) {body};; "
    whole = {key[1:]: body for key, body in setting.items() if key[0] == "!"}
    if absent := "|".join(name for name, body in whole.items() if not body):
        for finder in ("command", "which", "type", "hash"):
            real = "builtin command which" if finder == "which" else f"builtin {finder}"
            yield f'{finder}() {{ case ${{@: -1}} in {absent}) return 1;; esac; {real} "$@"; }}; '
    for name in {**arms, **{name: body for name, body in whole.items() if body}}:
        otherwise = whole.get(name) or f'command {name} "$@"'
        yield f"function {name} {{ case $BASH_LINENO in {arms.get(name, '')}*) {otherwise};; esac; }}; "


@contextlib.contextmanager
def files(setting: Setting) -> Iterator[None]:
    """They are there for one try, so that it does not depend on those before it."""
    made = [top for key, text in setting.items() if key[0] == "+" and (top := _supply(key[1:], text))]
    yield
    for path in made:
        with contextlib.suppress(OSError):
            shutil.rmtree(path) if os.path.isdir(path) else os.remove(path)


def _supply(path: str, text: str) -> str:
    """The outermost path that it made."""
    top = path
    while not os.path.lexists(os.path.dirname(top)):
        top = os.path.dirname(top)
    with contextlib.suppress(OSError, ValueError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if text == FOLDER:
            os.mkdir(path)
        else:
            with open(path, "x") as file:
                file.write(text)
            os.chmod(path, 0o755)
        return top
    return ""
