"""Puts installed packages on the path, each from a folder of its own."""

import os
import sys

from _runtime import notes

_started = set()


def folder(key):
    return f"{notes.PACKAGES}{key}/site-packages"


def use(keys):
    """They go after the standard library, and before the system's own packages."""
    folders = [folder(key) for key in keys]
    others = [path for path in sys.path if path not in folders]
    at = next((at for at, path in enumerate(others) if path.endswith("-packages")), len(others))
    sys.path[:] = [*others[:at], *folders, *others[at:]]
    for path in folders:
        if path not in _started:
            _started.add(path)
            for name in sorted(os.listdir(path)):
                if name.endswith(".pth") and not name.startswith("."):
                    _start(path, name)


def _start(sitedir, name):
    """As `site` does, but a frame then names the file. Such files look for `sitedir` in their caller."""
    with open(f"{sitedir}/{name}", encoding="utf-8-sig", errors="replace") as file:
        lines = file.read().splitlines()
    for line in lines:
        if line.startswith(("import ", "import\t")):
            try:
                exec(
                    compile(line, f"{sitedir}/{name}", "exec"),
                    dict(vars(sys.modules["site"])),
                    {"sitedir": sitedir},
                )
            except Exception as error:
                print(f"Error processing {sitedir}/{name}: {error!r}", file=sys.stderr)
        elif line.strip() and not line.startswith("#"):
            sys.path.append(os.path.normpath(os.path.join(sitedir, line.rstrip())))
