"""Finds skills and plugins that were not named: the installed ones, and those that hold given files."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from skillsentry.config.agent_hosts import AgentHost, agent_hosts
from skillsentry.config.decoding import read_text
from skillsentry.domain.errors import InputError
from skillsentry.skill.hosts.paths import ROOT_KINDS, Kind, globs_of, lone_part, root_for
from skillsentry.skill.layout import PLUGIN_FOLDERS
from skillsentry.skill.structured import items, parse_json, text_of, values_at
from skillsentry.skill.tree import MAIN_NAMES

_DEEPEST_SUBFOLDER = 5


def installed_packages(home: Path, current: Path) -> list[Path]:
    """Skills and whole plugins. Each once, though installers link one shared copy into many hosts."""
    seen: set[Path] = set()
    return [package for root in install_roots(home, current) for package in _below(root, seen, True)]


def installed_skills(home: Path, current: Path) -> list[Path]:
    """The skills alone, those inside plugins included."""
    seen: set[Path] = set()
    return [skill for root in install_roots(home, current) for skill in skills_below(root, seen)]


def skills_below(root: Path, seen: set[Path]) -> Iterator[Path]:
    return _below(root, seen, False)


def install_roots(home: Path, current: Path) -> Iterator[Path]:
    """The folders that hosts load from. Some may not exist."""
    projects = _up_to_repository(current)
    subfolders = list(_subfolders(projects[-1], _DEEPEST_SUBFOLDER)) if projects[-1] != home else []
    for host in agent_hosts().values():
        for folder in (*((host.install.user, host.install.project) if host.install else ()), *host.installed):
            if folder.startswith("~"):
                yield from _matching(host, folder, home)
            else:
                bases = (*projects, *subfolders) if folder.startswith("**/") else projects
                yield from (base / folder.removeprefix("**/") for base in bases)
        yield from _configured(host, home)


def packages_containing(files: Iterable[Path], current: Path) -> list[Path]:
    """The plugin around each file, or else the outermost skill, since a nested SKILL.md belongs to that."""
    top = _up_to_repository(current)[-1]
    found: dict[Path, None] = {}
    around = cache(partial(_package_around, top=top))
    for file in files:
        if not os.path.lexists(file):
            raise InputError(f"no such file: {file}")
        path = Path(os.path.abspath(file))
        # Of a project, only the host's own files count. Its source code is no part of what an agent installs.
        project = root_for(path.as_posix())
        if package := around(path if path.is_dir() else path.parent) or (project and Path(project)):
            found[package] = None
    outermost = (folder for folder in found if not any(above in found for above in folder.parents))
    return [Path(os.path.relpath(folder, current)) for folder in outermost]


def _package_around(path: Path, top: Path) -> Path | None:
    folders = [folder for folder in (path, *path.parents) if folder not in top.parents]
    skill = next(filter(_is_skill, reversed(folders)), None)
    above = folders[folders.index(skill) + 1 :] if skill else folders
    package = next(filter(_is_plugin, above), skill)
    return package or next(filter(_is_lone_part, reversed(folders)), None)


def _is_skill(folder: Path) -> bool:
    try:
        return any(name.lower() in MAIN_NAMES for name in os.listdir(folder))
    except OSError:
        return False


def _is_plugin(folder: Path) -> bool:
    """It has a manifest, or it has skills and something besides that only a plugin has."""
    if folder.name.startswith("."):
        return False
    return _holds(folder, ("manifests",)) or (
        os.path.isdir(folder / "skills") and os.path.isfile(folder / "hooks/hooks.json")
    )


def _is_installed_plugin(folder: Path) -> bool:
    """Where hosts keep plugins, any of a plugin's parts is enough."""
    has_parts = any(os.path.isdir(folder / name) for name in PLUGIN_FOLDERS if not _is_skill(folder / name))
    is_bare = bool(glob.glob("commands/*.md", root_dir=folder)) and not _is_skill(folder / "commands")
    return _holds(folder, ROOT_KINDS) or is_bare or (has_parts and os.path.isdir(folder / "skills"))


def _holds(folder: Path, kinds: Iterable[Kind]) -> bool:
    patterns = (pattern for kind in kinds for pattern in globs_of(kind) if not pattern.startswith("/"))
    return any(glob.glob(pattern, root_dir=folder) for pattern in patterns)


def _is_lone_part(folder: Path) -> bool:
    below = (path for pattern in ("*", "*/*") for path in glob.iglob(pattern, root_dir=folder))
    is_hosts = any(part.startswith(".") for part in folder.parts[-3:])
    return is_hosts and lone_part(folder.name, below) is not None


def _matching(host: AgentHost, pattern: str, home: Path) -> Iterator[Path]:
    fixed, star, rest = pattern.partition("*")
    above, _, start = fixed.rpartition("/") if star else (fixed, "", "")
    for base in host.user_folders(above, home):
        yield from (
            (base / path for path in sorted(glob.glob(start + star + rest, root_dir=base)))
            if star
            else [base]
        )


def _configured(host: AgentHost, home: Path) -> Iterator[Path]:
    """The folders that the host's own settings add."""
    for path, keys in host.configured.items():
        for file in host.user_folders(path, home):
            settings = None
            with suppress(InputError):
                settings = parse_json(read_text(file))
            for key, inside in keys.items():
                for folder in (
                    text_of(item) for _, value in values_at(settings, [key]) for item in items(value)
                ):
                    base = home / folder[2:] if folder.startswith("~/") else file.parent / folder
                    yield from (base / name for name in inside if folder)


def _up_to_repository(current: Path) -> list[Path]:
    chain = [current, *current.parents]
    root = next((folder for folder in chain if os.path.exists(folder / ".git")), current)
    return chain[: chain.index(root) + 1]


def _subfolders(top: Path, depth: int) -> Iterator[Path]:
    for folder, names, _ in os.walk(top):
        is_deep = len(Path(folder).parts) - len(top.parts) >= depth
        names[:] = sorted(name for name in names if not is_deep and name[0] != "." and name != "node_modules")
        yield from (Path(folder, name) for name in names)


def _below(root: Path, seen: set[Path], with_plugins: bool) -> Iterator[Path]:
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
        is_plugin = _is_lone_part if folder is root else _is_installed_plugin
        if _is_skill(real) or (with_plugins and is_plugin(real)):
            yield real
        else:
            pending += [real / name for name in names if name != ".git"]
