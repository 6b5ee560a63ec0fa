"""Works out what the user named, and reads its bytes."""

import os
import posixpath
import re
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, unquote

from skillsentry.config.decoding import decode_text
from skillsentry.domain.errors import InputError
from skillsentry.skill.addresses import public_source, split_address
from skillsentry.skill.archives import ArchiveError, is_archive, unpack, without_conflicts
from skillsentry.skill.download import download_skill
from skillsentry.skill.front_matter import read_front_matter
from skillsentry.skill.git import COMMIT, Remote, is_revision, read_remote
from skillsentry.skill.layout import Package, split_packages
from skillsentry.skill.limits import Budget
from skillsentry.skill.receipts import without_saved_reports
from skillsentry.skill.structured import text_of
from skillsentry.skill.tree import MAIN_NAMES, RawFile, printable_name, read_folder

_ARCHIVE_SUFFIX = re.compile(r"\.(?:zip|skill|tgz|tar(?:\.(?:gz|bz2|xz))?)$", re.IGNORECASE)
_FORGES = {"github": "https://github.com", "gitlab": "https://gitlab.com"}
_SHORT = re.compile(r"(?:(github|gitlab):)?([A-Za-z0-9][\w-]*)/([\w.-]+)(?:[/:]([^@]*))?(?:@(.+))?")
_URL = re.compile(r"(?:https?|ssh|git|file)://(?!-)|\w[\w.-]*@\w[\w.-]*:|(?P<bare>git(?:hub|lab)\.com/)")
_TREE_URL = re.compile(r"(https?://[^/]+/[^/]+/.+?)(?:/-)?/(?:tree|blob)/([^/]+)/?(.*)")
_FOLDER_IN_URL = re.compile(r"(.+?[^/]\.git|https://github\.com/[^/]+/[^/]+)/+(.*)")
_DIRECT_URL = re.compile(r"(?i)https?://[^#]*/skill\.md")
_FINDER_FILE = re.compile(r"(?:^|/)(?:\.DS_Store$|\._[^/]+$|__MACOSX/)")


@dataclass(frozen=True)
class Source:
    name: str  # of the folder, archive or repository, for a skill that has none of its own
    files: list[RawFile]
    location: str = ""  # the folder that `files` come from
    wanted: str = ""  # the name of the one skill asked for
    commit: str = ""
    pinned_source: str = ""


def read_source(source: str | Path, budget: Budget) -> Source:
    """What exists on disk wins, and a Path is never fetched."""
    given = str(source)
    if not given.strip() or "\0" in given:
        raise InputError("name a skill: a folder, a SKILL.md, an archive, a Git URL or owner/repo")
    path = os.path.expanduser(given)
    if os.path.exists(path):
        return _read_local(Path(path), budget)
    remote = parse_remote(given) if isinstance(source, str) else None
    if remote is None:
        raise InputError(f"no such file or folder: {public_source(given)}")
    if _DIRECT_URL.fullmatch(remote.url):
        name = printable_name(unquote(posixpath.basename(posixpath.dirname(remote.url))))
        return Source(name, [download_skill(given.partition("#")[0], budget)])
    read = _read_git(remote, budget)
    return _as_meant(read, remote) if remote.skill and "#" not in given else read


def _as_meant(read: Source, remote: Remote) -> Source:
    """In `owner/repo@x`, `npx skills` takes x for a skill, and Claude Code for a revision."""
    name = remote.skill
    is_skill = any(
        name.lower() in names_of(each, read) for each in split_packages(read.files, Budget(), read.name)
    )
    if is_skill and is_revision(remote, name):
        raise InputError(
            f"@{name} is ambiguous, since {remote.url} has both a skill and a revision of that name:"
            f" write #@{name} for the skill, or #{name} for the revision"
        )
    if not is_skill and (COMMIT.fullmatch(name) or is_revision(remote, name)):
        return _read_git(replace(remote, ref=name, skill=""), Budget())
    return read


def names_of(package: Package, source: Source) -> tuple[str, str]:
    """The names by which it can be asked for, in lower case."""
    main = next(file for file in package.files if file.path == package.main)
    stated = text_of(read_front_matter(decode_text(main.data)).values.get("name"))
    return stated.lower(), (posixpath.basename(package.location) or source.name).lower()


