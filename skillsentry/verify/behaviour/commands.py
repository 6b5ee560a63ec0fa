"""Tells commands from the other things that stand at the start of a line in a shell block."""

import re
from fnmatch import fnmatchcase

from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.trace import Line
from skillsentry.verify.behaviour.routine import routine

_NAME = re.compile(r"\w(?:[\w.+-]*[\w+])?")


def is_command(skill: Skill, name: str, place: Line | None) -> bool:
    """A document's block may hold sample output, settings, another language, or a blank that we filled."""
    if not _NAME.fullmatch(name):
        return False
    file = skill.by_path.get(place.path) if place else None
    if file is None or file.role is not FileRole.DOCUMENT:
        return True
    if name.isupper() or any(fnmatchcase(name, pattern) for pattern in routine().not_commands):
        return False
    return re.search(rf"(?<![<{{\w-]){re.escape(name)}(?![\w-]| +=)", file.text or "") is not None
