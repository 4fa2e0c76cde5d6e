"""The result of a simulation, as tables with intervals."""

from typing import Any

import numpy as np
import pandas as pd

from tresssim.blitz.analysis.tallies import LENGTH_BINS, LENGTH_STEP, WIN
from tresssim.blitz.model.lineup import line_up
from tresssim.blitz.model.rules import Rules, blitz_pile_sizes
from tresssim.results.columns import columns
from tresssim.results.tables import Result, ResultTable
from tresssim.runs.job import Tallies
from tresssim.runs.rows import RowSource, WithRows
from tresssim.stats.grouped import Statistic, mean_of, share, share_of
from tresssim.stats.intervals import wilson

LABELS = {
    "rounds": "rounds in a game",
    "game_seconds": "seconds of play in a game",
    "round_seconds": "seconds in a round",
    "centre_cards": "cards played to the centre in a round",
    "races_lost": "cards that come too late in a round",
    "misplays": "misplays in a round",
    "caller_outscored": "calls of Blitz where another scores more",
    "deadlocked_rounds": "rounds in which all get stuck",
    "stalled_rounds": "rounds that stay stuck",
    "tied_games": "games that end in a tie",
    "unfinished_games": "games cut off at the limit on rounds",
}


def table_statistics(tallies: Tallies) -> dict[str, Statistic]:
    """What is measured of the table as a whole, by the names in LABELS."""
    games, rounds, seconds = tallies["games"], tallies["rounds"], tallies["milliseconds"] / 1000
    return {
        "rounds": mean_of(rounds, games),
        "game_seconds": mean_of(seconds, games),
        "round_seconds": mean_of(seconds, rounds),
        **{
            name: mean_of(tallies[name].sum(axis=1), rounds)
            for name in ("centre_cards", "races_lost", "misplays")
        },
        "caller_outscored": share_of(tallies["caller_outscored"], tallies["calls"].sum(axis=1)),
        "deadlocked_rounds": share_of(tallies["deadlocked_rounds"], rounds),
        "stalled_rounds": share_of(tallies["stalled_rounds"], rounds),
        "tied_games": share_of(tallies["tied_games"], games),
        "unfinished_games": share_of(tallies["unfinished"], games),
    }


def win_shares(tallies: Tallies) -> Statistic:
    return share_of(tallies["wins"] / WIN, tallies["games"][:, None])


class Run(Result, WithRows):
    """Simulated games of Dutch Blitz. Every table has 95% intervals, with the game as the unit.

    Attributes
    ----------
    rules, seed : Rules, int
        What was played.

    Examples
    --------
    >>> import tresssim as ts
    >>> len(ts.blitz.simulate(games=20).seats)
    2
    """

    def __init__(self, identity: dict[str, Any], tallies: Tallies, rows: RowSource = None) -> None:
        self.rules, self._tallies, self._rows = Rules(**identity["rules"]), tallies, rows
        self.seed: int = identity["seed"]
        self._game_version = identity["game_version"]
        self._lineup = line_up(self.rules, identity["bots"], identity["speeds"])

    @property
    def games(self) -> int:
        """The number of games played."""
        return int(self._tallies["games"].sum())

    @property
    def rounds(self) -> int:
        """Rounds played, in all."""
        return int(self._tallies["rounds"].sum())

    @property
    def seats(self) -> pd.DataFrame:
        """For each seat: its share of wins, of calls of Blitz, and its points in a round."""
        rounds = self._tallies["rounds"][:, None]
        return self._sized(
            {
                "seat": range(self.rules.players),
                "bot": self._lineup.bots,
                "speed": self._lineup.speeds,
                "blitz_pile": blitz_pile_sizes(self.rules),
                **columns("win_share", win_shares(self._tallies).estimate()),
                **columns("calls", share(self._tallies["calls"], rounds), named=True),
                **columns(
                    "points", mean_of(self._tallies["points"], rounds).estimate(), named=True
                ),
            }
        )

    @property
    def summary(self) -> pd.DataFrame:
        """Lengths, deadlocks, lost races, ties and more, a row for each."""
        return self._sized(
            [
                {"metric": name, "label": LABELS[name], "kind": statistic.kind}
                | columns("value", statistic.estimate())
                for name, statistic in table_statistics(self._tallies).items()
            ]
        )

    @property
    def game_lengths(self) -> pd.DataFrame:
        """The share of games that last each number of rounds."""
        counts = np.trim_zeros(self._tallies["game_rounds"], "b")[1:]
        rounds = np.arange(len(counts)) + 1
        return self._sized({"rounds": rounds, **columns("share", wilson(counts, self.games))})

    @property
    def round_lengths(self) -> pd.DataFrame:
        """The share of rounds that are over within so many seconds, up to ten minutes."""
        over = self._tallies["round_lengths"].cumsum(axis=1)[:, :LENGTH_BINS]
        seconds = LENGTH_STEP * (np.arange(LENGTH_BINS) + 1)
        estimate = share(over, self._tallies["rounds"][:, None])
        return self._sized({"seconds": seconds, **columns("share", estimate)})

    def _sized(self, content: Any) -> pd.DataFrame:
        return pd.DataFrame(content).assign(n=self.games, unit="games")

    def _tables(self) -> dict[str, ResultTable]:
        played = f"Dutch Blitz: {self.games:,} games, {self.rounds:,} rounds, seed {self.seed}"
        note, in_files = "Points are per round. 95% intervals.", ["calls"]
        return {
            "seats": ResultTable(self.seats, played, note, percent=["win_share"], hide=in_files),
            "summary": ResultTable(self.summary, hide=["metric"]),
        }
