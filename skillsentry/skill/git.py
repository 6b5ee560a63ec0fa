"""Reads one revision of a Git repository. There is no checkout, so no hook, filter or submodule runs."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from skillsentry.domain import deadline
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
_ALL_BRANCHES = "+refs/heads/*:refs/heads/*"
_OTHER_HASH = re.compile("mismatched algorithms|object format")
COMMIT = re.compile(r"[0-9a-f]{7,64}")
# `git fetch` takes the first of these that exists, and `git clone --branch` prefers the branch.
_FULL_NAMES = ("{}", "refs/{}", "refs/tags/{}", "refs/heads/{}", "refs/remotes/{}", "refs/remotes/{}/HEAD")


@dataclass(frozen=True)
class Remote:
    url: str  # fit to be shown
    ref: str = ""
    folder: str = ""
    skill: str = ""  # only the skill of this name is wanted
    ref_is_open: bool = False  # from a tree URL, where a branch's name may run on into `folder`
    login: str = field(default="", repr=False)

    @property
    def address(self) -> str:
        """For Git alone."""
        return self.url.replace("://", f"://{self.login}@", 1) if self.login else self.url


def read_remote(remote: Remote, budget: Budget) -> tuple[list[RawFile], str, str]:
    """The files below the wanted folder, that folder, and the commit."""
    try:
        return _read_revision(remote, budget, "sha1")
    except _GitError as error:
        if not _OTHER_HASH.search(str(error)):
            raise
    return _read_revision(remote, budget, "sha256")


def is_revision(remote: Remote, name: str) -> bool:
    """Whether the repository has a branch or a tag of this name."""
    with _empty_repository(remote, "sha1") as git:
        listing = git.run("ls-remote", "--heads", "--tags", "--", remote.address).decode("utf-8", "replace")
    return name in re.findall(r"\trefs/(?:heads|tags)/(\S+)", listing)


@contextmanager
def _empty_repository(remote: Remote, hash_name: str) -> Iterator["_Git"]:
    with tempfile.TemporaryDirectory(prefix="skillsentry-git-") as scratch:
        git = _Git(Path(scratch), remote)
        git.run("init", "--quiet", "--bare", "--template=", f"--object-format={hash_name}")
        yield git


def _read_revision(remote: Remote, budget: Budget, hash_name: str) -> tuple[list[RawFile], str, str]:
    with _empty_repository(remote, hash_name) as git:
        ref, folder = _resolve(git, remote)
        if folder.lower().rpartition("/")[2] == "skill.md":
            folder = folder.rpartition("/")[0]
        commit = _fetch(git, remote.address, ref)
        try:
            listing = git.run("ls-tree", "-r", "-z", "-l", f"{commit}:{folder}")
        except _GitError as error:
            raise InputError(f"{remote.url} has no folder {folder!r} at {ref}") from error
        return read_blobs(git.run, listing, budget), folder, commit


class _GitError(InputError):
    pass


class _Git:
    def __init__(self, folder: Path, remote: Remote) -> None:
        self._folder = folder
        self._remote = remote
        self._deadline = time.monotonic() + limits.FETCH_SECONDS
        self._environment = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(k)}
        self._environment |= {
            "LC_ALL": "C",
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
        }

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
                raise _GitError(f"cannot fetch {self._remote.url}: {self._reason(err.read(4096))}")
            return out.read()

    def _check_limits(self, printed: int) -> None:
        deadline.check()
        if time.monotonic() > self._deadline:
            raise LimitError(f"fetching {self._remote.url} took more than {limits.FETCH_SECONDS} s")
        try:
            fetched = sum(path.stat().st_size for path in self._folder.glob("objects/pack/*"))
        except FileNotFoundError:  # Git has just renamed its temporary pack
            return
        if max(fetched, printed // 2) > limits.MOST_BYTES:
            raise LimitError(f"{self._remote.url} is larger than {limits.MOST_BYTES // limits.MEGABYTE} MB")

    def _reason(self, printed: bytes) -> str:
        text, login = printed.decode("utf-8", "replace"), self._remote.login
        # Git prints the user when it lacks a password, and a token may stand in the user's place.
        text = re.sub(r"(?<=://)[^/\s]*@", "", text.replace(f"{unquote(login)}@", "")) if login else text
        lines = text.splitlines()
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


def _resolve(git: _Git, remote: Remote) -> tuple[str, str]:
    """The full name to fetch, and the folder. A name that an installer could take another way is refused."""
    if not remote.ref:
        return "HEAD", remote.folder
    if not re.fullmatch(r"\w[^\s:~^?*\[\\]*", remote.ref):
        raise InputError(f"{remote.ref!r} is not a branch, a tag or a commit")
    listing = git.run("ls-remote", "--", remote.address).decode("utf-8", "replace")
    # An annotated tag is listed again with `^{}`, as the commit that it points at.
    commits = {
        name: commit for commit, name in re.findall(r"^(\w+)\t(\S+?)(?:\^\{\})?$", listing, re.MULTILINE)
    }
    more = remote.folder.split("/") if remote.ref_is_open else []
    readings = {"/".join([remote.ref, *more[:n]]): "/".join(more[n:]) for n in range(len(more) + 1)}
    meanings = {
        name: folder if remote.ref_is_open else remote.folder
        for ref, folder in readings.items()
        for name in (form.format(ref) for form in _FULL_NAMES)
        if name in commits
    }
    if len({(commits[name], folder) for name, folder in meanings.items()}) > 1:
        raise _ambiguous(remote, [f"{name} ({commits[name][:12]})" for name in meanings])
    name, folder = next(iter(meanings.items()), (remote.ref, remote.folder))
    if meanings and COMMIT.fullmatch(remote.ref) and not commits[name].startswith(remote.ref):
        git.run(*_FETCH, "--", remote.address, _ALL_BRANCHES)
        if other := git.run("rev-parse", f"--disambiguate={remote.ref}").decode().split():
            raise _ambiguous(remote, [f"{name} ({commits[name][:12]})", f"the commit {other[0]}"])
    return name, folder


def _ambiguous(remote: Remote, meanings: list[str]) -> InputError:
    return InputError(
        f"{remote.ref!r} is ambiguous in {remote.url}, so what you install may not be what was audited:"
        f" it names {' and '.join(meanings)}. Put one of these after a #, and install that very commit"
    )


def _fetch(git: _Git, address: str, ref: str) -> str:
    """Returns the commit."""
    fetched = "FETCH_HEAD"
    try:
        git.run(*_FETCH, "--no-tags", "--depth=1", "--", address, ref)
    except _GitError as error:
        if "dumb http" in str(error):
            git.run(*_FETCH, "--no-tags", "--", address, ref)
        elif COMMIT.fullmatch(ref):  # servers give out no commit by a short name
            git.run(*_FETCH, "--", address, _ALL_BRANCHES)
            fetched = ref
        else:
            raise
    try:
        return git.run("rev-parse", "--verify", f"{fetched}^{{commit}}").decode().strip()
    except _GitError as error:
        raise InputError(f"{ref!r} does not name one commit of that repository") from error


def read_blobs(run: Callable[..., bytes], listing: bytes, budget: Budget) -> list[RawFile]:
    """The files of a listing by `ls-tree -r -z -l`."""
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
    printed = run("cat-file", "--batch", given="".join(f"{blob[2]}\n" for blob in blobs).encode())
    position = 0
    for path, mode, _, length in blobs:
        start = printed.index(b"\n", position) + 1
        data, position = printed[start : start + length], start + length + 1
        if mode == "120000":
            files.append(RawFile(path, link=data.decode("utf-8", "replace")))
        else:
            files.append(RawFile(path, data, executable=mode == "100755"))
    return files
