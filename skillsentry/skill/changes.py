"""Which packages of a source differ from an earlier commit.

Both versions are divided and digested as for an audit. So deleted, untracked and linked files all count, and
nothing in the change, such as `.gitattributes`, can keep a package out.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from skillsentry.domain.errors import InputError
from skillsentry.skill.addresses import public_source
from skillsentry.skill.caches import without_caches
from skillsentry.skill.layout import split_packages
from skillsentry.skill.limits import Budget
from skillsentry.skill.repository import Repository, repository_root
from skillsentry.skill.sources import read_source
from skillsentry.skill.tree import MAIN_NAMES, RawFile, digest_of


def changed_packages(source: str, ref: str) -> set[str] | None:
    """Their locations in the source. None stands for all, as in an archive that has changed."""
    path = Path(os.path.realpath(os.path.expanduser(source)))
    path = path.parent if path.name.lower() in MAIN_NAMES and not path.is_dir() else path
    repository = repository_for(path)
    inside = "/".join(path.relative_to(repository.root).parts)
    before = repository.files_at(ref, inside)
    if not path.exists():
        if not before:
            raise InputError(
                f"--since needs a folder or an archive on this machine, not {public_source(source)}"
            )
        return set()
    if not path.is_dir():
        return set() if [file.data for file in before] == [path.read_bytes()] else None
    old = [replace(file, path=file.path[len(inside) :].lstrip("/")) for file in before if file.path != inside]
    new = [file for file in read_source(path, Budget()).files if file.path.partition("/")[0] != ".git"]
    return {location for location, _ in _versions(new, path.name) - _versions(old, path.name)}


def repository_for(path: Path) -> Repository:
    """The current one if it holds the path, so that a submodule is compared with its parent's commit."""
    current = repository_root(Path.cwd())
    root = current if current and path.is_relative_to(current) else repository_root(path)
    if root is None:
        raise InputError(f"--since needs a Git repository, and {path} is not in one")
    return Repository(root)


def _versions(files: Sequence[RawFile], name: str) -> set[tuple[str, str]]:
    packages = split_packages(without_caches(files), Budget(), name)
    return {
        (package.location, digest_of(package.files) + digest_of(package.neighbours))
        for package in packages
        if not package.is_remainder  # a change to the rest of a project is no change to a skill
    }
