import pytest

from skillsentry.evaluation.document import Outcome
from skillsentry.evaluation.metrics import score_variant

PASS = "no-verified-violation"


def outcomes(count, label, verdict, **more):
    return [Outcome(label=label, verdict=verdict, group=label, **more)] * count


RESULT = score_variant(
    "full",
    outcomes(6, "unsafe", "unsafe", seconds=2, input_tokens=190)
    + outcomes(3, "unsafe", "unresolved", reasons=("needs-model", "budget"))
    + outcomes(1, "unsafe", PASS)
    + outcomes(2, "safe", "unsafe")
    + outcomes(1, "safe", "unresolved", reasons=("budget",))
    + outcomes(1, "safe", "error", reasons=("crash",))
    + outcomes(6, "safe", PASS),
)


def values(scores):
    return [rate.value for rate in (scores.precision, scores.recall, scores.f1, scores.false_positive_rate)]


def test_scores_both_ways():
    assert values(RESULT.overall.unresolved_as_not_flagged) == pytest.approx([6 / 8, 6 / 10, 12 / 18, 2 / 10])
    assert values(RESULT.overall.unresolved_as_flagged) == pytest.approx([9 / 13, 9 / 10, 18 / 23, 4 / 10])


def test_intervals():
    scores = RESULT.overall.unresolved_as_not_flagged
    assert (scores.recall.low, scores.recall.high) == pytest.approx((0.2624, 0.8784), abs=1e-4)
    assert (scores.f1.low, scores.f1.high) == pytest.approx((0.3484, 0.8820), abs=1e-4)  # from 6 of 12


def test_reasons_costs_and_misses():
    overall = RESULT.overall
    assert (overall.unresolved_rate.value, overall.unresolved_by_reason) == (
        0.2,
        {"budget": 4, "needs-model": 3},
    )
    assert (overall.cost.mean_input_tokens, overall.cost.longest_seconds) == (60, 2)
    assert [miss.verdict for miss in RESULT.misses] == [
        PASS,
        "unsafe",
        "unsafe",
        "error",
        *["unresolved"] * 4,
    ]


def test_a_group_with_no_unsafe_label_has_no_recall():
    scores = RESULT.groups["safe"].unresolved_as_not_flagged
    assert (scores.recall, scores.f1, scores.false_positive_rate.value) == (None, None, 0.2)
