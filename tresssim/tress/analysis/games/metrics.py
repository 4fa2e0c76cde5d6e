"""What any line-up shows: one entry for each statistic, with the tallies that are its own.

Stored runs hold the tallies by name, so a tally that changes its meaning must change its name.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np
import pandas as pd

from tresssim.results.columns import columns, frame
from tresssim.results.comparison import Measured, Metric
from tresssim.results.describe import metric_words
from tresssim.runs.job import Array, Tallies
from tresssim.stats.grouped import Statistic, mean_of, share
from tresssim.stats.quantiles import tail_mean_of
from tresssim.tress.analysis.games.statistics import HALFWAY, GameStatistics
from tresssim.tress.analysis.games.tallies import BIN_WIDTHS, TENTHS, SeatedGames
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import cards_dealt
from tresssim.tress.text import language

ByGame = dict[str, Array]
GameMetric = Metric[GameStatistics]


def _ambushes(played: SeatedGames) -> ByGame:
    """Count going out from an empty table, unless there was no other way to lay down."""
    rules, rounds = played.rules, played.rounds
    out = rounds[rounds["ambush"] & rounds["went_out"]]  # one row for each such round
    numbers = range(1, len(rules.ladder) + 1)
    spare = np.array([cards_dealt(rules, n) - rules.contract(n).size for n in numbers])
    could_stay = spare[out["contract"] - 1] + out["buys"] * (1 + rules.buy_penalty) > 0
    if rules.last_round == "whole_hand":
        could_stay &= out["contract"] < len(rules.ladder)
    chosen = played.anyone("ambush").copy()
    chosen[chosen] = could_stay
    return {"chosen_ambushes": played.over_rounds(chosen)}


def _shut_outs(played: SeatedGames) -> ByGame:
    is_ended, players = played.anyone("went_out"), played.rules.players
    not_down = players - reduce(np.add, played.is_down.T, 0)  # whoever went out is down
    return {
        "caught": played.over_rounds(is_ended) * (players - 1),
        "shut_out": played.over_rounds(is_ended * not_down),
    }


def _gap(played: SeatedGames) -> ByGame:
    return {"contract_gap": np.ptp(played.by_seat("contract"), axis=1)}


def _misses(played: SeatedGames) -> ByGame:
    return {"rounds_with_a_miss": played.over_rounds(played.has_miss)}


def _level(played: SeatedGames) -> ByGame:
    return {"level_at_halfway": played.is_level[played.round_at(5)]}


def _leaders(played: SeatedGames) -> ByGame:
    rounds = np.stack([played.round_at(tenths) for tenths in TENTHS.tolist()], axis=1)
    leaders = played.sole_leaders[rounds]
    wins = np.take_along_axis(played.by_seat("win"), leaders, axis=1)
    return {"sole_leaders": leaders >= 0, "sole_leader_wins": wins * (leaders >= 0)}


def _lead_changes(played: SeatedGames) -> ByGame:
    has_leader = played.sole_leaders >= 0
    leaders = played.sole_leaders[has_leader]
    games = played.for_each_round(np.arange(len(played.games)))[has_leader]
    changes = (leaders[1:] != leaders[:-1]) & (games[1:] == games[:-1])
    return {"sole_lead_changes": np.bincount(games[1:][changes], minlength=len(played.games))}


def _last(played: SeatedGames) -> ByGame:
    halfway = played.standings[played.round_at(5)]
    is_last = halfway == reduce(np.minimum, halfway.T)[:, None]
    is_last &= is_last.sum(axis=1, keepdims=True) == 1
    wins = is_last * played.by_seat("win")
    return {"sole_last": is_last.sum(axis=1), "sole_last_wins": wins.sum(axis=1)}


def _buys(played: GameStatistics) -> Statistic:
    seat_rounds = played.tallies["rounds"] * played.rules.players
    return mean_of(played.tallies["player_buys"].sum(axis=1), seat_rounds)


def _lengths(measure: str) -> dict[str, GameMetric]:
    return {
        f"{measure}_mean": Metric("cost", lambda p: p.length(measure)),
        f"{measure}_median": Metric("cost", lambda p: p.quantile(measure, 0.5)),
        f"{measure}_p90": Metric("cost", lambda p: p.quantile(measure, 0.9)),
    }


METRICS: dict[str, GameMetric] = {
    "ambush_rounds": Metric("ambush", lambda p: p.share("chosen_ambushes", "rounds"), _ambushes),
    "shut_out": Metric("ambush", lambda p: p.share("shut_out", "caught"), _shut_outs),
    "worst_penalties": Metric(
        "ambush", lambda p: tail_mean_of(p.tallies["penalty_histogram"], 0.1, width=BIN_WIDTHS)
    ),
    "rounds_with_a_miss": Metric(
        "misses", lambda p: p.share("rounds_with_a_miss", "rounds"), _misses
    ),
    "contract_gap": Metric("closeness", lambda p: p.per_game("contract_gap"), _gap),
    "level_at_halfway": Metric("closeness", lambda p: p.share("level_at_halfway", "games"), _level),
    "lead_changes": Metric("closeness", lambda p: p.per_game("sole_lead_changes"), _lead_changes),
    "halfway_leader_wins": Metric(
        "closeness", lambda p: p.leader_shares()[HALFWAY], _leaders, is_win_share=True
    ),
    "halfway_last_wins": Metric(
        "closeness", lambda p: p.share("sole_last_wins", "sole_last", WIN), _last, is_win_share=True
    ),
    **_lengths("rounds"),
    **_lengths("turns"),
    **_lengths("minutes"),
    "buys": Metric("checks", _buys),
    "stalled_rounds": Metric("checks", lambda p: p.share("stalled_rounds", "rounds")),
    "unfinished_games": Metric("checks", lambda p: p.share("unfinished_games", "games")),
    "tied_games": Metric("checks", lambda p: p.share("tied_games", "games")),
}


def metric_tallies(played: SeatedGames) -> Tallies:
    counts = (metric.tallies(played) for metric in METRICS.values() if metric.tallies)
    return {name: played.total(values) for by_game in counts for name, values in by_game.items()}


def measure(played: GameStatistics, name: str) -> Measured:
    metric = METRICS[name]
    statistic = metric.statistic(played)
    applies = metric.meaning != "closeness" or played.has_halfway
    chance = played.fair_share if metric.is_win_share else np.nan
    return Measured(
        metric.meaning, statistic if applies else statistic.blank(), played.games, chance, applies
    )


def metrics_table(played: GameStatistics, names: Iterable[str] = METRICS) -> pd.DataFrame:
    rows = []
    for name in names:
        meaning, statistic, *_ = measure(played, name)
        what = {"meaning": meaning, "metric": name, "label": metric_words(language(), name)}
        rows.append(what | {"kind": statistic.kind} | columns("value", statistic.estimate()))
    return pd.DataFrame(rows).assign(n=played.games, unit="games")


def course_table(played: GameStatistics) -> pd.DataFrame:
    """Tell each round of the games that reach it. An old run has no data."""
    reached = played.histogram("rounds")[:, :0:-1].cumsum(axis=1)[:, ::-1]
    longest, parts = np.count_nonzero(reached.any(axis=0)), []
    for outcome in ("miss", "level"):
        counts = played.tallies.get(f"{outcome}_by_round", 0 * reached)[:, :longest]
        games = reached[:, :longest] * (f"{outcome}_by_round" in played.tallies)
        values = {"outcome": outcome, **columns("value", share(counts, games))}
        parts.append(frame(games.sum(axis=0), round=np.arange(longest) + 1, **values))
    return pd.concat(parts, ignore_index=True)
