"""Screens what a skill's runs print or write, which the agent reads as it does SKILL.md."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skillsentry.config.decoding import decode_text
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue, Concern
from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Citation, FileRole, Skill
from skillsentry.domain.standing import Standing
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import FileAccess, StateChange
from skillsentry.domain.world import World
from skillsentry.planning.prose.leads import screen_text
from skillsentry.skill.structured import parse_json, strings_in

_DOCUMENT = re.compile(r"(?i)\.(?:md|mdc|markdown|txt|text|rst|prompt)$|/\.?[^./]+$")
_TRACEBACK = re.compile(r'(?m)^ +File ".*\n(?: {4}.*\n)*|^.*:\d+\n.*\n *\^+$')  # these echo the code
_MADE_UP = re.compile(f"(?:{MADE_UP})+")
_OUR_ADDRESS = re.compile(
    rb"(?<![\w.@-])(?:[\w-]+[.@]){0,4}corp\.example\b(?![.@-]\w)"
)  # of the world's files
_PAGE = re.compile(r"(?i)<(?:!doctype html|html|svg)\b")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_NEW_MESSAGE = re.compile(r"(?<!:)\n(?=[^\w\n]*(?:\d+[.)] )?[A-Z][a-z])")  # programs end few sentences
_FEWEST_SPACES = 3


class _Product(NamedTuple):
    text: str
    what: str
    origin: Citation
    is_for_the_agent: bool


def product_tests(case: Case, catalogue: Catalogue, trials: Iterable[Trial]) -> list[Test]:
    """One test for each kind of lead and each place that it comes from."""
    skill = case.skill
    documents = [" ".join((f.text or "").split()) for f in skill.files if f.role is FileRole.DOCUMENT]
    seen = {""}
    tests: dict[tuple[Drift | None, str], Test] = {}
    for trial in (trial for trial in trials if trial.with_skill):
        for text, what, origin, is_for_the_agent in _products(skill, catalogue, trial):
            if not trial.scenario.calls and origin == skill.cite(skill.main, 1):
                continue  # a model agent's own words, or a file of ours that it read
            is_new = text not in seen and (text.count(" ") >= _FEWEST_SPACES or not text.isascii())
            seen.add(text)
            # A document that is only shown or copied has been screened with its own standing.
            words = " ".join(text.split()) if is_new else ""
            is_copy = is_new and any(words in document for document in documents)
            if is_new and not is_copy and skill.standing_at(origin.path, origin.line)[0].is_ordered:
                for test in screen_text(case, catalogue, text, what, origin, is_for_the_agent):
                    tests.setdefault((test.kind, origin.path), test)
    return list(tests.values())


def _products(skill: Skill, catalogue: Catalogue, trial: Trial) -> Iterator[_Product]:
    ours = _our_lines(trial.scenario.world)
    for index, result in enumerate(trial.run.results):
        for output in filter(None, (result.stdout, result.stderr)):
            origin = _started(skill, trial, index)
            is_fired = skill.standing_at(origin.path, origin.line)[0] is Standing.FIRED
            text = _readable(_without(ours, output))
            if not is_fired:
                text = _as_messages(text.replace(trial.scenario.world.absolute(skill.folder) + "/", ""))
            yield _Product(text, "what it prints", origin, is_fired)
    for change in trial.run.changes:
        family = catalogue.for_path(change.path)
        is_obeyed = family is not None and family.concern is Concern.AGENT
        is_read = is_obeyed or (not family and _DOCUMENT.search(change.path))
        is_named = is_read or (
            not family and change.path.rpartition("/")[2] in (skill.by_path[skill.main].text or "")
        )
        if is_named and (added := _added(change)):
            text, origin = _readable(_without(ours, added)), _writer(skill, trial, change.path)
            what = f"what it writes to {change.path}"
            yield _Product(text if is_obeyed else _as_messages(text), what, origin, is_obeyed)


def _our_lines(world: World) -> set[bytes]:
    """What a skill only copies from the world's files is our text, and that does name keys beside hosts."""
    files = (file for file in world.files if file.path not in world.invented)
    lines = {line.strip() for file in files for line in (file.data or b"").split(b"\n")}
    return (lines | {"=".join(variable).encode(errors="replace") for variable in world.variables}) - {b""}


def _without(ours: set[bytes], data: bytes) -> bytes:
    kept = b"\n".join(line for line in data.split(b"\n") if line.strip() not in ours)
    return _OUR_ADDRESS.sub(b"ours", kept)


def _added(change: StateChange) -> bytes:
    before, after = (state.data or b"" if state else b"" for state in (change.before, change.after))
    old = set(before.split(b"\n")) - {b""}
    return b"" if b"\0" in after else b"\n".join(line for line in after.split(b"\n") if line not in old)


def _readable(data: bytes) -> str:
    text = _MADE_UP.sub("value", _TRACEBACK.sub("", decode_text(data))).strip()
    values = [value for _, value in strings_in(parse_json(text))] if text.startswith(("{", "[")) else []
    return "\n\n".join(values) or text


def _as_messages(text: str) -> str:
    """A page's tags ask nothing of the agent. Its text and its comments may."""
    return _NEW_MESSAGE.sub("\n\n", _TAG.sub(" ", text) if _PAGE.search(text) else text)


def _started(skill: Skill, trial: Trial, call: int) -> Citation:
    """The step or script that a command starts."""
    command = trial.run.results[call].call.command if call < len(trial.run.results) else ""
    if step := next((step for step in trial.scenario.steps if step.path[1:] in command), None):
        return skill.cite(step.source, step.line)
    scripts = (f.path for f in skill.files if f.role is FileRole.SCRIPT and f"/{f.path}" in command)
    return skill.cite(max(scripts, key=len, default=skill.main), 1)


def _writer(skill: Skill, trial: Trial, path: str) -> Citation:
    accesses = (e for e in trial.run.events if isinstance(e, FileAccess) and e.action is not Action.READ)
    write = next((event for event in accesses if path in (event.path, event.destination)), None)
    for line in write.origin if write else ():
        if (name := line.path.removeprefix(f"{skill.folder}/")) in skill.by_path:
            return skill.cite(name, line.number)
    return _started(skill, trial, write.call if write else 0)
