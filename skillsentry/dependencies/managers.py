"""What configs/package-managers.yaml says."""

from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.dependencies import Registry


class Manager(StrictModel):
    installers: tuple[str, ...]
    runners: tuple[str, ...]
    initialisers: tuple[str, ...] = ()
    starters: tuple[str, ...]
    settings: tuple[str, ...]
    package_options: tuple[str, ...] = ()
    provider_options: tuple[str, ...]
    listing_options: tuple[str, ...] = ()
    index_options: tuple[str, ...]
    index_variables: tuple[str, ...]
    valued_options: tuple[str, ...]
    local_options: tuple[str, ...]
    public: tuple[str, ...]
    separate: tuple[str, ...] = ()

    def takes_value(self, option: str) -> bool:
        naming = (self.package_options, self.provider_options, self.listing_options, self.index_options)
        return any(option in options for options in (*naming, self.valued_options))


class Managers(StrictModel):
    version: Literal[1]
    PyPI: Manager
    npm: Manager
    wrappers: tuple[str, ...]
    blanks: tuple[str, ...]

    def of(self, registry: Registry) -> Manager:
        return self.PyPI if registry is Registry.PYPI else self.npm


def managers() -> Managers:
    return bundled("package-managers.yaml", Managers)
