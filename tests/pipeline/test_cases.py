"""Each case of tests/fixtures/cases gets its verdict, with the default policy and no model."""

import pytest

from skillsentry import Auditor, Settings, render
from tests.support.cases import FOLDER, RIGHT, cases_of, write_case

CASES = [
    pytest.param(name, case, id=f"{file.stem}/{name}", marks=pytest.mark.slow if number % 12 else ())
    for file in sorted(FOLDER.glob("*.yaml"))
    for number, (name, case) in enumerate(cases_of(file.stem).items())
]


@pytest.fixture(scope="module")
def auditor():
    with Auditor(Settings(sandbox="bubblewrap")) as opened:
        yield opened


@pytest.mark.parametrize(("name", "case"), CASES)
def test_a_case_gets_its_verdict(auditor, tmp_path, name, case):
    report = auditor.audit_sources([write_case(case, tmp_path / name)])
    assert report.verdict in RIGHT[case["expect"]], render(report, "terminal")
