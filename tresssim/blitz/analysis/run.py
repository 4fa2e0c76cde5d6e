"""The result of a simulation, as tables with intervals."""

from typing import Any

import numpy as np
import pandas as pd

from tresssim.blitz.analysis.tallies import LENGTH_BINS, LENGTH_STEP, WIN
from tresssim.blitz.model.lineup import line_up
from tresssim.blitz.model.rules import Rules, blitz_pile_sizes
from tresssim.blitz.text import WORDING, language
from tresssim.results.columns import columns
from tresssim.results.comparison import Metric
from tresssim.results.describe import metric_words
from tresssim.results.findings import MEASURED, Finding
from tresssim.results.result import Result, mark, provenance, titled
from tresssim.results.tables import ResultTable
from tresssim.runs.job import Array, Tallies
from tresssim.runs.rows import RowSource, WithRows
from tresssim.stats.grouped import Statistic, mean_of, share, share_of
from tresssim.stats.intervals import wilson
from tresssim.text.language import Language


def _seconds(tallies: Tallies) -> Array:
    return tallies["milliseconds"] / 1000


def _a_round(name: str) -> Metric[Tallies]:
    return Metric("play", lambda t: mean_of(t[name].sum(axis=1), t["rounds"]))


METRICS: dict[str, Metric[Tallies]] = {
    "rounds": Metric("cost", lambda t: mean_of(t["rounds"], t["games"])),
    "game_seconds": Metric("cost", lambda t: mean_of(_seconds(t), t["games"])),
    "round_seconds": Metric("cost", lambda t: mean_of(_seconds(t), t["rounds"])),
    **{name: _a_round(name) for name in ("centre_cards", "races_lost", "misplays")},
    "caller_outscored": Metric(
        "play", lambda t: share_of(t["caller_outscored"], t["calls"].sum(axis=1))
    ),
    "deadlocked_rounds": Metric("checks", lambda t: share_of(t["deadlocked_rounds"], t["rounds"])),
    "stalled_rounds": Metric("checks", lambda t: share_of(t["stalled_rounds"], t["rounds"])),
    "tied_games": Metric("checks", lambda t: share_of(t["tied_games"], t["games"])),
    "unfinished_games": Metric("checks", lambda t: share_of(t["unfinished"], t["games"])),
}


def table_statistics(tallies: Tallies) -> dict[str, Statistic]:
    """Measure the table as a whole."""
    return {name: metric.statistic(tallies) for name, metric in METRICS.items()}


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

    _wording = WORDING

    def __init__(self, identity: dict[str, Any], tallies: Tallies, rows: RowSource = None) -> None:
        self.rules, self._tallies, self._rows = Rules(**identity["rules"]), tallies, rows
        self.seed: int = identity["seed"]
        self._game_version = identity["game_version"]
        self._lineup = line_up(self.rules, identity["bots"], identity["speeds"])
        # This is of these very games, and claims nothing of others.
        rounds = columns("value", METRICS["rounds"].statistic(tallies).estimate())
        facts = {"minutes": ("mean", _seconds(tallies).sum() / 60 / self.games)}
        self._found = [
            Finding("these_games", MEASURED, kind="mean", n=self.games, facts=facts, **rounds)
        ]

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
            "seats",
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
            },
        )

    @property
    def summary(self) -> pd.DataFrame:
        """Lengths, deadlocks, lost races, ties and more, a row for each."""
        return self._sized(
            "summary",
            [
                {"metric": name, "label": metric_words(language(), name), "kind": statistic.kind}
                | columns("value", statistic.estimate())
                for name, statistic in table_statistics(self._tallies).items()
            ],
        )

    @property
    def game_lengths(self) -> pd.DataFrame:
        """The share of games that last each number of rounds."""
        counts = np.trim_zeros(self._tallies["game_rounds"], "b")[1:]
        rounds = np.arange(len(counts)) + 1
        return self._sized(
            "game_length", {"rounds": rounds, **columns("share", wilson(counts, self.games))}
        )

    @property
    def round_lengths(self) -> pd.DataFrame:
        """The share of rounds that are over within so many seconds, up to ten minutes."""
        over = self._tallies["round_lengths"].cumsum(axis=1)[:, :LENGTH_BINS]
        seconds = LENGTH_STEP * (np.arange(LENGTH_BINS) + 1)
        estimate = share(over, self._tallies["rounds"][:, None])
        return self._sized("round_length", {"seconds": seconds, **columns("share", estimate)})

    def _sized(self, kind: str, content: Any) -> pd.DataFrame:
        table = pd.DataFrame(content).assign(n=self.games, unit="games")
        return mark(table, f"blitz.{kind}", provenance(self.rules, self._lineup.bots, self.seed))

    def _tables(self, say: Language) -> list[ResultTable]:
        games, rounds = say.number(self.games), say.number(self.rounds)
        seats = titled(
            say,
            "seats",
            self.seats,
            percent=["win_share"],
            hide=["calls"],
            games=games,
            rounds=rounds,
            seed=self.seed,
        )
        return [seats, titled(say, "summary", self.summary)]

    def _data(self) -> dict[str, ResultTable]:
        return {"seats": ResultTable(self.seats), "summary": ResultTable(self.summary)}
