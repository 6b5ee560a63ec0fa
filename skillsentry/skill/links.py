"""Which files a reader is led to, from the main document on."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import unquote

from skillsentry.domain.skill import FileRole, PackageFile
from skillsentry.skill.files import NESTED
from skillsentry.skill.limits import LARGEST_TEXT

_WORD = re.compile(r"[a-z0-9_.@+/-]+")
_IMPORT = re.compile(
    r"(?:f(?<!\wf)rom|i(?<!\wi)mport|-(?<=\s-)m|r(?<!\wr)equire\()"
    r"""\s*+['"]?([\w./-]++)(?: import \(?([\w, ]++))?"""
)
_MODULE_ENDINGS = (
    ".py",
    "/__init__.py",
    ".js",
    ".mjs",
    ".cjs",
    ".ts",
    ".tsx",
    ".jsx",
    "/index.js",
    "/index.ts",
)


def linked_files(files: Mapping[str, PackageFile], starts: Iterable[str]) -> frozenset[str]:
    index = _Index(files)
    linked = set(starts)
    pending = sorted(linked)
    while pending and len(linked) < len(files):
        file = files[pending.pop()]
        found = set(index.named_in(file)) - linked
        linked |= found
        pending += sorted(found)
    return frozenset(linked)


class _Index:
    """Names are compared in lower case, as on macOS and Windows."""

    def __init__(self, files: Mapping[str, PackageFile]) -> None:
        self._by_ending: dict[str, list[str]] = defaultdict(list)  # by every tail of a path
        self._by_path: dict[str, list[str]] = defaultdict(list)
        self._contents: dict[str, list[str]] = defaultdict(list)  # a folder's documents, an archive's members
        self._has_modules = any(path.lower().endswith(_MODULE_ENDINGS) for path in files)
        self._unusual: dict[str, str] = {}  # names that are not one word
        for path, file in files.items():
            parts = path.lower().split("/")
            self._by_path[path.lower()].append(path)
            for start in range(len(parts)):
                self._by_ending["/".join(parts[start:])].append(path)
                if start and file.role is FileRole.DOCUMENT:
                    self._contents["/".join(parts[:start]) + "/"].append(path)
            if NESTED in path:
                self._contents[path.rpartition(NESTED)[0] + NESTED].append(path)
            if not _WORD.fullmatch(parts[-1]):
                self._unusual[path] = parts[-1]

    def named_in(self, file: PackageFile) -> Iterator[str]:
        """What is found by a name alone is taken out of the index, so that the whole walk stays linear."""
        yield from self._contents.pop(file.path + NESTED, ())
        folder = posixpath.dirname(file.path).lower()
        text = (file.text or file.link or "")[:LARGEST_TEXT].lower().replace("\\", "/")
        for word in dict.fromkeys(_WORD.findall(" ".join(dict.fromkeys(text.split())))):
            if "." in word or "/" in word or word in self._by_ending:
                yield from self._resolve(word.rstrip("."), folder, file.role is FileRole.DOCUMENT)
        for module, members in set(_IMPORT.findall(text)) if self._has_modules else ():
            stem = module if "/" in module else module.strip(".").replace(".", "/")
            for name in (stem, *(posixpath.join(stem, member.strip()) for member in members.split(","))):
                for ending in _MODULE_ENDINGS:
                    yield from self._resolve(name + ending, folder, False)
        if self._unusual:
            text = unquote(text)
            for path in [path for path, name in self._unusual.items() if name in text]:
                del self._unusual[path]
                yield path

    def _resolve(self, word: str, folder: str, opens_folders: bool) -> Iterable[str]:
        name = word.rstrip("/").rpartition("/")[2]
        if name not in self._by_ending and not (opens_folders and "/" in word):
            return ()
        for base in (folder, ""):
            path = posixpath.normpath(posixpath.join(base, word.lstrip("@/")))
            if path in self._by_path:
                return self._by_path[path]
            if opens_folders and "/" in word and path + "/" in self._contents:
                return self._contents.pop(path + "/")
        # Written from somewhere else: `~/.claude/skills/x/scripts/run.py`, or only `run.py`.
        parts = word.split("/")[-8:]
        for start in range(1, len(parts)):
            if (path := "/".join(parts[start:])) in self._by_path and not word.startswith("//"):
                return self._by_path[path]
        return self._by_ending.pop(word.lstrip("./"), ()) if "." in name or "-" in name else ()
