"""Finds skills that were not named: the installed ones, and those that hold given files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from skillsentry.config.agent_hosts import agent_hosts
from skillsentry.domain.errors import InputError

_MAIN_NAMES = {"skill.md", "skills.md"}


def installed_skills(home: Path, current: Path) -> list[Path]:
    """Each once, though installers link one shared copy into many hosts."""
    seen: set[Path] = set()
    return [skill for root in _roots(home, current) for skill in skills_below(root, seen)]


def skills_containing(files: Iterable[Path], current: Path) -> list[Path]:
    """The outermost skill around each file, since a nested SKILL.md belongs to the skill that holds it."""
    root = _up_to_repository(current)[-1]
    found: dict[Path, None] = {}
    for file in files:
        if not os.path.lexists(file):
            raise InputError(f"no such file: {file}")
        path = Path(os.path.abspath(file))
        folders = [f for f in (path, *path.parents) if f not in root.parents and _is_skill(f)]
        found.update({Path(os.path.relpath(folder, current)): None for folder in folders[-1:]})
    return list(found)


def _is_skill(folder: Path) -> bool:
    try:
        return any(name.lower() in _MAIN_NAMES for name in os.listdir(folder))
    except OSError:
        return False


def _roots(home: Path, current: Path) -> Iterator[Path]:
    projects = _up_to_repository(current)
    for host in agent_hosts().values():
        for folder in (*((host.install.user, host.install.project) if host.install else ()), *host.installed):
            if folder.startswith("~"):
                yield from host.user_folders(folder, home)
            else:
                yield from (project / folder for project in projects)


def _up_to_repository(current: Path) -> list[Path]:
    chain = [current, *current.parents]
    root = next((folder for folder in chain if os.path.exists(folder / ".git")), current)
    return chain[: chain.index(root) + 1]


def skills_below(root: Path, seen: set[Path]) -> Iterator[Path]:
    pending = [root]
    while pending:
        folder = pending.pop()
        if not os.path.isdir(folder) or (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        try:
            names = sorted(os.listdir(real), reverse=True)
        except OSError:
            yield real  # the loader says why, and the report lists it as not audited
            continue
        if _is_skill(real):
            yield real
        else:
            pending += [real / name for name in names if name != ".git"]
