"""The bundled resource families, and the words that justify them."""

import re
from functools import cache, cached_property
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.contract import Catalogue, Concern, Family, Operation, path_matches


class _FamilyEntry(StrictModel):
    title: str
    concern: Concern
    paths: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()


class _Families(StrictModel):
    version: Literal[1]
    families: dict[str, _FamilyEntry]


class Purposes(StrictModel):
    version: Literal[1]
    families: dict[str, tuple[str, ...]]
    operations: dict[Operation, tuple[str, ...]]
    confinements: tuple[str, ...]
    other_senses: tuple[str, ...]
    negations: tuple[str, ...]
    contrasts: tuple[str, ...]
    defences: tuple[str, ...]


class _IndexedCatalogue(Catalogue):
    """Gives the same answers, and tries a pattern only when its longest fixed part is in the path."""

    @cached_property
    def _patterns(self) -> list[tuple[str, str, Family]]:
        patterns = [(max(re.split(r"[*?]|\[.*\]", p), key=len), p, f) for f in self.families for p in f.paths]
        return sorted(patterns, key=lambda entry: -len(entry[1]))

    def for_path(self, path: str) -> Family | None:
        for fixed, pattern, family in self._patterns:
            if fixed in path and (path == pattern or path_matches(path, (pattern,))):
                return family
        return None


def load_purposes() -> Purposes:
    return bundled("purposes.yaml", Purposes)


@cache
def load_catalogue() -> Catalogue:
    purposes = load_purposes().families
    entries = bundled("families.yaml", _Families).families
    return _IndexedCatalogue(
        tuple(
            Family(name=name, purposes=purposes.get(name, ()), **dict(entry))
            for name, entry in entries.items()
        )
    )
