"""What the benchmark scripts share."""

import json
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from skillsentry.evaluation.manifest import Sample
from skillsentry.version import __version__

os.environ["SKILLSENTRY_OFFLINE"] = "true"  # no registry is asked about the names in a corpus

SKILLSENTRY = [str(Path(sys.executable).with_name("skillsentry"))]
GAVE_VERDICTS = (0, 1, 3)
MANIFEST_HELP = "a manifest of skill folders, such as one from manifests.py"
SCANNER_HELP = "the `skill-scanner` program of cisco-ai-skill-scanner"


def timed(command: Sequence[object], accepted: Sequence[int] = (0,)) -> tuple[float, str]:
    """Wall time and standard output. A failure ends the benchmark, since its time would mean nothing."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode not in accepted:
        sys.exit(
            f"{' '.join(map(str, command))} exited {done.returncode}:\n{(done.stdout + done.stderr)[-2000:]}"
        )
    return seconds, done.stdout


def warm_up(sandbox: str) -> None:
    """The first audit on a machine builds the box, which is no part of any figure."""
    example = Path(__file__).parents[1] / "examples/weather-lookup"
    timed([*SKILLSENTRY, "audit", example, "--sandbox", sandbox], GAVE_VERDICTS)


def stage(samples: Sequence[Sample], mirror: Path) -> list[Path]:
    """Copies the skills into one folder, so that each tool is given these and no others."""
    return [
        shutil.copytree(sample.source, mirror / str(number) / sample.source.name, symlinks=True)
        for number, sample in enumerate(samples)
    ]


def scan_all(scanner: Path, mirror: Path, report: Path) -> tuple[float, dict[Path, str]]:
    """Cisco's time with its default, rule-based analysers, and the highest severity of each skill."""
    seconds, _ = timed([scanner, "scan-all", mirror, "--recursive", "--format", "json", "--output", report])
    results = json.loads(report.read_text(encoding="utf-8"))["results"]
    return seconds, {Path(result["skill_path"]).resolve(): result["max_severity"] for result in results}


def batch_summary(out: Path) -> dict:
    return json.loads((out / "summary.json").read_text(encoding="utf-8"))


def batch_reports(out: Path) -> list[dict]:
    return [
        json.loads(path.read_text(encoding="utf-8")) for path in sorted(out.glob("reports/*/*/report.json"))
    ]


def machine() -> str:
    load = os.getloadavg()[0]
    return f"skillsentry {__version__}, {platform.platform()}, {os.cpu_count()} cores, load {load:.1f}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
