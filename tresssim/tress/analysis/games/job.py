"""The ways in which a line-up takes its seats."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any, Literal

import numpy as np

from tresssim.runs.job import GROUPS, Array, Batch, Tallies, add_tallies
from tresssim.tress.analysis.games.metrics import metric_tallies
from tresssim.tress.analysis.games.tallies import SeatedGames, detailed_tallies, player_tallies
from tresssim.tress.analysis.jobs import identity_of, rounds_in_batch, why_slow
from tresssim.tress.bridge.games import play_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rearranging import handicaps, with_seats
from tresssim.tress.model.rules import Rules
from tresssim.tress.play.players import seated

Seating = Literal["given", "rotations", "all"]
Order = tuple[int, ...]  # for each seat, the place in the line-up of whoever sits there

MAX_SEATINGS = 120  # five different players


def seat_orders(players: Sequence[Hashable], seating: Seating) -> tuple[Order, ...]:
    """The orders to play. Those that only swap equal players would repeat a game, and are left out.

    >>> seat_orders("abb", "all")
    ((0, 1, 2), (1, 0, 2), (1, 2, 0))
    """
    seats = range(len(players))
    if seating == "given":
        return (tuple(seats),)
    if seating == "rotations":
        return _distinct(players, ((*seats[-shift:], *seats[:-shift]) for shift in seats))
    orders = _distinct(players, permutations(seats))
    return orders if len(orders) <= MAX_SEATINGS else _balanced(len(players))


def _distinct(players: Sequence[Hashable], orders: Iterable[Order]) -> tuple[Order, ...]:
    kinds = [players.index(player) for player in players]
    first: dict[Order, Order] = {}
    for order in orders:
        first.setdefault(tuple(kinds[place] for place in order), order)
    return tuple(first.values())


def _balanced(size: int) -> tuple[Order, ...]:
    """A Williams design: everyone has each seat, and sits just after each other, equally often."""
    zigzag = [(seat + 1) // 2 if seat % 2 else -(seat // 2) for seat in range(size)]
    orders = [tuple((place + shift) % size for place in zigzag) for shift in range(size)]
    return (*orders, *(order[::-1] for order in orders))


@dataclass(frozen=True)
class GameJob:
    """A line-up: one bot for each seat. A handicap follows its bot from seat to seat."""

    rules: Rules
    bots: tuple[Bot, ...]
    seed: int
    detailed: bool = False  # without it, only each player's results and the games' length
    seating: Seating = "rotations"
    rows: bool = False  # of the first seating, which is the line-up as given
    without_stalls: bool = False  # count only the games that end with no stalled round

    def __post_init__(self) -> None:
        check_playable(self.rules)

    @property
    def players(self) -> list[tuple[Bot, tuple[int, int]]]:
        return list(zip(self.bots, handicaps(self.rules), strict=True))

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        return seat_orders(self.players, self.seating)

    @property
    def seatings(self) -> int:
        """How many differ: one for a table of equals."""
        return len(self.orders)

    @property
    def unit(self) -> str:
        return "games" if self.seatings == 1 else "deals"

    @property
    def batch_size(self) -> int:
        return max(rounds_in_batch(self.bots) // (len(self.rules.ladder) * self.seatings), 1)

    @property
    def why_slow(self) -> str:
        return why_slow(self.rules, self.bots)

    def identity(self) -> dict[str, Any]:
        kind = "games" if self.seating == "given" and self.detailed else "line-up"
        how = {"seating": self.seating, "detailed": self.detailed, "rows": self.rows}
        if self.without_stalls:  # only then, so that runs stored without this key still match
            how["without_stalls"] = True
        return identity_of(kind, self.rules, self.bots, self.seed, **how)

    def play(self, first: int, count: int) -> Batch:
        batch = Batch({})
        groups = np.arange(first, first + count) % GROUPS
        for order in self.orders:
            rules, bots = with_seats(self.rules, order), [self.bots[place] for place in order]
            games, rounds = play_games(
                rules, seated(bots), seed=self.seed, first=first, count=count
            )
            played = SeatedGames(games, rounds.reshape(-1, rules.players), groups, rules)
            if self.without_stalls:
                played = played.without_stalls()
            if batch.tallies:
                add_tallies(batch.tallies, self._tallies(played, rules, order))
            else:
                rows = {"games": _flat(games, rules.players), "rounds": rounds} if self.rows else {}
                batch = Batch(self._tallies(played, rules, order), rows)
        return batch

    def _tallies(self, played: SeatedGames, rules: Rules, order: Order) -> Tallies:
        details = detailed_tallies(played, rules) | metric_tallies(played) if self.detailed else {}
        return player_tallies(played, order) | details


def _flat(games: Array, players: int) -> Array:
    """The rows with a column for each seat in place of each array: `points_0`, `points_1`."""
    columns = {}
    for name in games.dtype.names or ():
        if games[name].ndim == 1:
            columns[name] = games[name]
        else:
            columns |= {f"{name}_{seat}": games[name][:, seat] for seat in range(players)}
    dtype = [(name, column.dtype) for name, column in columns.items()]
    return np.asarray(np.rec.fromarrays(list(columns.values()), dtype))
