import numpy as np
import pytest
from scipy.stats import kendalltau

from tresssim.stats.grouped import mean_of
from tresssim.stats.intervals import Estimate
from tresssim.stats.ranking import kendall, rank_intervals, rank_statistic


def ranked(values, reach):
    values = np.array(values, float)
    return rank_intervals(Estimate(values, values - reach, values + reach))


def test_tiers_part_only_what_the_data_part():
    ranking = ranked([5.0, 1.0, 1.5, 9.0, 2.0], reach=0.4)
    assert list(ranking.ranks) == [4, 1, 2, 5, 3]
    assert list(ranking.tiers) == [2, 1, 1, 3, 1]
    assert list(zip(ranking.best, ranking.worst, strict=True)) == [
        (4, 4),
        (1, 2),
        (1, 3),
        (5, 5),
        (2, 3),
    ]
    assert list(ranking.reversed().tiers) == [2, 3, 3, 1, 3]


def test_an_item_without_data_has_no_rank_and_may_be_anywhere():
    ranking = ranked([1.0, np.nan, 3.0], reach=0.1)
    np.testing.assert_equal(ranking.ranks, [1, np.nan, 2])
    np.testing.assert_equal(ranking.tiers, [1, np.nan, 2])
    assert (ranking.best[1], ranking.worst[1]) == (1, 3)


def test_tau_is_kendalls_and_its_bounds_open_with_doubt():
    values = [3, 1, 4, 1.5, 9, 2.6]
    tau = kendalltau(values, range(6)).statistic
    assert kendall(ranked(values, 0.01)) == pytest.approx((tau, tau, tau))
    assert kendall(ranked(values, 100)) == pytest.approx((tau, -1, 1))
    assert kendall(ranked(values, 0.01), ranked(values, 0.01).reversed()) == (-1, -1, -1)


def test_pairing_parts_items_whose_own_intervals_overlap():
    random = np.random.default_rng(1)
    sums = 100 + random.normal(0, 20, (200, 1)) + random.normal([0, 1], 1, (200, 2))
    assert list(rank_statistic(mean_of(sums, 1)).tiers) == [1, 2]


def test_equal_items_are_parted_in_at_most_one_study_of_twenty():
    random = np.random.default_rng(2)
    studies = (mean_of(random.poisson(30, (50, 8)), 10) for _ in range(400))
    assert sum(rank_statistic(study).above.any() for study in studies) <= 28
