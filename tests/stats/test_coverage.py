"""Intervals cover a known answer about 95% of the time. Repeats run along the second axis."""

import numpy as np
import pytest
from scipy import stats

from tresssim.stats.grouped import mean_of, ratio, share, share_of
from tresssim.stats.intervals import simultaneous, wilson
from tresssim.stats.quantiles import quantile_of, tail_mean_of

REPEATS = 2000


@pytest.fixture
def random():
    return np.random.default_rng(5)


def coverage(estimate, truth):
    return np.mean((estimate.low <= truth) & (truth <= estimate.high))


def about_95(estimate, truth):
    return 0.93 < coverage(estimate, truth) < 0.97


def test_wilson_agrees_with_scipy():
    expected = stats.binomtest(7, 50).proportion_ci(method="wilson")
    assert wilson(7, 50)[1:] == pytest.approx(expected)


@pytest.mark.parametrize("groups", [10, 200])
def test_a_share_of_dependent_trials(random, groups):
    chances = random.beta(3, 7, (groups, REPEATS))
    trials = random.integers(20, 60, chances.shape)
    successes = random.binomial(trials, chances)
    assert about_95(share(successes, trials), 0.3)
    assert coverage(wilson(successes.sum(axis=0), trials.sum(axis=0)), 0.3) < 0.8


@pytest.mark.parametrize("chance", [0.0001, 0.001, 0.999])
def test_a_rare_share(random, chance):
    assert coverage(share(random.binomial(20, chance, (200, REPEATS)), 20), chance) > 0.925


@pytest.mark.parametrize("groups", [3, 200])
def test_a_mean(random, groups):
    games = random.integers(5, 10, (groups, REPEATS))
    assert about_95(ratio(random.poisson(370 * games), games), 370)


def test_pairing_covers_and_narrows(random):
    common = random.binomial(50, 0.3, (200, REPEATS))
    a, b = (share_of(common + random.binomial(5, p, common.shape), 100) for p in (0.2, 0.4))
    paired = (b - a).estimate()
    assert about_95(paired, 0.01)
    assert np.mean(paired.high - paired.low) < np.mean(a.estimate().high - a.estimate().low)


def test_a_difference_that_seldom_shows(random):
    common = random.binomial(5, 0.3, (200, REPEATS))
    more = common + random.binomial(5, 0.001, common.shape)
    assert coverage((share_of(more, 5) - share_of(common, 5)).estimate(), 0.001) > 0.95


def test_simultaneous_intervals_hold_together(random):
    wins = random.multinomial(30, [0.2] * 5, (200, REPEATS))
    _, low, high = share(wins, 30, level=simultaneous(5))
    assert 0.935 < np.mean(((low < 0.2) & (high > 0.2)).all(axis=-1)) < 0.975


@pytest.fixture(scope="module")
def flat_histograms():
    """Whole numbers from 0 to 39, all equally likely."""
    return np.random.default_rng(6).multinomial(25, [1 / 40] * 40, (40, 1000))


def test_quantiles(flat_histograms):
    assert about_95(quantile_of(flat_histograms, 0.5).estimate(), 19.5)
    assert about_95(quantile_of(flat_histograms, 0.89, width=10).estimate(), 355.5)


def test_the_mean_of_a_tail(flat_histograms):
    assert about_95(tail_mean_of(flat_histograms, 0.2625).estimate(), (34.5 * 10 + 29 / 2) / 10.5)


def test_no_difference_in_n_trials_is_not_exactly_none():
    same = share_of([5] * 10, 10)
    _, low, high = (same - same).estimate()
    assert low < -0.03
    assert high > 0.03


def test_none_in_n_has_an_upper_bound():
    assert share([0] * 200, 5).high == pytest.approx(3.85 / 1000, rel=0.02)
    assert ratio([0] * 200, 5).high == pytest.approx(3.85 / 1000, rel=0.02)


def test_too_little_data_gives_the_widest_interval():
    assert share([3, 0], [9, 0])[1:] == (0, 1)
    assert ratio([30, 0], [2, 0])[1:] == (0, np.inf)
    assert np.isnan(mean_of([0, 0], [0, 0]).value)
    assert quantile_of([[0, 2, 1], [1, 2, 0]], 0.9).estimate().high == np.inf
    assert quantile_of([[0, 0, 50], [0, 0, 50]], 0.9).value == 2  # and not 2.4


def test_an_interval_stays_inside_what_is_possible():
    assert mean_of([1, 2, 3], 1, within=(1, 3)).estimate() == (2, 1, 3)
    assert mean_of([2], 1, within=(1, 3)).estimate() == (2, 1, 3)


@pytest.mark.parametrize("chance", [0.001, 0.005, 0.02])
def test_a_mean_with_a_rare_and_huge_outcome(random, chance):
    turns = np.where(
        random.random((200, REPEATS)) < chance, 200, random.poisson(6, (200, REPEATS)) + 1
    )
    assert coverage(mean_of(turns, 1, within=(1, 200)).estimate(), 7 + 193 * chance) > 0.94
