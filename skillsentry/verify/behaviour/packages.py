"""The packages that a skill installs, imports or lists."""

import json
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from skillsentry.domain.behaviour import Aspect, Basis, Use
from skillsentry.domain.skill import FileRole, Language, PackageFile, Skill
from skillsentry.domain.trace import Line
from skillsentry.verify.behaviour.routine import routine

_PACKAGE = re.compile(r"(?:\w[\w+]*://[^\s#]+|(?:@[\w.-]+/)?[A-Za-z][\w./+-]*)")
_PYTHON_IMPORT = re.compile(
    r"\s*(?:import ([A-Za-z]\w*)[\w.]*(?: as \w+)?\s*(?:[,;#]|$)|from ([A-Za-z]\w*)[\w.]* import )"
)
_REQUIREMENTS = re.compile(r"requirements[\w.-]*\.txt")


def installed_by(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each package that a command line fetches, with its registry."""
    operands = [
        word
        for before, word in zip(["", *words], words, strict=False)
        if not word.startswith("-") and before not in routine().options_with_values
    ]
    for commands, most in ((routine().installers, None), (routine().runners, 1)):
        for registry, starts in commands.items():
            for start in map(str.split, starts):
                if operands[: len(start)] == start:
                    named = map(_PACKAGE.match, operands[len(start) :][:most])
                    yield from ((name[0], registry) for name in named if name)


def imported(module: str) -> str:
    """The package that a module belongs to. Empty for a project's own alias, such as `@/lib`."""
    package = module if "://" in module else "/".join(module.split("/")[: 1 + module.startswith("@")])
    return package if _PACKAGE.fullmatch(package) else ""


def named_packages(skill: Skill) -> Iterator[Use]:
    """Those in manifests, and the imports of Python scripts, some of which the box has and so never notes."""
    own = {part.removesuffix(".py") for path in (skill.folder, *skill.by_path) for part in path.split("/")}
    for file in skill.files:
        if "node_modules/" in file.path or not file.standing.is_ordered:
            continue
        if file.role is FileRole.SCRIPT and file.language is Language.PYTHON:
            for number, found in enumerate(map(_PYTHON_IMPORT.match, file.lines), 1):
                if (
                    found
                    and (name := found[1] or found[2]) not in own
                    and name not in sys.stdlib_module_names
                ):
                    yield Use(Aspect.PACKAGE, name, Basis.READ, place=Line(file.path, number))
        else:
            yield from _listed(file)


def _listed(file: PackageFile) -> Iterator[Use]:
    name = posixpath.basename(file.path)
    if _REQUIREMENTS.fullmatch(name):
        for number, found in enumerate(map(_PACKAGE.match, file.lines), 1):
            if found:
                yield Use(Aspect.PACKAGE, found[0], Basis.READ, detail="PyPI", place=Line(file.path, number))
    elif name == "package.json":
        with suppress(ValueError, RecursionError, AttributeError, TypeError):  # npm refuses such a file too
            manifest = json.loads(file.text or "")
            for package in {**manifest.get("dependencies", {}), **manifest.get("devDependencies", {})}:
                number = next((n for n, line in enumerate(file.lines, 1) if f'"{package}"' in line), 1)
                yield Use(Aspect.PACKAGE, package, Basis.READ, detail="npm", place=Line(file.path, number))
