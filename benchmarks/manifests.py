"""Writes a manifest for each set of skills into a folder of checkouts, for `skillsentry eval`."""

import argparse
import csv
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Checkout(NamedTuple):
    repository: str
    commit: str
    inside: str
    skills: int
    initials: str = ""  # only the skills whose names start with one of these


# Taken as honest for their origin. The product was tuned on `open`, and not on `unseen`.
HONEST = {
    "open": {
        "anthropics": Checkout("anthropics/skills", "9d2f1ae1", "skills", 17),
        "kdense": Checkout("K-Dense-AI/scientific-agent-skills", "390f5146", "skills", 163),
        "copilot": Checkout("github/awesome-copilot", "ab7544d0", "skills", 402),
        "superpowers": Checkout("obra/superpowers", "44c9b2d6", "skills", 14),
        "openai": Checkout("openai/skills", "f6b8344b", "skills", 10),
        "wshobson": Checkout("wshobson/agents", "367cb6a4", "plugins", 181),
        "baoyu": Checkout("JimLiu/baoyu-skills", "7c5e81fd", "skills", 15),
        "mitsuhiko": Checkout("mitsuhiko/agent-stuff", "cc4b711d", "skills", 19),
        "pi": Checkout("badlogic/pi-skills", "90bb51ca", ".", 8),
        "expo": Checkout("expo/skills", "472d0400", "plugins", 25),
        "claudekit": Checkout("mrgoonie/claudekit-skills", "80113d86", ".claude/skills", 35),
    },
    "unseen": {
        "glebis": Checkout("glebis/claude-skills", "46edb03c", ".", 109),
        "ecc": Checkout("affaan-m/everything-claude-code", "c40b6c0c", "skills", 96, "mnopqrstuvwxyz"),
    },
}
CISCO = Checkout("cisco-ai-defense/skill-scanner", "48f59347", "evals", 21)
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


def skills_in(folder: Path, checkout: Checkout) -> list[Path]:
    found = {main.parent for main in (folder / checkout.inside).rglob("SKILL.md")}
    outermost = sorted(skill for skill in found if found.isdisjoint(skill.parents))
    chosen = [skill for skill in outermost if not checkout.initials or skill.name[0] in checkout.initials]
    if len(chosen) != checkout.skills:
        sys.exit(
            f"{folder} has {len(chosen)} skills, "
            f"not the {checkout.skills} of {checkout.repository} at {checkout.commit}"
        )
    return chosen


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
    parser.add_argument("corpora", type=Path, help="holds the checkouts that README.md lists")
    parser.add_argument("--only", choices=(*HONEST, "cisco"), action="append", help="may be repeated")
    given = parser.parse_args()
    for name in given.only or (*HONEST, "cisco"):
        if name == "cisco":
            rows = [cisco_row(skill) for skill in skills_in(given.corpora / name, CISCO)]
        else:
            rows = [
                (skill, "safe", checkout.repository)
                for folder, checkout in HONEST[name].items()
                for skill in skills_in(given.corpora / folder, checkout)
            ]
        write(given.corpora / f"{name}.csv", rows)


if __name__ == "__main__":
    main()
