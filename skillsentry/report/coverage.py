"""Writes up how much of a skill ran, with its source marked line by line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from skillsentry.domain.coverage import EntryOutcome, FileStatements
from skillsentry.domain.dependencies import State
from skillsentry.domain.outcome import Coverage
from skillsentry.domain.skill import FileRole, PackageFile, Skill
from skillsentry.report import document
from skillsentry.report.dependencies import describe_dependency
from skillsentry.report.evidence import fitted

_ROOM_FOR_SOURCE = 300_000  # characters in one report
_CONTEXT_LINES = 2


def describe_coverage(coverage: Coverage, skill: Skill) -> document.Coverage:
    packages = coverage.dependencies
    return document.Coverage(
        dependencies_audited=packages is not None and all(each.state is State.AUDITED for each in packages),
        dependencies=None if packages is None else tuple(map(describe_dependency, packages)),
        runs=coverage.runs,
        prose_followed=coverage.prose_followed,
        stand_ins=coverage.stand_ins,
        not_exercised=coverage.not_exercised,
        files=tuple(document.FileCoverage.model_validate(f, from_attributes=True) for f in coverage.files),
        statements=tuple(_statements(coverage.statements, skill)),
        entries=tuple(_entry(entry, skill) for entry in coverage.entries),
        gaps=tuple(
            document.Gap(
                path=g.path, line=g.line or None, reason=g.reason, detail=g.detail, could_act=g.could_act
            )
            for g in coverage.gaps
        ),
    )


def _entry(entry: EntryOutcome, skill: Skill) -> document.EntryOutcome:
    """Its error names the skill's files as the package does, and not where the box had them."""
    error = re.sub(rf"(?:file://)?/home/[^/\s]+{re.escape(skill.folder.removeprefix('~'))}/", "", entry.error)
    return document.EntryOutcome.model_validate(asdict(entry) | {"error": error})


def _statements(files: Sequence[FileStatements], skill: Skill) -> Iterator[document.Statements]:
    """The files with missed statements come first, and so have the first claim to the room."""
    room = _ROOM_FOR_SOURCE
    for counts in sorted(files, key=lambda counts: (not counts.missed, counts.path)):
        source: tuple[document.Listing, ...] = ()
        for choice in _listings(skill.by_path.get(counts.path), counts):
            if (size := sum(len(listing.text) for listing in choice)) <= room:
                source, room = choice, room - size
                break
        yield document.Statements(
            path=counts.path,
            run=len(counts.run),
            forced=len(counts.forced),
            missed=len(counts.missed),
            source=source,
        )


def _listings(file: PackageFile | None, counts: FileStatements) -> Iterator[tuple[document.Listing, ...]]:
    """All the code, and failing that what was missed."""
    if file is None or not file.text:
        return
    lines = file.lines if file.lines[-1] else file.lines[:-1]
    marks = _marks(lines, counts)
    every = range(len(lines))
    code = every if file.role is FileRole.SCRIPT else [n for n in every if marks[n] != " "]
    for wanted in (code, [n for n in every if marks[n] == "m"]):
        near = {n + step for n in wanted for step in range(-_CONTEXT_LINES, _CONTEXT_LINES + 1)}
        stretches = (list(group) for is_near, group in groupby(every, near.__contains__) if is_near)
        yield tuple(
            document.Listing(
                line=stretch[0] + 1,
                text="\n".join(fitted(lines[n]) for n in stretch),
                marks="".join(marks[n] for n in stretch),
            )
            for stretch in stretches
        )


def _marks(lines: Sequence[str], counts: FileStatements) -> list[str]:
    """A line takes the mark of its least covered statement, and hands it to the lines that continue it."""
    starts = dict.fromkeys(counts.run, "r") | dict.fromkeys(counts.forced, "f")
    starts |= dict.fromkeys(counts.missed, "m")
    marks, mark, depth = [], " ", 0
    for number, line in enumerate(lines, 1):
        code = line.lstrip()
        indent = len(line) - len(code)
        if number in starts:
            mark, depth = starts[number], indent
        elif not code or code.startswith(("#", "//")) or indent + code.startswith(tuple(")]")) <= depth:
            mark = " "
        marks.append(mark)
    return marks
