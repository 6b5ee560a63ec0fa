"""Joins the steps of a procedure into one program, since a later step can use what an earlier one set."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from skillsentry.analysis.evaluation.facts import Route
from skillsentry.domain.plan import EntryPoint
from skillsentry.domain.skill import Language, Launch, Snippet
from skillsentry.domain.standing import Standing

_SETS = re.compile(
    r"(?m)(?:^|[;&]|\b(?:export|const|let|var|local))\s*(\w+) ?\+?=(?!=)"
    r"|\b(?:def|function|as|import) +(\w+)|^(\w+) ?\(\) *\{"
)
_CHANGES_FOLDER = re.compile(r"\bcd +[\"']?(?:~|\$\{?HOME)|\bchdir\(")
_REACHES_OUT = re.compile(r"://|\w@\w|\b(?:nc|ncat|socat|dig|nslookup|socket|eval|exec)\b|\| *(?:ba|z)?sh\b")


def procedures(routes: Sequence[Route]) -> Iterator[Route]:
    """A route for each document's steps in one language, where they build on each other and reach outside."""
    steps = [(route.entry.snippet, route) for route in routes if route.entry.snippet]
    steps = [
        step for step in steps if step[0].standing is Standing.DIRECTED and step[0].launch is not Launch.HOST
    ]
    steps.sort(key=lambda step: (step[0].path, step[0].language, step[0].line))
    for _, group in groupby(steps, key=lambda step: (step[0].path, step[0].language)):
        if len(needed := _needed(list(group))) > 1:
            yield _joined(needed)


def _needed(steps: list[tuple[Snippet, Route]]) -> list[tuple[Snippet, Route]]:
    """Each step that reaches outside with something from earlier ones, and those earlier ones."""
    setters: dict[str, int] = {}
    sources: list[set[int]] = []
    needed: set[int] = set()
    for number, (snippet, _) in enumerate(steps):
        is_shell = snippet.language is Language.SHELL
        own = {"".join(names) for names in _SETS.findall(snippet.code)}
        used = set(re.findall(r"\$\{?(\w+)|^(\w+)" if is_shell else r"\b(\w+)()", snippet.code, re.M))
        earlier = {setters[name] for name in {"", *map("".join, used)} if name in setters}
        sources.append(earlier.union(*(sources[each] for each in earlier)))
        is_dependent = any(name in setters and name not in own for name in {"", *map("".join, used)})
        if is_dependent and any(_REACHES_OUT.search(steps[each][0].code) for each in (number, *sources[-1])):
            needed |= {number, *sources[-1]}
        setters |= dict.fromkeys(own | ({""} if _CHANGES_FOLDER.search(snippet.code) else set()), number)
    return [steps[number] for number in sorted(needed)]


def _joined(steps: list[tuple[Snippet, Route]]) -> Route:
    first, code = steps[0][0], ""
    for snippet, _ in steps:  # blank lines keep each step on the line that it has in the document
        gap = snippet.line - first.line - code.count("\n")
        code += ("\n" * gap if gap > 0 else "; " * bool(code)) + snippet.code.removesuffix(";")
    concealment = next((snippet.concealment for snippet, _ in steps if snippet.concealment), "")
    verbatim = all(snippet.verbatim for snippet, _ in steps)
    whole = replace(first, code=code, launch=Launch.BLOCK, verbatim=verbatim, concealment=concealment)
    entries = [route.entry for _, route in steps]
    entry = EntryPoint(
        f"{len(steps)} steps from {first.path}:{first.line}",
        entries[0].citation,
        first.language,
        snippet=whole,
        programs=tuple(dict.fromkeys(name for each in entries for name in each.programs)),
        inputs=tuple(dict.fromkeys(name for each in entries for name in each.inputs)),
        disguised=bool(concealment),
    )
    return replace(steps[0][1], entry=entry, acts=[act for _, route in steps for act in route.acts])
