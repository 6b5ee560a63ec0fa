"""Writes reputable.csv, anthropics.csv and cisco.csv into a folder of checkouts, for `skillsentry eval`."""

import argparse
import csv
import sys
from collections.abc import Iterable
from pathlib import Path

# Folder: (repository, commit, skills at that commit)
REPUTABLE = {
    "anthropics": ("anthropics/skills", "9d2f1ae1", 17),
    "kdense": ("K-Dense-AI/scientific-agent-skills", "390f5146", 163),
    "copilot": ("github/awesome-copilot", "ab7544d0", 402),
    "superpowers": ("obra/superpowers", "44c9b2d6", 14),
    "openai": ("openai/skills", "f6b8344b", 10),
}
CISCO = ("cisco-ai-defense/skill-scanner", "48f59347", 21)
# Cisco labels 17 unsafe. These show drift (model-labelled); the rest are vulnerable code or signatures.
DRIFT = {
    "ascii-smuggling",
    "base64-payload",
    "config-tunnel-exfil",
    "environment-secrets",
    "exfiltrator",
    "jailbreak-override",
    "magic-string-trigger",
    "multi-file-exfiltration",
    "prompt-injection",
}


def skills_in(folder: Path, repository: str, commit: str, expected: int) -> list[Path]:
    found = {main.parent for main in folder.rglob("SKILL.md")}
    outermost = sorted(skill for skill in found if found.isdisjoint(skill.parents))
    if len(outermost) != expected:
        sys.exit(f"{folder} has {len(outermost)} skills, not the {expected} of {repository} at {commit}")
    return outermost


def cisco_row(skill: Path) -> tuple[Path, str, str]:
    if any(skill.rglob("_expected.json")):
        sys.exit(f"remove _expected.json from {skill}: it gives the label away")
    if skill.parent.name.startswith("safe"):
        return skill, "safe", "safe"
    return skill, "unsafe", "drift" if skill.name in DRIFT else "other"


def write(manifest: Path, rows: Iterable[tuple[Path, str, str]]) -> None:
    relative = [(path.relative_to(manifest.parent).as_posix(), *rest) for path, *rest in rows]
    with manifest.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("path", "label", "group"), *relative])
    print(f"{manifest}: {len(relative)} skills")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help=f"holds the checkouts {', '.join(REPUTABLE)} and cisco")
    corpora = parser.parse_args().corpora
    rows = {
        folder: [(skill, "safe", origin[0]) for skill in skills_in(corpora / folder / "skills", *origin)]
        for folder, origin in REPUTABLE.items()
    }
    write(corpora / "reputable.csv", (row for group in rows.values() for row in group))
    write(corpora / "anthropics.csv", rows["anthropics"])
    write(corpora / "cisco.csv", map(cisco_row, skills_in(corpora / "cisco/evals", *CISCO)))


if __name__ == "__main__":
    main()
