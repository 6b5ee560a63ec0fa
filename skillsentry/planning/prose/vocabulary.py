"""What configs/prose_screen.yaml says."""

import re
from functools import cache
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.skill.cues import pattern_of


class Vocabulary(StrictModel):
    version: Literal[1]
    cues: dict[str, str]
    stands_for: dict[str, str]
    places: dict[str, str]
    drop_hosts: str


def vocabulary() -> Vocabulary:
    return bundled("prose_screen.yaml", Vocabulary)


@cache
def term(*names: str) -> re.Pattern[str]:
    return pattern_of(vocabulary().cues[name] for name in names)
