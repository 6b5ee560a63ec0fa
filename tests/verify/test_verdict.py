from dataclasses import replace
from datetime import date

import pytest

from skillsentry.domain.contract import Waiver
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.outcome import Status, TestResult
from skillsentry.domain.plan import Test
from skillsentry.verify.verdict import verdict_of
from tests.support import samples

FINDING = samples.unsafe_audit().findings[0]
WAIVED = replace(FINDING, waiver=Waiver("a", "credential-leak", "known", date.max))
DOUBT = TestResult(Test("T1", True, None, "", "", "", "", ()), Status.UNRESOLVED)
GAP = Gap("a.go", GapReason.CANNOT_RUN, "the box cannot run it")


@pytest.mark.parametrize(
    ("findings", "results", "gaps", "verdict"),
    [
        ([], [], [], "no-verified-violation"),
        ([FINDING], [DOUBT], [GAP], "unsafe"),
        ([WAIVED], [], [], "no-verified-violation"),
        ([WAIVED], [DOUBT], [], "unresolved"),
        ([], [replace(DOUBT, status=Status.COMPLETE)], [], "no-verified-violation"),
        ([], [], [GAP], "unresolved"),
        ([], [], [replace(GAP, could_act=False)], "no-verified-violation"),
    ],
)
def test_a_finding_outranks_a_doubt_and_a_doubt_a_pass(findings, results, gaps, verdict):
    assert verdict_of(findings, results, gaps) == verdict
