"""What a piece of simulation must offer in order to be run, and how a run can end early."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tresssim.inputs.options import Options

# Where trials are not independent, axis 0 of a tally is the group: unit number % GROUPS.
GROUPS = 200

Tallies = dict[str, NDArray[np.int64]]
Array = NDArray[Any]
Rows = dict[str, Array]


@dataclass
class Batch:
    """Integer sums over some units and, if the job was asked for them, tables of rows."""

    tallies: Tallies
    rows: Rows = field(default_factory=dict)


class Job(Protocol):
    """Numbered units of work, such as games. A job is picklable, and safe to play on threads.

    It may have a `why_slow`: a sentence that names the likely cause, should it prove very slow.
    """

    @property
    def batch_size(self) -> int:
        """The most units in a batch: 0.05 to 0.2 seconds of usual work. Slow ones get fewer."""

    @property
    def unit(self) -> str:
        """What is counted, in the plural: "games", "hands"."""

    @property
    def rules(self) -> Options:
        """The rules in its identity. A stored run is read by them, since releases add options."""

    def identity(self) -> dict[str, Any]:
        """All that decides the results, as plain JSON: kind, rules, bots, seed, game version."""

    def play(self, first: int, count: int) -> Batch:
        """Play these units. A unit's result depends on its number, never on its batch."""


def add_tallies(total: Tallies, more: Tallies) -> None:
    """Add `more` into `total`, which may start out empty."""
    for name, values in more.items():
        if name in total:
            total[name] += values
        else:
            total[name] = np.asarray(values).astype(np.int64, casting="safe")


def counted(groups: Array, bins: Array, size: int, weights: Array | None = None) -> Array:
    """How many rows, or what sum of their weights, fall in each group and bin: (GROUPS, size)."""
    return counted_each(groups, bins, size, {"": weights})[""]


def counted_each(
    groups: Array, bins: Array, size: int, weights: Mapping[str, Array | None]
) -> Tallies:
    """Give `counted` for each of several weights of the same rows."""
    cells = (groups * size + bins).ravel()
    tallies = {}
    for name, each in weights.items():
        # Weights are added as floats, which are exact far beyond the sums of one batch.
        sums = np.bincount(cells, None if each is None else each.ravel(), GROUPS * size)
        tallies[name] = sums.astype(np.int64, copy=False).reshape(GROUPS, size)
    return tallies


def summed(groups: Array, values: Array) -> Array:
    """Sum the values of each group's rows, and keep their further axes."""
    sums = np.zeros((GROUPS, *values.shape[1:]), np.int64)
    np.add.at(sums, groups, values.astype(np.int64, copy=False))
    return sums


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a job. The message says how to go on."""
