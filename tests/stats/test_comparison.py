import numpy as np
import pytest

from tresssim import InputError
from tresssim.results.comparison import comparison_table, size_for_precision
from tresssim.stats.grouped import mean_of, share_of
from tresssim.stats.verdicts import Margins, parse_fraction, verdict
from tresssim.text.language import Language


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.011, 0.02, "higher"),
        (-0.02, -0.011, "lower"),
        (0.001, 0.009, "no real difference"),
        (0.005, 0.02, "inconclusive"),
        (-0.02, 0.02, "inconclusive"),
        (np.nan, np.nan, "inconclusive"),
    ],
)
def test_verdicts(low, high, expected):
    assert verdict(low, high, 0.01) == expected


@pytest.mark.parametrize("value", [0, 1, "100%", "nan", "a lot", None, True])
def test_a_bad_fraction_is_refused(value):
    with pytest.raises(InputError, match="precision must lie between"):
        parse_fraction(value, "precision")


def arm(random, games, chance, turns):
    return {
        "wins": share_of(random.binomial(games, chance, 200), games),
        "turns": mean_of(random.poisson(games * turns, 200), games),
    }


def table(games, **options):
    random = np.random.default_rng(1)
    a, b = arm(random, games, 0.3, 400), arm(random, games, 0.35, 402)
    return comparison_table(a, b, n=200 * games, unit="games", margins=Margins(), **options)


def test_a_margin_is_absolute_for_a_share_and_relative_for_a_mean():
    assert list(table(100).verdict) == ["higher", "no real difference"]
    assert list(table(100).margin) == pytest.approx([0.01, 8], rel=0.01)


def test_more_claims_widen_the_intervals():
    assert (table(100, claims=40).high > table(100).high).all()


def test_a_pilot_finds_the_size_for_a_precision():
    size = size_for_precision(table(10), 2000, 0.005)
    wins = table(round(size / 200)).iloc[0]
    assert wins.high - wins.difference == pytest.approx(0.005, rel=0.2)


def test_text_shows_what_is_unknown():
    assert Language("en").estimate(np.nan, 0, 1) == "no data"
    assert Language("en").estimate(16, 0, np.inf) == "16 (0 to ?)"
    assert (
        Language("en").estimate(-0.00001, -0.01, 0.01, percent=True, signed=True)
        == "0.0% (−1.0 to +1.0)"
    )
