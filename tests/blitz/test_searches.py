from functools import cache
from math import inf

import numpy as np
import pytest

from tresssim.blitz.analysis.study_games import even_pile, even_speed
from tresssim.stats.intervals import wilson


def games_against(even, games=10**9, luck=None):
    """A player whose odds grow as the seventh power of its speed."""

    @cache
    def win_share(speed):
        share = 1 / (1 + (even / speed) ** 7)
        return wilson(luck.binomial(games, share) if luck else share * games, games)

    return win_share


@pytest.mark.parametrize("even", [0.3, 0.97, 1, 1.04, 3.9])
@pytest.mark.parametrize("guess", [1, 0, 0.25, 4, inf])
def test_the_even_speed_is_found_from_any_guess(even, guess):
    assert float(even_speed(games_against(even), guess).value) == pytest.approx(even)


def test_a_speed_out_of_reach_is_not_made_up():
    assert even_speed(games_against(5)).value == inf
    assert even_speed(games_against(0.2)).value == 0


def test_the_interval_covers_the_even_speed():
    luck = np.random.default_rng(1)
    found = [even_speed(games_against(1.23, 500, luck)) for _ in range(300)]
    assert np.mean([low <= 1.23 <= high for _, low, high in found]) >= 0.94
    assert max(high - low for _, low, high in found) < 0.15


@pytest.mark.parametrize("guess", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("shares", "size"),
    [
        ([0.9, 0.7, 0.45, 0.1], 3),
        ([0.9, 0.55, 0.3, 0.1], 2),
        ([0.3, 0.2, 0.1, 0], 1),
        ([0.9, 0.8, 0.7, 0.6], 4),
    ],
)
def test_the_nearest_pile_is_found_from_any_guess(shares, size, guess):
    assert even_pile(lambda cards: shares[cards - 1], 4, guess) == size
