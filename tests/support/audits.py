"""Plans and audits with the built-in roles and the default policy."""

from pathlib import Path

from skillsentry.contract.policy import load_policy
from skillsentry.pipeline.audit import audit_skill, plan_skill
from skillsentry.pipeline.builtin_roles import builtin_roles
from skillsentry.skill.load import load_skill

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
TWINS = ROOT / "tests" / "fixtures" / "twins"


def plan_of(folder):
    return plan_skill(load_skill(folder), builtin_roles(), load_policy(None))[1]


def required_tests(folder):
    return [test for test in plan_of(folder).tests if test.required]


def audit_of(folder, box, roles=None, **options):
    return audit_skill(
        load_skill(folder), roles or builtin_roles(), load_policy(None), lambda: box, **options
    )
