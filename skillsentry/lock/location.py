"""Which lock file applies, and how it spells a path."""

import os
from pathlib import Path

NAME = "skillsentry.lock"


def user_lock() -> Path:
    base = os.environ.get("XDG_CONFIG_HOME", "")
    return Path(
        os.path.realpath(Path(base if os.path.isabs(base) else Path.home() / ".config", "skillsentry", NAME))
    )


def named_lock(given: str) -> Path:
    """A folder stands for the lock file in it."""
    path = Path(given).expanduser()
    return real_place(path / NAME if os.path.isdir(path) else path)


def project_lock(start: Path) -> Path | None:
    """In the nearest folder that has one or is a repository's root. The home is no project."""
    home = os.path.realpath(Path.home())
    for folder in (start := Path(os.path.realpath(start)), *start.parents):
        if str(folder) == home:
            break
        if os.path.lexists(folder / NAME) or os.path.lexists(folder / ".git"):
            return folder / NAME
    return None


def lock_for(place: Path, current: Path, given: str | None) -> Path:
    """A project's lock is committed, so it holds nothing that lies outside the project."""
    if given:
        return named_lock(given)
    project = project_lock(current)
    return project if project and real_place(place).is_relative_to(project.parent) else user_lock()


def real_place(path: Path) -> Path:
    """Links above it are followed, and it is not."""
    whole = Path(os.path.abspath(path))
    return Path(os.path.realpath(whole.parent), whole.name)


def spelled(path: Path, lock: Path | None = None) -> str:
    """So that it holds in every clone of a project, and in a home that has moved."""
    if lock and lock != user_lock() and path.is_relative_to(lock.parent):
        relative = path.relative_to(lock.parent).as_posix()
        return "./" + relative if relative.startswith("~") else relative
    home = Path(os.path.realpath(Path.home()))
    return f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else path.as_posix()


def meant(spelling: str, lock: Path) -> Path:
    return real_place(Path.home() / spelling[2:] if spelling.startswith("~/") else lock.parent / spelling)


def shown(path: Path) -> str:
    """For people: from the current folder, or else from the home."""
    current = Path.cwd()
    return path.relative_to(current).as_posix() if path.is_relative_to(current) else spelled(path)
