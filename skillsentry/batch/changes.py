"""What changed in a mirror since the last run that wrote to the same folder."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from skillsentry.batch.results import LINE, WORST_FIRST, Change, Line
from skillsentry.domain.errors import InputError
from skillsentry.report.diff import compare
from skillsentry.report.json_file import read_report
from skillsentry.report.text import first_few, one_line

_MOST_NEWS = 6


def changes_since(results: Path, lines: Sequence[Line]) -> tuple[Change, ...] | None:
    """Those to look at come first. None when `results` holds no earlier run."""
    try:
        with results.open("rb") as file:
            found = list(_changes(results.parent, map(LINE.validate_json, file), lines))
    except (OSError, ValidationError):
        return None
    return tuple(sorted(found, key=lambda change: (not change.news, _rank(change), change.path)))


def change_tally(changes: Sequence[Change]) -> str:
    counts = Counter(change.change for change in changes)
    said = ", ".join(f"{count:,} {change}" for change, count in sorted(counts.items()))
    return f"{said or 'Nothing'} since the last run"


def _rank(change: Change) -> int:
    return WORST_FIRST.index(change.new_verdict) if change.new_verdict else len(WORST_FIRST)


def _changes(out: Path, earlier: Iterator[Line], lines: Sequence[Line]) -> Iterator[Change]:
    unpaired = {line.path: line for line in lines}
    for old in earlier:
        new = unpaired.pop(old.path, None)
        if new is None:
            yield Change(path=old.path, name=old.name, change="removed", old_verdict=old.verdict)
        elif (old.digest, old.verdict) != (new.digest, new.verdict):
            yield Change(
                path=new.path,
                name=new.name,
                change="reassessed" if old.digest == new.digest else "updated",
                old_verdict=old.verdict,
                new_verdict=new.verdict,
                news=_news(out, old, new),
            )
    for new in unpaired.values():
        yield Change(path=new.path, name=new.name, change="added", new_verdict=new.verdict)


def _news(out: Path, old: Line, new: Line) -> tuple[str, ...]:
    """What `skillsentry diff` would fail on."""
    with suppress(InputError):  # earlier reports may have been cleared away
        if old.report and new.report:
            skill = compare(read_report(out / old.report), read_report(out / new.report)).skills[0]
            news = [one_line(text, 300) for text in (*skill.new_findings, *skill.new_doubts, *skill.outward)]
            return tuple(first_few(news, _MOST_NEWS))
    return ()