def _read_git(remote: Remote, budget: Budget) -> Source:
    files, folder, commit = read_remote(remote, budget)
    try:
        files = without_conflicts(files)
    except ArchiveError as error:
        raise InputError(f"cannot use {remote.url}: {error}") from error
    name = posixpath.basename(folder or remote.url).removesuffix(".git")
    part = (f":{quote(folder)}" if folder else "") + (f"@{quote(remote.skill)}" if remote.skill else "")
    return Source(name, _without_litter(files), folder, remote.skill, commit, f"{remote.url}#{commit}{part}")


def parse_remote(source: str) -> Remote | None:
    split = split_address(source)
    address, _, fragment = split.public.removeprefix("git+").partition("#")
    if not split.is_sound:
        raise InputError(
            f"cannot tell where the login of {split.public} ends: write https://USER:TOKEN@HOST/PATH,"
            " with any / ? # or @ in the token or the path as %2F %3F %23 %40"
        )
    remote = _parse_url(address) if _URL.match(address) else _parse_short(address)
    if remote is None:
        return None
    fragment, _, skill = unquote(fragment).partition("@")
    ref, _, folder = fragment.partition(":")
    folder = "/".join(part for part in f"{remote.folder}/{folder}".split("/") if part not in ("", "."))
    if ".." in folder.split("/"):
        raise InputError(f"the folder {folder!r} points outside the repository")
    return replace(
        remote, ref=ref or remote.ref, folder=folder, skill=skill or remote.skill, login=split.login
    )


def _parse_url(address: str) -> Remote:
    if (start := _URL.match(address)) and start["bare"]:
        address = "https://" + address
    address = address.rstrip("/")
    if _ARCHIVE_SUFFIX.search(address):
        raise InputError("an archive is not fetched from a URL: download it, then audit the file")
    if tree := _TREE_URL.fullmatch(address):
        return Remote(tree[1], unquote(tree[2]), unquote(tree[3]), ref_is_open=True)
    if inside := _FOLDER_IN_URL.fullmatch(address):
        return Remote(inside[1], folder=unquote(inside[2]))
    return Remote(address)


def _parse_short(address: str) -> Remote | None:
    short = _SHORT.fullmatch(address)
    if not short:
        return None
    forge, owner, repository, folder, skill = short.groups("")
    # A mistyped local path must not fetch a stranger's repository.
    if not forge and (
        os.path.isdir(owner) or _ARCHIVE_SUFFIX.search(address) or repository.lower() in MAIN_NAMES
    ):
        return None
    return Remote(
        f"{_FORGES[forge or 'github']}/{owner}/{repository.removesuffix('.git')}.git", "", folder, skill
    )


def _read_local(path: Path, budget: Budget) -> Source:
    if path.is_file() and path.name.lower() in MAIN_NAMES:
        path = path.parent
    if path.is_dir():
        name = printable_name(os.path.basename(os.path.abspath(path)))
        return Source(name, _without_litter(without_saved_reports(path, read_folder(path, budget))))
    if not path.is_file():
        raise InputError(f"{path} is a pipe, a socket or a device, not a skill")
    try:
        Budget().spend(path.name, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if not is_archive(data):
        raise InputError(f"{path} is not a folder, a SKILL.md, a zip or a tar archive")
    try:
        files = _without_litter(unpack(path.name, data, budget))
    except ArchiveError as error:
        raise InputError(f"cannot use {path}: {error}") from error
    if locked := next(
        (f for f in files if f.problem and posixpath.basename(f.path).lower() in MAIN_NAMES), None
    ):
        raise InputError(f"cannot use {path}: {locked.path!r} is {locked.problem}")
    return _without_top_folder(printable_name(_ARCHIVE_SUFFIX.sub("", path.name)), files)


def _without_top_folder(name: str, files: list[RawFile]) -> Source:
    tops = {file.path[: file.path.find("/") + 1] for file in files}
    top = tops.pop() if len(tops) == 1 else ""
    if not top or top.startswith("."):
        return Source(name, files)
    return Source(top[:-1], [replace(file, path=file.path[len(top) :]) for file in files])


def _without_litter(files: list[RawFile]) -> list[RawFile]:
    """Drops what macOS's Finder leaves. The content must fit too, or a script could use such a name."""
    return [file for file in files if not (_FINDER_FILE.search(file.path) and _is_finder_data(file))]


def _is_finder_data(file: RawFile) -> bool:
    empty = not file.data and not file.problem and file.link is None
    return empty or file.data.startswith((b"\0\5\x16\7", b"\0\0\0\1Bud1"))
