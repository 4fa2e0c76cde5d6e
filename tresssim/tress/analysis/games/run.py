"""The results of whole games. They come from tallies alone, so a stored run needs no kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from tresssim.results.columns import Columns, columns, frame
from tresssim.results.describe import metric_words
from tresssim.results.findings import MEASURED, Finding
from tresssim.results.result import Result, mark, provenance, titled
from tresssim.results.tables import ResultTable
from tresssim.runs.job import Array, Tallies
from tresssim.runs.rows import RowSource, WithRows
from tresssim.stats.grouped import Statistic, ratio, share
from tresssim.stats.intervals import Estimate, divide
from tresssim.stats.quantiles import quantile_of
from tresssim.text.language import Language
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.games.metrics import METRICS, course_table, metrics_table
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.games.tallies import BIN_WIDTHS
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import Rules
from tresssim.tress.text import WORDING, language
from tresssim.tress.text.tables import attempts_table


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

    _wording = WORDING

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
        self._found = [*self._length(), *self._statistics.notes()]

    @property
    def seats(self) -> pd.DataFrame:
        """Each seat's share of the wins (a tie is split), mean place and mean points."""
        results = self._statistics.results_of(np.eye(self.rules.players))
        values = {"seat": range(len(self.bots)), "bot": self.bots, **result_columns(results)}
        return self._said_to_be("line_up", frame(self.games, **values))

    @property
    def contracts(self) -> pd.DataFrame:
        """The rounds spent on each contract by a player who reached it, and where players ended.

        `retries` are the rounds after the first. `attempts_per_pass` also counts a last round that
        was lost, and so mostly measures the race to finish. `pass_rate` is how often those on
        the contract lay down, and `rivals_pass_rate` how often those on another do in those rounds.
        """
        tallies, passed = self._tallies, self._statistics.pass_rates().estimate()
        players = tallies["games"][:, None] * self.rules.players
        per_pass = Estimate(
            divide(1, passed.value), divide(1, passed.high), divide(1, passed.low, np.inf)
        )
        retries = ratio(self._statistics.retries(), tallies["arrivals"])
        rivals = self._statistics.rivals_pass_rates().estimate()
        values = {
            **columns("attempts", Estimate(*(1 + each for each in retries))),
            **columns("retries", retries, named=True),
            **columns("attempts_per_pass", per_pass, named=True),
            **columns("reached", share(tallies["arrivals"], players), named=True),
            **columns("ended_on", share(tallies["ended_on"][:, :-1], players), named=True),
            **columns("pass_rate", passed, named=True),
            **columns("rivals_pass_rate", rivals, named=True),
        }
        table = by_contract(choose_contracts(self.rules), values, n=self.games, unit="games")
        return self._said_to_be("stuck", table)

    @property
    def course(self) -> pd.DataFrame:
        """Round by round, from 1: how often someone fails in it, and all are level after it."""
        return self._said_to_be("course", course_table(self._statistics))

    @property
    def summary(self) -> pd.DataFrame:
        """The length of a game, less dead turns, and the shares that stall, never end or tie."""
        checks = [name for name, metric in METRICS.items() if metric.meaning == "checks"]
        lengths = pd.DataFrame([*self._lengths("rounds"), *self._lengths("turns")])
        table = pd.concat([lengths, metrics_table(self._statistics, checks)], ignore_index=True)
        return table[[*lengths]].assign(n=self.games, unit="games")

    @property
    def round_rows(self) -> pd.DataFrame:
        """A row for each player in each round, if the run was made with `rows=True`.

        `points` and `place` are as they stand after the round, and `win` is that of the game.
        """
        rounds, games = self._frame("rounds"), self._frame("games")

        def at_the_end(name: str) -> Array:
            seats = games[[f"{name}_{seat}" for seat in range(self.rules.players)]].to_numpy()
            return np.asarray(seats[rounds["game"], rounds["seat"]])

        players = rounds.groupby(["game", "seat"])
        points = players["penalty"].cumsum()
        reached = players["contract"].shift(-1).fillna(pd.Series(at_the_end("contract")))
        behind = points - (2.0**32 * reached if self.rules.winner == "first_done" else 0)
        return rounds.assign(
            is_down=rounds["down_turn"] > 0,
            points=points,
            place=behind.groupby([rounds["game"], rounds["round"]]).rank("min").astype(np.int16),
            win=at_the_end("win") / WIN,
        )

    def _tables(self, say: Language) -> Sequence[ResultTable]:
        dead = self._total("dead_turns") if "dead_turns" in self._tallies else 0
        counts = ("rounds", "stalled_rounds", "unfinished_games", "tied_games")
        totals = {name: say.number(self._total(name)) for name in counts}
        totals["turns"] = say.number(self.turns - dead)
        totals["dead"] = say("tables.summary.dead", turns=say.number(dead)) if dead else ""
        return [
            titled(say, "line_up", self.seats, percent=["win_share"]),
            attempts_table(self.contracts, say),
            titled(say, "summary", self.summary, percent=(), signed=(), hide=(), **totals),
        ]

    def _data(self) -> dict[str, ResultTable]:
        return {
            name: ResultTable(getattr(self, name)) for name in ("seats", "contracts", "summary")
        }

    def _said_to_be(self, kind: str, table: pd.DataFrame) -> pd.DataFrame:
        return mark(table, kind, provenance(self.rules, self.bots, self.seed))

    def _length(self) -> list[Finding]:
        """Say how long these very games took. That is no claim about others, and needs no tries."""
        played = self._statistics
        if not (played.games_end and played.knows_turns):
            return []
        minutes = columns("value", played.length("minutes").estimate())
        facts = {"rounds": ("mean", self.rounds / self.games)}
        return [
            Finding("these_games", MEASURED, kind="duration", n=self.games, facts=facts, **minutes)
        ]

    def _total(self, name: str) -> int:
        return int(self._tallies[name].sum())

    def _lengths(self, name: str) -> list[Columns]:
        played = self._statistics
        mean, histogram = played.length(name).estimate(), played.histogram(name)
        if name == "turns" and not played.knows_turns:  # as the release that stored it said
            mean, histogram = played.per_game(name).estimate(), self._tallies["turns_histogram"]
        width = BIN_WIDTHS if name == "turns" else 1
        rows = [_row(f"{name}_mean", "mean", mean)]
        for metric, wanted in (("median", 0.5), ("p90", 0.9)):
            found = quantile_of(histogram, wanted, width=width).estimate()
            rows.append(_row(f"{name}_{metric}", "quantile", found))
        return rows


def result_columns(results: dict[str, Statistic]) -> Columns:
    """Give the win share as a table's main estimate, with the others beside it."""
    found: Columns = {}
    for name, statistic in results.items():
        found |= columns(name, statistic.estimate(), named=name != "win_share")
    return found


def _row(metric: str, kind: str, estimate: Estimate) -> Columns:
    label = metric_words(language(), metric)
    return {"metric": metric, "label": label, "kind": kind, **columns("value", estimate)}
