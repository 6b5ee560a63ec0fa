"""Joins the results of shards, once they are known to be all the parts of one batch."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from skillsentry.batch.conditions import Conditions
from skillsentry.batch.publish import BATCH_FILES, publish, write_report
from skillsentry.batch.results import LINE, Extent, Line, Summary, Work
from skillsentry.config.own_files import prepare_folder
from skillsentry.domain.errors import InputError
from skillsentry.report.document import reports_in
from skillsentry.report.json_file import read_report


def merge_shards(folders: Sequence[Path], out: Path) -> Summary:
    if out.resolve() in (folder.resolve() for folder in folders):
        raise InputError(f"--out is the shard {out}: give the merged results a folder of their own")
    shards = [(folder, *_read(folder)) for folder in folders]
    summaries = [summary for _, summary, _ in shards]
    for folder, summary, _ in shards:
        if difference := _difference(summaries[0], summary):
            raise InputError(f"{folders[0]} and {folder} are not of one batch: they differ in {difference}")
    _check_whole([summary.extent for summary in summaries])
    prepare_folder(out, *BATCH_FILES)
    merged = [_copied(line, folder, out) for folder, _, lines in shards for line in lines]
    runtimes = sorted({runtime for summary in summaries for runtime in summary.conditions.runtimes})
    return publish(
        out,
        merged,
        summaries[0].conditions.model_copy(update={"runtimes": tuple(runtimes)}),
        Extent(shard=1, shards=1, listing=summaries[0].extent.listing),
        Work(**{name: sum(getattr(s.work, name) for s in summaries) for name in Work.model_fields}),
        [said for said in summaries[0].unmatched if all(said in other.unmatched for other in summaries)],
    )


def _copied(line: Line, folder: Path, out: Path) -> Line:
    """An older release's line does not say why, and its report does."""
    if line.report is None:
        return line
    report = reports_in(read_report(folder / line.report))[0]
    write_report(out / line.report, report)
    if report.unresolved is not None:
        return line
    full = Line.of(report)
    return replace(line, findings=full.findings, unresolved=full.unresolved)


def _read(folder: Path) -> tuple[Summary, list[Line]]:
    try:
        summary = Summary.model_validate_json((folder / "summary.json").read_bytes())
        results = (folder / "results.jsonl").read_bytes()
        if hashlib.sha256(results).hexdigest() != summary.results_digest:
            raise InputError(f"{folder}: results.jsonl does not match summary.json, so run that shard again")
        return summary, [LINE.validate_json(line) for line in results.splitlines()]
    except OSError as error:
        raise InputError(f"{folder} is no finished batch: {error.filename}: {error.strerror}") from error
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{folder} is damaged or from another release: {where}: {first['msg']}") from error


def _difference(first: Summary, other: Summary) -> str:
    """Machines may have different runtimes, which each report names."""
    if first.extent.shards != other.extent.shards:
        return "the number of shards"
    if first.extent.listing != other.extent.listing:
        return "the skills that the mirror held"
    names = (name for name in Conditions.model_fields if name != "runtimes")
    differing = (name for name in names if getattr(first.conditions, name) != getattr(other.conditions, name))
    return next(differing, "").removesuffix("_digest").replace("_", " ")


def _check_whole(extents: Sequence[Extent]) -> None:
    given, count = Counter(extent.shard for extent in extents), extents[0].shards
    if repeated := [number for number, times in given.items() if times > 1]:
        raise InputError(f"shard {repeated[0]}/{count} is given twice")
    if missing := list(islice((f"{n}/{count}" for n in range(1, count + 1) if n not in given), 10)):
        raise InputError(f"the batch is not whole: shard {', '.join(missing)} is missing")
