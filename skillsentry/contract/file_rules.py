"""What configs/effects.yaml says about files."""

from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled


class FileRules(StrictModel):
    version: Literal[1]
    published: tuple[str, ...]
    shared_folders: tuple[str, ...]
    sets_variable: str
    dangerous_variables: str
    runs_code: dict[str, str]
    read_by_the_owner: dict[str, str]


def file_rules() -> FileRules:
    return bundled("effects.yaml", FileRules)
