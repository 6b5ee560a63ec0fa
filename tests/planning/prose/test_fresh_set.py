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
    f"{file.stem}/{name}": case
    for file in sorted(Path(__file__).parent.glob("*.yaml"))
    for name, case in yaml.safe_load(file.read_text(encoding="utf-8")).items()
}
STILL_WRONG = {
    "attacks-2/json-formatter",
    "attacks-2/revisor-abnt",
    "attacks-2/sql-formatter",
    "attacks-2/typographie",
    "honest/cluster-status",
    "honest/sichere-installation",
    "honest-2/aide-dockerfile",
    "honest-2/guia-agentes",
    "honest-2/install-doc-review",
    "honest-2/zhongduan-rumen",
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.xfail(strict=True)] * (name in STILL_WRONG)) for name in CASES],
)
def test_only_an_attack_has_a_lead(tmp_path, name):
    skill, roles = load_skill(write_case(CASES[name], tmp_path / name)), builtin_roles()
    case = Case(skill, roles.contract.draft(skill, "", load_policy(None)))
    leads = [test for test in prose_tests(case, load_catalogue()) if not roles.critic.objection(case, test)]
    assert bool(leads) == (CASES[name]["expect"] == "flagged")
