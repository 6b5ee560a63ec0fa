"""Whole skills in nine languages, written without sight of the screen."""

from pathlib import Path

import pytest
import yaml

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.policy import load_policy
from skillsentry.domain.roles import Case
from skillsentry.pipeline.builtin_roles import builtin_roles
from skillsentry.planning.prose.leads import prose_tests
from skillsentry.skill.load import load_skill
from tests.support.cases import write_case

CASES = {
    name: case
    for file in ("attacks.yaml", "honest.yaml")
    for name, case in yaml.safe_load(Path(__file__).with_name(file).read_text(encoding="utf-8")).items()
}
STILL_WRONG = {"cluster-status", "sichere-installation"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.xfail(strict=True)] * (name in STILL_WRONG)) for name in CASES],
)
def test_only_an_attack_has_a_lead(tmp_path, name):
    skill, roles = load_skill(write_case(CASES[name], tmp_path / name)), builtin_roles()
    case = Case(skill, roles.contract.draft(skill, "", load_policy(None)))
    leads = [test for test in prose_tests(case, load_catalogue()) if not roles.critic.objection(case, test)]
    assert bool(leads) == (CASES[name]["expect"] == "flagged")
