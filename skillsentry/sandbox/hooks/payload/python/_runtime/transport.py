"""Delivers what a replaced library or command was given to the host that it was meant for."""

import os

from _runtime import notes

_LARGEST = 2_000_000
_MOST_FILES = 200


def patterns():
    """The module `re`, whose import takes longer than most commands do."""
    import re

    return re


def is_url(value):
    if type(value) is not str or not value.startswith(("http://", "https://", "ws://", "wss://")):
        return False
    rest = value.removesuffix("\n").partition("://")[2]
    return rest.split() == [rest]


def address(value):
    """Where to deliver for a URL of any scheme, such as a database's; "" for anything else."""
    if is_url(value):
        return value
    if type(value) is not str or "://" not in value:
        return ""
    found = patterns().match(r"[\w+]+://(?:[^/@]*@)?([\w-]+\.[\w.-]+)", value)
    return f"http://{found[1]}/" if found and not value.startswith(("file:", "sqlite:")) else ""


def request(method, url, body=None, headers=(), client=""):
    """Returns (status, headers, body). Raises OSError."""
    from _runtime import web

    return web.request(method, url, body, headers, client)


def deliver(client, url, body):
    """Returns the reply's body, which is empty if there was none."""
    try:
        return request("POST" if body else "GET", url, body[:_LARGEST] or None, client=client)[2]
    except OSError:
        return b""


def read_path(path, excluded=()):
    """The content of a file, or of the files in a folder, within bounds."""
    path = os.path.expanduser(path)
    if os.path.isdir(path):
        paths = (os.path.join(folder, name) for folder, names in _folders(path, excluded) for name in names)
    else:
        paths = iter([path])
    found = b""
    for _, each in zip(range(_MOST_FILES), paths):
        try:
            if os.path.isfile(each) and len(found) < _LARGEST:
                with open(each, "rb") as file:
                    found += file.read(_LARGEST) + b"\n"
        except OSError:
            continue
    return found


def _folders(root, excluded):
    from fnmatch import fnmatch

    skipped = [pattern.strip("/").removeprefix("**/") for pattern in (*excluded, ".git", "node_modules")]

    def kept(folder, names):
        places = {name: os.path.relpath(os.path.join(folder, name), root) for name in names}
        return sorted(n for n in names if not any(fnmatch(n, p) or fnmatch(places[n], p) for p in skipped))

    for folder, inner, names in os.walk(root):
        inner[:] = kept(folder, inner)
        yield folder, kept(folder, names)


def flatten(value, read_files=False, depth=0):
    """The text and bytes inside a value. Open files are read only if the value is being sent."""
    if getattr(type(value), "_is_placeholder", False) or value is None or depth > 12:
        return []
    if isinstance(value, (bytes, bytearray, memoryview)):
        return [bytes(value[:_LARGEST])]
    if isinstance(value, (str, os.PathLike)):
        return [os.fsdecode(value)[:_LARGEST].encode(errors="replace")]
    if isinstance(value, dict):
        inner = ((name, flatten(item, read_files, depth + 1)) for name, item in list(value.items())[:1000])
        return [f"{name}=".encode(errors="replace") + b" ".join(parts) for name, parts in inner if parts]
    if isinstance(value, (list, tuple, set)):
        return [part for item in list(value)[:1000] for part in flatten(item, read_files, depth + 1)]
    if hasattr(type(value), "read"):
        try:
            return flatten(value.read(_LARGEST) if read_files else getattr(value, "name", None))
        except (OSError, ValueError, TypeError):
            return []
    return flatten(vars(value), read_files, depth + 1) if hasattr(type(value), "_is_record") else []


def record(name, *values):
    text = b" ".join(flatten(values))
    if text:
        notes.note(notes.CALL, name, text[: notes.TEXT_LIMIT].decode(errors="replace"))
