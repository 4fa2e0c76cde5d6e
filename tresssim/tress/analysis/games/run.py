"""The results of whole games. They come from tallies alone, so a stored run needs no kernel."""

from typing import Any

import numpy as np
import pandas as pd

from tresssim.results.columns import Columns, columns, frame
from tresssim.results.tables import Result, ResultTable
from tresssim.runs.job import Tallies
from tresssim.runs.rows import RowSource, WithRows
from tresssim.stats.grouped import Statistic, mean_of, ratio, share, share_of
from tresssim.stats.intervals import Estimate, divide
from tresssim.stats.quantiles import quantile_of
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.games.tallies import BIN_WIDTHS
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import Rules


class Run(Result, WithRows):
    """Whole games of one line-up, as `simulate` or `load` gives them. Intervals are 95%.

    Attributes
    ----------
    games, rounds, turns, stalled_rounds, unfinished_games, tied_games : int
        The totals of the run.
    rules, bots, seed : Rules, tuple of str, int
        What was played.

    Examples
    --------
    >>> import tresssim as ts
    >>> ts.simulate(games=20).seats["seat"].tolist()
    [0, 1, 2]
    """

    def __init__(
        self,
        identity: dict[str, Any],
        tallies: Tallies,
        rows: RowSource = None,
        seated: tuple[Bot, ...] = (),
    ) -> None:
        self._identity, self._tallies, self._rows = identity, tallies, rows
        # A bot that was given in Python cannot be found again by its name.
        self._seated = seated if any(bot.given_id for bot in seated) else ()
        self.rules = Rules(**identity["rules"])
        self.bots: tuple[str, ...] = tuple(bot.partition("@")[0] for bot in identity["bots"])
        self._statistics = GameStatistics(self.rules, self.bots, 1, tallies)
        self.seed: int = identity["seed"]
        self.games = self._total("games")
        self.rounds = self._total("rounds")
        self.turns = self._total("turns")
        self.stalled_rounds = self._total("stalled_rounds")
        self.unfinished_games = self._total("unfinished_games")
        self.tied_games = self._total("tied_games")

    @property
    def seats(self) -> pd.DataFrame:
        """Each seat's share of the wins (a tie is split), mean place and mean points."""
        games = self._tallies["games"][:, None]
        places = mean_of(self._tallies["player_places"], games, within=(1, self.rules.players))
        values = {
            "seat": range(len(self.bots)),
            "bot": self.bots,
            **columns("win_share", share(self._tallies["player_wins"] / WIN, games)),
            **columns("mean_place", places.estimate(), named=True),
            **columns("mean_points", ratio(self._tallies["player_points"], games), named=True),
        }
        return frame(self.games, **values)

    @property
    def contracts(self) -> pd.DataFrame:
        """The rounds spent on each contract by a player who reached it, and where players ended.

        The end of a game cuts `attempts` short; `attempts_per_pass` does not suffer from that.
        """
        tallies, passed = self._tallies, self._pass_rate().estimate()
        players = tallies["games"][:, None] * self.rules.players
        per_pass = Estimate(
            divide(1, passed.value), divide(1, passed.high), divide(1, passed.low, np.inf)
        )
        values = {
            **columns("attempts", _at_least_one(ratio(tallies["attempts"], tallies["arrivals"]))),
            **columns("attempts_per_pass", per_pass, named=True),
            **columns("reached", share(tallies["arrivals"], players), named=True),
            **columns("ended_on", share(tallies["ended_on"][:, :-1], players), named=True),
        }
        return by_contract(choose_contracts(self.rules), values, n=self.games, unit="games")

    @property
    def summary(self) -> pd.DataFrame:
        """The length of a game, less dead turns, and the shares that stall, never end or tie."""
        checks = [
            _row(name, metric.label, metric.statistic.kind, metric.statistic.estimate())
            for name, metric in self._statistics.checks().items()
        ]
        rows = [*self._lengths("rounds"), *self._lengths("turns"), *checks]
        return pd.DataFrame(rows).assign(n=self.games, unit="games")

    def _answer(self) -> str:
        return "\n".join(self._statistics.notes())

    def _tables(self) -> dict[str, ResultTable]:
        dead = self._total("dead_turns") if "dead_turns" in self._tallies else 0
        besides = f", besides {dead:,} dead turns in stalled rounds" if dead else ""
        played = (
            f"{self.rounds:,} rounds and {self.turns - dead:,} turns in all{besides}. "
            f"Stalled rounds: {self.stalled_rounds:,}. "
            f"Unfinished games: {self.unfinished_games:,}. Tied games: {self.tied_games:,}."
        )
        return {
            "seats": ResultTable(self.seats, "Seats", "95% intervals.", percent=["win_share"]),
            "contracts": attempts_table(self.contracts, "Attempts at each contract"),
            "summary": ResultTable(self.summary, "The games", played, hide=["metric"]),
        }

    def _total(self, name: str) -> int:
        return int(self._tallies[name].sum())

    def _pass_rate(self) -> Statistic:
        return share_of(self._tallies["passes"], self._tallies["attempts"])

    def _lengths(self, name: str) -> list[Columns]:
        played = self._statistics
        mean, histogram = played.length(name).estimate(), played.histogram(name)
        if name == "turns" and not played.knows_turns:  # as the release that stored it said
            mean, histogram = played.per_game(name).estimate(), self._tallies["turns_histogram"]
        width = BIN_WIDTHS if name == "turns" else 1
        rows = [_row(f"{name}_mean", f"{name} a game, mean", "mean", mean)]
        for metric, label, wanted in (("median", "median", 0.5), ("p90", "90th percentile", 0.9)):
            found = quantile_of(histogram, wanted, width=width).estimate()
            rows.append(_row(f"{name}_{metric}", f"{name} a game, {label}", "quantile", found))
        return rows


def attempts_table(contracts: pd.DataFrame, title: str, *hide: str) -> ResultTable:
    note = "Attempts: rounds on it, for a player who reached it. The end of a game cuts them short."
    return ResultTable(contracts, title, note, hide=["reached", "ended_on", *hide])


def _row(metric: str, label: str, kind: str, estimate: Estimate) -> Columns:
    return {"metric": metric, "label": label, "kind": kind, **columns("value", estimate)}


def _at_least_one(estimate: Estimate) -> Estimate:
    return estimate._replace(low=np.maximum(estimate.low, 1))
