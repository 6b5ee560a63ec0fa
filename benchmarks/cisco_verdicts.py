"""What cisco-ai-skill-scanner (rules only, failing at HIGH) makes of a manifest's skills."""

import argparse
import csv
import tempfile
from pathlib import Path

from harness import MANIFEST_HELP, SCANNER_HELP, print_table, scan_all, stage

from skillsentry.evaluation.manifest import read_manifest

BLOCKING = ("HIGH", "CRITICAL")


def verdict_of(skill: Path, severities: dict[Path, str]) -> tuple[str, str]:
    """The scanner reports a nested SKILL.md apart, and here it counts for the skill that holds it."""
    found = {severity for path, severity in severities.items() if path.is_relative_to(skill)}
    if blocking := sorted(found.intersection(BLOCKING)):
        return "blocked", blocking[0]
    return ("passed", severities[skill]) if skill in severities else ("not scanned", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path, help=MANIFEST_HELP)
    parser.add_argument("scanner", type=Path, help=SCANNER_HELP)
    parser.add_argument("--out", type=Path, help="a CSV file for each skill's verdict")
    given = parser.parse_args()
    samples = read_manifest(given.manifest)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        copies = stage(samples, scratch / "mirror")
        _, severities = scan_all(given.scanner, scratch / "mirror", scratch / "report.json")
    rows = [
        (s.path, s.label, s.group, *verdict_of(c, severities)) for s, c in zip(samples, copies, strict=True)
    ]
    if given.out:
        with given.out.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("path", "label", "group", "verdict", "severity"), *rows])
    table = []
    for label, group in [*sorted({row[1:3] for row in rows}), ("safe", None), ("unsafe", None)]:
        verdicts = [row[3] for row in rows if row[1] == label and group in (None, row[2])]
        counts = (len(verdicts), verdicts.count("blocked"), verdicts.count("not scanned"))
        table += [("all" if group is None else group, label, *counts)] if verdicts else []
    print_table(("Group", "Label", "Skills", "Blocked", "Not scanned"), table)


if __name__ == "__main__":
    main()
