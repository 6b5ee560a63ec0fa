import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillsentry.domain.errors import InputError
from skillsentry.study.power import exact_power, pairs_needed
from skillsentry.study.report.wording import p_value
from skillsentry.study.statistics import PairedTable, extremes, mcnemar
from tests.support import needs

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@pytest.fixture(scope="module")
def stats():
    return needs.library("scipy.stats")


@pytest.mark.parametrize(
    ("rescue", "placebo", "published"),
    [(29, 3, "2.56e-6"), (1, 19, "4.01e-5"), (14, 26, "0.0807"), (34, 3, "1.23e-7"), (2, 19, "2.21e-4")],
)
def test_published_p_values(rescue, placebo, published):
    assert p_value(PairedTable(50, rescue, placebo, 5).p_value) == published


@pytest.mark.parametrize(
    ("rescue", "placebo", "published"), [(29, 3, (0.906, 0.750, 0.980)), (1, 18, (0.053, 0.001, 0.260))]
)
def test_published_shares(rescue, placebo, published):
    table = PairedTable(0, rescue, placebo, 0)
    assert tuple(round(value, 3) for value in (table.share, *table.share_interval())) == published


@pytest.mark.slow
@seeded
@given(st.integers(0, 400), st.integers(1, 400), st.booleans())
def test_agrees_with_scipy(stats, first, second, swapped):
    rescue, placebo = (second, first) if swapped else (first, second)
    table, expected = PairedTable(0, rescue, placebo, 0), stats.binomtest(rescue, rescue + placebo)
    assert table.p_value == pytest.approx(expected.pvalue, rel=1e-9, abs=0)
    assert table.share_interval() == pytest.approx(tuple(expected.proportion_ci()), abs=1e-9)


def test_no_discordant_pair_is_no_evidence():
    table = PairedTable.of([(True, True), (False, False)])
    assert (table.p_value, table.share, table.difference) == (1, None, 0)


@seeded
@given(st.lists(st.tuples(*[st.sampled_from([True, False, None])] * 2), min_size=1, max_size=4))
def test_bounds_are_the_extremes_of_every_way_to_fill_the_gaps(pairs):
    ways = itertools.product(*([True, False] if run is None else [run] for pair in pairs for run in pair))
    differences = [(sum(way[::2]) - sum(way[1::2])) / len(pairs) for way in ways]
    assert [table.difference for table in extremes(pairs)] == [min(differences), max(differences)]
    assert PairedTable.of(pairs).pairs == sum(None not in pair for pair in pairs)


@pytest.mark.parametrize(
    ("pairs", "gain", "harm"), [(12, 0.6, 0.05), (40, 0.05, 0.3), (25, 0.5, 0), (9, 1, 0)]
)
def test_power_is_the_sum_over_every_table_that_rejects(pairs, gain, harm):
    expected = sum(
        math.comb(pairs, b)
        * math.comb(pairs - b, c)
        * gain**b
        * harm**c
        * (1 - gain - harm) ** (pairs - b - c)
        for b in range(pairs + 1)
        for c in range(pairs - b + 1)
        if mcnemar(b, c) <= 0.05
    )
    assert exact_power(pairs, gain, harm, 0.05) == pytest.approx(expected)


@pytest.mark.parametrize(("gain", "harm", "power"), [(0.25, 0.05, 0.8), (0.1, 0.3, 0.9), (0.99, 0, 0.5)])
def test_the_sample_is_the_smallest_with_the_power(gain, harm, power):
    smallest = next(n for n in itertools.count(1) if exact_power(n, gain, harm, 0.05) >= power)
    assert pairs_needed(gain, harm, 0.05, power) == smallest


def test_a_vanishing_effect_is_refused():
    with pytest.raises(InputError, match="further apart"):
        pairs_needed(0.1, 0.1 + 1e-12, 0.05, 0.8)
