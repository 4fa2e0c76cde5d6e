"""How long games take at a real table. Turns are measured, and the pace of a turn is assumed."""

import numpy as np

from tresssim.inputs.counts import parse_count
from tresssim.results.columns import Columns, columns
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.intervals import Estimate
from tresssim.stats.quantiles import quantile_of
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.games.tallies import BIN_STARTS, BIN_WIDTHS
from tresssim.tress.model.rules import minutes

MOST_GAMES = 0.8  # a ladder fits if this share of its games ends in time
_LEAST_ON_FRESH_DEALS = 0.75  # what was chosen for fitting does a little worse on other deals
_LONGEST_EVENING = 24 * 60


def parse_minutes(value: object) -> int:
    return parse_count(value, "minutes", most=_LONGEST_EVENING)


def in_time(played: GameStatistics, limit: int) -> Statistic:
    """The share of games that end within so many minutes."""
    turns = limit * 60 // played.rules.turn_seconds
    early = np.clip((turns + 1 - BIN_STARTS) / BIN_WIDTHS, 0, 1)
    return share_of(played.histogram("turns") @ early, played.tallies["games"])


def kept_its_time(played: GameStatistics, limit: int) -> bool:
    return bool(in_time(played, limit).value >= _LEAST_ON_FRESH_DEALS)


def length_columns(played: GameStatistics, limit: int | None) -> Columns:
    """The median game in minutes, and the share that is in time if there is a limit."""
    turns = quantile_of(played.histogram("turns"), 0.5, width=BIN_WIDTHS)
    median = Estimate(*(each * minutes(1, played.rules) for each in turns.estimate()))
    timely = columns("in_time", in_time(played, limit).estimate(), named=True) if limit else {}
    return columns("minutes", median, named=True) | timely
