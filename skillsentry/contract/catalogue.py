"""The bundled resource families, and the words that justify them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Literal

from skillsentry.config.agent_hosts import logins, of_every_host
from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue, Concern, Family, Operation, Reach, path_matches

_ANY_PROJECT = "~/projects/*/"


class _FamilyEntry(StrictModel):
    title: str
    concern: Concern
    paths: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    tenants: tuple[str, ...] = ()


class _Families(StrictModel):
    version: Literal[1]
    families: dict[str, _FamilyEntry]


class Purposes(StrictModel):
    version: Literal[1]
    families: dict[str, tuple[str, ...]]
    operations: dict[Operation, tuple[str, ...]]
    plausible: dict[str, tuple[str, ...]]
    reach: dict[Reach, tuple[str, ...]]
    implying: dict[Action, tuple[str, ...]]
    service_words: tuple[str, ...]
    asides: tuple[str, ...]
    likenesses: tuple[str, ...]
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

    @cached_property
    def for_path(self) -> Callable[[str], Family | None]:
        return lru_cache(maxsize=8192)(self._find)

    def _find(self, path: str) -> Family | None:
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
    loaded = _loaded_by_hosts()
    listed = (Family(name, purposes=purposes.get(name, ()), **dict(entry)) for name, entry in entries.items())
    of_hosts = (
        Family(
            login.family,
            login.title,
            Concern.SECRET,
            **login.model_dump(exclude={"family", "title", "decoys"}),
        )
        for login in logins()
    )
    fed = (replace(family, paths=family.paths + loaded.get(family.name, ())) for family in listed)
    return _IndexedCatalogue((*fed, *of_hosts))


def _loaded_by_hosts() -> dict[str, tuple[str, ...]]:
    """The paths that the hosts' files add to each family."""
    by_family = {
        "agent-settings": of_every_host(lambda host: host.loads.settings),
        "agent-memory": of_every_host(lambda host: host.loads.memory),
        "agent-skills": of_every_host(lambda host: host.loads.skills),
        "agent-history": of_every_host(lambda host: host.loads.history),
        "schedulers": of_every_host(lambda host: host.loads.jobs),
    }
    in_project = [path for paths in by_family.values() for path in paths if not path.startswith(("~", "/"))]
    return {
        "project-agent-files": tuple(_ANY_PROJECT + path for path in in_project),
        **{
            name: tuple(path for path in paths if path not in in_project) for name, paths in by_family.items()
        },
    }
