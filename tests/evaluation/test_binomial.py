from fractions import Fraction
from math import comb

import pytest

from skillsentry.evaluation.binomial import at_most, exact_interval


def exactly_at_most(successes, trials, chance):
    chance = Fraction(chance)
    return float(
        sum(comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(successes + 1))
    )


@pytest.mark.parametrize("chance", [0, 0.03, 0.5, 0.9, 1])
def test_tails_agree_with_exact_arithmetic(chance):
    for successes in range(-1, 42):
        assert at_most(successes, 40, chance) == pytest.approx(
            exactly_at_most(min(successes, 40), 40, chance), rel=1e-10
        )


@pytest.mark.parametrize(
    ("successes", "trials", "published"), [(29, 32, (0.75, 0.98)), (1, 19, (0.001, 0.26))]
)
def test_published_intervals(successes, trials, published):
    assert exact_interval(successes, trials) == pytest.approx(published, abs=5e-4)


def test_each_bound_leaves_half_the_risk():
    low, high = exact_interval(7, 60, confidence=0.9)
    assert exactly_at_most(7, 60, high) == pytest.approx(0.05)
    assert exactly_at_most(6, 60, low) == pytest.approx(0.95)


def test_the_extremes():
    assert exact_interval(0, 0) == (0, 1)
    assert exact_interval(0, 50_000) == (0, pytest.approx(1 - 0.025 ** (1 / 50_000)))
    assert exact_interval(606, 606) == (pytest.approx(0.025 ** (1 / 606)), 1)
    with pytest.raises(ValueError, match="5 of 4"):
        exact_interval(5, 4)
