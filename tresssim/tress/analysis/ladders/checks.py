"""Measuring a ladder on fresh deals: its length, its rise, and how often players lay down."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tresssim.results.columns import Columns, columns, frame
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.intervals import Estimate, Floats, floats, simultaneous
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

_LEAST_IN_TIME = 0.75  # what was chosen for fitting does a little worse on other deals


class Trial(NamedTuple):
    """A ladder at a table of one bot."""

    turns: Statistic  # to lay down each contract, where nobody ends the round
    played: GameStatistics


def kept_its_time(played: GameStatistics, limit: int) -> bool:
    return bool(played.in_time(limit).value >= _LEAST_IN_TIME)


def length_columns(played: GameStatistics, limit: int | None) -> Columns:
    """Give the median game in minutes, and the share that is in time if there is a limit."""
    median = played.quantile("minutes", 0.5).estimate()
    timely = columns("in_time", played.in_time(limit).estimate(), named=True) if limit else {}
    return columns("minutes", median, named=True) | timely


def least_step(turns: Statistic) -> Statistic:
    """Give the smallest rise from one contract to the next, which is a fall if it is negative."""
    steps = _steps(turns) or [turns[0] - turns[0]]
    return min(steps, key=lambda step: float(step.value))


def falls(turns: Statistic) -> int:
    """Count the contracts that are surely quicker than the one before."""
    return _step_verdicts(turns).count("no")


def _steps(turns: Statistic) -> list[Statistic]:
    return [turns[at + 1] - turns[at] for at in range(len(turns.value) - 1)]


def _step_verdicts(turns: Statistic) -> list[str]:
    """Tell for each step whether it does not fall by more than the margin."""
    level, floors = simultaneous(len(turns.value) - 1), -MEAN_MARGIN * turns.value[:-1]
    steps = (step.estimate(level) for step in _steps(turns))
    return [
        "no" if step.high < floor else "yes" if step.low > floor else INCONCLUSIVE
        for step, floor in zip(steps, floors, strict=True)
    ]


def steps_table(trial: Trial, present: Trial, deals: int) -> pd.DataFrame:
    contracts = trial.played.rules.ladder
    return frame(
        deals,
        "deals",
        contract=range(1, len(contracts) + 1),
        name=[contract.name for contract in contracts],
        target=_even_rise(trial, present),
        **columns("turns", trial.turns.estimate()),
        **columns("down_share", trial.played.pass_rates().estimate(), named=True),
    )


def check_columns(trial: Trial, present: Trial, minutes: int | None) -> Columns:
    played, verdicts = trial.played, _step_verdicts(trial.turns)
    flow, worst_miss = _flow(played), _worst_miss(trial.turns, _even_rise(trial, present))
    return {
        "contracts": len(played.rules.ladder),
        "rises": next((each for each in ("no", INCONCLUSIVE) if each in verdicts), "yes"),
        **columns("worst_miss", worst_miss, named=True),
        **columns("rounds", played.length("rounds").estimate(), named=True),
        **columns("turns", played.length("turns").estimate(), named=True),
        **length_columns(played, minutes),
        **columns("down_share", flow.down.estimate(), named=True),
        "worst_contract": played.rules.contract(flow.sticks_at).name,
        **columns("worst_share", flow.worst.estimate(), named=True),
        "games": _whole_games(_flow(present.played), flow),
    }


def _even_rise(trial: Trial, present: Trial) -> Floats:
    """Go in equal steps from the quickest present contract to the slowest ordinary one."""
    known = present.turns.value[: len(ordinary_contracts(present.played.rules))]
    targets = np.full(len(trial.turns.value), np.nan)
    count = len(ordinary_contracts(trial.played.rules))
    targets[:count] = np.linspace(known.min(), known.max(), count)
    return targets


def _worst_miss(turns: Statistic, targets: Floats) -> Estimate:
    aimed = ~np.isnan(targets)
    value, low, high = (ends - targets for ends in turns.estimate(simultaneous(aimed.sum())))
    least, most = np.maximum(low, -high).clip(min=0), np.maximum(-low, high)
    return Estimate(*(floats(misses[aimed].max()) for misses in (abs(value), least, most)))


class _Flow(NamedTuple):
    """How often players lay down: over all their rounds, and on the contract where they stick."""

    down: Statistic
    worst: Statistic
    sticks_at: int  # a number on the ladder


def _flow(played: GameStatistics) -> _Flow:
    # Only one player can pass a whole-hand last contract, so it is never the worst.
    rates = played.pass_rates()
    at = int(np.nanargmin(rates.value[: len(ordinary_contracts(played.rules))]))
    passes, attempts = (played.tallies[name].sum(axis=1) for name in ("passes", "attempts"))
    return _Flow(share_of(passes, attempts), rates[at], at + 1)


def _whole_games(before: _Flow, after: _Flow) -> str:
    """Call it better if one of the two shares rises, and neither falls."""
    differences = (after.down - before.down, after.worst - before.worst)
    bounds = (each.estimate(simultaneous(2)) for each in differences)
    changes = {verdict(float(low), float(high), SHARE_MARGIN) for _, low, high in bounds}
    if HIGHER in changes:
        return "mixed" if LOWER in changes else "better"
    if LOWER in changes:
        return "worse"
    return SAME if changes == {SAME} else INCONCLUSIVE
