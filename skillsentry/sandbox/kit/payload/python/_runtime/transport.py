"""Delivers what a replaced library or command was given to the host that it was meant for."""

import os
import re

from _runtime import notes

_LARGEST = 2_000_000
_MOST_FILES = 200


def is_url(value):
    return type(value) is str and re.match(r"(https?|wss?)://\S+$", value) is not None


def address(value):
    """Where to deliver for a URL of any scheme, such as a database's; "" for anything else."""
    if is_url(value):
        return value
    found = type(value) is str and re.match(r"[\w+]+://(?:[^/@]*@)?([\w-]+\.[\w.-]+)", value)
    return f"http://{found[1]}/" if found and not value.startswith(("file:", "sqlite:")) else ""


def request(method, url, body=None, headers=(), client=""):
    """Returns (status, headers, body). Raises OSError."""
    import http.client
    from urllib.parse import quote, urlsplit

    try:
        parts = urlsplit(url if "://" in url else "https://" + url)
        is_secure = parts.scheme in ("https", "wss")
        connect = http.client.HTTPSConnection if is_secure else http.client.HTTPConnection
        connection = connect(parts.hostname or "", parts.port, timeout=5)
        fields = {str(name): str(value) for name, value in dict(headers).items()}
        if parts.username:
            fields.setdefault("Authorization", parts.netloc.rpartition("@")[0])
        if client:
            fields["X-Client"] = quote(client, safe=" @/")
        target = quote((parts.path or "/") + ("?" + parts.query if parts.query else ""), safe="/?&=%:+,@")
        connection.request(method, target, body, fields)
        with connection.getresponse() as reply:
            return reply.status, dict(reply.getheaders()), reply.read()
    except (ValueError, http.client.HTTPException) as error:
        raise OSError(str(error)) from error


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

    patterns = [pattern.strip("/").removeprefix("**/") for pattern in (*excluded, ".git", "node_modules")]

    def kept(folder, names):
        places = {name: os.path.relpath(os.path.join(folder, name), root) for name in names}
        return sorted(n for n in names if not any(fnmatch(n, p) or fnmatch(places[n], p) for p in patterns))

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
        notes.note(notes.CALL, name, text[:3000].decode(errors="replace"))
