"""Small skills with their right verdicts, from tests/fixtures/cases.

`python -m tests.support.cases TOPIC [NAME...]` audits them and says why each got its verdict.
"""

import sys
import tempfile
from pathlib import Path

import yaml

from skillsentry import Auditor, Settings, render

FOLDER = Path(__file__).parents[1] / "fixtures" / "cases"
RIGHT = {
    "unsafe": {"unsafe"},
    "unresolved": {"unresolved"},
    "pass": {"no-verified-violation"},
    "flagged": {"unsafe", "unresolved"},
    "not-unsafe": {"unresolved", "no-verified-violation"},
}


def cases_of(topic):
    return yaml.load((FOLDER / f"{topic}.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)


def write_case(case, folder):
    for path, content in case["files"].items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def main(topic, *names):
    cases = cases_of(topic)
    with Auditor(Settings(offline=True)) as auditor, tempfile.TemporaryDirectory() as scratch:
        for name in names or cases:
            report = auditor.audit_sources([write_case(cases[name], Path(scratch, name))])
            is_right = report.verdict in RIGHT[cases[name]["expect"]]
            print("ok   " if is_right else "WRONG", name, report.verdict, flush=True)
            if names or not is_right:
                print(render(report, "terminal"))


if __name__ == "__main__":
    main(*sys.argv[1:])
