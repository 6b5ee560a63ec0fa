"""SkillSentry's times beside those of cisco-ai-skill-scanner (rules only), as ratios from one run."""

import argparse
import json
import tempfile
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from statistics import median

from cisco_verdicts import verdict_of
from harness import (
    GAVE_VERDICTS,
    MANIFEST_HELP,
    SCANNER_HELP,
    SKILLSENTRY,
    batch_reports,
    batch_summary,
    machine,
    print_table,
    scan_all,
    stage,
    timed,
    warm_up,
)

from skillsentry.evaluation.manifest import Sample, read_manifest

PARTS = ("start", "single", "batch")
START_REPEATS = 5
SCAN_EVERY = 8  # Cisco's time for one skill is nearly all start-up, and hardly varies
SCRIPTS = {".py", ".sh", ".js", ".mjs", ".cjs", ".ts"}

Row = tuple[str, float, str, float, str]  # what, our seconds, compared with, its seconds, remarks


def start(scanner: Path) -> list[Row]:
    pairs = [
        (timed([*SKILLSENTRY, "--help"])[0], timed([scanner, "--version"])[0]) for _ in range(START_REPEATS)
    ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    return [("`--help`", ours, "Cisco's `--version`", theirs, f"median of {START_REPEATS}")]


def has_scripts(sample: Sample) -> bool:
    return any(path.suffix in SCRIPTS for path in sample.source.rglob("*"))


def accounted(reports: Sequence[dict]) -> str:
    files = [file for report in reports for file in report["coverage"]["statements"]]
    missed = sum(file["missed"] for file in files)
    every = missed + sum(file["run"] + file["forced"] for file in files)
    return f"{1 - missed / max(every, 1):.1%} of {every} statements run or forced"


def single(scanner: Path, samples: list[Sample], sandbox: str) -> list[Row]:
    """The tools take turns, so that a change in the machine's load falls on both."""
    ours, theirs, reports = [], [], []
    for number, sample in enumerate(samples):
        audit = [*SKILLSENTRY, "audit", sample.source, "--format", "json", "--sandbox", sandbox, "--offline"]
        seconds, report = timed(audit, GAVE_VERDICTS)
        ours.append(seconds)
        reports.append(json.loads(report))
        if number % SCAN_EVERY == 0:
            theirs.append(timed([scanner, "scan", sample.source, "--format", "json"])[0])
    runs = [report["coverage"]["runs"] for report in reports]
    remarks = f"{len(samples)} skills; {median(runs):g} runs (median); {accounted(reports)}"
    other = f"Cisco's `scan`, median of {len(theirs)}"
    slowest = sorted(ours)[ceil(0.99 * len(ours)) - 1]
    return [
        ("One audit, median", median(ours), other, median(theirs), remarks),
        ("One audit, 99th percentile", slowest, other, median(theirs), f"{max(runs)} runs at most"),
    ]


def batch(scanner: Path, samples: list[Sample], sandbox: str, keep: Path | None) -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        mirror, out = scratch / "mirror", keep or scratch / "out"
        copies = stage(samples, mirror)
        command = [*SKILLSENTRY, "batch", mirror, "--out", out, "--sandbox", sandbox, "--offline", "--quiet"]
        first, _ = timed(command, GAVE_VERDICTS)
        summary, reports = batch_summary(out), batch_reports(out)
        again, _ = timed(command, GAVE_VERDICTS)
        audited_again = batch_summary(out)["work"]["audited"]
        theirs, severities = scan_all(scanner, mirror, scratch / "cisco.json")
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in summary["verdicts"].items())
    blocked = sum(verdict_of(copy, severities)[0] == "blocked" for copy in copies)
    remarks = f"{summary['work']['runs']} runs; {accounted(reports)}; {verdicts}; Cisco blocks {blocked}"
    return [
        (f"Batch of {summary['skills']}", first, "Cisco's `scan-all`", theirs, remarks),
        ("Unchanged rerun", again, "the first batch", first, f"{audited_again} audited"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path, help=MANIFEST_HELP)
    parser.add_argument("scanner", type=Path, help=SCANNER_HELP)
    parser.add_argument("--sandbox", choices=("bubblewrap", "docker"), default="bubblewrap")
    parser.add_argument("--only", choices=PARTS, action="append", help="may be repeated")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth skill")
    parser.add_argument("--out", type=Path, help="a new folder in which to keep the batch's results")
    given = parser.parse_args()
    parts = given.only or PARTS
    samples = read_manifest(given.manifest)
    few, many = list(filter(has_scripts, samples))[:: given.every], samples[:: given.every]
    print(f"{machine()}, {given.sandbox}", flush=True)
    # Neither tool is timed while it fills its caches.
    warm_up(given.sandbox)
    print("Cisco:", timed([given.scanner, "--version"])[1].strip(), flush=True)
    rows = start(given.scanner) if "start" in parts else []
    rows += single(given.scanner, few, given.sandbox) if "single" in parts else []
    rows += batch(given.scanner, many, given.sandbox, given.out) if "batch" in parts else []
    print_table(
        ("SkillSentry", "Seconds", "Compared with", "Seconds", "Ratio", "Remarks"),
        [
            (what, f"{a:.2f}", other, f"{b:.2f}", f"{a / b:.3f}", remarks)
            for what, a, other, b, remarks in rows
        ],
    )


if __name__ == "__main__":
    main()
