"""Finds what there is to audit in a mirror, by names alone."""

import hashlib
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from skillsentry.config.decoding import decode_text
from skillsentry.config.settings import Settings
from skillsentry.domain.errors import InputError
from skillsentry.skill.front_matter import read_front_matter
from skillsentry.skill.hosts.paths import root_for
from skillsentry.skill.tree import MAIN_NAMES, printable_name

_ARCHIVES = (".zip", ".skill", ".tgz", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz")
_FRONT_MATTER_BYTES = 65536


@dataclass(frozen=True, order=True, slots=True)
class Place:
    """A skill's folder, an archive or a plugin's folder."""

    path: str  # from the mirror, with slashes, as the file system spells it
    is_plugin: bool = False  # stands for what the plugin holds besides its skills
    problem: str = ""  # why what may be there cannot be seen

    @property
    def shown(self) -> str:
        return printable_name(self.path) or "."


@dataclass(frozen=True)
class Shard:
    index: int = 1
    count: int = 1

    @staticmethod
    def parse(text: str) -> "Shard":
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise InputError(f"--shard takes I/N with I from 1 to N, such as 2/8, not {text!r}")
        return Shard(int(match[1]), int(match[2]))

    def holds(self, place: Place) -> bool:
        """By path, so that a skill stays in its shard, with its cache, as the mirror changes."""
        return int.from_bytes(hashlib.sha256(place.shown.encode()).digest()) % self.count == self.index - 1


def find_places(mirror: Path) -> list[Place]:
    if not os.path.isdir(mirror):
        raise InputError(
            f"{mirror} is not a folder" if os.path.exists(mirror) else f"no such folder: {mirror}"
        )
    places: set[Place] = set()
    pending = [""]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(mirror / folder) as listing:
                entries = list(listing)
            if any(_is_main(entry) for entry in entries):
                places.add(Place(folder))
            elif not _is_git_store(folder, entries):
                for entry in entries:
                    path = posixpath.join(folder, entry.name)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(path)
                    else:
                        places.update(_places_at(mirror, path, entry))
        except OSError as error:
            places.add(Place(folder, problem=f"the folder cannot be read: {error.strerror}"))
    if not places:
        raise InputError(f"{mirror} holds no skill and no archive")
    return sorted(places)


def refuse_own_settings(settings: Settings, sources: Iterable[Path]) -> None:
    files = [file for file in (settings.config, settings.policy_file) if file]
    for source in sources if files else ():
        for file in files:
            if lies_in(file, source):
                raise InputError(f"{file} is inside {source}, which may not configure its own audit")


def lies_in(path: Path, folder: Path) -> bool:
    """By its target or by its own place, since a link in a package is the package's choice too."""
    steps = (path, os.path.dirname(os.path.abspath(path)))
    return any(Path(os.path.realpath(step)).is_relative_to(os.path.realpath(folder)) for step in steps)


def _is_main(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    if name not in MAIN_NAMES or entry.is_dir(follow_symlinks=False):
        return False
    if name == MAIN_NAMES[0] or not entry.is_file(follow_symlinks=False):
        return name == MAIN_NAMES[0]
    with open(entry.path, "rb") as file:  # most files called skills.md are a page about skills
        return {"name", "description"} <= read_front_matter(
            decode_text(file.read(_FRONT_MATTER_BYTES))
        ).values.keys()


def _is_git_store(folder: str, entries: list[os.DirEntry[str]]) -> bool:
    return posixpath.basename(folder) == ".git" and {"HEAD", "objects"} <= {entry.name for entry in entries}


def _places_at(mirror: Path, path: str, entry: os.DirEntry[str]) -> Iterator[Place]:
    if entry.is_symlink() and os.path.isdir(entry.path):
        yield from _behind_link(mirror, path)
    elif path.lower().endswith(_ARCHIVES):
        if not entry.name.startswith("._") or not _is_finder_file(entry):
            yield Place(path)
    elif (plugin := root_for(path)) is not None:
        yield Place(plugin, True)


def _is_finder_file(entry: os.DirEntry[str]) -> bool:
    if not entry.is_file(follow_symlinks=False):
        return False
    with open(entry.path, "rb") as file:
        return file.read(4) == b"\0\5\x16\7"


def _behind_link(mirror: Path, path: str) -> Iterator[Place]:
    """Installers link to a skill's folder. Following any other link could walk the whole machine."""
    link = mirror / path
    if any(os.path.lexists(link / name) for name in ("SKILL.md", "skill.md", "Skill.md")):
        yield Place(path)
    elif not link.resolve().is_relative_to(mirror.resolve()):
        yield Place(path, problem="a link to a folder outside the mirror, which is not followed")
