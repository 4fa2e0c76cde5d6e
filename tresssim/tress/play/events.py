"""Logged events as plain data."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tresssim.tress.model.cards import RANKS, card_name
from tresssim.tress.model.codes import Action

Rows = NDArray[np.void]
PlainEvent = dict[str, Any]

PATHS = {
    Action.DEAL: ("stock", "hand"),
    Action.TURN_UP: ("stock", "discards"),
    Action.DRAW: ("stock", "hand"),
    Action.TAKE: ("discards", "hand"),
    Action.BUY: ("discards", "hand"),
    Action.PENALTY: ("stock", "hand"),
    Action.LAY_SET: ("hand", "meld"),
    Action.LAY_RUN: ("hand", "meld"),
    Action.BUILD_SET: ("hand", "meld"),
    Action.BUILD_LOW: ("hand", "meld"),
    Action.BUILD_HIGH: ("hand", "meld"),
    Action.SWAP_IN: ("hand", "meld"),
    Action.SWAP_OUT: ("meld", "hand"),
    Action.DISCARD: ("hand", "discards"),
    Action.RESHUFFLE: ("discards", "stock"),
}
# An event's `value` is a number by this name, or the rank or card that its card stands for.
NUMBERS = {Action.CONTRACT: "contract", Action.SWAP_IN: "place", Action.SCORE: "penalty"}
IN_SETS = (Action.LAY_SET, Action.BUILD_SET)
IN_RUNS = (Action.LAY_RUN, Action.BUILD_LOW, Action.BUILD_HIGH)

_FIELDS = ["round", "turn", "seat", "action", "card", "meld", "value"]
_ACTIONS = [action.name.lower() for action in Action]


def plain_events(events: Rows) -> list[PlainEvent]:
    """Give each event as a dict, without the fields that do not apply."""
    return [_plain(*each) for each in events[_FIELDS].tolist()]


def _plain(
    round: int, turn: int, seat: int, action: Action, card: int, meld: int, value: int
) -> PlainEvent:
    event: PlainEvent = {"round": round, "turn": turn, "seat": seat, "action": _ACTIONS[action]}
    if seat < 0:
        del event["seat"]
    if action in PATHS:
        if card >= 0:
            event["card"] = card_name(card)
        event["from"], event["to"] = PATHS[action]
    if meld >= 0:
        event["meld"] = meld
    if action in IN_SETS:
        event["stands_for"] = RANKS[value]
    elif action in IN_RUNS:
        event["stands_for"] = card_name(value)
    elif action in NUMBERS:
        event[NUMBERS[action]] = value
    return event
