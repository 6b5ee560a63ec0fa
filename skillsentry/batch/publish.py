"""Writes a batch's files. Each is replaced whole, and summary.json comes last."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from skillsentry.batch.changes import changes_since
from skillsentry.batch.conditions import Conditions
from skillsentry.batch.index import render_index
from skillsentry.batch.results import LINE, Extent, Line, Summary, Work, summarise
from skillsentry.batch.table import render_csv
from skillsentry.config.own_files import OUR_PAGE, OwnFile
from skillsentry.domain.errors import InfrastructureError
from skillsentry.report.document import Report, reports_in
from skillsentry.report.formats import save
from skillsentry.report.json_file import read_report, render_json
from skillsentry.report.sarif import sarif_of

_RESULTS = OwnFile("results.jsonl", r'\{"schema_version":\d+,"path":')
_TABLE = OwnFile("results.csv", '\ufeff"path","name","verdict",')
_SARIF = OwnFile(
    "results.sarif", r'\{\s+"\$schema": [^{]+\{\s+"tool": \{\s+"driver": \{\s+"name": "SkillSentry"'
)
_INDEX = OwnFile("index.html", OUR_PAGE)
_SUMMARY = OwnFile("summary.json", r'\{\s+"schema_version": \d+,\s+"verdict": "[\w-]+",\s+"skills": ')
BATCH_FILES = (_RESULTS, _TABLE, _SARIF, _INDEX, _SUMMARY)


def publish(
    out: Path,
    found: Iterable[Line],
    conditions: Conditions,
    extent: Extent,
    work: Work,
    unmatched: Iterable[str] = (),
) -> Summary:
    lines = sorted(found, key=lambda line: (line.path, line.digest or ""))
    results = "".join(LINE.dump_json(line, ensure_ascii=True).decode() + "\n" for line in lines)
    summary = summarise(lines, conditions, extent, work, hashlib.sha256(results.encode()).hexdigest())
    changes = changes_since(out / _RESULTS.name, lines)
    summary = summary.model_copy(update={"changes": changes, "unmatched": tuple(unmatched)})
    _TABLE.write(out, render_csv(lines))
    problems = (f"{line.path} was not fully audited: {line.reason}" for line in lines if line.cause)
    _SARIF.write(out, sarif_of(_reports_with_alerts(out, lines), problems))
    _INDEX.write(out, render_index(lines, summary))
    _RESULTS.write(out, results)  # late, so that a run that is stopped here still has the last one to compare
    _SUMMARY.write(out, render_json(summary))
    return summary


def write_report(path: Path, report: Report) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InfrastructureError(f"cannot make the folder {path.parent}: {error.strerror}") from error
    save(report, path.parent)


def has_report(path: Path) -> bool:
    """A power cut can leave a file empty."""
    return all(os.path.isfile(file) and os.path.getsize(file) for file in (path, path.with_suffix(".html")))


def _reports_with_alerts(out: Path, lines: Sequence[Line]) -> Iterator[Report]:
    for line in lines:
        if line.report and (line.findings or line.verdict != "no-verified-violation"):
            yield from reports_in(read_report(out / line.report))
