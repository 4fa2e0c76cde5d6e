"""The facts that the engine writes down: a row per game, per player-round and per logged event.

Seats, games and rounds count from 0; contracts and places from 1, as players count them.
"""

from typing import Annotated, Protocol

import numpy as np

from tresssim.tress.model.limits import MAX_PLAYERS

Small = Annotated[int, np.int16]
BySeat = Annotated[list[int], np.int32, MAX_PLAYERS]


class GameRow(Protocol):
    game: int
    rounds: int
    turns: int  # of all players together
    stalled_rounds: int
    dead_turns: int  # those of `turns` that are dead, as in `RoundRow`
    finished: bool  # false if the game hit the round limit; it is ranked as it stands
    lead_changes: int  # times that a sole leader differs from the sole leader before
    halfway_leaders: int  # a bit for each seat in first place after half the rounds, rounded up
    contract: BySeat  # the next contract to make: one past the ladder for those who finished
    points: BySeat
    place: BySeat  # tied players share the better place
    win: BySeat  # shares of WIN


class RoundRow(Protocol):
    """One player in one round. A round's rows stand together, in seat order."""

    game: int
    round: Small
    seat: Small
    contract: Small
    position: Small  # in the turn order: 0 starts the round
    dealt_distance: Small
    dealt_wilds: Small
    turns: Small  # this player's own
    dead_turns: Small  # of those, in a stalled round: the ones after its last card laid or built
    down_turn: Small  # the player's own turn of laying down, from 1; 0 if never
    buys: Small
    held_turns: Small  # turns on which the player could have laid down and chose not to
    penalty: Annotated[int, np.int32]
    forced: bool  # the rule made the player lay down against its will
    went_out: bool
    stalled: bool
    ambush: bool  # the round ended in a turn that began with no meld on the table
    leading: bool  # in first place, alone or tied, after this round of a whole game


class Event(Protocol):
    """One step of a logged game. A field that does not apply is −1."""

    round: Small
    turn: Small  # counts every player's turns in this round from 1; 0 is the deal
    seat: Small
    action: Small
    card: Small
    meld: Small  # melds are numbered from 0 in each round, as they are laid
    value: Annotated[int, np.int32]
