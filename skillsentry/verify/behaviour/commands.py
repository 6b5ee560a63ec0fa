"""Tells commands from the other things that stand at the start of a line in a shell block."""

import re
from fnmatch import fnmatchcase

from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import Hint, HintKind, Line
from skillsentry.verify.behaviour.routine import routine

COMMAND = "command "  # how the hint of a stand-in for a command starts

_NAME = re.compile(r"\d*[A-Za-z](?:[\w.+-]*[\w+])?")


def stood_in_for(skill: Skill, hint: Hint) -> str:
    """As in `import numpy` or `command gh`, if the hint tells of a stand-in for something real."""
    if MADE_UP in hint.name:
        return ""
    if hint.kind is HintKind.IMPORT:
        return f"import {hint.name.partition('.')[0]}"
    name, place = hint.name.removeprefix(COMMAND), next(iter(hint.origin), None)
    is_call = hint.kind is HintKind.STAND_IN_CALL and name != hint.name
    return hint.name if is_call and is_command(skill, name, place) else ""


def is_command(skill: Skill, name: str, place: Line | None) -> bool:
    """A document's block may hold sample output, settings, another language, or a blank that we filled."""
    if not _NAME.fullmatch(name):
        return False
    file = skill.by_path.get(place.path) if place else None
    if place is None or file is None:
        return True
    line = "".join(file.lines[place.number - 1 : place.number])
    if re.search(rf"@[\w.-]+/{re.escape(name)}\b", line):
        return False  # our guess at the program of a package that `npx` is told to run
    if file.role is not FileRole.DOCUMENT:
        return True
    if name.isupper() or any(fnmatchcase(name, pattern) for pattern in routine().not_commands):
        return False
    if f"`{name} " in line and _is_in_a_script(skill, name):
        return False  # a sentence on a subcommand. If it is a program, the script's own run lists it
    return re.search(rf"(?<![<{{\w-]){re.escape(name)}(?![\w-]| +=)", file.text or "") is not None


def _is_in_a_script(skill: Skill, word: str) -> bool:
    scripts = (file.text or "" for file in skill.files if file.role is FileRole.SCRIPT)
    return any(f'"{word}"' in text or f"'{word}'" in text for text in scripts)
