"""What both back ends add to the runtime: the monitor and the hooks' payload."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

_SANDBOX = Path(__file__).parents[1]
MONITOR = _SANDBOX / "monitor"
PAYLOAD = _SANDBOX / "hooks" / "payload"
MONITOR_PACKAGE = "init"  # its name in the box, where a container's subject can read command lines


def files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    """They are all text, and run on Linux even if a checkout or an archive has given them CRLF."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            path = Path(parent, name)
            yield path.relative_to(folder).as_posix(), path.read_bytes().replace(b"\r\n", b"\n")


def digest(*folders: Path) -> str:
    total = hashlib.sha256()
    for folder in folders:
        for name, data in files_in(folder):
            total.update(name.encode() + hashlib.sha256(data).digest())
    return total.hexdigest()[:16]


def start_monitor(folder: str, mode: str) -> list[str]:
    """Python's arguments, when the monitor's package stands in this folder."""
    code = f"import sys;sys.path.append({folder!r});from {MONITOR_PACKAGE}.main import main;main()"
    return ["-I", "-S", "-X", "utf8", "-c", code, mode]
