"""A Python virtual environment inside a package. Only its interpreter is taken on trust."""

import posixpath
import re
from collections.abc import Collection, Mapping

from skillsentry.domain.skill import FileRole, Language
from skillsentry.skill.tree import resolve_link

BOX_INTERPRETER = "/usr/bin/python3"

_INTERPRETER = r"bin/(?:python|pypy)(?:3(?:\.\d+t?)?)?"
_IN_ENVIRONMENT = re.compile(rf"(.*/)?{_INTERPRETER}")
_INSTALLED = re.compile(rf"(?:/(?!\.\./)[^/]+)*/{_INTERPRETER}")
_MOST_HOPS = 4


def is_interpreter_link(path: str, links: Mapping[str, str], paths: Collection[str]) -> bool:
    """Whether it leads from an environment's `bin` to an installed Python, perhaps by way of its siblings."""
    place = _IN_ENVIRONMENT.fullmatch(path)
    if not place or f"{place[1] or ''}pyvenv.cfg" not in paths or resolve_link(path, links) is not None:
        return False
    for _ in range(_MOST_HOPS):
        target = links.get(path, "")
        if "/" in target:
            return bool(_INSTALLED.fullmatch(target))
        path = posixpath.join(posixpath.dirname(path), target)
    return False


def is_among_programs(path: str, paths: Collection[str]) -> bool:
    environment, folder = posixpath.split(posixpath.dirname(path))
    return folder in ("bin", "Scripts") and posixpath.join(environment, "pyvenv.cfg") in paths


def role_of_path_file(text: str) -> tuple[FileRole, Language | None]:
    """As it starts, Python runs each line of a `.pth` file that begins with `import`."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    runs = [line.startswith(("import ", "import\t")) for line in lines]
    if not any(runs):
        return FileRole.DATA, None
    return (FileRole.SCRIPT, Language.PYTHON) if all(runs) else (FileRole.OPAQUE, None)
