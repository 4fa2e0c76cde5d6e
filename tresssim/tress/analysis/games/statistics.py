"""The statistics of a line-up's games."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tresssim.results.comparison import less
from tresssim.runs.job import Array, Tallies
from tresssim.stats.grouped import Statistic, mean_of, share_of
from tresssim.stats.intervals import Floats, divide, floats
from tresssim.stats.quantiles import quantile_of, tail_mean_of
from tresssim.tress.analysis.games.limits import COMMON_STALLS, MOST_CARDS_HELD, MOST_UNFINISHED
from tresssim.tress.analysis.games.tallies import BIN_WIDTHS, TENTHS
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.limits import MAX_DECKS, MAX_ROUNDS
from tresssim.tress.model.rules import Rules, full_deck, minutes

HALFWAY = TENTHS.tolist().index(5)


class Metric(NamedTuple):
    meaning: str  # which sense of fairness it speaks to
    label: str
    statistic: Statistic
    one: str = ""  # for a share, what is counted: "one more win in 50 games"
    among: str = "games"
    chance: float = np.nan  # for a win share, what chance alone would give
    applies: bool = True  # false where the rules leave nothing to ask


@dataclass(frozen=True)
class GameStatistics:
    rules: Rules
    bots: tuple[str, ...]
    seatings: int  # in which each deal was played
    tallies: Tallies

    @property
    def games(self) -> int:
        return int(self.tallies["games"].sum())

    @property
    def fair_share(self) -> float:
        return 1 / self.rules.players

    @property
    def games_end(self) -> bool:
        """Without this no finding may be stated: an unfinished game has no winner or length."""
        return self._rate("unfinished_games", "games") <= MOST_UNFINISHED

    @property
    def has_stalls(self) -> bool:
        return bool(self.tallies["stalled_rounds"].any() or self.tallies["unfinished_games"].any())

    @property
    def stalls_often(self) -> bool:
        return self._rate("stalled_rounds", "rounds") >= COMMON_STALLS

    @property
    def needs_a_deck(self) -> bool:
        """Whether rounds stall because the hands, after buying, leave few cards to draw."""
        rules = self.rules
        bought = self._rate("player_buys", "rounds") * (1 + rules.buy_penalty)
        held = rules.players * max(rules.hand_sizes or [rules.hand_size]) + bought
        is_short = held > MOST_CARDS_HELD * len(full_deck(rules))
        return self.stalls_often and is_short and rules.decks < MAX_DECKS

    @property
    def knows_turns(self) -> bool:
        """False for stalled games that were stored before dead turns were counted."""
        return "dead_turns" in self.tallies or not self.tallies["stalled_rounds"].any()

    @property
    def has_halfway(self) -> bool:
        """False where the first round that anyone passes ends the game."""
        is_one_step = min(self.rules.head_start, default=1) == len(self.rules.ladder)
        return not is_one_step and not self.already_over()[HALFWAY] > 0.5

    def notes(self) -> list[str]:
        """What a reader must know of stalled rounds and unfinished games."""
        notes = []
        if not self.games_end:
            notes.append(
                f"{self._rate('unfinished_games', 'games'):.0%} of the games did not end within "
                f"{MAX_ROUNDS} rounds, so nothing is concluded about who wins or how long it takes."
            )
        if self.stalls_often:
            cure = " The cards run short: add a deck." if self.needs_a_deck else ""
            notes.append(
                f"Stalls are common: in {self._rate('stalled_rounds', 'rounds'):.1%} of the rounds "
                f"nobody goes out.{cure} People would redeal, so lengths leave out the turns after "
                "such a round's last card was played."
            )
        if not self.knows_turns:
            notes.append(
                "The length without dead turns is missing: rounds stalled, and these games were "
                "stored before such turns were counted. A new folder will have it."
            )
        return notes

    def win_share(self, player: int = 0) -> Statistic:
        wins = self._alike("player_wins", player)
        return share_of(wins / WIN, self.tallies["games"])

    def down_share(self, player: int = 0) -> Statistic:
        """The share of the rounds in which the player lays down. Old runs have no data."""
        if "player_downs" not in self.tallies:
            return self._no_data(share_of)
        return share_of(self._alike("player_downs", player), self.tallies["rounds"])

    def mean_place(self, player: int = 0) -> Statistic:
        places = self._alike("player_places", player)
        return mean_of(places, self.tallies["games"], within=(1, self.rules.players))

    def buys(self, player: int = 0) -> Statistic:
        return mean_of(self._alike("player_buys", player), self.tallies["rounds"])

    def seat_shares(self) -> Statistic:
        return share_of(self.tallies["seat_wins"] / WIN, self.tallies["games"][:, None])

    def seat_edges(self) -> Statistic:
        """Each seat's win share, less a fair one."""
        return less(self.seat_shares(), self.fair_share)

    def leader_shares(self) -> Statistic:
        """The win share of whoever leads after each tenth of the game."""
        return share_of(self.tallies["leader_wins"] / WIN, self.tallies["leaders"])

    def already_over(self) -> Floats:
        """The share of the games so short that each tenth, rounded up, is their last round."""
        counts = self.tallies["rounds_histogram"].sum(axis=0)
        rounds = np.arange(len(counts))[:, None]
        return divide(counts @ (-(-rounds * TENTHS // 10) == rounds), counts.sum())

    def length(self, measure: str) -> Statistic:
        """A game's mean "rounds", "turns" or "minutes". Dead turns are left out."""
        if measure == "rounds":
            return self.per_game("rounds")
        live = self.tallies["turns"] - self.tallies.get("dead_turns", 0)
        turns = mean_of(live, self.tallies["games"]) if self.knows_turns else self._no_data(mean_of)
        return self._in_minutes(turns) if measure == "minutes" else turns

    def histogram(self, measure: str) -> Array:
        """Games by their "rounds", or by their "turns" without dead ones, in `BIN_STARTS`."""
        if measure == "rounds":
            return self.tallies["rounds_histogram"]
        every_turn = self.tallies["turns_histogram"]
        return self.tallies.get("live_turns_histogram", every_turn * self.knows_turns)

    def share(self, successes: str, trials: str) -> Statistic:
        return share_of(self.tallies[successes], self.tallies[trials])

    def per_game(self, name: str) -> Statistic:
        return mean_of(self.tallies[name], self.tallies["games"])

    def metrics(self) -> dict[str, Metric]:
        """What any line-up shows, seats aside."""
        return self._ambush() | self._closeness() | self._cost() | self.checks()

    def _alike(self, name: str, player: int) -> Floats:
        """The mean over the players whose place this one took in the seatings left unplayed."""
        return floats(self.tallies[name][:, player % self.seatings :: self.seatings].mean(axis=1))

    def _rate(self, successes: str, trials: str) -> float:
        return float(divide(self.tallies[successes].sum(), self.tallies[trials].sum(), otherwise=0))

    def _no_data(self, kind_of: Callable[[Array, Array], Statistic]) -> Statistic:
        nothing = np.zeros_like(self.tallies["games"])
        return kind_of(nothing, nothing)

    def _in_minutes(self, turns: Statistic) -> Statistic:
        pace = minutes(1, self.rules)
        return replace(turns, value=turns.value * pace, influence=turns.influence * pace)

    def _ambush(self) -> dict[str, Metric]:
        ambushes, shut_out = self.share("ambushes", "rounds"), self.share("shut_out", "caught")
        worst = tail_mean_of(self.tallies["penalty_histogram"], 0.1, width=BIN_WIDTHS)
        return {
            "ambush_rounds": Metric(
                "ambush", "rounds ended from an empty table", ambushes, "ambush", "rounds"
            ),
            "shut_out": Metric(
                "ambush", "players shut out of a round", shut_out, "shut-out", "lost rounds"
            ),
            "worst_penalties": Metric("ambush", "worst tenth of penalties", worst),
        }

    def _closeness(self) -> dict[str, Metric]:
        leader = self.leader_shares()[HALFWAY]
        last = share_of(self.tallies["last_wins"] / WIN, self.tallies["last"])
        gap, changes = self.per_game("contract_gap"), self.per_game("lead_changes")
        fair = self.fair_share
        metrics = {
            "contract_gap": Metric("closeness", "contracts from first to last", gap),
            "lead_changes": Metric("closeness", "lead changes a game", changes),
            "halfway_leader_wins": Metric(
                "closeness", "halfway leader wins", leader, "win", chance=fair
            ),
            "halfway_last_wins": Metric(
                "closeness", "last at halfway wins", last, "comeback", chance=fair
            ),
        }
        if self.has_halfway:
            return metrics
        no_data = {"share": self._no_data(share_of), "mean": self._no_data(mean_of)}
        return {
            name: metric._replace(statistic=no_data[metric.statistic.kind], applies=False)
            for name, metric in metrics.items()
        }

    def _cost(self) -> dict[str, Metric]:
        quantiles = {
            name: [quantile_of(self.histogram(name), q, width=width) for q in (0.5, 0.9)]
            for name, width in (("rounds", 1), ("turns", BIN_WIDTHS))
        }
        quantiles["minutes"] = [self._in_minutes(turns) for turns in quantiles["turns"]]
        metrics: dict[str, Metric] = {}
        for name, (median, p90) in quantiles.items():
            metrics |= {
                f"{name}_mean": Metric("cost", f"{name} a game, mean", self.length(name)),
                f"{name}_median": Metric("cost", f"{name} a game, median", median),
                f"{name}_p90": Metric("cost", f"{name} a game, 90th percentile", p90),
            }
        return metrics

    def checks(self) -> dict[str, Metric]:
        seat_rounds = self.tallies["rounds"] * self.rules.players
        buys = mean_of(self.tallies["player_buys"].sum(axis=1), seat_rounds)
        stalled = self.share("stalled_rounds", "rounds")
        unfinished = self.share("unfinished_games", "games")
        return {
            "buys": Metric("checks", "buys a player and round", buys),
            "stalled_rounds": Metric("checks", "stalled rounds", stalled, "stall", "rounds"),
            "unfinished_games": Metric("checks", "unfinished games", unfinished, "such game"),
            "tied_games": Metric("checks", "tied games", self.share("tied_games", "games"), "tie"),
        }
