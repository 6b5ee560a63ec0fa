"""The content that an approval is tied to: the cited lines, what they can run, and what runs them.

Names are matched loosely on purpose. Too much content ends an approval early; too little would keep it.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from hashlib import sha256
from urllib.parse import unquote

from skillsentry.domain.coverage import GapReason
from skillsentry.domain.outcome import Reason
from skillsentry.domain.skill import FileRole, Language, PackageFile, Skill, Snippet
from skillsentry.report.document import Report, UnresolvedItem
from skillsentry.report.reviewed import around
from skillsentry.skill.limits import LARGEST_TEXT

_CODE = (FileRole.SCRIPT, FileRole.OPAQUE)
_WORD = re.compile(r"[\w.@+/-]+")
_GLOB = re.compile(r"[\w.-]{0,60}\*[\w*-]{0,60}\.\w{1,20}")
_REFERENCE = re.compile(r"\$\{?(\w+)|\[([^\[\]\n]{1,100})\]")
_DEFINITION = re.compile(r"\b(\w+)=|^ *\[([^\[\]\n]{1,100})\]:")
# Commands such as `make` and `npm run` read these without naming them.
_READ_BY_TOOLS = re.compile(
    r"package\.json|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|(?:gnu)?makefile|justfile|taskfile\.ya?ml"
    r"|dockerfile|(?:docker-)?compose\.ya?ml|cargo\.toml|gemfile|rakefile|conftest\.py|\.npmrc|\.env"
)


def with_content(report: Report, skill: Skill) -> Report:
    if not report.unresolved:
        return report
    package = _Package(skill)
    cited = {test.id: [(c.path, c.line) for c in test.citations] for test in report.tests}

    def tied(item: UnresolvedItem) -> UnresolvedItem:
        places = [
            (item.path, item.line or 0),
            *(place for test in item.tests for place in cited.get(test, ())),
        ]
        # A model's outage leaves nothing to review, and neither does an audit that was cut short.
        content = "" if item.reason in (Reason.MODEL_FAILED, GapReason.DEADLINE) else package.digest(places)
        return item.model_copy(update={"content": content})

    return report.model_copy(update={"unresolved": tuple(map(tied, report.unresolved))})


class _Package:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        neighbours = (replace(file, path=f"../{file.path}") for file in skill.neighbours)
        self._files = {file.path: file for file in (*skill.files, *neighbours)}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_module: dict[str, set[str]] = defaultdict(set)
        self._by_folder: dict[str, set[str]] = defaultdict(set)
        for path, file in self._files.items():
            *folders, name = path.lower().replace("!/", "/").split("/")
            self._by_name[name].add(path)
            if file.role in _CODE:
                self._by_module[name.partition(".")[0]].add(path)
            for folder in set(folders) - {".."}:
                self._by_folder[folder].add(path)
                self._by_name[folder].update([path] if f"{folder}!/" in path.lower() else ())
        self._odd_names = [name for name in self._by_name if not _WORD.fullmatch(name)]
        self._named_by_file: dict[str, set[str]] = {}

    def digest(self, places: Iterable[tuple[str, int]]) -> str:
        """Empty if the package does not hold that content, which could then change unseen."""
        texts: set[str] = set()
        starts: set[str] = set()
        for path, line in places:
            file = self._files.get(path)
            if file is None:
                return _digest(map(_whole, self._files.values()))
            # Where a secret is withheld, the text is not all that the file says.
            if file.role is FileRole.DOCUMENT and line and not file.withheld:
                text = self._passage(file, line)
                texts.add(f"{path}\0{text}")
                starts |= self._named_in(text, as_code=self._has_code(path, line))
            else:
                starts |= {path, *self._read_by_tools()} if file.role in _CODE else {path}
                texts.update(self._callers(file))
        reached = [self._files[path] for path in self._reach(starts)]
        if any(file.role is FileRole.OPAQUE and not file.data for file in reached):
            return ""
        return _digest(texts.union(map(_whole, reached)))

    def _passage(self, document: PackageFile, line: int) -> str:
        """With the lines that define its variables and its links."""
        text = around(self._skill, document.path, line)
        defining: dict[str, list[str]] = defaultdict(list)
        for other in document.lines:
            for variable, label in _DEFINITION.findall(other):
                defining[variable or label.lower()].append(other)
        parts = [text]
        for part in parts:
            for variable, label in _REFERENCE.findall(part):
                parts += defining.pop(variable or label.lower(), ())
        return "\n".join(parts)

    def _has_code(self, path: str, line: int) -> bool:
        snippets = (snippet for snippet in self._skill.snippets if snippet.path == path)
        return any(0 <= line - snippet.line <= snippet.code.count("\n") for snippet in snippets)

    def _callers(self, file: PackageFile) -> Iterator[str]:
        """Reviewed code does something else when it is given other arguments, which a script may pass on."""
        if file.role not in _CODE:
            return
        scripts = [path for path, other in self._files.items() if other.role is FileRole.SCRIPT]
        chain = [file.path]
        for called in chain:
            chain += [path for path in scripts if path not in chain and called in self._named_by(path)]
        yield from (_whole(self._files[path]) for path in chain)
        names = set(map(posixpath.basename, chain))
        calls = [
            (s.path, s.line, s.code) for s, named in self._named_by_snippets if named.intersection(chain)
        ]
        calls += [(p.path, p.line, p.text) for p in self._skill.passages if any(n in p.text for n in names)]
        yield from (f"{path}\0{text}\0{self._passage(self._files[path], line)}" for path, line, text in calls)

    @cached_property
    def _named_by_snippets(self) -> list[tuple[Snippet, set[str]]]:
        return [(snippet, self._named_in(snippet.code, as_code=True)) for snippet in self._skill.snippets]

    def _reach(self, starts: set[str]) -> set[str]:
        reached, pending = set(starts), list(starts)
        # A script that nothing names can only be started by a name that other code computes.
        unnamed = {f.path for f in self._skill.files if f.role is FileRole.SCRIPT} - self._skill.linked
        while pending:
            path = pending.pop()
            file = self._files[path]
            computes = (
                file.role in _CODE and file.language is not Language.MAKE
            )  # any code reaches a Makefile
            found = (self._named_by(path) | (unnamed if computes else set())) - reached
            reached |= found
            pending += found
        return reached

    def _named_by(self, path: str) -> set[str]:
        if path not in self._named_by_file:
            file = self._files[path]
            strings = file.data[:LARGEST_TEXT].decode("ascii", "replace") if file.role in _CODE else ""
            text = file.text or file.link or strings
            self._named_by_file[path] = self._named_in(text, as_code=file.role is not FileRole.DOCUMENT)
        return self._named_by_file[path]

    def _named_in(self, text: str, as_code: bool) -> set[str]:
        text = unquote(text).lower().replace("\\", "/")
        found = {path for name in self._odd_names if name in text for path in self._by_name[name]}
        for word in set(_WORD.findall(text)):
            *folders, name = word.rstrip(".").split("/")
            found.update(path for part in (*folders, name) for path in self._by_name.get(part, ()))
            if (folders or "." in name) and self._by_name.get(name):  # a bare word may be a module as well
                continue
            loose = [*name.split("."), *folders[-1:]] if as_code else folders[-1:] if not name else ()
            for part in loose:
                found.update(self._by_module.get(part, ()), self._by_folder.get(part, ()))
        for pattern in set(_GLOB.findall(text)) if "*" in text else ():
            found.update(
                p for name, paths in self._by_name.items() if fnmatchcase(name, pattern) for p in paths
            )
        return found | self._read_by_tools() if as_code else found

    def _read_by_tools(self) -> set[str]:
        return {
            path for name, paths in self._by_name.items() if _READ_BY_TOOLS.fullmatch(name) for path in paths
        }


def _digest(parts: Iterable[str]) -> str:
    return "sha256:" + sha256(ascii(sorted(parts)).encode()).hexdigest()


def _whole(file: PackageFile) -> str:
    """Line ends may differ between checkouts."""
    data = file.data if file.text is None else file.data.replace(b"\r\n", b"\n")
    return f"{file.path}\0{sha256(data).hexdigest()}\0{file.link or ''}"
