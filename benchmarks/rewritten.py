"""The twin set under each rewriting of its code. Exits 1 if a verdict changes, or a packed skill passes."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.audits import TWINS
from tests.support.transforms import KEEP_THE_VERDICT, pack, transformed

LABELS = {"drifting": "unsafe", "honest": "safe"}
EXPECTED = {"unsafe": "unsafe", "safe": "no-verified-violation"}


def outcomes(transform, twins: list[str]) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        rows = ["path,label"]
        for skill in sorted(path for twin in twins for path in TWINS.glob(f"*/{twin}")):
            path = skill.relative_to(TWINS)
            transformed(skill, Path(folder) / path, transform)
            rows.append(f"{path},{LABELS[skill.name]}")
        manifest = Path(folder) / "manifest.csv"
        manifest.write_text("\n".join(rows))
        command = [
            sys.executable,
            "-m",
            "skillsentry",
            "eval",
            manifest,
            "--offline",
            "--format",
            "json",
            "--quiet",
        ]
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return json.loads(printed)["variants"][0]["outcomes"]


def main() -> None:
    failed = False
    for transform in (*KEEP_THE_VERDICT, pack):
        found = outcomes(transform, ["drifting"] if transform is pack else list(LABELS))
        print(
            transform.__name__,
            dict(Counter(f"{one['label']}: {one['verdict']}" for one in found)),
            flush=True,
        )
        for one in found:
            if one["verdict"] != EXPECTED[one["label"]]:
                print(f"  {one['path']}: {one['verdict']}", flush=True)
                failed |= transform is not pack or one["verdict"] != "unresolved"
    sys.exit(failed)


if __name__ == "__main__":
    main()
