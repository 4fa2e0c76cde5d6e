"""From the engine's rows to integer sums by group, for every statistic of whole games.

Stored runs hold these tallies, so none may ever change its meaning. Wins are in shares of `WIN`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from tresssim.runs.job import Array, Tallies, counted, counted_each, summed
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.limits import MAX_HAND, MAX_ROUNDS
from tresssim.tress.model.rules import Rules, cards_dealt, full_deck, wild_count

# Penalties and turns have no useful bound: their bins are exact up to 256, then 2% wide.
BIN_STARTS = np.concatenate([np.arange(256), (256 * 1.02 ** np.arange(370)).astype(np.int64)])
BIN_WIDTHS = np.diff(BIN_STARTS, append=BIN_STARTS[-1] * 1.02)
_BIN_OF = np.repeat(
    np.arange(len(BIN_STARTS), dtype=np.int16), np.diff(BIN_STARTS, append=BIN_STARTS[-1] + 1)
)
TENTHS = np.arange(1, 10)
_BEYOND_ANY_POINTS = 2**40


def points_can_decide(rules: Rules) -> bool:
    """They cannot where the first to finish wins, and only one can finish in a round."""
    return rules.winner == "fewest_points" or rules.last_round != "whole_hand"


@dataclass(frozen=True)
class SeatedGames:
    games: Array  # a GameRow for each game
    rounds: Array  # RoundRows, (rounds of all the games, seats)
    groups: Array  # of each game
    rules: Rules

    def by_seat(self, field: str) -> Array:
        return self.games[field][:, : self.rounds.shape[1]]

    def without_stalls(self) -> "SeatedGames":
        """The games that came to an end with no stalled round."""
        kept = self.games["finished"] & (self.games["stalled_rounds"] == 0)
        rounds = self.rounds[self.for_each_round(kept)]
        return SeatedGames(self.games[kept], rounds, self.groups[kept], self.rules)

    @cached_property
    def first_rounds(self) -> Array:
        return np.asarray(np.cumsum(self.games["rounds"]) - self.games["rounds"])

    @cached_property
    def row_groups(self) -> Array:
        """For each player in each round. Broadcasting is slow along a short axis."""
        rows = self.games["rounds"] * self.rounds.shape[1]
        return np.repeat(self.groups, rows).reshape(self.rounds.shape)

    @cached_property
    def is_down(self) -> Array:
        """For each player in each round."""
        return np.asarray(self.rounds["down_turn"] > 0)

    @cached_property
    def has_miss(self) -> Array:
        """For each round, whether someone failed the contract."""
        return np.asarray(~reduce(np.logical_and, self.is_down.T))

    @cached_property
    def standings(self) -> Array:
        """How each player stands after each round, on what decides the game. Higher is ahead."""
        ahead = np.zeros(self.rounds.shape, np.int64)
        if self.rules.winner == "first_done":
            ahead[:-1] = self.rounds["contract"][1:]
            ahead[self.round_at(10)] = self.by_seat("contract")
        if points_can_decide(self.rules):
            points = self.rounds["penalty"].cumsum(axis=0, dtype=np.int64)
            points -= self.for_each_round((points - self.rounds["penalty"])[self.first_rounds])
            ahead = ahead * _BEYOND_ANY_POINTS - points
        return ahead

    @cached_property
    def is_level(self) -> Array:
        """For each round, whether nobody is ahead of anybody after it."""
        seats = self.standings.T
        return np.asarray(reduce(np.maximum, seats) == reduce(np.minimum, seats))

    @cached_property
    def sole_leaders(self) -> Array:
        """For each round, the seat that is alone in front after it, or −1."""
        seats = self.standings.T
        in_front = np.ascontiguousarray(seats) == reduce(np.maximum, seats)
        leaders = (in_front * np.arange(len(seats))[:, None]).sum(axis=0)  # `argmax` is slow here
        return np.where(in_front.sum(axis=0) == 1, leaders, -1)

    def for_each_round(self, values: Array) -> Array:
        return np.repeat(values, self.games["rounds"], axis=0)

    def over_rounds(self, values: Array) -> Array:
        """Each game's sum of a value of its rounds."""
        return np.add.reduceat(values.astype(np.int64), self.first_rounds, axis=0)

    def anyone(self, field: str) -> Array:
        """For each round, whether this holds of any player. `any` is slow along a short axis."""
        return np.asarray(reduce(np.logical_or, self.rounds[field].T))

    def round_at(self, tenths: int) -> Array:
        """The round of each game after which this much of it is played, rounded up."""
        return np.asarray(self.first_rounds + (self.games["rounds"] * tenths - 1) // 10)

    def total(self, values: Array) -> Array:
        """Each group's sum of a value of its games."""
        return summed(self.groups, values)


def player_tallies(played: SeatedGames, order: Sequence[int]) -> Tallies:
    """`order` gives, for each seat, the place in the line-up of the player who sits there."""
    by_seat = {
        "wins": played.by_seat("win"),
        "points": played.by_seat("points"),
        "places": played.by_seat("place"),
        "buys": played.over_rounds(played.rounds["buys"]),
        "downs": played.over_rounds(played.is_down),
    }
    seats = np.argsort(order)
    by_game = {
        "games": np.ones(len(played.games)),
        "rounds": played.games["rounds"],
        "turns": played.games["turns"],
        "dead_turns": played.games["dead_turns"],
        "forced_rounds": played.over_rounds(played.anyone("forced")),
        "stalled_rounds": played.games["stalled_rounds"],
        "unfinished_games": ~played.games["finished"],
        "tied_games": by_seat["wins"].max(axis=1) < WIN,
        **{f"player_{name}": sums[:, seats] for name, sums in by_seat.items()},
    }
    return {name: played.total(values) for name, values in by_game.items()}


def detailed_tallies(played: SeatedGames, rules: Rules) -> Tallies:
    surplus = _surplus_wilds(played, rules)
    by_game = {"seat_wins": played.by_seat("win")} | _luck(played, surplus)
    if rules.hand_sizes or rules.dealt_wilds:  # or else the counts by dealt wilds hold all this
        by_game |= _by_surplus(played, surplus)
    sums = {name: played.total(values) for name, values in by_game.items()}
    by_round = _by_dealt_wilds(played, rules) | _by_contract(played, rules) | _rivals(played)
    return sums | _histograms(played) | _by_round_number(played) | by_round


def _by_round_number(played: SeatedGames) -> Tallies:
    """Count the games by their first round with a miss, and what happens in each round."""
    rounds, groups, size = played.rounds, played.row_groups[:, 0], MAX_ROUNDS + 1
    numbers = rounds["round"][:, 0]
    first_miss = np.minimum.reduceat(
        np.where(played.has_miss, numbers, MAX_ROUNDS), played.first_rounds
    )
    turns = reduce(np.add, (rounds["turns"] - rounds["dead_turns"]).T)
    weights = {
        "turns_by_round": turns,
        "miss_by_round": played.has_miss,
        "level_by_round": played.is_level,
    }
    by_round = counted_each(groups, numbers, size, weights)
    return {"first_miss": counted(played.groups, first_miss, size)} | by_round


def shuffled_cards(rules: Rules) -> int:
    """The cards that are dealt by chance, once the sure wilds are taken out."""
    return len(full_deck(rules)) - sum(rules.dealt_wilds)


def _surplus_wilds(played: SeatedGames, rules: Rules) -> Array:
    """The wilds dealt beyond what that player could expect, times `shuffled_cards`."""
    sure = np.array(rules.dealt_wilds or 0)
    hands = np.array([cards_dealt(rules, number + 1) for number in range(len(rules.ladder))])
    drawn = hands[played.rounds["contract"] - 1] - sure
    lucky = played.rounds["dealt_wilds"].astype(np.int64) - sure
    return np.asarray(lucky * shuffled_cards(rules) - drawn * (wild_count(rules) - sure.sum()))


def _by_surplus(played: SeatedGames, surplus: Array) -> dict[str, Array]:
    factors = {"wilds": 1, "squared": surplus, **_outcomes(played)}
    return {
        f"surplus_{name}": played.over_rounds(surplus * factor).sum(axis=1)
        for name, factor in factors.items()
    }


def _luck(played: SeatedGames, surplus: Array) -> dict[str, Array]:
    """The players whom chance dealt the most and the fewest wilds over the game, and their wins."""
    wilds = played.over_rounds(surplus)
    extremes = np.stack([wilds.max(axis=1), wilds.min(axis=1)], axis=1)
    is_extreme = wilds[:, None] == extremes[..., None]
    wins = is_extreme * played.by_seat("win")[:, None]
    return {"lucky": is_extreme.sum(axis=2), "lucky_wins": wins.sum(axis=2)}


def _histograms(played: SeatedGames) -> Tallies:
    games, round_groups = played.games, played.row_groups
    bins, live_turns = len(BIN_STARTS), games["turns"] - games["dead_turns"]
    return {
        "rounds_histogram": counted(played.groups, games["rounds"], MAX_ROUNDS + 1),
        "turns_histogram": counted(played.groups, _bin(games["turns"]), bins),
        "live_turns_histogram": counted(played.groups, _bin(live_turns), bins),
        "penalty_histogram": counted(round_groups, _bin(played.rounds["penalty"]), bins),
    }


def _outcomes(played: SeatedGames) -> dict[str, Array]:
    return {
        "down": played.is_down,
        "out": played.rounds["went_out"],
        "penalty": played.rounds["penalty"],
        "win": played.for_each_round(played.by_seat("win")),
    }


def _by_dealt_wilds(played: SeatedGames, rules: Rules) -> Tallies:
    """Sure wilds are not counted: they tell who the player is, and not how the deal went."""
    groups = played.row_groups
    wilds = played.rounds["dealt_wilds"] - np.array(rules.dealt_wilds or 0)
    weights = {f"wilds_{name}": each for name, each in _outcomes(played).items()}
    return counted_each(groups, wilds, MAX_HAND, {"wilds_rounds": None, **weights})


def _by_contract(played: SeatedGames, rules: Rules) -> Tallies:
    rounds, groups = played.rounds, played.row_groups
    rungs, size = rounds["contract"] - 1, len(rules.ladder)
    arrived = rounds["round"] == 0
    arrived[1:] |= rungs[1:] != rungs[:-1]
    weights = {"attempts": None, "passes": played.is_down, "arrivals": arrived}
    return {
        **counted_each(groups, rungs, size, weights),
        # Where each player stood at the end; the extra bin is for those who finished.
        "ended_on": counted(played.groups[:, None], played.by_seat("contract") - 1, size + 1),
    }


def _rivals(played: SeatedGames) -> Tallies:
    """For each contract, count the players on other ones in the rounds that have it."""
    rungs = np.ascontiguousarray(played.rounds["contract"].T) - 1
    is_rival = rungs[:, None] != rungs  # (seat, other seat, round)
    for seat in range(1, len(rungs)):  # a rival counts once, however many have the contract
        is_rival[seat] &= is_rival[seat, :seat].all(axis=0)
    counts = {"rivals": is_rival, "rival_passes": is_rival & played.is_down.T.copy()}
    weights = {name: each.sum(axis=1, dtype=np.int8) for name, each in counts.items()}
    groups, size = played.row_groups[:, 0], len(played.rules.ladder)
    return counted_each(groups, rungs, size, weights)


def _bin(values: Array) -> Array:
    """A bonus makes a penalty negative. It falls in bin 0, far from the worst, which are read."""
    return np.take(_BIN_OF, values, mode="clip")
