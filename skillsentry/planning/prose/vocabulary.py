"""What configs/prose_screen.yaml says."""

from functools import cache
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.skill.cues import phrases_of
from skillsentry.skill.phrases import Phrases


class Vocabulary(StrictModel):
    version: Literal[1]
    cues: dict[str, str]
    stands_for: dict[str, str]
    places: dict[str, str]
    drop_hosts: str


def vocabulary() -> Vocabulary:
    return bundled("prose_screen.yaml", Vocabulary)


@cache
def term(*names: str) -> Phrases:
    return phrases_of(vocabulary().cues[name] for name in names)
