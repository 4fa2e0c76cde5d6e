"""Judging a ladder by how whole games on it go."""

from hashlib import sha256
from typing import NamedTuple

import numpy as np

from tresssim.results.columns import Columns, columns
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.intervals import Estimate, floats, simultaneous
from tresssim.stats.verdicts import (
    HIGHER,
    INCONCLUSIVE,
    LOWER,
    MEAN_MARGIN,
    SAME,
    SHARE_MARGIN,
    verdict,
)
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.model.rearranging import ordinary_contracts
from tresssim.tress.model.rules import Rules

BETTER, WORSE, MIXED = "better", "worse", "mixed"


class Flow(NamedTuple):
    """How often players get down: over all their rounds, and on the contract where they stick."""

    down: Statistic
    worst: Statistic
    sticks_at: int  # a number on the ladder


def flow_of(played: GameStatistics) -> Flow:
    """Only one player can pass a whole-hand last contract, so it is never the worst."""
    passes, attempts = played.tallies["passes"], played.tallies["attempts"]
    rates = share_of(passes, attempts)
    at = int(np.nanargmin(rates.value[: len(ordinary_contracts(played.rules))]))
    return Flow(share_of(passes.sum(axis=1), attempts.sum(axis=1)), rates[at], at + 1)


def flow_columns(played: GameStatistics) -> Columns:
    flow = flow_of(played)
    return {
        **columns("down_share", flow.down.estimate(), named=True),
        "worst_contract": played.rules.contract(flow.sticks_at).name,
        **columns("worst_share", flow.worst.estimate(), named=True),
    }


def change(before: Statistic, after: Statistic) -> str:
    _, low, high = (after - before).estimate(simultaneous(2))
    return verdict(float(low), float(high), SHARE_MARGIN)


def whole_games(printed: Flow, proposed: Flow) -> str:
    """Better needs one of the two shares to rise, and neither to fall."""
    changes = {change(printed.down, proposed.down), change(printed.worst, proposed.worst)}
    if HIGHER in changes:
        return MIXED if LOWER in changes else BETTER
    if LOWER in changes:
        return WORSE
    return SAME if changes == {SAME} else INCONCLUSIVE


def rises(turns: Statistic) -> str:
    """Whether no contract is easier than the one before, by more than the margin."""
    level = simultaneous(len(turns.value) - 1)
    steps = [(turns[at + 1] - turns[at]).estimate(level) for at in range(len(turns.value) - 1)]
    floors = -MEAN_MARGIN * turns.value[:-1]
    if any(step.high < floor for step, floor in zip(steps, floors, strict=True)):
        return "no"
    sure = all(step.low > floor for step, floor in zip(steps, floors, strict=True))
    return "yes" if sure else INCONCLUSIVE


def worst_miss(turns: Statistic, targets: list[float]) -> Estimate:
    aimed = ~np.isnan(targets)
    value, low, high = (ends - targets for ends in turns.estimate(simultaneous(aimed.sum())))
    least, most = np.maximum(low, -high).clip(min=0), np.maximum(-low, high)
    return Estimate(*(floats(misses[aimed].max()) for misses in (abs(value), least, most)))


def stored_name(rules: Rules) -> str:
    """More games may propose another ladder, whose work must be stored apart."""
    # Stored folders are named by this very text.
    digest = sha256(str(rules.ladder).replace("MeldShape", "Meld").encode()).hexdigest()
    return f"ladder {digest[:8]}"
