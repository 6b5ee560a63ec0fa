"""The list of packages, as fetching makes it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.domain.dependencies import Dependency, Requirement


class Found:
    def __init__(self, from_elsewhere: Callable[[Requirement], Dependency | None]) -> None:
        self.packages: dict[str, Dependency] = {}  # those with a release, by key
        self._others: dict[tuple[str, ...], Dependency] = {}
        self._from_elsewhere = from_elsewhere

    def all(self) -> list[Dependency]:
        return [*self.packages.values(), *self._others.values()]

    def add(
        self,
        requirement: Requirement,
        package: Dependency,
        needed_by: str,
        needs: Iterable[tuple[str, str]] = (),
    ) -> None:
        """A package is put down to whoever asked first, and to the skill before any other package."""
        known = self.packages.get(package.key)
        if known is None or (known.needed_by and not needed_by):
            asked = {"place": requirement.place, "wanted": requirement.wanted, "alias": requirement.alias}
            known = replace(known or package, needed_by=needed_by, **asked)  # type: ignore[arg-type]
        self.packages[package.key] = replace(known, needs=tuple((dict(needs) | dict(known.needs)).items()))

    def refuse(self, requirement: Requirement, error: NotFetchedError, needed_by: str) -> None:
        package = Dependency(requirement.registry, requirement.name, error.state, requirement.place)
        self._note(replace(package, wanted=requirement.wanted, detail=error.detail, needed_by=needed_by))

    def is_elsewhere(self, requirement: Requirement, needed_by: str) -> bool:
        """Records it if so."""
        if package := self._from_elsewhere(requirement):
            self._note(replace(package, needed_by=needed_by))
        return package is not None

    def _note(self, package: Dependency) -> None:
        self._others.setdefault((package.registry, package.name, package.detail), package)
