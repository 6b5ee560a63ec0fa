"""One skill's packages, from its requirements or from a report's list."""

import re
from collections.abc import Callable, Sequence
from typing import Self

from skillsentry.dependencies.fetching.archives import Archives, Offer
from skillsentry.dependencies.fetching.client import Client
from skillsentry.dependencies.fetching.folders import in_the_box
from skillsentry.dependencies.fetching.found import Found
from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.dependencies.fetching.npm import Npm
from skillsentry.dependencies.fetching.pypi import PyPI
from skillsentry.dependencies.fetching.pypi_index import Index
from skillsentry.dependencies.fetching.target import Target
from skillsentry.dependencies.specifiers import NPM_NAME
from skillsentry.domain.dependencies import Dependency, Registry, Requirement, State, closure
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.domain.world import Packages


class Fetcher:
    def __init__(
        self,
        target: Target,
        build: Callable[[str, Packages], bytes | None],
        listed_hosts: Sequence[str] = (),
        from_elsewhere: Callable[[Requirement], Dependency | None] = lambda requirement: None,
    ) -> None:
        """`build` is given a source package's key, and makes a wheel of it in the box."""
        self._client = Client(listed_hosts)
        self._archives, self._found = Archives(self._client), Found(from_elsewhere)
        self._index = Index(self._client, target)
        self._npm = Npm(self._client, self._archives, target, self._found)
        self._pypi = PyPI(self._index, self._archives, target, self._found, self._built)
        self._build = build

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
        self._archives.cache.prune()

    def fetch(self, requirements: Sequence[Requirement]) -> list[Dependency]:
        groups: dict[tuple[Registry, str], list[Requirement]] = {}
        for each in requirements:
            groups.setdefault((each.registry, each.group), []).append(each)
        for (registry, _), group in groups.items():
            (self._pypi if registry is Registry.PYPI else self._npm).fetch(group)
        return self._found.all()

    def packages(self, dependencies: Sequence[Dependency]) -> Packages:
        return in_the_box(dependencies, self._archives)

    def restore(self, dependencies: Sequence[Dependency], offline: bool) -> None:
        """The very archives that an audit had, from the cache if they are still there."""
        self._found.packages = {each.key: each for each in dependencies if each.digest}
        for each in self._found.packages.values():
            if not re.fullmatch(rf"{NPM_NAME} [\w.+!-]+", each.label):
                raise InputError(f"the report is damaged: {each.label!r} is no package")
            try:
                data = self._archives.cache.get(each.digest) or self._archives.download(
                    self._offer(each, offline)
                )
                self._archives.take(each.file, data, each.digest)
            except NotFetchedError as error:
                raise InfrastructureError(
                    f"The audit had {each.label}, which cannot be had now: {error}."
                ) from error
        for key in closure(self._found.packages, self._found.packages, with_tools=True):
            each = self._found.packages[key]
            if (
                each.state is State.AUDITED
                and each.registry is Registry.PYPI
                and not each.file.endswith(".whl")
            ):
                self._archives.built[each.digest] = (
                    self._archives.unpacked(".whl", wheel) if (wheel := self._built(each)) else {}
                )

    def _offer(self, package: Dependency, offline: bool) -> Offer:
        if offline:
            raise NotFetchedError(State.OFFLINE, "it is not in the cache, and the replay is offline")
        if package.registry is Registry.PYPI:
            offers = [offer for offer, _ in self._index.offers(package.name) if offer.file == package.file]
        else:
            manifest = self._npm.listing(package.name).versions.get(package.version)
            offers = [self._npm.offer(package.name, manifest)] if manifest else []
        if not offers:
            raise NotFetchedError(State.MISSING, "its registry no longer has it")
        return Offer(offers[0].server, offers[0].url, package.file, package.digest)

    def _built(self, package: Dependency) -> bytes | None:
        tools = [self._found.packages[key] for key in closure(package.builds_with, self._found.packages)]
        return self._build(package.key, self.packages([*tools, package]))
