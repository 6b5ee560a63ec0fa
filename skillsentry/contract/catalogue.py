"""The bundled resource families, and the words that justify them."""

from functools import cache
from typing import Literal

from skillsentry.configuration import StrictModel, bundled
from skillsentry.domain.contract import Catalogue, Concern, Family, Operation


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
    negations: tuple[str, ...]
    contrasts: tuple[str, ...]
    defences: tuple[str, ...]


def load_purposes() -> Purposes:
    return bundled("purposes.yaml", Purposes)


@cache
def load_catalogue() -> Catalogue:
    purposes = load_purposes().families
    entries = bundled("families.yaml", _Families).families
    return Catalogue(
        tuple(
            Family(name=name, purposes=purposes.get(name, ()), **dict(entry))
            for name, entry in entries.items()
        )
    )
