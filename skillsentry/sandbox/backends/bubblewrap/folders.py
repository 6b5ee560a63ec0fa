"""Builds the folders that a bubblewrap box mounts."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

from skillsentry.sandbox.link import one_line
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import contents, recipe, tree
from skillsentry.sandbox.runtime.unpacking import Entry


def build_layer(folder: Path, layer: str, machine: str, progress: Callable[[str], None]) -> None:
    def write(entry: Entry) -> None:
        path = folder / entry.path.lstrip("/")
        if entry.link:
            path.symlink_to(entry.link)
        elif entry.data is None:
            path.mkdir()
        else:
            path.write_bytes(entry.data)
            path.chmod(entry.mode)
            os.utime(path, (tree.MADE, tree.MADE))

    tree.lay_out(layer, machine, write, progress)
    if layer == recipe.BASE:
        progress("Compiling the base runtime's Python libraries")
        for command in tree.finishing(str(folder), machine):
            _run(command)


def build_payload(folder: Path, base: Path, machine: str) -> None:
    for name, source, place in (
        ("payload", contents.PAYLOAD, limits.PAYLOAD),
        (f"monitor/{contents.MONITOR_PACKAGE}", contents.MONITOR, "/monitor"),
    ):
        for relative, data in contents.files_in(source):
            target = folder / name / relative
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            target.chmod(0o755)
        _run(tree.compiling(str(base), machine, str(folder / name), place))


def _run(command: list[str]) -> None:
    result = subprocess.run(command, capture_output=True, env={}, cwd="/", check=False)
    if result.returncode:
        raise OSError(one_line(result.stderr.decode(errors="replace")) or f"exit code {result.returncode}")
