"""Reads a place's packages. This runs in a worker process, since any file may be hostile."""

import hashlib
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from skillsentry.config.decoding import decode_text
from skillsentry.domain.errors import InputError
from skillsentry.domain.skill import Skill
from skillsentry.report.text import one_line
from skillsentry.skill.front_matter import read_front_matter
from skillsentry.skill.layout import Package, split_packages
from skillsentry.skill.limits import Budget
from skillsentry.skill.sources import Source, read_source
from skillsentry.skill.structured import text_of
from skillsentry.skill.tree import digest_of


@dataclass(frozen=True, slots=True)
class Label:
    location: str  # inside its place
    digest: str
    identity: str  # the digest, and what else the loader takes from around the package
    name: str  # for a line whose audit fails


@dataclass(frozen=True)
class Parcel:
    """All that it takes to load one skill with no disk."""

    package: Package
    source_name: str
    siblings: tuple[Package, ...] = ()  # main documents only: a plugin may borrow their descriptions

    def skill(self) -> Skill:
        from skillsentry.skill.load import build_skill

        source = Source(self.source_name, [])
        siblings = [build_skill(sibling, source, Budget(), ()) for sibling in self.siblings]
        return build_skill(self.package, source, Budget(), siblings)

    def label(self) -> Label:
        package = self.package
        digest = digest_of(package.files)
        stated = self._stated_name()
        borrowed_name = "" if stated else posixpath.basename(package.location) or self.source_name
        around = filter(None, (package.neighbours, *(sibling.files for sibling in self.siblings)))
        identity = hashlib.sha256(
            ascii((digest, borrowed_name, *map(digest_of, around))).encode()
        ).hexdigest()
        return Label(package.location, digest, identity, one_line(stated or borrowed_name, 200))

    def _stated_name(self) -> str:
        mains = () if self.package.is_plugin else _main_only(self.package).files
        return "".join(
            text_of(read_front_matter(decode_text(f.data)).values.get("name")).strip() for f in mains
        )


def survey(source: Path, is_plugin: bool) -> list[Label]:
    return list(_parcels(source, is_plugin))


def parcel_of(source: Path, is_plugin: bool, label: Label) -> Parcel:
    if parcel := _parcels(source, is_plugin).get(label):
        return parcel
    raise InputError("it changed while the batch was running")


@lru_cache(maxsize=1)  # the skills of one archive come one after another
def _parcels(path: Path, is_plugin: bool) -> Mapping[Label, Parcel]:
    budget = Budget()
    source = read_source(path, budget)
    packages = split_packages(source.files, budget, source.name)
    mains = tuple(_main_only(package) for package in packages if not package.is_plugin)
    parcels = [
        Parcel(package, source.name, _below(package.location, mains) if package.is_plugin else ())
        for package in packages
        if not is_plugin or (package.is_plugin and not package.location)  # the others are places of their own
    ]
    if not parcels:
        raise InputError("it holds no SKILL.md and no plugin")
    return {parcel.label(): parcel for parcel in parcels}


def _main_only(package: Package) -> Package:
    return replace(
        package, files=tuple(file for file in package.files if file.path == package.main), neighbours=()
    )


def _below(location: str, packages: tuple[Package, ...]) -> tuple[Package, ...]:
    return tuple(package for package in packages if package.location.startswith(location))
