"""Shares, means and their differences, from tallies whose first axis is independent groups.

Trials within a group (the rounds of a game, the seatings of a deal) may depend on each other in
any way. Two tallies are paired when the same group holds the same deals in both. Further axes are
carried along, and a group with nothing in it is ignored.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from tresssim.stats.intervals import (
    LEVEL,
    Estimate,
    Floats,
    divide,
    floats,
    normal_width,
    student_width,
    wilson_bounds,
)

Kind = Literal["share", "mean"]


@dataclass(frozen=True)
class Statistic:
    """A value, and the influence of each group on it. `b - a` is a paired difference."""

    kind: Kind
    value: Floats
    influence: Floats  # (groups, ...): the linearised error of the value, group by group
    groups: Floats  # how many of them hold data
    trials: Floats
    signed: bool = False  # may be negative, as a difference may
    within: tuple[float, float] | None = None  # the least and the most that one trial can give

    def __sub__(self, other: "Statistic") -> "Statistic":
        return Statistic(
            self.kind,
            self.value - other.value,
            self.influence - other.influence,
            np.minimum(self.groups, other.groups),
            np.minimum(self.trials, other.trials),
            signed=True,
        )

    def __getitem__(self, index: int | tuple[int, ...]) -> "Statistic":
        at: Any = index if isinstance(index, tuple) else (index,)
        return replace(
            self,
            value=floats(self.value[at]),
            influence=self.influence[:, *at],
            groups=floats(self.groups[at]),
            trials=floats(self.trials[at]),
        )

    def scaled(self, factor: float) -> "Statistic":
        return replace(self, value=self.value * factor, influence=self.influence * factor)

    def blank(self) -> "Statistic":
        """Give the same with no data."""
        nothing = np.zeros_like(self.influence)
        return replace(mean_of(nothing, nothing), kind=self.kind)

    @property
    def variance(self) -> Floats:
        return divide((self.influence**2).sum(axis=0) * self.groups, self.groups - 1, otherwise=0)

    def estimate(self, level: float = LEVEL) -> Estimate:
        if self.kind == "share" and not self.signed:
            return self._korn_graubard(level)
        return self._student(level) if self.within is None else self._bounded(level, *self.within)

    def _korn_graubard(self, level: float) -> Estimate:
        """Wilson's interval, at the number of independent trials that the groups are worth."""
        worth = divide(self.value * (1 - self.value), self.variance, otherwise=np.inf)
        few_groups = (normal_width(level) / student_width(self.groups, level)) ** 2
        trials = np.fmin(worth, self.trials) * few_groups
        return Estimate(self.value, *wilson_bounds(self.value, trials, level))

    def _student(self, level: float) -> Estimate:
        # What happens in fewer than z² trials may not have shown up at all. Allowing for it keeps
        # "no difference in n games" from reading as 0 ± 0, and fades as 1/n.
        unseen = divide(normal_width(level), self.trials, otherwise=np.inf)
        half = student_width(self.groups, level) * np.sqrt(self.variance + unseen**2)
        most = 1.0 if self.kind == "share" else np.inf
        centre = np.nan_to_num(self.value)
        low = np.maximum(centre - half, np.minimum(-most if self.signed else 0.0, centre))
        return Estimate(self.value, low, np.minimum(centre + half, np.maximum(most, centre)))

    def _bounded(self, level: float, least: float, most: float) -> Estimate:
        """What has not shown up yet may lie as far out as is possible, and no further."""
        unseen = divide(normal_width(level), self.trials, otherwise=np.inf)
        centre, width = np.nan_to_num(self.value, nan=least), student_width(self.groups, level)
        below, above = (
            width * np.sqrt(self.variance + (unseen * np.maximum(room, 1)) ** 2)
            for room in (centre - least, most - centre)
        )
        return Estimate(
            self.value, np.maximum(centre - below, least), np.minimum(centre + above, most)
        )


def mean_of(
    numerators: ArrayLike, denominators: ArrayLike, *, within: tuple[float, float] | None = None
) -> Statistic:
    """The sum of the numerators over the sum of the denominators, which count the trials."""
    top, bottom = np.broadcast_arrays(floats(numerators), floats(denominators))
    trials = floats(bottom.sum(axis=0))
    value = divide(top.sum(axis=0), trials)
    influence = divide(top - np.nan_to_num(value) * bottom, trials, otherwise=0)
    groups = floats(np.count_nonzero(bottom, axis=0))
    return Statistic("mean", value, influence, groups, trials, bool((top < 0).any()), within)


def share_of(successes: ArrayLike, trials: ArrayLike) -> Statistic:
    """Like `mean_of`, for what lies between 0 and 1. A split win is a fraction of a success."""
    return replace(mean_of(successes, trials), kind="share")


def share(successes: ArrayLike, trials: ArrayLike, *, level: float = LEVEL) -> Estimate:
    return share_of(successes, trials).estimate(level)


def ratio(numerators: ArrayLike, denominators: ArrayLike, *, level: float = LEVEL) -> Estimate:
    """A mean per trial, such as turns per game. For a share, `share` is sounder near 0 and 1."""
    return mean_of(numerators, denominators).estimate(level)
