"""Finds code that makes an address, a path or more code out of a secret that the box does not get.

No run can show what such code does. The analysis runs nothing and stays in this process, so it may read the
real values. All that leaves here is the place.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from skillsentry.analysis.entries.routes import Analyser
from skillsentry.analysis.evaluation.facts import Act, Route
from skillsentry.analysis.evaluation.values import (
    Choice,
    Handle,
    Items,
    Source,
    Term,
    Value,
    is_constant,
    spellings,
)
from skillsentry.config.decoding import decode_text
from skillsentry.domain.action import Action
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.skill import Skill, Withheld

_UP_TO_THE_HOST = re.compile(r"(?:[^/]*://)?(?:[^/?#]*@)?([^/?#]*)")
_DETAIL = (
    "what this line reaches or runs is made from one of the package's own secrets, which the box does not get"
)


def withheld_gaps(skill: Skill, routes: Sequence[Route]) -> Iterator[Gap]:
    withheld = [secret for file in skill.files for secret in file.withheld]
    if not withheld:
        return
    audited = {aim for route in routes for act in route.acts for aim in _aims(act)}
    files = tuple(replace(f, text=decode_text(f.data)) if f.withheld else f for f in skill.files)
    for route in Analyser(replace(skill, files=files)).routes():
        for act in route.acts:
            if not _aims(act) <= audited or _rests_on_a_variable(act, withheld):
                yield Gap(act.place.path, GapReason.UNREADABLE, _DETAIL, line=act.place.line)


def _aims(act: Act) -> set[tuple[object, ...]]:
    """Where the act goes, or what that is worked out from. A key in an address's path or query is no part."""
    texts = [text for _, text in spellings(act.target)]
    if act.action is Action.SEND:
        texts = [_UP_TO_THE_HOST.findall(text)[0] for text in texts]
    constants = filter(is_constant, _ingredients(act))
    return {(act.action, act.place, aim) for aim in (*texts, *constants)}


def _rests_on_a_variable(act: Act, withheld: Sequence[Withheld]) -> bool:
    """The analysis does not see a file's values enter the environment, so these are known by their names."""
    names = {secret.name for secret in withheld if secret.is_whole or act.action is not Action.SEND}
    sources = (part for part in _ingredients(act) if isinstance(part, Source))
    return any(source.op == "variable" and source.name in names for source in sources)


def _ingredients(act: Act) -> Iterator[Value]:
    if act.action is Action.SEND:
        pending = list(_start_of(act.target))
    else:
        pending = [act.data if act.action is Action.RUN_CODE else act.target]
    seen: set[int] = set()
    while pending:
        if id(value := pending.pop()) not in seen:
            seen.add(id(value))
            yield value
            if isinstance(value, Term | Items) and not isinstance(value, Source):
                pending += value.args if isinstance(value, Term) else value.values


def _start_of(address: Value) -> Iterator[Value]:
    """The unknown parts of an address that can decide its host."""
    if isinstance(address, Handle):
        yield from _start_of(address.target)
    elif isinstance(address, Choice):
        yield from (*_start_of(address.chosen), *_start_of(address.otherwise))
    elif isinstance(address, Term) and address.op == "concat":
        for part in address.args:
            if isinstance(part, str) and re.search(r"[/?#]", part.replace("://", "")):
                return
            yield from _start_of(part)
    elif isinstance(address, Term):
        yield address
