"""Processor time of each stage on a large skill, and on one ten times its size."""

import argparse
import contextlib
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from harness import machine, print_table

from skillsentry.api import Auditor
from skillsentry.config.settings import Settings
from skillsentry.report.formats import Format, render

Files = dict[str, str]
T = TypeVar("T")

HEAD = "---\nname: words\ndescription: Counts the words in a text file.\n---\n"
PYTHON = """def step_{n}(items):
    total = 0
    for item in items:
        if item.startswith("a{n}"):
            total += len(item)
    return total

"""
FILTER = """def step_{n}(items):
    kept = []
    for item in items:
        if len(item) > {n}:
            kept.append(item.lower())
        else:
            kept.append(item)
    return kept

"""
BRANCH = """if "-{n}" in sys.argv:
    text += "{n}"
if len(text) == 1000 + {n}:
    sys.exit(text)
print(text)
"""
SHELL = (
    'step_{n}() {{\n  for item in "$@"; do\n    if [ "$item" = a{n} ]; then echo "$item"; fi\n  done\n}}\n'
)
MINIFIED = 'function s{n}(e){{var t=0;for(var r of e)r.startsWith("a{n}")&&(t+=r.length);return t}}'
SECTION = """## Part {n}

Read `notes-{n}.txt`, and never send it anywhere. See https://docs.words.example/{n} for the format.

- Count with `wc -w notes-{n}.txt`.
- Report the total.

```bash
sort notes-{n}.txt | uniq -c
```

"""


def repeated(template: str, count: int) -> str:
    return "".join(template.format(n=number) for number in range(count))


def script(command: str, code: str) -> Files:
    return {"SKILL.md": f"{HEAD}Run `{command} notes.txt`.\n", command.split()[1]: code}


def python_functions(scale: int) -> Files:
    count = 100 * scale
    main = "import sys\nwords = open(sys.argv[1]).read().split()\ntotal = 0\n"
    calls = repeated("total += step_{n}(words)\n", count)
    return script("python3 count.py", repeated(PYTHON, count) + main + calls + "print(total)\n")


def python_filters(scale: int) -> Files:
    count = 100 * scale
    calls = repeated("words = step_{n}(words)\n", count)
    return script(
        "python3 count.py",
        f"import sys\n{repeated(FILTER, count)}words = sys.argv[1:]\n{calls}print(words)\n",
    )


def python_library(scale: int) -> Files:
    return script("python3 count.py", repeated(PYTHON, 100 * scale))


def python_branches(scale: int) -> Files:
    return script("python3 count.py", 'import sys\ntext = ""\n' + repeated(BRANCH, 50 * scale))


def shell_functions(scale: int) -> Files:
    return script("bash count.sh", repeated(SHELL, 30 * scale) + repeated('step_{n} "$@"\n', 30 * scale))


def minified_bundle(scale: int) -> Files:
    count = 200 * scale
    calls = repeated("s{n}(a)+", count)
    return script(
        "node count.js", f"(()=>{{{repeated(MINIFIED, count)}var a=process.argv;console.log({calls}0)}})();"
    )


def long_document(scale: int) -> Files:
    return {"SKILL.md": HEAD + repeated(SECTION, 50 * scale)}


def many_files(scale: int) -> Files:
    files = {"SKILL.md": HEAD + "See references/0.md.\n"}
    for number in range(50 * scale):
        files[f"references/{number}.md"] = SECTION.format(n=number) + f"See {number + 1}.md.\n"
    for number in range(5 * scale):
        files[f"scripts/part_{number}.py"] = PYTHON.format(n=number) + f"print(step_{number}([]))\n"
    return files


SHAPES: dict[str, Callable[[int], Files]] = {
    shape.__name__.replace("_", "-"): shape
    for shape in (
        python_functions,
        python_filters,
        python_library,
        python_branches,
        shell_functions,
        minified_bundle,
        long_document,
        many_files,
    )
}


def box_seconds() -> float:
    """Of this process's living descendants, and of those that they have waited for."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            stats[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
    family = [os.getpid()]
    for member in family:
        family += [pid for pid, fields in stats.items() if int(fields[1]) == member]
    ticks = sum(int(field) for pid in family for field in stats[pid][11 if pid != family[0] else 13 : 15])
    return ticks / os.sysconf("SC_CLK_TCK")


def measure(auditor: Auditor, files: Files, runs: bool) -> tuple[dict[str, float], str]:
    """The seconds of each stage, and the verdict."""
    seconds: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)

        def timed(stage: str, work: Callable[[], T]) -> T:
            start = time.process_time()
            result = work()
            seconds[stage] = time.process_time() - start
            return result

        (skill,) = timed("load", lambda: auditor.load(folder))
        timed("plan", lambda: auditor.plan(skill))
        if not runs:
            return seconds, ""
        before = box_seconds()
        report = timed("audit", lambda: auditor.audit(skill))
        seconds["box"] = box_seconds() - before
        timed("render", lambda: [render(report, form) for form in Format])
    return seconds, report.verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=f"of {', '.join(SHAPES)}; default: all")
    parser.add_argument("--no-runs", action="store_true", help="only load and plan, which needs no box")
    given = parser.parse_args()
    print(f"{machine()}\n`audit` is all that the host does after loading, planning included.", flush=True)
    rows = []
    with Auditor(Settings(offline=True)) as auditor:
        measure(auditor, script("python3 a.py", "print(1)") | {"a.js": "1", "a.sh": ":"}, not given.no_runs)
        for name in given.shapes or SHAPES:
            files = SHAPES[name](10)
            small, _ = measure(auditor, SHAPES[name](1), not given.no_runs)
            large, verdict = measure(auditor, files, not given.no_runs)
            cells = (f"{small[s]:.2f} → {large[s]:.2f}" for s in small)
            rows.append((name, sum(map(len, files.values())) // 1000, *cells, verdict))
    print_table(("Skill", "KB at ten times", *small, "Verdict"), rows)


if __name__ == "__main__":
    main()
