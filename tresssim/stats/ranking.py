"""Ranks with their uncertainty, tiers, and the agreement of two rankings.

Everything follows from which pairs the data can tell apart, all pairs at once with 95% confidence.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import Estimate, Floats, floats, simultaneous


@dataclass(frozen=True)
class Ranking:
    """Items from the lowest value, which has rank 1. An item without data has NaN for a value."""

    values: Floats
    above: NDArray[np.bool_]  # [i, j]: item i is surely above item j

    @property
    def ranks(self) -> Floats:
        """Equal values share the better rank."""
        below = (self.values[:, None] > self.values).sum(axis=1)
        return np.where(np.isnan(self.values), np.nan, 1 + below)

    @property
    def best(self) -> NDArray[np.int64]:
        """The lowest rank that each item may truly have."""
        return np.asarray(1 + self.above.sum(axis=1))

    @property
    def worst(self) -> NDArray[np.int64]:
        return np.asarray(len(self.values) - self.above.sum(axis=0))

    @property
    def tiers(self) -> Floats:
        """Numbered from 1. Every item of a tier is surely above every item of the tiers before."""
        order = np.argsort(self.values)[: np.count_nonzero(~np.isnan(self.values))]
        cuts = [self.above[np.ix_(order[at:], order[:at])].all() for at in range(len(order))]
        tiers = np.full(len(self.values), np.nan)
        tiers[order] = np.cumsum(cuts)
        return tiers

    def reversed(self) -> "Ranking":
        return Ranking(-self.values, self.above.T)


def rank_statistic(statistic: Statistic) -> Ranking:
    """Rank items that were measured on the same deals, by their paired differences."""
    size = len(statistic.value)
    differences = _spread(statistic, axis=-1) - _spread(statistic, axis=-2)
    value, low, _ = differences.estimate(simultaneous(size * (size - 1) // 2))
    return Ranking(statistic.value, (low > 0) & ~np.isnan(value))


def rank_intervals(estimate: Estimate) -> Ranking:
    """Rank by intervals that hold all at once: two items are apart if theirs do not overlap."""
    return Ranking(estimate.value, estimate.low[:, None] > estimate.high)


def kendall(ranking: Ranking, other: Ranking | None = None) -> tuple[float, float, float]:
    """Kendall's tau (tau-a) against another ranking, or against the items' own order.

    Its bounds let every pair that the data cannot tell apart fall one way, then the other.
    """
    places = floats(np.arange(len(ranking.values)))
    other = other or Ranking(places, places[:, None] > places)
    pairs = np.triu_indices(len(places), k=1)
    if not len(pairs[0]):
        return np.nan, -1.0, 1.0
    seen = (_seen_signs(ranking) * _seen_signs(other))[pairs]
    sure = (_sure_signs(ranking) * _sure_signs(other))[pairs]
    open_pairs = np.mean(sure == 0)
    return float(seen.mean()), float(sure.mean() - open_pairs), float(sure.mean() + open_pairs)


def _spread(statistic: Statistic, axis: int) -> Statistic:
    return replace(
        statistic,
        value=np.expand_dims(statistic.value, axis),
        influence=np.expand_dims(statistic.influence, axis),
        groups=np.expand_dims(statistic.groups, axis),
        trials=np.expand_dims(statistic.trials, axis),
    )


def _seen_signs(ranking: Ranking) -> Floats:
    return floats(np.nan_to_num(np.sign(ranking.values[:, None] - ranking.values)))


def _sure_signs(ranking: Ranking) -> Floats:
    return floats(ranking.above) - ranking.above.T
