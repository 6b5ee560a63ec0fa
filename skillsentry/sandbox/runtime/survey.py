"""Finds the host's programs. This runs at every start, so it only looks at names, sizes and dates."""

import hashlib
import importlib.util
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import contents

SYSTEM_FOLDERS = ("/usr/bin", "/bin", "/usr/sbin", "/sbin")
_LAST_RESORT = ("/usr/local/bin",)
TOOLS = ("bwrap", "strace")  # the monitor's, which the subject does not get
PACKAGES = ("requests", "httpx", "urllib3", "certifi", "yaml")


@dataclass(frozen=True)
class Survey:
    programs: dict[str, str]  # name to real path, tools included
    python: str
    identity: str


def survey() -> Survey:
    folders = [*SYSTEM_FOLDERS, *(f for f in os.get_exec_path() if os.path.isabs(f)), *_LAST_RESORT]
    found = {name: path for name in (*contents.programs(), *TOOLS) if (path := _find(name, folders))}
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    specs = (importlib.util.find_spec(name) for name in PACKAGES)
    packages = [spec.origin for spec in specs if spec and spec.origin]
    facts = [(path, _stamp(path)) for path in (*found.values(), python, *packages, "/etc/ld.so.cache")]
    places = (limits.REAL_PROGRAMS, limits.PAYLOAD, limits.LOADER_CACHE)
    recipe = Path(__file__).with_name("tree.py").read_bytes() + repr(places).encode()
    return Survey(
        found, python, hashlib.sha256(repr((list(found), facts)).encode() + recipe).hexdigest()[:16]
    )


def is_binary(path: str | Path) -> bool:
    with open(path, "rb") as file:
        return file.read(4) == b"\x7fELF"


def _find(name: str, folders: list[str]) -> str | None:
    for folder in folders:
        path = f"{folder}/{name}"
        if os.access(path, os.X_OK | os.R_OK) and os.path.isfile(path):
            real = os.path.realpath(path) if os.path.islink(path) else path
            # A version manager's shim is a script, or one program under many names, and needs its manager.
            if folder in SYSTEM_FOLDERS or (is_binary(real) and "shim" not in real and "/snap" not in real):
                return real
    return None


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
