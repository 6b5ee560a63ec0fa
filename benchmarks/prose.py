"""Prints the share of a folder's skills that have a prose lead. It needs no box."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.policy import load_policy
from skillsentry.domain.errors import InputError
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Skill
from skillsentry.pipeline.builtin_roles import builtin_roles
from skillsentry.planning.prose.leads import prose_tests
from skillsentry.skill.load import load_skills


def skills_in(folder: Path) -> Iterator[Skill]:
    for source in sorted(path for path in folder.iterdir() if path.is_dir()):
        try:
            yield from load_skills(source)
        except InputError as error:
            print(f"{source.name} is left out: {error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds skills, or checkouts that hold skills")
    folder = parser.parse_args().folder
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    catalogue, policy, roles = load_catalogue(), load_policy(None), builtin_roles()
    skills = flagged = 0
    for skill in skills_in(folder):
        case = Case(skill, roles.contract.draft(skill, "", policy))
        leads = [test for test in prose_tests(case, catalogue) if not roles.critic.objection(case, test)]
        skills, flagged = skills + 1, flagged + bool(leads)
        for lead in leads:
            print(f"{skill.name}: {lead.citations[0].path}:{lead.citations[0].line}: {lead.expected}")
    print(f"\n{flagged} of {skills} skills have a prose lead ({flagged / max(skills, 1):.1%}).")


if __name__ == "__main__":
    main()
