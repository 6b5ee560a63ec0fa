"""Reads a Git repository on this machine, with commands that start nothing which its settings name."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.skill.limits import Budget
from skillsentry.skill.tree import RawFile

# No protocol, so that a partial clone fetches nothing.
_VARIABLES = {"GIT_ALLOW_PROTOCOL": "none", "GIT_LITERAL_PATHSPECS": "1", "GIT_NO_REPLACE_OBJECTS": "1"}


def repository_root(path: Path) -> Path | None:
    real = Path(os.path.realpath(path))
    return next((folder for folder in (real, *real.parents) if os.path.exists(folder / ".git")), None)


@dataclass(frozen=True)
class Repository:
    root: Path

    def commit(self, ref: str) -> str:
        try:
            return self.run("rev-parse", "--verify", "--end-of-options", ref + "^{commit}").decode().strip()
        except InputError as error:
            if "single revision" not in str(error):
                raise
            raise InputError(
                f"{self.root} has no commit {ref!r}; in a shallow clone, fetch it first"
            ) from error

    def files_at(self, ref: str, path: str) -> list[RawFile]:
        """The file at `path`, or those below it, named from the repository's root."""
        from skillsentry.skill.git import read_blobs

        listing = self.run("ls-tree", "-r", "-z", "-l", self.commit(ref), "--", path or ".")
        return read_blobs(self.run, listing, Budget())

    def file_at(self, ref: str, path: str) -> bytes:
        """Empty if there was none."""
        return next((file.data for file in self.files_at(ref, path) if file.path == path), b"")

    def working_files(self) -> list[Path]:
        """Those that exist and are not ignored."""
        names = self.run("ls-files", "-z", "--cached", "--others", "--exclude-standard").split(b"\0")
        return [path for name in names if name and os.path.lexists(path := self.root / os.fsdecode(name))]

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        command = ["git", "-c", "core.fsmonitor=false", *arguments]
        environment = {**os.environ, **_VARIABLES, "LC_ALL": "C"}
        try:
            done = subprocess.run(command, cwd=self.root, env=environment, input=given, capture_output=True)
        except FileNotFoundError as error:
            raise InfrastructureError("git is not installed", "Install Git.") from error
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
            raise InputError(f"cannot read the repository {self.root}: {reason}")
        return done.stdout
