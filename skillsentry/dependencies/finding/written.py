"""What a skill's files say to install."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from skillsentry.dependencies.finding import node_files, python_files
from skillsentry.dependencies.finding.commands import MANAGER, required_by
from skillsentry.dependencies.finding.shell import command_lines
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.dependencies import Requirement
from skillsentry.domain.skill import FileRole, Language, PackageFile, Skill
from skillsentry.domain.trace import Line
from skillsentry.skill.standing.documents import is_sample

_Reader = Callable[[str], Iterable[Requirement]]

_LISTING = re.compile(r"(?i)(?:.*/)?(?:[\w.-]*requirements[\w.-]*|requirements/[\w.-]+)\.(?:txt|in)")
_READERS: dict[str, _Reader] = {
    r"pyproject\.toml": python_files.in_pyproject,
    r"(uv|poetry|pdm|.*\.py)\.lock|pylock.*\.toml": python_files.in_lock,
    r"Pipfile": python_files.in_pipfile,
    r"Pipfile\.lock": python_files.in_pipfile_lock,
    r"uv\.toml": python_files.in_uv_settings,
    r"setup\.py": python_files.in_setup_script,
    r"setup\.cfg": python_files.in_setup_settings,
    r"package\.json": node_files.in_manifest,
    r"package-lock\.json|npm-shrinkwrap\.json": node_files.in_npm_lock,
    r"yarn\.lock": node_files.in_yarn_lock,
    r"pnpm-lock\.yaml": node_files.in_pnpm_lock,
    r"\.(npm|yarn)rc(\.yml)?": node_files.in_settings,
}
_MANIFEST = re.compile("|".join(_READERS), re.I)  # as on macOS and Windows
_INSTALLED = re.compile(r"(^|/)(node_modules|site-packages)/|!/")
_SHELLS = (Language.SHELL, Language.POWERSHELL, Language.BATCH)
_NAMES_A_SOURCE = re.compile(r"://|\bgit[@+]|\bgithub:")


class Reading:
    """Commands come first and lock files last, so that a package is cited where a person asked for it."""

    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._read: set[str] = set()
        self.gaps: list[Gap] = []

    def requirements(self) -> list[Requirement]:
        found = [
            each for place, code, verbatim in self._shell() for each in self._in_shell(place, code, verbatim)
        ]
        for snippet in self._skill.snippets:
            if (
                snippet.standing.is_ordered
                and snippet.language is Language.PYTHON
                and "# ///" in snippet.code
            ):
                found += self._parsed(self._skill.by_path[snippet.path], python_files.in_script, snippet.code)
        for file in sorted(self._skill.files, key=lambda file: "lock" in posixpath.basename(file.path)):
            if not _INSTALLED.search(file.path) and (file.standing.is_ordered or not is_sample(file.path)):
                found += self._in_file(file)
        return list(dict.fromkeys(found))

    def by_command(self, words: list[str], place: Line) -> Iterator[Requirement]:
        for requirement in required_by(words, partial(self._in_listing_named, place.path)):
            yield (
                requirement
                if requirement.place.path
                else replace(requirement, place=place, group=f"{place.path}:{place.number}")
            )

    def _shell(self) -> Iterator[tuple[Line, str, bool]]:
        for snippet in self._skill.snippets:
            if snippet.standing.is_ordered and snippet.language in _SHELLS:
                yield Line(snippet.path, snippet.line), snippet.code, snippet.verbatim
        for file in self._skill.files:
            is_run = file.role is FileRole.SCRIPT and file.standing.is_ordered
            if is_run and file.language in _SHELLS and not _INSTALLED.search(file.path):
                yield Line(file.path, 1), file.text or "", True

    def _in_shell(self, start: Line, code: str, is_verbatim: bool) -> Iterator[Requirement]:
        for number, words in command_lines(code) if MANAGER.search(code) else ():
            yield from self.by_command(words, Line(start.path, start.number + (number - 1) * is_verbatim))

    def _in_file(self, file: PackageFile) -> Iterator[Requirement]:
        name = posixpath.basename(file.path)
        if _LISTING.fullmatch(file.path):
            yield from self._in_listing(file)
        elif _MANIFEST.fullmatch(name):
            yield from self._parsed(
                file, next(r for known, r in _READERS.items() if re.fullmatch(known, name, re.I))
            )
        if file.role is FileRole.SCRIPT and "# /// script" in (file.text or ""):
            yield from self._parsed(file, python_files.in_script)

    def _in_listing_named(self, naming: str, path: str) -> Iterator[Requirement]:
        """Documents name a file from the skill's folder, or from wherever its author had installed it."""
        parts = path.split("/")
        tails = ("/".join(parts[start:]) for start in range(len(parts)))
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(naming), path))
        if file := next(filter(None, map(self._skill.by_path.get, (beside, *tails))), None):
            yield from self._in_listing(file)

    def _in_listing(self, file: PackageFile) -> list[Requirement]:
        if file.path in self._read:
            return []
        self._read.add(file.path)
        included = partial(self._in_listing_named, file.path)
        return self._parsed(file, partial(python_files.in_listing, listing=included))

    def _parsed(self, file: PackageFile, reader: _Reader, code: str = "") -> list[Requirement]:
        text = code or file.text or ""
        try:
            found = list(reader(text))
        except (ValueError, SyntaxError, RecursionError):
            # A package manager may take what we refuse. That matters if it could name a stranger's server.
            detail = "the packages that it lists could not be read"
            self.gaps.append(Gap(file.path, GapReason.NOT_PARSED, detail, bool(_NAMES_A_SOURCE.search(text))))
            return []
        lines = _first_lines(file) if found else {}
        is_of_a_project = _MANIFEST.fullmatch(posixpath.basename(file.path))  # a lock file pins its manifest
        group = posixpath.dirname(file.path) if is_of_a_project else file.path
        return [
            each
            if each.place.path
            else replace(each, place=Line(file.path, _line_of(each, file, lines)), group=group)
            for each in found
        ]


def _first_lines(file: PackageFile) -> dict[str, int]:
    """Where each word that could be a package's name first stands."""
    lines: dict[str, int] = {}
    for number, line in enumerate(file.lines, 1):
        for word in re.findall(r"(?:@[\w.-]+/)?\w[\w.-]*", line):
            lines.setdefault(_plain(word), number)
    return lines


def _line_of(requirement: Requirement, file: PackageFile, lines: dict[str, int]) -> int:
    if requirement.name:
        return lines.get(_plain(requirement.alias or requirement.name), 1)
    source = requirement.address or requirement.indexes[0]
    return next((number for number, line in enumerate(file.lines, 1) if source in line), 1)


def _plain(name: str) -> str:
    return name.lower().replace("_", "-").replace(".", "-")
