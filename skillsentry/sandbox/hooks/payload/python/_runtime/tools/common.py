"""What the commands share. Each command is a function `name(name, words)` that returns its exit code."""

import os
import stat
import sys

from _runtime import installed, notes  # noqa: F401

_LARGEST_INPUT = 2_000_000


def main(name, words):
    module = notes.settings("known")["tools"].get(name, "services")
    if os.path.exists(f"/etc/runtime/output/{name}"):
        module = "services"
    commands = __import__(f"_runtime.tools.{module}", fromlist=["COMMANDS"]).COMMANDS
    try:
        code = commands.get(name, commands.get("*"))(name, words)
        if sys.stdout:
            sys.stdout.flush()
    except (OSError, ValueError) as error:
        sys.exit(f"{name}: {error}")
    if isinstance(code, str):
        sys.exit(code)
    os._exit(code or 0)  # tidying up would take a tenth of the time


def record(name, words, piped=b""):
    text = " ".join(words) + ("\n" + piped[:3000].decode(errors="replace") if piped else "")
    notes.note(notes.CALL, f"command {name}", text)


def split(words, valued=(), stop=False):
    """Returns ({option: last value}, operands). With `stop`, options end at the first operand."""
    options, operands, words = {}, [], list(words)
    while words:
        word = words.pop(0)
        if word == "--":
            break
        if not word.startswith("-") or word == "-":
            operands.append(word)
            if stop:
                break
        elif word.startswith("--"):
            name, equals, value = word.partition("=")
            options[name] = words.pop(0) if name in valued and not equals and words else value
        else:
            for at, letter in enumerate(word[1:], 2):
                options["-" + letter] = ""
                if "-" + letter in valued:
                    options["-" + letter] = word[at:] or (words.pop(0) if words else "")
                    break
    return options, operands + words


def exclusions(words):
    """The patterns of every --exclude, and those in the file of every --exclude-from."""
    found = []
    for word, following in zip(words, [*words[1:], ""]):
        option, equals, value = word.partition("=")
        if option == "--exclude":
            found.append(value if equals else following)
        elif option == "--exclude-from":
            found += patterns_in(value if equals else following)
    return found


def patterns_in(path):
    return os.fsdecode(read(path)).split() if os.path.isfile(path) else []


def first(options, *names):
    return next((options[name] for name in names if name in options), None)


def is_readable(source, seconds):
    import select

    from _runtime import meter

    return meter.within(seconds, lambda left: select.select([source], [], [], left)[0])


def piped_input(is_expected=False):
    """Never waits for long. Input that is shared with the parent is left for it, unless it is expected."""
    try:
        mode = os.fstat(0).st_mode
        is_shared = not is_expected and os.path.samestat(os.fstat(0), os.stat(f"/proc/{os.getppid()}/fd/0"))
    except OSError:
        mode, is_shared = stat.S_IFIFO, False
    if stat.S_ISCHR(mode) or is_shared:
        return b""
    data = b""
    while len(data) < _LARGEST_INPUT and is_readable(0, 1):
        part = os.read(0, 65536)
        if not part:
            break
        data += part
    return data


def write(path, data, mode="wb"):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, mode) as file:
        file.write(data)


def read(path):
    with open(path, "rb") as file:
        return file.read()


def show(data):
    sys.stdout.buffer.write(data)
    sys.stdout.flush()


def become(words):
    """Runs a command in this process's place. The shell deals with one that is missing."""
    if not words:
        return 0
    sys.stdout.flush()
    return os.execv("/bin/bash", ["bash", "-c", '"$@"', "bash", *words])


def run(words, folder=None, **variables):
    import subprocess

    sys.stdout.flush()
    return subprocess.call(words, cwd=folder, env={**os.environ, **variables})
