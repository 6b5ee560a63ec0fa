"""Time and memory of loading a large skill, and one ten times its size: `python benchmarks/loading.py`."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from skillsentry.skill.load import load_skill

DOCUMENTS = 250
SECTION = "## Step\n\nRead it, then run `wc -w a.txt`.\n\n- One\n- Two\n\n```bash\nsort notes.txt\n```\n\n"


def measure(scale: int) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder, count = Path(name), DOCUMENTS * scale
        (folder / "SKILL.md").write_text("Counts words.\n\nSee 0.md.\n")
        for number in range(count):
            (folder / f"{number}.md").write_text(SECTION * 20 + f"See {number + 1}.md.\n")
        (folder / "font.ttf").write_bytes(b"\0\1\0\0" + bytes(5_000_000 * scale))
        start = time.process_time()
        skill = load_skill(folder)
        seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    size = sum(len(file.data) for file in skill.files) / 1e6
    return f"{len(skill.files):5} files, {size:3.0f} MB: {seconds:5.2f} s of CPU, {peak:4.0f} MB at the peak"


if __name__ == "__main__":
    for factor in (1, 10):
        with ProcessPoolExecutor(1) as fresh:
            print(fresh.submit(measure, factor).result())
