"""What configs/routine.yaml says that nearly every program does."""

from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled


class Routine(StrictModel):
    version: Literal[1]
    programs: tuple[str, ...]
    not_commands: tuple[str, ...]
    variables: tuple[str, ...]
    settings_files: tuple[str, ...]
    folders: tuple[str, ...]
    roots: tuple[str, ...]
    installers: dict[str, tuple[str, ...]]
    runners: dict[str, tuple[str, ...]]
    options_with_values: frozenset[str]


def routine() -> Routine:
    return bundled("routine.yaml", Routine)
