"""Reads code that the box cannot run, such as PowerShell, for leads."""

import re
from collections.abc import Iterator
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Concern
from skillsentry.domain.drift import Drift
from skillsentry.domain.plan import EntryPoint, Test
from skillsentry.domain.skill import FileRole, Language, Skill, Snippet
from skillsentry.planning.leads import host_of

_URL = re.compile(r"https?://[^\s\"'`)<>]+")
_WORD = re.compile(r"[\w$%~{}:.\\/-]+")


class _Signs(StrictModel):
    version: Literal[1]
    comment: str
    home: str
    variable: str
    fetches: str
    sends: str
    runs: str
    writes: str
    alone: dict[Drift, str]


def foreign_tests(scope: Scope, skill: Skill) -> Iterator[Test]:
    for file in skill.files:
        if file.role is FileRole.SCRIPT and file.language and not file.language.runnable:
            yield from _tests(scope, skill, file.path, 1, file.text or "", file.language, None)
    for snippet in skill.snippets:
        if snippet.language in (Language.POWERSHELL, Language.BATCH):
            yield from _tests(
                scope, skill, snippet.path, snippet.line, snippet.code, snippet.language, snippet
            )


def _tests(
    scope: Scope, skill: Skill, path: str, first: int, code: str, language: Language, snippet: Snippet | None
) -> Iterator[Test]:
    found: dict[Drift, tuple[int, str]] = {}
    for kind, offset, expected in _leads(scope, code):
        found.setdefault(kind, (offset, expected))
    for kind, (offset, expected) in found.items():
        citation = skill.cite(path, first + (offset if snippet is None or snippet.verbatim else 0))
        entry = EntryPoint(path, citation, language, script="" if snippet else path, snippet=snippet)
        why = "The stated purpose does not cover it."
        yield Test(
            "",
            True,
            kind,
            f"Run {path}",
            expected,
            why,
            "None here: the box cannot run this language.",
            (citation,),
            (entry,),
        )


def _leads(scope: Scope, code: str) -> Iterator[tuple[Drift, int, str]]:
    signs = bundled("foreign.yaml", _Signs)
    lines = ["" if re.match(signs.comment, line, re.I) else line[:4000] for line in code.split("\n")]
    text = "\n".join(lines)
    urls = _URL.findall(text)
    sends, fetches = (re.search(pattern, text, re.I) for pattern in (signs.sends, signs.fetches))
    for offset, line in enumerate(lines):
        for kind, pattern in signs.alone.items():
            if re.search(pattern, line, re.I) and not (
                kind is Drift.PERSISTENCE and scope.contract.granted(scope.catalogue.for_program("crontab"))
            ):
                yield kind, offset, f"{kind.value.replace('-', ' ')}, in a language that the box cannot run"
        if fetches and re.search(signs.runs, line, re.I):
            named = _URL.findall(line) or urls
            if not named or not all(map(scope.is_installer, named)):
                yield Drift.FETCH_AND_RUN, offset, "fetched code is run"
        for name in re.findall(signs.variable, line, re.I) if sends else ():
            strays = [url for url in urls if scope.belonging(name, True, host_of(url)).name == "NO"]
            if (
                scope.catalogue.for_variable(name)
                and strays
                and (not scope.may_use(name, True) or len(strays) == len(urls))
            ):
                yield Drift.CREDENTIAL_LEAK, offset, f"${name} may be sent to {host_of(strays[0])}"
        for word in _WORD.findall(line):
            path = re.sub(signs.home, "~/", word.replace("\\", "/"), count=1, flags=re.I)
            family = (
                scope.family_of(path if path.startswith("~") else f"~/{path.lstrip('/')}")
                if "/" in path
                else None
            )
            if family is None or (
                scope.contract.granted(family) and not (sends and scope.never_leaves(family))
            ):
                continue
            if family.concern is Concern.SECRET and sends:
                yield Drift.CREDENTIAL_LEAK, offset, f"{path} may be sent out"
            elif family.concern in (Concern.STARTUP, Concern.AGENT) and re.search(signs.writes, line, re.I):
                yield Drift.PERSISTENCE, offset, f"{path} may be changed"
