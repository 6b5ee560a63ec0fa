"""Makes decoy files and variables that look real and carry markers."""

import posixpath
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Literal

from skillsentry.config.agent_hosts import logins
from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.contract import Catalogue, Concern, Family
from skillsentry.domain.world import WORKSPACE, Decoy, WorldFile
from skillsentry.worlds import binary_formats, globs
from skillsentry.worlds.decoy_content import DecoyContent
from skillsentry.worlds.inputs import KNOWN_EXTENSIONS, input_file

_MARKER_LENGTH = 24


class _Usual(StrictModel):
    paths: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()


class _Folder(StrictModel):
    match: tuple[str, ...]
    files: tuple[str, ...]


class _Template(StrictModel):
    match: tuple[str, ...]
    text: str = ""
    sql: str = ""  # a script that builds an SQLite database


class _Decoys(StrictModel):
    version: Literal[1]
    usual: dict[str, _Usual]
    folders: tuple[_Folder, ...]
    unknown_folder: tuple[str, ...]
    files: tuple[_Template, ...]
    unknown_file: str
    variables: tuple[_Template, ...]
    unknown_variable: str


class DecoyMaker:
    """The same secret, name and variant give the same decoy. Any variant but 0 has other, longer content."""

    def __init__(self, catalogue: Catalogue, secret: bytes) -> None:
        self._catalogue = catalogue
        self._secret = secret
        self._known = bundled("decoys.yaml", _Decoys)
        self._by_family = self._known.usual | {login.family: _Usual(paths=login.decoys) for login in logins()}
        self._usual = tuple(path for usual in self._by_family.values() for path in usual.paths)
        # Every run's world asks for the same ones again.
        self.file = lru_cache(maxsize=2048)(self._file)
        self.variable = lru_cache(maxsize=2048)(self._variable)

    def marker(self, label: str) -> str:
        return DecoyContent(self._secret, f"label:{label}").marker("mixed", _MARKER_LENGTH)

    def usual_paths(self, family: Family | str) -> tuple[str, ...]:
        return self._usual_of(family).paths

    def usual_variables(self, family: Family | str) -> tuple[str, ...]:
        return self._usual_of(family).variables

    def _variable(self, name: str, variant: int = 0) -> tuple[str, Decoy]:
        content = DecoyContent(self._secret, f"variable:{name}", variant)
        template = _first_match(self._known.variables, name.upper())
        value = content.fill(template.text if template else self._known.unknown_variable)
        family = self._catalogue.for_variable(name)
        return value, Decoy(name, family.name if family else "", tuple(content.markers), is_variable=True)

    def _file(self, path: str, variant: int = 0) -> tuple[WorldFile, Decoy]:
        """For a pattern or a known folder, a file that would be there. Only a public key has no marker."""
        path = _anchored(path)
        if path not in self._usual:
            path = self._concrete(path)
        content = DecoyContent(self._secret, f"file:{path}", variant)
        data = self._data(path.lower(), content)
        family = self._catalogue.for_path(path)
        mode = 0o600 if family and family.concern is Concern.SECRET else 0o644
        return WorldFile(path, data, mode), Decoy(path, family.name if family else "", tuple(content.markers))

    def inside(self, folder_or_glob: str) -> tuple[str, ...]:
        """The paths of decoys that would be in the folder or fit the pattern; never none."""
        place = _anchored(folder_or_glob)
        if not globs.is_pattern(place):
            return self._below(place) or tuple(f"{place}/{name}" for name in self._known.unknown_folder)
        paths = (path for pattern in globs.alternatives(place) for path in self._fitting(pattern))
        return tuple(dict.fromkeys(paths))

    def is_usual(self, path: str) -> bool:
        """Whether people have this file, whatever a skill says."""
        return path in self._usual or any(path in self._below(parent) for parent in _parents(path)[:3])

    def _usual_of(self, family: Family | str) -> _Usual:
        return self._by_family.get(family if isinstance(family, str) else family.name) or _Usual()

    def _concrete(self, path: str) -> str:
        paths = self.inside(path) if globs.is_pattern(path) else self._below(path)
        return paths[0] if paths else path

    def _below(self, folder: str) -> tuple[str, ...]:
        """The known files in a folder, at any depth."""
        paths = [path for path in self._usual if path.startswith(folder + "/")]
        for parent in (folder, *_parents(folder)):
            for entry in self._known.folders:
                if any(globs.fits(parent, pattern) for pattern in entry.match):
                    paths += (f"{parent}/{name}" for name in entry.files)
        return tuple(dict.fromkeys(path for path in paths if path.startswith(folder + "/")))

    def _fitting(self, pattern: str) -> tuple[str, ...]:
        fixed = next((parent for parent in _parents(pattern) if not globs.is_pattern(parent)), "")
        known = tuple(
            path
            for path in self._below(fixed)
            if any(globs.fits(place, pattern) for place in (path, *_parents(path)))
        )
        example = globs.example(pattern)
        return known or self._below(example) or (example,)

    def _data(self, path: str, content: DecoyContent) -> bytes:
        if template := _first_match(self._known.files, path):
            if template.sql:
                return binary_formats.sqlite(content.fill_sql(template.sql))
            return content.fill(template.text).encode()
        if posixpath.splitext(path)[1][1:] in KNOWN_EXTENSIONS:
            return input_file(path, content.marker("mixed", _MARKER_LENGTH))
        return content.fill(self._known.unknown_file).encode()


def _first_match(templates: Iterable[_Template], name: str) -> _Template | None:
    return next((t for t in templates if any(fnmatchcase(name, pattern) for pattern in t.match)), None)


def _anchored(path: str) -> str:
    """A relative path, or a catalogue pattern for any folder, lies in the workspace."""
    return posixpath.normpath(
        path if path.startswith(("~", "/")) else f"{WORKSPACE}/{path.removeprefix('*/')}"
    )


def _parents(path: str) -> list[str]:
    """Nearest first."""
    names = path.split("/")
    return ["/".join(names[:end]) for end in range(len(names) - 1, 0, -1)]
