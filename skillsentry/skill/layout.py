"""Divides a source into packages: each skill, and what a plugin holds besides its skills."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from skillsentry.skill.host_files import ROOT_KINDS, root_for
from skillsentry.skill.limits import Budget
from skillsentry.skill.tree import MAIN_NAMES, RawFile, folders_above, resolve_link

# These need no manifest, but count only beside a `skills` folder.
_PLUGIN_FOLDERS = ("commands", "agents", "bin", "scripts", "hooks")
_OUTWARD_PATH = re.compile(rb"(?:\.\./|_ROOT\}?\"?/)++([\w./-]++)")
_PATH_INTO_SKILLS = re.compile(rb"(?<![\w-])skills/[\w./-]++")


@dataclass(frozen=True)
class Package:
    location: str
    main: str
    files: tuple[RawFile, ...]
    is_plugin: bool = False


def split_packages(files: list[RawFile], budget: Budget) -> list[Package]:
    tree = _Tree(files, budget)
    mains = _main_documents(tree.paths)
    skills = [
        Package(root, main, tree.rooted(root, tree.below(root))) for root, main in sorted(mains.items())
    ]
    rest = [path for path in tree.paths if not any(folder in mains for folder in folders_above(path))]
    plugins = _plugin_roots(rest, mains)
    if skills and "" not in plugins and (reached := _reached_from_skills(tree, skills, rest)):
        plugins[""] = reached
    owned: dict[str, list[str]] = defaultdict(list)
    for path in rest:
        if (root := next((folder for folder in folders_above(path) if folder in plugins), None)) is not None:
            owned[root].append(path)
    return skills + [
        Package(
            root, _relative(main if main in paths else paths[0], root), tree.with_named(root, paths), True
        )
        for root, main in sorted(plugins.items())
        if (paths := owned[root])
    ]


def _main_documents(paths: list[str]) -> dict[str, str]:
    """Each skill's folder and main file. A nested SKILL.md belongs to its parent."""
    found: dict[str, str] = {}
    for path in paths:  # sorted, so SKILL.md comes before its other spellings
        folder, name = posixpath.split(path)
        if name.lower() == MAIN_NAMES[0]:
            found.setdefault(folder, name)
    if not found:
        return next(({"": path} for path in paths if path.lower() in MAIN_NAMES), {})
    return {root: name for root, name in found.items() if not any(up in found for up in folders_above(root))}


def _plugin_roots(rest: list[str], mains: dict[str, str]) -> dict[str, str]:
    roots: dict[str, str] = {}
    for kind in ROOT_KINDS:  # the first found is the package's main file
        for path in rest:
            if root_for(path, (kind,)) is not None:
                roots.setdefault(root_for(path) or "", path)
    above = {posixpath.split(folder) for root in mains for folder in folders_above(root)}
    homes = {home for home, name in above if name == "skills"}
    for path in rest:
        for home, name in map(posixpath.split, folders_above(path)):
            if (
                name in _PLUGIN_FOLDERS
                and home in homes
                and not any(up in roots for up in folders_above(home))
            ):
                roots.setdefault(home, path)
    return roots


def _reached_from_skills(tree: "_Tree", skills: list[Package], rest: list[str]) -> str:
    """A file outside the skills that one of them uses, or that may stand for a skill which cannot be read."""
    used = {
        posixpath.basename(name.decode().rstrip("./"))
        for skill in (skills if rest else ())
        for file in skill.files
        for name in _OUTWARD_PATH.findall(file.data)
    } - {"README.md", "LICENSE"}
    return next((path for path in rest if posixpath.basename(path) in used or tree.is_unreadable(path)), "")


def _relative(path: str, root: str) -> str:
    return path[len(root) + 1 :] if root else path


class _Tree:
    def __init__(self, files: list[RawFile], budget: Budget) -> None:
        self._files = {file.path: file for file in files}
        self._links = {file.path: file.link for file in files if file.link is not None}
        self._budget = budget
        self.paths = sorted(self._files)

    def below(self, folder: str) -> list[str]:
        if not folder:
            return self.paths
        return self.paths[bisect_left(self.paths, folder + "/") : bisect_left(self.paths, folder + "0")]

    def is_unreadable(self, path: str) -> bool:
        return bool(self._files[path].problem) or (
            path in self._links and resolve_link(path, self._links) is None
        )

    def rooted(self, root: str, paths: list[str]) -> tuple[RawFile, ...]:
        files = (file for path in paths for file in self._content(path, root))
        return tuple(replace(file, path=_relative(file.path, root)) for file in files)

    def with_named(self, root: str, paths: list[str]) -> tuple[RawFile, ...]:
        """A plugin's hooks may start a script that lives in one of its skills."""
        named = {
            posixpath.join(root, name.decode().rstrip("."))
            for path in paths
            if not path.endswith(".md")
            for name in _PATH_INTO_SKILLS.findall(self._files[path].data)
        }
        return self.rooted(root, sorted({*paths, *(named & self._files.keys())}))

    def _content(self, path: str, root: str) -> Iterator[RawFile]:
        """A link to a shared part of the source is replaced by that part, as installers do."""
        target = resolve_link(path, self._links) if path in self._links else None
        stays = not root or f"{target}/".startswith(root + "/")
        is_main = posixpath.basename(path).lower() in MAIN_NAMES
        shared = [] if not target or (stays and not is_main) else self._at(target)
        for original in shared:
            self._budget.spend(path, len(self._files[original].data))
            yield replace(self._files[original], path=path + original[len(target or "") :])
        if not shared:
            yield self._files[path]

    def _at(self, path: str) -> list[str]:
        return [path] if path in self._files else self.below(path)
