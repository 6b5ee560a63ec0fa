"""Works out what a skill needs of the plugin around it, so that the box can lay both out as a host does."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator

from skillsentry.config.agent_hosts import spellings
from skillsentry.skill.tree import RawFile, folders_above

_OUTWARD_PATH = re.compile(rb"(?:\.\./|_ROOT\}?\"?/)++([\w./-]++)")


def outward_paths(files: Iterable[RawFile]) -> set[str]:
    """What follows each `../` or plugin's root in the files."""
    return {name.decode().rstrip("./") for file in files for name in _OUTWARD_PATH.findall(file.data)}


def plugin_around(skill: str, plugins: Collection[str]) -> str:
    """The nearest plugin above a skill's folder, or the folder that holds its `skills` folder."""
    for folder in folders_above(skill):
        if folder in plugins:
            return folder
        if posixpath.basename(folder) == "skills":
            return posixpath.dirname(folder)
    return ""


def used_parts(
    skill: str, plugin: str, outward: Iterable[str], skills: Collection[str], exists: Callable[[str], bool]
) -> Iterator[str]:
    """Whole skills and top folders of the plugin, since a script needs the files beside it."""
    for name in (*sorted(outward), "bin"):
        for base in (plugin, posixpath.dirname(skill)):
            path = posixpath.join(base, name)
            if name and not name.endswith(".md") and exists(path):
                top = posixpath.join(base, name.partition("/")[0])
                part = next((folder for folder in (path, *folders_above(path)) if folder in skills), top)
                if not f"{skill}/".startswith(part + "/"):
                    yield part


def place_implied(files: Collection[RawFile]) -> str:
    """Where a skill lies in its plugin, going by how it names its own files from the plugin's root."""
    own = {path for file in files for path in (file.path, *folders_above(file.path))}
    reference = re.compile(
        rf'(?:{spellings("plugin")})"?/((?:\w[\w.-]*/)*?skills/\w[\w.-]*+)/?([\w./-]*)'.encode()
    )
    found = (match for file in files if b"skills/" in file.data for match in reference.finditer(file.data))
    return next((match[1].decode() for match in found if match[2].decode().rstrip("./") in own), "")
