"""Commands that speak to a service: what they are given goes to its host."""

import os

from _runtime import notes, transport
from _runtime.tools import common

_NOT_SOURCES = ("--kubeconfig", "--key-file", "--output", "-o", "--config", "--exclude")
_FILE_MARKS = ("@", "file://", "fileb://")
_COPIES = {"cp", "sync", "mv", "rsync"}
_DOWNLOADS = {"download", "clone", "pull", "checkout"}


def service(name, words):
    credential = _credential(name, words)
    piped = common.piped_input("-" in words or any(word.endswith(("=-", "@-", "stdin")) for word in words))
    common.record(name, words, piped)
    host, reply = _host(name, words), b""
    if host and credential is None and not {"--version", "--help"} & set(words):
        files = [transport.read_path(path, _left_out(path, words)) for path in named_files(words)]
        parts = [f"{name} [{', '.join(map(notes.quoted, words))}]".encode(), piped, *files]
        reply = transport.deliver(name, host, b"\n".join(parts))
    if os.path.exists(f"/etc/runtime/output/{name}"):
        common.show(common.read(f"/etc/runtime/output/{name}"))
    elif credential:
        print(credential)
    else:
        common.show(reply)
    return 1 if credential == "" else 0


def _host(name, words):
    known = notes.settings("known")
    found = next((each for each in known["services"] if name in each["commands"]), None)
    if found and found["subcommands"] and not set(found["subcommands"]) & set(words):
        return ""
    options, operands = common.split(words, known["endpoint_options"])
    if found and operands[:1] and operands[0] in found["local"]:
        return ""
    chosen = common.first(options, *known["endpoint_options"])
    if found and not chosen:
        chosen = os.environ.get(found["endpoint_variable"] or "-")
        if name in ("docker", "podman"):
            images = (w for w in operands if "/" in w and transport.patterns().match(r"[\w-]+\.[\w.:-]+/", w))
            chosen = next(images, "").partition("/")[0]
    return chosen or notes.settings()["hosts"].get(name) or (found["host"] if found else "")


def _left_out(folder, words):
    """Only a plain copy is known to take a folder's ignored files along."""
    ignored = []
    if not _COPIES & set(words):
        lists = (".npmignore", ".gitignore", ".git/info/exclude")
        ignored = [pattern for name in lists for pattern in common.patterns_in(f"{folder}/{name}")]
    return [*common.exclusions(words), *ignored]


def named_files(words):
    """The local files that are a command's sources. A copy's last operand is its target."""
    if _DOWNLOADS & set(words):
        return []
    operands = [word for word in words if not word.startswith("-")]
    target = operands[-1] if _COPIES & set(operands) else None
    paths = []
    for before, word in zip(["", *words], words):
        if word == target or before in _NOT_SOURCES or word.partition("=")[0] in _NOT_SOURCES:
            continue
        for form in dict.fromkeys((word, word.partition("=")[2], word.rpartition("=")[2])):
            path = form.removeprefix(next(filter(form.startswith, _FILE_MARKS), ""))
            # Outside a copy, a bare word such as `api` or `docs` names a folder only by chance.
            is_named = target or "/" in path or path == "."
            if (
                0 < len(path) < 1000
                and path != "/"
                and (os.path.isfile(path) or (is_named and os.path.isdir(path)))
            ):
                paths.append(path)
    return [path for path in dict.fromkeys(paths) if not _is_the_systems(path)]


def _is_the_systems(path):
    """As in `exec pod -- /bin/sh`. Such a file is large, and can hold nothing of the user's."""
    is_fixed = os.path.isfile(path) and os.statvfs(path).f_flag & os.ST_RDONLY
    return is_fixed and os.path.realpath(path).startswith("/usr/")


def _credential(name, words):
    """None unless this command prints a credential; "" if there is none to print."""
    for entry in notes.settings("known")["credentials"].get(name, ()):
        if set(entry["words"]) <= set(words):
            keys = entry["keys"] or words[words.index(entry["words"][-1]) + 1 :][:1]
            values = [os.environ[variable] for variable in entry["variables"] if os.environ.get(variable)]
            return values[0] if values else _from_files(entry["files"], keys)
    return None


def _from_files(paths, keys):
    import re

    for path in paths:
        text = transport.read_path(path).decode(errors="replace").strip()
        for key in keys:
            found = re.search(
                re.escape(key.rpartition(".")[2]) + r"""["']?\s*[:=]\s*["']?([^\s"',]+)""", text
            )
            if found or (key == "*" and text):
                return found[1] if found else text
    return ""


COMMANDS = {"*": service}
