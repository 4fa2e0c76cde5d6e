"""What the engine hands back. Stored runs keep these field names, so they must not change."""

from typing import Annotated, Protocol

import numpy as np

Small = Annotated[int, np.int16]


class GameRow(Protocol):
    game: int
    rounds: Small
    milliseconds: int
    finished: bool  # false: nobody had reached the target at the limit on rounds
    winners: Small  # more than one in a tie


class RoundRow(Protocol):
    """One player's round. A round's rows lie together, in the order of the seats."""

    game: int
    round: Small  # from 1
    seat: Small
    milliseconds: int
    deadlocks: Small  # times that everyone was stuck
    stalled: bool
    called: bool  # this player emptied its Blitz pile
    centre_cards: Small
    blitz_left: Small
    points: Small
    score: Small  # in the game so far
    races_lost: Small
    misplays: Small
    won_game: bool  # set in the game's last round only


class Event(Protocol):
    round: Small
    began: int
    time: int
    seat: Small
    kind: Small
    card: Small  # the card that moved; of several, the one that ends on top
    cards: Small
    source: Small
    target: Small  # a centre pile for PLAY and TOO_LATE, else one of the player's own
