"""What one player alone knows: the hand, how it stands, and the bot's parameters."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit.streams import Stream
from tresssim.tress.engine.bots.view import View
from tresssim.tress.engine.bots.weights import Weights
from tresssim.tress.engine.hand import Copies, Hand
from tresssim.tress.engine.replies import Reply
from tresssim.tress.engine.rows import RoundRow
from tresssim.tress.engine.solver.fill import Filling
from tresssim.tress.engine.solver.plans import Layout


class HandStatus(Protocol):
    """How the hand stands, worked out only when it is asked for."""

    is_stale: bool
    distance: int
    must_place: int  # if not 0, the distance is to going out with this many cards
    filled: int  # at least this many places of the contract can be filled by natural cards
    # What the fast solver says of the natural cards:
    useful: int
    spare: int
    always_spare: int  # in every best plan
    masks_rule_out: bool  # a card outside `useful` or `spare` is surely not that
    masks_decide: bool  # and a card inside surely is
    surely_spare: int
    is_by_fill: bool  # the distance is what the contract lacks, so losing a spare card keeps it
    lacks_plan: bool  # the distance to going out was counted, and `surely_spare` is not yet known
    useful_may_shrink: bool  # a discard since may have spoiled some of `useful`


CASUAL, PLAIN, STEADY, SCORING, CUSTOM = range(5)


class OwnFunction(Protocol):
    """One that a user wrote, compiled."""

    address: int
    reads: int  # parts of the view


class Style(Protocol):
    """A bot and its parameters, which `model.bots` explains."""

    kind: int
    mistakes: float
    buys: int
    hoard: int
    evade: int
    hold_back: int
    give_up: int
    eagerness: float
    caution: int
    wariness: float
    draws_lots: bool  # between discards and runs that tie, so that it favours no suit
    weights: Annotated[list[list[Weights]], Weights, 2, 2]  # by `points_decide` and `all_at_once`
    ask_buy: OwnFunction
    ask_lay_down: OwnFunction
    ask_discard: OwnFunction


class Player(Protocol):
    seat: int
    contract: int  # an index into the ladder
    all_at_once: bool  # on a whole-hand last contract
    has_drawn: bool
    has_plan: bool  # `layout.best` says what to build this turn
    has_declined: bool  # to lay down, this turn
    asked: int  # the steps at which the game waits for a reply from outside
    reply: Reply
    is_being_asked: bool  # a user's own bot is running, so an error is its own
    answer: int  # its last
    hand: Hand
    status: HandStatus
    style: Style
    stream: Stream
    row: RoundRow
    # From here on it is room to work in, and no part of a position.
    shown: View  # to a user's own bot
    hand_before: Hand  # while that view is worked out
    seen: Copies  # as a scoring bot counts them
    worths: Annotated[list[float], np.float64, 64]  # of the cards that it may throw
    filling: Filling
    layout: Layout
