"""The statistics of a line-up's games."""

from dataclasses import dataclass, replace

import numpy as np

from tresssim.results.findings import MOST_UNFINISHED, Finding, note
from tresssim.runs.job import Array, Tallies
from tresssim.stats.grouped import Statistic, mean_of, share_of
from tresssim.stats.intervals import Floats, divide, floats
from tresssim.stats.quantiles import quantile_of
from tresssim.tress.analysis.games.tallies import BIN_STARTS, BIN_WIDTHS, TENTHS, points_can_decide
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.limits import MAX_DECKS, MAX_ROUNDS
from tresssim.tress.model.rules import Rules, full_deck

HALFWAY = TENTHS.tolist().index(5)
COMMON_STALLS = 0.01  # of the rounds: one game in six or so on the family's ladder
SELDOM_LEVEL = 0.05  # of the games: where points part the players, being level is no news
_MOST_CARDS_HELD = 0.5  # of all the cards: beyond it, a further deck cures common stalls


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
        """Tell whether so many rounds stall that a finding might rest on them."""
        return self._rate("stalled_rounds", "rounds") >= COMMON_STALLS / 10

    @property
    def stalls_often(self) -> bool:
        return self._rate("stalled_rounds", "rounds") >= COMMON_STALLS

    @property
    def needs_a_deck(self) -> bool:
        """Whether rounds stall because the hands, after buying, leave few cards to draw."""
        rules = self.rules
        bought = self._rate("player_buys", "rounds") * (1 + rules.buy_penalty)
        held = rules.players * max(rules.hand_sizes or [rules.hand_size]) + bought
        is_short = held > _MOST_CARDS_HELD * len(full_deck(rules))
        return self.stalls_often and is_short and rules.decks < MAX_DECKS

    @property
    def knows_turns(self) -> bool:
        """False for stalled games that were stored before dead turns were counted."""
        return "dead_turns" in self.tallies or not self.tallies["stalled_rounds"].any()

    @property
    def has_halfway(self) -> bool:
        """False where nobody can be ahead before the round that ends the game."""
        rules = self.rules
        is_one_step = min(rules.head_start, default=1) == len(rules.ladder)
        in_step = rules.advance == "everyone" and not (rules.head_start or points_can_decide(rules))
        return not (is_one_step or in_step or self.already_over()[HALFWAY] > 0.5)

    def notes(self, subject: str = "") -> list[Finding]:
        """List what a reader must know of stalled rounds, unfinished games and missing tallies."""
        notes = []
        if not self.games_end:
            share = "share", self._rate("unfinished_games", "games")
            notes.append(note("unfinished", subject, share=share, limit=("rounds", MAX_ROUNDS)))
        if self.stalls_often:
            share = "share", self._rate("stalled_rounds", "rounds")
            notes.append(note("few_cards" if self.needs_a_deck else "stalls", subject, share=share))
        if not self.knows_turns:
            notes.append(note("no_dead_turns", subject))
        if "seat_wins" in self.tallies and "sole_leaders" not in self.tallies:
            notes.append(note("old_tallies", subject))
        return notes

    def win_share(self, player: int = 0) -> Statistic:
        wins = self._alike("player_wins", player)
        return share_of(wins / WIN, self.tallies["games"])

    def down_share(self, player: int = 0) -> Statistic:
        """The share of the rounds in which the player lays down. Old runs have no data."""
        if "player_downs" not in self.tallies:
            return self.share("player_downs", "rounds")
        return share_of(self._alike("player_downs", player), self.tallies["rounds"])

    def results_of(self, seats: Array) -> dict[str, Statistic]:
        """Give the wins, mean place and mean points of one player of each column of `seats`."""
        games = self.tallies["games"][:, None]
        wins, places, points = (
            self.tallies[f"player_{name}"] @ seats / seats.sum(axis=0)
            for name in ("wins", "places", "points")
        )
        return {
            "win_share": share_of(wins / WIN, games),
            "mean_place": mean_of(places, games, within=(1, self.rules.players)),
            "mean_points": mean_of(points, games),
        }

    def buys(self, player: int = 0) -> Statistic:
        return mean_of(self._alike("player_buys", player), self.tallies["rounds"])

    def seat_shares(self) -> Statistic:
        return share_of(self.tallies["seat_wins"] / WIN, self.tallies["games"][:, None])

    def leader_shares(self) -> Statistic:
        """Give the win share of a player who is alone in front after each tenth of the game."""
        if "sole_leaders" not in self.tallies:
            nothing = np.zeros((len(self.tallies["games"]), len(TENTHS)))
            return share_of(nothing, nothing)
        return share_of(self.tallies["sole_leader_wins"] / WIN, self.tallies["sole_leaders"])

    def already_over(self) -> Floats:
        """The share of the games so short that each tenth, rounded up, is their last round."""
        counts = self.tallies["rounds_histogram"].sum(axis=0)
        rounds = np.arange(len(counts))[:, None]
        return divide(counts @ (-(-rounds * TENTHS // 10) == rounds), counts.sum())

    def retries(self) -> Array:
        """Count, by group and contract, the rounds in which a player had it once more."""
        return self.tallies["attempts"] - self.tallies["arrivals"]

    def pass_rates(self) -> Statistic:
        return share_of(self.tallies["passes"], self.tallies["attempts"])

    def rivals_pass_rates(self) -> Statistic:
        """Give how often those on other contracts lay down, in the rounds that have each one."""
        if "rivals" not in self.tallies:
            return self.pass_rates().blank()
        return self.share("rival_passes", "rivals")

    def length(self, measure: str) -> Statistic:
        """A game's mean "rounds", "turns" or "minutes". Dead turns are left out."""
        rounds, games = self.tallies["rounds"], self.tallies["games"]
        if measure == "rounds":
            return mean_of(rounds, games)
        if not self.knows_turns:
            return mean_of(0 * games, 0 * games)
        turns = self.tallies["turns"] - self.tallies.get("dead_turns", 0)
        if measure == "turns":
            return mean_of(turns, games)
        seconds = turns * self.rules.turn_seconds + rounds * self.rules.deal_seconds
        return mean_of(seconds / 60, games)

    def quantile(self, measure: str, q: float) -> Statistic:
        """Give a quantile of a game's "rounds", "turns" or "minutes"."""
        if measure == "rounds":
            return quantile_of(self.histogram("rounds"), q)
        turns = quantile_of(self.histogram("turns"), q, width=BIN_WIDTHS)
        if measure == "turns":
            return turns
        beyond_mean = self._pace() * (turns.influence - self.length("turns").influence)
        influence = self.length("minutes").influence + beyond_mean
        return replace(turns, value=self.minutes_at(turns.value), influence=influence)

    def minutes_at(self, turns: Array) -> Floats:
        """Give the minutes of a game of so many turns."""
        beyond_mean = turns - self.length("turns").value
        return floats(self.length("minutes").value + self._pace() * beyond_mean)

    def in_time(self, minutes: int) -> Statistic:
        """Give the share of games that end within so many minutes."""
        beyond_mean = (minutes - self.length("minutes").value) / self._pace()
        turns = np.floor(np.round(self.length("turns").value + beyond_mean, 6))
        early = np.clip((turns + 1 - BIN_STARTS) / BIN_WIDTHS, 0, 1)
        return share_of(self.histogram("turns") @ np.nan_to_num(early), self.tallies["games"])

    def histogram(self, measure: str) -> Array:
        """Games by their "rounds", or by their "turns" without dead ones, in `BIN_STARTS`."""
        if measure == "rounds":
            return self.tallies["rounds_histogram"]
        every_turn = self.tallies["turns_histogram"]
        return self.tallies.get("live_turns_histogram", every_turn * self.knows_turns)

    def share(self, successes: str, trials: str, parts: int = 1) -> Statistic:
        """Divide two tallies, the first in so many `parts`. A run that lacks one has no data."""
        top, bottom = self._both(successes, trials)
        return share_of(top / parts, bottom)

    def per_game(self, name: str) -> Statistic:
        return mean_of(*self._both(name, "games"))

    def _both(self, top: str, bottom: str) -> tuple[Array, Array]:
        if top in self.tallies:
            return self.tallies[top], self.tallies[bottom]
        return 0 * self.tallies["games"], 0 * self.tallies["games"]

    def _pace(self) -> float:
        """Give the minutes of a further turn, with its part of a further deal.

        Stored games serve at any pace, so no tally has their minutes. The games with the most
        turns are taken to have the most rounds, which moves a quantile by about a minute.
        """
        spreads = []
        for measure, starts in (("rounds", np.arange(MAX_ROUNDS + 1)), ("turns", BIN_STARTS)):
            counts = self.histogram(measure).sum(axis=0)
            mean = divide(counts @ starts, counts.sum(), otherwise=0)
            spreads.append(np.sqrt(counts @ (starts - mean) ** 2))
        rounds_a_turn = float(divide(spreads[0], spreads[1], otherwise=0))
        return (self.rules.turn_seconds + rounds_a_turn * self.rules.deal_seconds) / 60

    def _alike(self, name: str, player: int) -> Floats:
        """The mean over the players whose place this one took in the seatings left unplayed."""
        return floats(self.tallies[name][:, player % self.seatings :: self.seatings].mean(axis=1))

    def _rate(self, successes: str, trials: str) -> float:
        return float(divide(self.tallies[successes].sum(), self.tallies[trials].sum(), otherwise=0))
