"""What a dealt wild is worth. The deal is random, so it is an experiment already made."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tresssim.results.columns import columns, frame
from tresssim.runs.job import Array
from tresssim.stats.grouped import Kind, Statistic, mean_of, share_of
from tresssim.stats.intervals import divide
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.games.tallies import shuffled_cards
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import Rules, wild_count

MOST_WILDS_APART = 4  # hands with more are counted with these
_KINDS: dict[str, Kind] = {"down": "share", "out": "share", "penalty": "mean", "win": "share"}


def by_dealt_wilds(played: GameStatistics) -> pd.DataFrame:
    """How a round goes, by the wilds that chance dealt the player in it."""
    wilds = np.arange(MOST_WILDS_APART + 1)
    rounds = np.add.reduceat(played.tallies["wilds_rounds"], wilds, axis=1)
    tables = []
    for outcome in ("down", "out", "penalty"):
        sums = np.add.reduceat(played.tallies[f"wilds_{outcome}"], wilds, axis=1)
        statistic = (share_of if _KINDS[outcome] == "share" else mean_of)(sums, rounds)
        values = columns("value", statistic.estimate())
        tables.append(
            frame(played.games, wilds=wilds, outcome=outcome, kind=statistic.kind, **values)
        )
    table = pd.concat(tables, ignore_index=True)
    return _if_there_are_wilds(table.dropna(subset="value").reset_index(drop=True), played)


def wild_worth(played: GameStatistics) -> pd.DataFrame:
    """The effect of one more wild in one round's deal, on that round and on winning the game."""
    rows = [
        {
            "outcome": outcome,
            "kind": kind,
            **columns("effect", wild_effect(played, outcome).estimate()),
        }
        for outcome, kind in _KINDS.items()
    ]
    return _if_there_are_wilds(pd.DataFrame(rows).assign(n=played.games, unit="games"), played)


def wild_effect(played: GameStatistics, outcome: str) -> Statistic:
    """Least squares on the wilds beyond what each player could expect of that very deal.

    Against the plain count, a larger hand or a handicap would pass for the work of the wilds.
    """
    tallies = played.tallies
    mean = divide(tallies[f"wilds_{outcome}"].sum(), tallies["wilds_rounds"].sum(), otherwise=0)
    surplus, squared, product = _sums_of_surplus(played, outcome)
    slope = mean_of((product - mean * surplus) / (WIN if outcome == "win" else 1), squared)
    return replace(slope, kind=_KINDS[outcome], signed=True)


def _sums_of_surplus(played: GameStatistics, outcome: str) -> tuple[Array, Array, Array]:
    """Each group's sum of the surplus wilds, of their squares, and of them times the outcome."""
    rules, tallies, cards = played.rules, played.tallies, shuffled_cards(played.rules)
    if "surplus_wilds" in tallies:
        squared = tallies["surplus_squared"] / cards**2
        return tallies["surplus_wilds"] / cards, squared, tallies[f"surplus_{outcome}"] / cards
    rounds = tallies["wilds_rounds"]
    surplus = np.arange(rounds.shape[1]) - rules.hand_size * wild_count(rules) / cards
    return rounds @ surplus, rounds @ surplus**2, tallies[f"wilds_{outcome}"] @ surplus


def luck_shares(played: GameStatistics) -> Statistic:
    """The win share of whoever was dealt the most wilds over the game, and the fewest."""
    return share_of(played.tallies["lucky_wins"] / WIN, played.tallies["lucky"])


def has_lucky_wilds(rules: Rules) -> bool:
    """Whether any wilds are left for chance to deal."""
    return wild_count(rules) > sum(rules.dealt_wilds)


def _if_there_are_wilds(table: pd.DataFrame, played: GameStatistics) -> pd.DataFrame:
    return table if has_lucky_wilds(played.rules) else table.iloc[:0]
