"""Quantiles and tails from grouped histograms, shaped (groups, ..., bins).

Bin k counts the whole numbers from `k * width` up to the next bin. Where bins differ in width,
`width` lists them.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from tresssim.stats.grouped import Statistic, mean_of, share_of
from tresssim.stats.intervals import Floats, divide, floats, wilson


def quantile_of(histograms: ArrayLike, q: float, *, width: ArrayLike = 1) -> Statistic:
    """The quantile with each bin spread evenly over its width, within the values that were seen.

    A median that must be a whole number jumps by one on the smallest shift, or hides a large one.
    """
    counts = floats(histograms)
    total, edges = counts.sum(axis=0), _edges(counts, width)
    place = _place(total, floats(q))
    below = np.clip(place[..., None] - np.arange(counts.shape[-1]), 0, 1)
    reached = share_of((counts * below).sum(axis=-1), counts.sum(axis=-1))
    # Woodruff: the slope of the quantile function, over the range that sampling leaves open.
    _, low, high = wilson(q * reached.trials, reached.trials)
    reach = _value(_place(total, high), edges) - _value(_place(total, low), edges)
    return replace(
        reached,
        kind="mean",
        value=floats(np.clip(_value(place, edges), *_seen(total, edges))),
        influence=-reached.influence * np.nan_to_num(reach / (high - low)),
        groups=_if_tail_is_seen(reached, min(q, 1 - q)),
    )


def tail_mean_of(histograms: ArrayLike, tail: float, *, width: ArrayLike = 1) -> Statistic:
    """The mean of the largest values, `tail` being their share of all."""
    counts = floats(histograms)
    edges = _edges(counts, width)
    values = (edges[:-1] + edges[1:]) / 2
    edge = _value(np.floor(_place(counts.sum(axis=0), floats(1 - tail))) + 0.5, edges)
    # Rockafellar and Uryasev: an error in the edge has no first-order effect on this form.
    beyond = np.maximum(values - np.nan_to_num(edge)[..., None], 0) / tail
    excess = mean_of((counts * beyond).sum(axis=-1), counts.sum(axis=-1))
    return replace(excess, value=edge + excess.value, groups=_if_tail_is_seen(excess, tail))


def _if_tail_is_seen(statistic: Statistic, tail: float) -> Floats:
    """With under five trials beyond a quantile its error is unknown, as it is with one group."""
    return np.where(statistic.trials * tail >= 5, statistic.groups, 1.0)


def _seen(counts: Floats, edges: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest whole number of the bins that hold anything."""
    least = np.where(counts > 0, edges[:-1] + 0.5, edges[-1]).min(axis=-1)
    return least, np.where(counts > 0, edges[1:] - 0.5, 0).max(axis=-1)


def _place(counts: Floats, q: Floats) -> Floats:
    """Where the share `q` is reached, bin k covering k to k + 1. NaN for an empty histogram."""
    total = counts.sum(axis=-1)
    wanted = (q * total)[..., None] - (counts.cumsum(axis=-1) - counts)
    passed = np.where(counts > 0, np.clip(divide(wanted, counts, otherwise=0), 0, 1), wanted > 0)
    return np.where(total > 0, passed.sum(axis=-1), np.nan)


def _edges(counts: Floats, width: ArrayLike) -> Floats:
    """The borders of the bins, which lie halfway between whole numbers."""
    widths = np.broadcast_to(floats(width), counts.shape[-1])
    return floats(np.append(0.0, widths.cumsum()) - 0.5)


def _value(place: Floats, edges: Floats) -> Floats:
    return floats(np.interp(place, np.arange(len(edges)), edges))
