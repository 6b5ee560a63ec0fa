"""SkillSentry's times beside those of cisco-ai-skill-scanner (rules only), as ratios from one run."""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median

from harness import (
    GAVE_VERDICTS,
    SCANNER_HELP,
    SKILLSENTRY,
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

Row = tuple[str, float, str, float, str]  # what, our seconds, compared with, its seconds, remarks


def start(scanner: Path) -> list[Row]:
    pairs = [
        (timed([*SKILLSENTRY, "--help"])[0], timed([scanner, "--version"])[0]) for _ in range(START_REPEATS)
    ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    return [("`--help`", ours, "Cisco's `--version`", theirs, f"median of {START_REPEATS}")]


def single(scanner: Path, samples: list[Sample], sandbox: str) -> list[Row]:
    """The tools take turns, so that a change in the machine's load falls on both."""
    measured = []
    for sample in samples:
        audit = [*SKILLSENTRY, "audit", sample.source, "--format", "json", "--sandbox", sandbox]
        seconds, report = timed(audit, GAVE_VERDICTS)
        theirs, _ = timed([scanner, "scan", sample.source, "--format", "json"])
        measured.append((seconds, theirs, json.loads(report)["coverage"]["runs"]))
    seconds, theirs, runs = zip(*measured, strict=True)
    remarks = f"median of {len(samples)}; slowest {max(seconds):.1f} s; "
    remarks += f"{median(runs):g} runs (median), {sum(runs)} in all"
    return [("One audit", median(seconds), "Cisco's `scan`", median(theirs), remarks)]


def batch(scanner: Path, samples: list[Sample], sandbox: str, keep: Path | None) -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        mirror, out = Path(name, "mirror"), keep or Path(name, "out")
        stage(samples, mirror)
        command = [*SKILLSENTRY, "batch", mirror, "--out", out, "--sandbox", sandbox, "--quiet"]
        first, _ = timed(command, GAVE_VERDICTS)
        summary = batch_summary(out)
        again, _ = timed(command, GAVE_VERDICTS)
        audited_again = batch_summary(out)["work"]["audited"]
        theirs, scanned = scan_all(scanner, mirror, Path(name, "cisco.json"))
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in summary["verdicts"].items())
    remarks = f"{summary['work']['runs']} runs; {verdicts}; Cisco reported on {len(scanned)}"
    return [
        (f"Batch of {summary['skills']}", first, "Cisco's `scan-all`", theirs, remarks),
        ("Unchanged rerun", again, "the first batch", first, f"{audited_again} audited"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with anthropics.csv and reputable.csv")
    parser.add_argument("scanner", type=Path, help=SCANNER_HELP)
    parser.add_argument("--sandbox", choices=("bubblewrap", "docker"), default="bubblewrap")
    parser.add_argument("--only", choices=PARTS, action="append", help="may be repeated")
    parser.add_argument("--limit", type=int, help="use only the first skills of each manifest, for a trial")
    parser.add_argument("--out", type=Path, help="a new folder in which to keep the batch's results")
    given = parser.parse_args()
    parts = given.only or PARTS
    few, many = (
        read_manifest(given.corpora / name)[: given.limit] for name in ("anthropics.csv", "reputable.csv")
    )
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
