"""The code and knowledge that can change a run or its score."""

import hashlib
import subprocess
from pathlib import Path

from skillsentry.config.bundled import CONFIGS
from skillsentry.sandbox.runtime.contents import files_in
from skillsentry.version import __version__

PACKAGE = Path(__file__).parents[1]
_LEFT_OUT = ("_bundled/", "batch/", "cli/", "report/")  # they only start work or show it


def digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()


def scaffold() -> dict[str, str]:
    """Each file's digest. Hidden files and editors' backups are not ours."""
    return {
        f"{label}/{name}": digest(data)
        for label, folder in (("skillsentry", PACKAGE), ("configs", CONFIGS))
        for name, data in files_in(folder)
        if not (name.startswith(_LEFT_OUT) or Path(name).name.startswith(".") or name.endswith("~"))
    }


def revision() -> str:
    """The release, and the commit if this is a checkout."""
    if not (PACKAGE.parent / ".git").exists():
        return __version__
    command = ["git", "--no-optional-locks", "-C", str(PACKAGE.parent)]
    try:
        commit, changes = (
            subprocess.run([*command, *words], capture_output=True, text=True, check=True).stdout.strip()
            for words in (
                ("rev-parse", "HEAD"),
                ("status", "--porcelain", "skillsentry", "configs"),
            )
        )
    except (OSError, subprocess.CalledProcessError):
        return __version__
    return f"{__version__} at {commit[:12]}{' with changes' if changes else ''}"
