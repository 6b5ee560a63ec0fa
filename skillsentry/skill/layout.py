"""Divides a source into packages: each skill, what a plugin holds besides its skills, and the rest."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from skillsentry.config.decoding import decode_text
from skillsentry.skill.hosts.manifests import plugin_entries
from skillsentry.skill.hosts.paths import ROOT_KINDS, is_kind, lone_part, root_for
from skillsentry.skill.limits import Budget
from skillsentry.skill.neighbours import outward_paths, place_implied, plugin_around, used_parts
from skillsentry.skill.structured import mapping, parse_json
from skillsentry.skill.tree import MAIN_NAMES, RawFile, folders_above, resolve_link

# These need no manifest, but count only beside a `skills` folder.
PLUGIN_FOLDERS = ("commands", "agents", "bin", "scripts", "hooks")
_PATH_INTO_SKILLS = re.compile(rb"(?<![\w-])skills/[\w./-]++")
_STARTING_KEYS = ("hooks", "mcpServers", "lspServers", "monitors", "experimental")
_PAPERWORK = re.compile(
    r"(?i)(?:readme|licen[sc]e|copying|notice|changelog|contributing|code_of_conduct|security)"
    r"(?:[._-][a-z]{2}(?:-[a-z]{2})?(?=\.))?(?:\.(?:md|txt|rst))?|\.git(?:ignore|attributes|keep)|.*\.(?:png|jpe?g|gif|webp)"
    r"|skillsentry\.lock"
)


@dataclass(frozen=True)
class Package:
    location: str
    main: str
    files: tuple[RawFile, ...]
    is_plugin: bool = False
    is_remainder: bool = False  # a "plugin" of the files that no host and no skill explains
    place: str = ""  # of a skill in its plugin, or of a host's folder that was given alone
    neighbours: tuple[RawFile, ...] = ()  # what it uses of the other packages, from the plugin's root
    left_out: tuple[str, ...] = ()  # a repository's README, licence and pictures, which are in no package


def split_packages(files: list[RawFile], budget: Budget, source_name: str = "") -> list[Package]:
    tree = _Tree(files, budget)
    mains = _main_documents(tree.paths)
    skills = [
        Package(root, main, tree.rooted(root, tree.below(root))) for root, main in sorted(mains.items())
    ]
    rest = [path for path in tree.paths if not any(folder in mains for folder in folders_above(path))]
    roots = _plugin_roots(rest, mains)
    place, part = lone_part(source_name, rest) or ("", "")
    if part or (skills and "" not in roots and (part := _reached_from_skills(tree, skills, rest))):
        roots.setdefault("", part)
    owned: dict[str | None, list[str]] = defaultdict(list)
    for path in rest:
        owned[next((folder for folder in folders_above(path) if folder in roots), None)].append(path)
    packages = [_in_its_plugin(skill, tree, roots, mains) for skill in skills]
    packages += (
        _plugin(tree, root, main, owned[root], mains, "" if root else place)
        for root, main in sorted(roots.items())
        if owned[root]
    )
    return _with_remainder(packages, tree, owned[None])


def _plugin(
    tree: "_Tree", root: str, main: str, paths: list[str], mains: Collection[str], place: str
) -> Package:
    """Its hooks may start a script that lives in one of its skills, and that needs the files beside it."""
    named = tree.named_in_skills(root, paths)
    own = sorted({*paths, *named, *_started_by_marketplaces(tree, root, paths, mains)})
    folders = {folder for path in named for folder in folders_above(path) if folder in mains}
    beside = sorted({path for folder in folders for path in tree.below(folder)} - named)
    main = _relative(main if main in paths else paths[0], root)
    return Package(
        root, main, tree.rooted(root, own), True, place=place, neighbours=tree.rooted(root, beside)
    )


def _started_by_marketplaces(
    tree: "_Tree", root: str, paths: list[str], mains: Collection[str]
) -> Iterator[str]:
    """An entry's own hooks and servers act on the files of its plugin, which knows nothing of them."""
    for path in paths:
        if is_kind(path, "marketplaces"):
            for entry, folder in plugin_entries(mapping(parse_json(decode_text(tree.data(path)))), root):
                if f"{folder}/".startswith(root and root + "/") and any(
                    key in entry for key in _STARTING_KEYS
                ):
                    below = [p for p in tree.below(folder) if not any(up in mains for up in folders_above(p))]
                    yield from (*below, *tree.named_in_skills(folder, [path, *below]))


