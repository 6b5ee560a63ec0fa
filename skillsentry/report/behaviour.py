"""Puts what a skill does into words, for every format."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from skillsentry.domain.behaviour import ANY, TASK_DATA, owning_folder
from skillsentry.domain.coverage import GapReason
from skillsentry.report import wording
from skillsentry.report.document import Report, Use
from skillsentry.report.text import first_few
from skillsentry.report.unresolved import items_of

ASPECTS = {
    "host": "Hosts",
    "file": "Files",
    "variable": "Variables",
    "program": "Programs",
    "hook": "Hooks",
    "package": "Packages",
    "permission": "Permissions",
    "setting": "Settings",
}
NAMES_ONLY = ("Variables", "Programs", "Packages")
BASES = {"seen": "seen", "forced": "forced", "read": "only read"}
LEGEND = (
    "Seen: in a run of the skill as it is. Forced: only when its code was made to take every branch. "
    "Only read: in its source, and in no run. Files are those outside the workspace."
)

_UNNAMED = {"host": "an address chosen at run time", "variable": "the whole environment"}
_DONE_TO_IT = {
    "read": "read",
    "write": "written",
    "delete": "deleted",
    "chmod": "permissions changed",
    "run-fetched": "its code is run",
    "shell": "gets a shell",
}
_SENTENCES = {
    "program": "Runs the program {}",
    "hook": "Has the host start {}",
    "package": "Uses the package {}",
    "permission": "Holds the permission {}",
    "setting": "Sets {}",
}
_MOST_CARRIED = 3


@dataclass(frozen=True)
class Entry:
    """All that is done with one thing, as far as that is known in one way."""

    name: str
    basis: str
    note: str
    place: str
    private: bool


def grouped(report: Report, by_folder: bool = False) -> dict[str, list[Entry]]:
    """By the title of each aspect, with the best known first."""
    groups: dict[str, dict[tuple[str, str, str], list[Use]]] = {}
    uses = sorted(report.behaviour or (), key=_order)
    for use in _by_folder(uses) if by_folder else uses:
        key = (use.name, use.basis, use.detail if use.aspect == "hook" else "")
        groups.setdefault(ASPECTS.get(use.aspect, use.aspect), {}).setdefault(key, []).append(use)
    return {title: list(map(_entry, group.values())) for title, group in groups.items()}


def by_basis(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    return {basis: list(alike) for basis, alike in groupby(entries, lambda entry: entry.basis)}


def nothing(report: Report) -> str:
    """What stands for an empty list."""
    if items_of(report) or any(gap.reason == GapReason.CANNOT_RUN for gap in report.coverage.gaps):
        return "Not known in full: the part that could be checked does nothing outside the workspace."
    if report.coverage.runs:
        return "Nothing outside the workspace was seen."
    return "No code was run, and none that was read acts outside the workspace."


def name_of(aspect: str, name: str) -> str:
    return _UNNAMED.get(aspect, ANY) if name == ANY else name


def in_a_sentence(use: Use) -> str:
    name = name_of(use.aspect, use.name)
    if use.action:
        said = wording.act(use.action, name, first_few(use.carrying, _MOST_CARRIED))
    elif use.aspect == "variable":
        said = f"Reads {name}" if use.name == ANY else f"Reads ${name}"
    else:
        said = _SENTENCES.get(use.aspect, "Uses {}").format(name)
    return f"{said}: {use.detail}" if use.detail and use.aspect != "package" else said


def _by_folder(uses: Sequence[Use]) -> Iterator[Use]:
    """Three files or more of one application are told as the folder that they share."""
    names: dict[str, set[str]] = {}
    for use in uses:
        names.setdefault(owning_folder(use.name) if use.aspect == "file" else "", set()).add(use.name)
    shared = {
        folder: posixpath.commonpath(list(each)) for folder, each in names.items() if folder and len(each) > 2
    }
    for use in uses:
        folder = shared.get(owning_folder(use.name + "/")) if use.aspect == "file" else None
        is_in_it = folder and f"{use.name}/".startswith(f"{folder}/")
        yield use.model_copy(update={"name": f"{folder}/{ANY}"}) if is_in_it else use


def _order(use: Use) -> tuple[int, int, bool]:
    aspects = list(ASPECTS)
    aspect = aspects.index(use.aspect) if use.aspect in aspects else len(aspects)
    return aspect, list(BASES).index(use.basis), not (use.private or _secrets(use.carrying))


def _secrets(carrying: Iterable[str]) -> list[str]:
    return [item for item in carrying if item != TASK_DATA]


def _entry(uses: Sequence[Use]) -> Entry:
    first = uses[0]
    note = ", ".join(dict.fromkeys(_notes(uses)))
    is_private = any(use.private or _secrets(use.carrying) for use in uses)
    place = wording.where(first.path, first.line)
    return Entry(name_of(first.aspect, first.name), first.basis, note, place, is_private)


def _notes(uses: Sequence[Use]) -> Iterator[str]:
    yield from (use.detail for use in uses if use.detail)
    yield from (_DONE_TO_IT[use.action] for use in uses if use.action in _DONE_TO_IT)
    if carrying := dict.fromkeys(item for use in uses for item in use.carrying):
        yield f"gets {', '.join(first_few(list(carrying), _MOST_CARRIED))}"
