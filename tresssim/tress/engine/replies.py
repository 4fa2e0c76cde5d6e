"""The replies that a paused game takes from Python.

The engine trusts a reply. `model.moves` checks a player's move before it becomes one.
"""

from typing import Annotated, Protocol

import numpy as np

from tresssim.tress.model.limits import MAX_HAND, MAX_MELDS

NO_REPLY = 0
AS_BOT = 1  # as the seat's style would
PASS = 2
ACCEPT = 3  # take, buy, or leave the melds or the builds to the solver
THROW = 4  # `card`
NAMED_MELDS = 5  # the contract, or a new meld, as the game's `named` has it
ON_SET, ON_LOW, ON_HIGH, SWAP = 6, 7, 8, 9  # `card` goes to the table's meld number `meld`


class Reply(Protocol):
    kind: int
    card: int
    meld: int


class NamedMeld(Protocol):
    owner: int
    is_run: bool
    start: int  # the card that a run's lowest place stands for, or a set's rank
    size: int
    cards: Annotated[list[int], np.int8, MAX_HAND]  # a run's from low to high


class NamedMelds(Protocol):
    count: int
    melds: Annotated[list[NamedMeld], NamedMeld, MAX_MELDS]