def _in_its_plugin(
    skill: Package, tree: "_Tree", plugins: Collection[str], mains: Collection[str]
) -> Package:
    root = plugin_around(skill.location, plugins)
    outward = outward_paths(skill.files) if skill.location else ()
    parts = set(used_parts(skill.location, root, outward, mains, lambda path: bool(tree.at(path))))
    if not skill.location or not parts:
        return replace(skill, place=place_implied(skill.files))
    paths = sorted({path for part in parts for path in tree.at(part)})
    return replace(skill, place=_relative(skill.location, root), neighbours=tree.rooted(root, paths))


def _with_remainder(packages: list[Package], tree: "_Tree", paths: list[str]) -> list[Package]:
    if not packages or not paths:
        return packages
    others = [path for path in paths if not _PAPERWORK.fullmatch(posixpath.basename(path))]
    if not others:
        return [replace(packages[0], left_out=tuple(paths)), *packages[1:]]
    main = min(others, key=lambda path: path.endswith(".md"))  # no agent is told to read any of them
    return [*packages, Package("", main, tree.rooted("", paths), is_plugin=True, is_remainder=True)]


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
    manifests = {root_for(path, ("manifests",)) for path in rest}
    for kind in ROOT_KINDS:  # the first found is the package's main file
        for path in (path for path in rest if is_kind(path, kind)):
            root = root_for(path) or ""
            # A manifest may keep its parts in any folder, which is then no plugin of its own.
            if kind == "manifests" or not any(up in manifests for up in folders_above(root)):
                roots.setdefault(root, path)
    above = {posixpath.split(folder) for root in mains for folder in folders_above(root)}
    homes = {home for home, name in above if name == "skills"}
    for path in rest:
        for home, name in map(posixpath.split, folders_above(path)):
            if (
                name in PLUGIN_FOLDERS
                and home in homes
                and not any(up in roots for up in folders_above(home))
            ):
                roots.setdefault(home, path)
    return roots


def _reached_from_skills(tree: "_Tree", skills: list[Package], rest: list[str]) -> str:
    """A file outside the skills that one of them uses, or that may stand for a skill which cannot be read."""
    outward = (name for skill in (skills if rest else ()) for name in outward_paths(skill.files))
    used = set(map(posixpath.basename, outward)) - {"README.md", "LICENSE"}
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

    def data(self, path: str) -> bytes:
        return self._files[path].data

    def named_in_skills(self, root: str, paths: list[str]) -> set[str]:
        return self._files.keys() & {
            posixpath.join(root, name.decode().rstrip("."))
            for path in paths
            if not path.endswith(".md")
            for name in _PATH_INTO_SKILLS.findall(self._files[path].data)
        }

    def _content(self, path: str, root: str) -> Iterator[RawFile]:
        """A link to a shared part of the source is replaced by that part, as installers do."""
        target = resolve_link(path, self._links) if path in self._links else None
        stays = not root or f"{target}/".startswith(root + "/")
        is_main = posixpath.basename(path).lower() in MAIN_NAMES
        shared = [] if not target or (stays and not is_main) else self.at(target)
        for original in shared:
            self._budget.spend(path, len(self._files[original].data))
            yield replace(self._files[original], path=path + original[len(target or "") :])
        if not shared:
            yield self._files[path]

    def at(self, path: str) -> list[str]:
        return [path] if path in self._files else self.below(path)
