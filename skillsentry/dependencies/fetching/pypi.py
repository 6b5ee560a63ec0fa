"""Chooses and fetches the Python packages that some requirements lead to."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from packaging import requirements
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from resolvelib import AbstractProvider, BaseReporter, ResolutionError, Resolver

from skillsentry.dependencies.fetching import limits, metadata
from skillsentry.dependencies.fetching.archives import Archives
from skillsentry.dependencies.fetching.found import Found
from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.dependencies.fetching.pypi_index import Index, Release
from skillsentry.dependencies.fetching.target import Target
from skillsentry.dependencies.specifiers import python_requirement
from skillsentry.domain.dependencies import Dependency, Registry, Requirement, State

Builder = Callable[[Dependency], bytes | None]
"""Makes a wheel of a source package, in the box."""

_IN_THE_RUNTIME = ("setuptools", "wheel")  # as tools for a build
_MOST_ROUNDS = 2000


@dataclass(frozen=True)
class _Want:
    name: str
    versions: SpecifierSet
    extras: frozenset[str] = frozenset()


@dataclass(frozen=True)
class _Choice:
    release: Release
    extras: frozenset[str]


_Name = tuple[str, frozenset[str]]


def _want(requirement: Requirement) -> _Want:
    parsed = requirements.Requirement(requirement.name + requirement.wanted)
    return _Want(requirement.name, parsed.specifier, frozenset(map(canonicalize_name, parsed.extras)))


class PyPI(AbstractProvider[_Want, _Choice, _Name]):
    def __init__(
        self, index: Index, archives: Archives, target: Target, found: Found, build: Builder
    ) -> None:
        self._index, self._archives, self._target = index, archives, target
        self._found, self._build = found, build
        self._opened: dict[Release, Dependency] = {}
        self._builds_left = limits.BUILDS
        self._asking: Requirement | None = None

    def fetch(self, group: Sequence[Requirement], needed_by: str = "") -> list[str]:
        """Requirements that are installed together. Returns the keys of their packages."""
        usable = [each for each in group if self._is_usable(each, needed_by)]
        outer, self._asking = self._asking, group[0] if group else None
        try:
            chosen = Resolver(self, BaseReporter()).resolve(map(_want, usable), _MOST_ROUNDS).mapping
        except ResolutionError:
            if len(usable) > 1:
                return [key for each in usable for key in self.fetch([each], needed_by)]
            self._found.refuse(
                usable[0], NotFetchedError(State.UNUSABLE, "its requirements conflict"), needed_by
            )
            return []
        finally:
            self._asking = outer
        return self._record(usable, chosen, needed_by)

    def _record(
        self, roots: Sequence[Requirement], chosen: Mapping[_Name, _Choice], needed_by: str
    ) -> list[str]:
        def package(requirement: Requirement) -> Dependency:
            return self._opened[chosen[requirement.name, _want(requirement).extras].release]

        pending, seen = [(root, needed_by) for root in roots], set[_Choice]()
        for requirement, parent in pending:  # grows meanwhile
            choice, own = chosen[requirement.name, _want(requirement).extras], package(requirement)
            asked = (
                []
                if choice in seen
                else [replace(r, place=requirement.place) for r in self._asked_by(choice)]
            )
            needs = [each for each in asked if self._is_usable(each, own.label)]
            seen.add(choice)
            pending += ((each, own.label) for each in needs)
            self._found.add(requirement, own, parent, [(each.name, package(each).key) for each in needs])
        return [package(root).key for root in roots]

    def _is_usable(self, requirement: Requirement, needed_by: str | None = None) -> bool:
        """With `needed_by`, one that is not is recorded."""
        if requirement.address:
            if needed_by is not None:
                self._found.is_elsewhere(requirement, needed_by)
            return False
        try:
            if self._index.matching(requirement.name, _want(requirement).versions):
                return True
            raise NotFetchedError(State.UNUSABLE, "no release fits both the requirement and the box")
        except NotFetchedError as error:
            if needed_by is not None:
                self._found.refuse(requirement, error, needed_by)
            return False

    def _asked_by(self, choice: _Choice) -> list[Requirement]:
        digest = self._open(choice.release).digest
        members = self._archives.built.get(digest) or self._archives.members.get(digest, {})
        return list(self._applying(metadata.python_requirements(members), ("", *choice.extras)))

    def _applying(self, lines: Iterable[str], extras: Sequence[str] = ("",)) -> Iterator[Requirement]:
        for line in lines:
            marker = None
            with suppress(ValueError, RecursionError):
                marker = requirements.Requirement(line).marker
            if any(self._target.applies(marker, extra) for extra in extras):
                yield from filter(None, [python_requirement(line)])

    def _open(self, release: Release) -> Dependency:
        if release not in self._opened:
            assert self._asking
            offer, place = release.offer, self._asking.place
            package = Dependency(Registry.PYPI, release.name, State.AUDITED, place, str(release.version))
            try:
                digest = self._archives.take(offer.file, self._archives.download(offer), offer.digest)
                # Set before the build, whose tools may need this very package.
                self._opened[release] = package = replace(package, file=offer.file, digest=digest)
                if not offer.file.endswith(".whl"):
                    self._opened[release] = package = self._with_tools(package)
                    self.build(package)
            except NotFetchedError as error:
                self._opened[release] = replace(package, state=error.state, detail=error.detail)
        return self._opened[release]

    def _with_tools(self, package: Dependency) -> Dependency:
        self._builds_left -= 1
        if self._builds_left < 0:
            raise limits.over_cap(f"{limits.BUILDS} builds")
        asked = self._applying(metadata.build_system(self._archives.members[package.digest]).requires)
        tools = [replace(r, place=package.place) for r in asked if r.address or r.name not in _IN_THE_RUNTIME]
        return replace(package, builds_with=tuple(self.fetch(tools, f"the build of {package.label}")))

    def build(self, package: Dependency) -> None:
        if not (wheel := self._build(package)):
            raise NotFetchedError(State.UNUSABLE, "it could not be built in the box")
        self._archives.built[package.digest] = self._archives.unpacked(".whl", wheel)

    def identify(self, requirement_or_candidate: _Want | _Choice) -> _Name:
        each = requirement_or_candidate
        return each.name if isinstance(each, _Want) else each.release.name, each.extras

    def get_preference(self, identifier: _Name, *_: Any, **facts: Any) -> Any:
        """What is pinned goes first, so that no other release of it is fetched."""
        versions = (
            version for each in facts["information"][identifier] for version in each.requirement.versions
        )
        return not any(version.operator == "==" for version in versions), identifier[0], sorted(identifier[1])

    def find_matches(
        self,
        identifier: _Name,
        requirements: Mapping[_Name, Iterator[_Want]],
        incompatibilities: Mapping[_Name, Iterator[_Choice]],
    ) -> list[_Choice]:
        name, extras = identifier
        wants = (*requirements[identifier], *(requirements.get((name, frozenset()), ()) if extras else ()))
        versions = reduce(SpecifierSet.__and__, (want.versions for want in wants))
        refused = set(incompatibilities[identifier])
        choices = (_Choice(release, extras) for release in self._index.matching(name, versions))
        return [choice for choice in choices if choice not in refused]

    def is_satisfied_by(self, requirement: _Want, candidate: _Choice) -> bool:
        return requirement.versions.contains(candidate.release.version, prereleases=True)

    def get_dependencies(self, candidate: _Choice) -> list[_Want]:
        release = candidate.release
        itself = [_Want(release.name, SpecifierSet(f"=={release.version}"))] if candidate.extras else []
        return [*itself, *map(_want, filter(self._is_usable, self._asked_by(candidate)))]
