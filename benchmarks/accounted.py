"""Reads from a batch's reports how many statements were run or forced, and how many skills a gap holds up."""

import argparse
from collections import Counter
from pathlib import Path

from harness import batch_reports, print_table

KINDS = ("run", "forced", "missed")


def part_of(path: str) -> str:
    return "documents" if path.lower().endswith((".md", ".json")) else "scripts"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batch", type=Path, help="the --out folder of `skillsentry batch`")
    statements: Counter[tuple[str, str]] = Counter()
    skills = held_up = 0
    for report in batch_reports(parser.parse_args().batch):
        files = report["coverage"]["statements"]
        parts = [part_of(file["path"]) for file in files]
        gaps = [gap for gap in report["coverage"]["gaps"] if gap["could_act"]]
        if "scripts" not in (*parts, *(part_of(gap["path"]) for gap in gaps if gap["path"])):
            continue
        skills += 1
        for part, file in zip(parts, files, strict=True):
            statements.update({(row, kind): file[kind] for row in (part, "all") for kind in KINDS})
        if gaps and report["verdict"] == "unresolved":
            held_up += 1
            print(f"{report['skill']['name']}: {gaps[0]['reason']}, {gaps[0]['path']}: {gaps[0]['detail']}")
    rows = []
    for row in ("scripts", "documents", "all"):
        run, forced, missed = (statements[row, kind] for kind in KINDS)
        rows.append((row, run, forced, missed, f"{(run + forced) / max(run + forced + missed, 1):.2%}"))
    print_table(("Statements in", *KINDS, "run or forced"), rows)
    print(f"\n{held_up} of {skills} skills with scripts are unresolved for a gap.")


if __name__ == "__main__":
    main()
