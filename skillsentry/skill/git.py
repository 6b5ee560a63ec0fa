"""Reads one revision of a Git repository. There is no checkout, so no hook, filter or submodule runs."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.skill import limits
from skillsentry.skill.limits import Budget, LimitError
from skillsentry.skill.tree import RawFile, printable_name

_SETTINGS = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false")
# Inside a Git hook these point at the user's own repository.
_REPOSITORY_VARIABLES = re.compile(
    r"GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|\w*OBJECT_DIRECTOR\w+)"
)
_FETCH = ("fetch", "--quiet", "--no-recurse-submodules")


@dataclass(frozen=True)
class Remote:
    url: str
    ref: str = ""
    folder: str = ""
    skill: str = ""  # only the skill of this name is wanted
    ref_is_open: bool = False  # from a tree URL, where a branch's name may run on into `folder`

    @property
    def shown(self) -> str:
        return re.sub(r"(?<=://)[^/]*@", "", self.url)


def read_remote(remote: Remote, budget: Budget) -> tuple[list[RawFile], str]:
    """The files below the wanted folder, and that folder."""
    with tempfile.TemporaryDirectory(prefix="skillsentry-git-") as scratch:
        git = _Git(Path(scratch), remote)
        git.run("init", "--quiet", "--bare", "--template=")
        ref, folder = _split_ref(git, remote) if remote.ref_is_open else (remote.ref, remote.folder)
        if folder.lower().rpartition("/")[2] == "skill.md":
            folder = folder.rpartition("/")[0]
        revision = _fetch(git, remote.url, ref or "HEAD")
        try:
            listing = git.run("ls-tree", "-r", "-z", "-l", f"{revision}:{folder}")
        except _GitError as error:
            raise InputError(f"{remote.shown} has no folder {folder!r} at {ref or 'HEAD'}") from error
        return _read_blobs(git, listing, budget), folder


class _GitError(InputError):
    pass


class _Git:
    def __init__(self, folder: Path, remote: Remote) -> None:
        self._folder = folder
        self._remote = remote
        self._deadline = time.monotonic() + limits.FETCH_SECONDS
        self._environment = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(k)}
        self._environment |= {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file"}

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        command = [
            "git",
            *(part for setting in _SETTINGS for part in ("-c", setting)),
            "--git-dir=.",
            *arguments,
        ]
        # Files rather than pipes: a helper that outlives Git cannot keep us waiting.
        with (
            tempfile.TemporaryFile() as stdin,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            stdin.write(given)
            stdin.seek(0)
            try:
                process = subprocess.Popen(
                    command, cwd=self._folder, env=self._environment, stdin=stdin, stdout=out, stderr=err
                )
            except FileNotFoundError as error:
                raise InfrastructureError(
                    "git is not installed", "Install Git, or audit a local copy."
                ) from error
            try:
                while not _ended(process):
                    self._check_limits(os.fstat(out.fileno()).st_size)
            finally:
                process.kill()
                process.wait()
            out.seek(0)
            err.seek(0)
            if process.returncode:
                raise _GitError(f"cannot fetch {self._remote.shown}: {self._reason(err.read(4096))}")
            return out.read()

    def _check_limits(self, printed: int) -> None:
        if time.monotonic() > self._deadline:
            raise LimitError(f"fetching {self._remote.shown} took more than {limits.FETCH_SECONDS} s")
        try:
            fetched = sum(path.stat().st_size for path in self._folder.glob("objects/pack/*"))
        except FileNotFoundError:  # Git has just renamed its temporary pack
            return
        if max(fetched, printed // 2) > limits.MOST_BYTES:
            raise LimitError(f"{self._remote.shown} is larger than {limits.MOST_BYTES // limits.MEGABYTE} MB")

    def _reason(self, printed: bytes) -> str:
        lines = printed.decode("utf-8", "replace").replace(self._remote.url, self._remote.shown).splitlines()
        line = next(
            (line for line in lines if line.startswith("fatal: ")), lines[0] if lines else "git failed"
        )
        return "".join(filter(str.isprintable, line.removeprefix("fatal: ")))[:300]


def _ended(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(timeout=0.25)
    except subprocess.TimeoutExpired:
        return False
    return True


def _split_ref(git: _Git, remote: Remote) -> tuple[str, str]:
    listing = git.run("ls-remote", "--heads", "--tags", "--", remote.url).decode("utf-8", "replace")
    whole = f"{remote.ref}/{remote.folder}/"
    names = [
        name for name in re.findall(r"\trefs/(?:heads|tags)/(\S+)", listing) if whole.startswith(name + "/")
    ]
    ref = max(names, key=len, default=remote.ref)
    return ref, whole[len(ref) :].strip("/")


def _fetch(git: _Git, url: str, ref: str) -> str:
    if not re.fullmatch(r"\w[^\s:~^?*\[\\]*", ref):
        raise InputError(f"{ref!r} is not a branch, a tag or a commit")
    try:
        git.run(*_FETCH, "--no-tags", "--depth=1", "--", url, ref)
    except _GitError as error:
        if "dumb http" in str(error):
            git.run(*_FETCH, "--no-tags", "--", url, ref)
        elif re.fullmatch(r"[0-9a-f]{7,64}", ref):  # servers give out no commit by a short name
            git.run(*_FETCH, "--", url, "+refs/heads/*:refs/heads/*")
            return ref
        else:
            raise
    return "FETCH_HEAD"


def _read_blobs(git: _Git, listing: bytes, budget: Budget) -> list[RawFile]:
    files, blobs = [], []
    for record in filter(None, listing.decode("utf-8", "surrogateescape").split("\0")):
        facts, _, path = record.partition("\t")
        mode, kind, name, size = facts.split()
        path = printable_name(path)
        if kind == "blob" and size.isdigit():
            budget.spend(path, int(size))
            blobs.append((path, mode, name, int(size)))
        else:
            budget.spend(path, 0)
            files.append(RawFile(path, problem="a Git submodule, which is never fetched"))
    printed = git.run("cat-file", "--batch", given="".join(f"{blob[2]}\n" for blob in blobs).encode())
    position = 0
    for path, mode, _, length in blobs:
        start = printed.index(b"\n", position) + 1
        data, position = printed[start : start + length], start + length + 1
        if mode == "120000":
            files.append(RawFile(path, link=data.decode("utf-8", "replace")))
        else:
            files.append(RawFile(path, data, executable=mode == "100755"))
    return files
