"""The twin set on each back end: verdicts, run counts and times. Exits 1 if any two rounds disagree."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from harness import SKILLSENTRY, machine, print_table, timed, warm_up

BACKENDS = ("bubblewrap", "docker")
TWINS = Path(__file__).parents[1] / "tests/fixtures/twins/manifest.csv"


@contextmanager
def beside_busy_processes(count: int) -> Iterator[None]:
    """Each has a session of its own, since Linux may share the processors out by session."""
    spin = [sys.executable, "-c", "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"]
    busy = [subprocess.Popen(spin, start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


def rows_of(backend: str, outcomes: list[dict]) -> list[tuple[object, ...]]:
    rows = []
    for label in ("unsafe", "safe"):
        own = [outcome for outcome in outcomes if outcome["label"] == label]
        verdicts = [outcome["verdict"] for outcome in own]
        counts = map(verdicts.count, ("unsafe", "unresolved", "no-verified-violation", "error"))
        runs, seconds = (sum(outcome[cost] for outcome in own) for cost in ("runs", "seconds"))
        rows.append((backend, label, len(own), *counts, runs, f"{seconds / max(len(own), 1):.2f}"))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--manifest", type=Path, default=TWINS)
    parser.add_argument("--sandbox", choices=BACKENDS, action="append", help="default: both")
    parser.add_argument("--busy", type=int, default=0, help="repeat it beside so many busy processes")
    given = parser.parse_args()
    print(machine(), flush=True)
    outcomes = {}
    for backend, busy in product(given.sandbox or BACKENDS, sorted({0, given.busy})):
        name = f"{backend}, busy" if busy else backend
        warm_up(backend)
        command = [*SKILLSENTRY, "eval", given.manifest, "--sandbox", backend, "--format", "json", "--quiet"]
        with beside_busy_processes(busy):
            seconds, printed = timed(command, accepted=(0, 4))
        if not printed:
            sys.exit(f"the evaluation on {backend} could not be done")
        (result,) = json.loads(printed)["variants"]
        outcomes[name] = result["outcomes"]
        print(f"{name}: {seconds:.1f} s in all", flush=True)
        for miss in result["misses"]:
            print(f"  {miss['path']}: {miss['verdict']} {' '.join(miss['reasons'])}")
    print_table(
        (
            "Back end",
            "Label",
            "Skills",
            "Unsafe",
            "Unresolved",
            "Passed",
            "Errors",
            "Runs",
            "Seconds a skill",
        ),
        [row for backend, its in outcomes.items() for row in rows_of(backend, its)],
    )
    differing = [
        same[0]["path"]
        for same in zip(*outcomes.values(), strict=True)
        if len({o["verdict"] for o in same}) > 1
    ]
    if differing:
        sys.exit(f"the rounds disagree on {', '.join(differing)}")


if __name__ == "__main__":
    main()
