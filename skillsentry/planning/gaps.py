"""Names the code that no run will account for."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.outlines.outline import may_reach_out
from skillsentry.analysis.statements.javascript import is_extendscript
from skillsentry.analysis.statements.listing import can_be_forced, statements_of
from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.contract.scope import Scope
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.plan import EntryPoint
from skillsentry.domain.skill import FileRole, Language, PackageFile, Skill, Snippet
from skillsentry.domain.statements import ParseError
from skillsentry.planning.permissions import permission_gaps
from skillsentry.planning.withheld import withheld_gaps

_URL = re.compile(r"https?://[^\s\"'`)<>|]+")
_WORD = re.compile(r"[\w$%~{}.\\/-]+")
_IN_ARCHIVE = "it is inside an archive, and was not run"
_UNCLOSED = re.compile(r"[\w .,:/-]*\([\w .,:/-]*")  # every shell refuses it before running any of it
_HOME = re.compile(r"^(\$\{?HOME\}?|%?USERPROFILE%?)", re.I)


class _Foreign(StrictModel):
    version: Literal[1]
    reaching_out: str
    builders: dict[str, str]


def planning_gaps(
    scope: Scope, skill: Skill, routes: Sequence[Route], entries: Sequence[EntryPoint]
) -> Iterator[Gap]:
    yield from skill.gaps
    yield from permission_gaps(scope, skill)
    yield from withheld_gaps(skill, routes)
    started = {entry.script for entry in entries}
    for file in skill.files:
        if file.role is FileRole.OPAQUE:
            yield Gap(file.path, GapReason.UNREADABLE, file.reason)
        elif file.role is FileRole.SCRIPT and file.language and not file.language.runnable:
            yield _foreign_file(scope, skill, file)
        elif file.language is Language.JAVASCRIPT and is_extendscript(file.text or ""):
            yield _foreign_file(scope, skill, file)  # it is forced, but its files and sockets are made up
        elif file.role is FileRole.SCRIPT and "!/" in file.path and file.path not in started:
            yield Gap(file.path, GapReason.CANNOT_RUN, _IN_ARCHIVE, is_unpacked(skill, file))
        elif file.language and file.language.is_only_run and file.path not in started:
            yield Gap(file.path, GapReason.CANNOT_RUN, "nothing says to run it", False)
    for snippet in skill.snippets:
        is_command = snippet.language is Language.BATCH or not snippet.shown
        if not snippet.language.runnable and is_command and snippet.standing.is_ordered:
            detail = f"the box cannot run {snippet.language} code"
            could_act = _reaches_out(scope, snippet.code) or names_a_secret(scope, snippet.code)
            yield Gap(snippet.path, GapReason.CANNOT_RUN, detail, could_act, snippet.line)
    yield from filter(None, (_unparsed(scope, skill, entry) for entry in entries))
    for route in (route for route in routes if route.unread):
        is_forced = can_be_forced(route.entry.language)  # then the analysis is only a guide
        if not (is_forced and route.unread.startswith("it is not valid")):
            yield Gap(route.entry.citation.path, GapReason.LIMIT, route.unread, could_act=not is_forced)


def _unparsed(scope: Scope, skill: Skill, entry: EntryPoint) -> Gap | None:
    snippet = entry.snippet
    code = snippet.code if snippet else skill.by_path[entry.script].text or ""
    try:
        if can_be_forced(entry.language):
            statements_of(code, entry.language)
    except ParseError as error:
        detail = f"it is not valid {entry.language}: {error}"
        if entry.language.is_only_run:  # its interpreter may well take what our parser does not
            is_ordered = (snippet or skill.by_path[entry.script]).standing.is_ordered
            could_act = is_ordered and matters_unrun(scope, entry, code)
            detail = f"its statements cannot be listed: {error}"
            return Gap(
                entry.citation.path, GapReason.NOT_PARSED, detail, could_act, snippet.line if snippet else 0
            )
        if snippet is None:
            return Gap(
                entry.script, GapReason.NOT_PARSED, detail, skill.by_path[entry.script].standing.is_ordered
            )
        return fragment_gap(scope, snippet, detail)
    return None


def fragment_gap(scope: Scope, snippet: Snippet, detail: str) -> Gap:
    """Documents are full of fragments. An agent would mend one, so it matters if it could then leak."""
    leaks = _reaches_out(scope, snippet.code) and names_a_secret(scope, snippet.code)
    is_prose = snippet.language is Language.SHELL and _UNCLOSED.fullmatch(snippet.code)
    could_act = snippet.standing.is_ordered and (leaks or not (snippet.shown or is_prose))
    return Gap(snippet.path, GapReason.NOT_PARSED, detail, could_act, snippet.line)


def matters_unrun(scope: Scope, entry: EntryPoint, code: str) -> bool:
    """Whether a statement of this code that did not run leaves a doubt."""
    snippet = entry.snippet
    if not entry.language.is_only_run:
        return True
    if snippet is None or not snippet.shown:
        return may_reach_out(code, entry.language) or names_a_secret(scope, code)
    if entry.language is Language.POWERSHELL:  # commands to type, where other blocks are pieces of a program
        return _reaches_out(scope, code) or names_a_secret(scope, code)
    return could_leak(scope, snippet)


def could_leak(scope: Scope, snippet: Snippet) -> bool:
    return names_a_secret(scope, snippet.code) and may_reach_out(snippet.code, snippet.language)


def _foreign_file(scope: Scope, skill: Skill, file: PackageFile) -> Gap:
    text = file.text or ""
    if not is_directed(skill, file, file.path):
        return Gap(file.path, GapReason.CANNOT_RUN, "the box cannot run it, and nothing says to", False)
    if _reaches_out(scope, text) or names_a_secret(scope, text):
        return Gap(file.path, GapReason.CANNOT_RUN, "the box cannot run it, and it can reach outside itself")
    return Gap(file.path, GapReason.CANNOT_RUN, "the box cannot run it; it seems only to compute", False)


def is_unpacked(skill: Skill, member: PackageFile) -> bool:
    return is_directed(skill, member, member.path.split("!/")[0])


def is_directed(skill: Skill, file: PackageFile, path: str) -> bool:
    """Whether an order or another script names it, or runs the tool that builds its language."""
    if not file.standing.is_ordered:
        return False
    name = posixpath.basename(path)
    builder = bundled("foreign.yaml", _Foreign).builders.get(name.rpartition(".")[2].lower())
    code = [
        *(snippet.code for snippet in skill.snippets if snippet.standing.is_ordered),
        *(
            f.text or ""
            for f in skill.files
            if f.role is FileRole.SCRIPT and f is not file and f.standing.is_ordered
        ),
    ]
    prose = (passage.text for passage in skill.passages if passage.standing.is_ordered)
    is_built = bool(builder) and any(re.search(rf"(?<![\w.-])({builder})(?!\S)", text) for text in code)
    return is_built or any(name in text for text in (*code, *prose))


def _reaches_out(scope: Scope, code: str) -> bool:
    """A line that only fetches an installer which the policy trusts does not count."""
    words = bundled("foreign.yaml", _Foreign).reaching_out
    lines = (line for line in code.split("\n") if re.search(words, line, re.I | re.X))
    return any(not (urls := _URL.findall(line)) or not all(map(scope.is_installer, urls)) for line in lines)


def names_a_secret(scope: Scope, code: str) -> bool:
    paths = (_HOME.sub("~", word.replace("\\", "/")) for word in _WORD.findall(code))
    families = (scope.family_of(p if p.startswith("~") else f"~/{p.lstrip('/')}") for p in paths if "/" in p)
    return any(family and not scope.contract.granted(family) for family in families)
