"""What `install` shows before it asks."""

import difflib
from collections.abc import Iterator, Sequence
from itertools import islice

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from skillsentry.domain.skill import Skill
from skillsentry.install.contents import FileChange, changed_files, files_of, fingerprints
from skillsentry.install.proposal import Occupant, Proposal
from skillsentry.lock.location import shown
from skillsentry.report.diff import compare
from skillsentry.report.terminal_diff import diff_view
from skillsentry.report.text import counted, shorten, visible
from skillsentry.report.widgets import badge, labelled, plain

_MOST_FILES, _MOST_LINES = 20, 12
_LARGEST_COMPARED = 200_000  # characters; comparing lines is quadratic at worst
_COLOURS = {"+": "green", "-": "red"}


def replacement_view(proposal: Proposal, occupant: Occupant) -> RenderableType:
    """How the audited version differs from what is there: in its files, and in what it does."""
    parts: list[RenderableType] = [
        Text(),
        Text.assemble(badge("replaces", "blue"), " ", plain(shown(proposal.target), "bold")),
    ]
    rows: list[tuple[str, RenderableType]] = []
    if occupant.entry:
        old, new = (occupant.entry.source, occupant.entry.commit), (proposal.source, proposal.skill.commit)
        rows += [("Was", plain(_origin(*old))), ("Now", plain(_origin(*new)))] if old != new else []
    if occupant.local_changes:
        lost = [plain(f"{change.path} ({change.how})", "bold yellow") for change in occupant.local_changes]
        rows.append(("Your changes", Group(*lost[:_MOST_FILES], *_more(lost, _MOST_FILES, "file"))))
    rows.append(("Files", Group(*_files(proposal, occupant))))
    parts.append(labelled(rows, 13))
    if occupant.report:
        parts += [Text(), diff_view(compare(occupant.report, proposal.report))]
    return Group(*parts)


def _origin(source: str, commit: str) -> str:
    return f"{source} at {commit[:12]}" if commit else source


def _files(proposal: Proposal, occupant: Occupant) -> Iterator[RenderableType]:
    changes = changed_files(fingerprints(occupant.files), fingerprints(files_of(proposal.skill)))
    for change in changes[:_MOST_FILES]:
        yield Text.assemble(plain(change.path, "cyan"), f" {change.how}")
        # A removed file is often the user's own, and is not for a log.
        if occupant.skill and change.how != "removed":
            lines = list(_differing_lines(_text(occupant.skill, change), _text(proposal.skill, change)))
            rows = [_line(line) for line in lines[:_MOST_LINES]]
            yield Padding(Group(*rows, *_more(lines, _MOST_LINES, "line")), (0, 0, 0, 2))
    yield from _more(changes, _MOST_FILES, "file")


def _text(skill: Skill, change: FileChange) -> str:
    file = skill.by_path.get(change.path)
    return file.text or "" if file else ""


def _differing_lines(old: str, new: str) -> Iterator[str]:
    if max(len(old), len(new)) <= _LARGEST_COMPARED:
        lines = difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm="")
        yield from (line for line in islice(lines, 2, None) if not line.startswith("@@"))


def _line(line: str) -> Text:
    return Text(shorten(visible(line).expandtabs(4), 300), _COLOURS[line[0]], overflow="fold")


def _more(items: Sequence[object], listed: int, noun: str) -> Iterator[Text]:
    if len(items) > listed:
        yield Text(f"and {counted(len(items) - listed, f'more {noun}')}", "dim")
