"""Logged events as a DataFrame, by looking whole columns up in small tables."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from tresssim.runs.job import Array, Rows
from tresssim.tress.model.cards import (
    JOKER,
    ONE_DECK,
    RANKS,
    SUIT_LETTERS,
    card_name,
    rank_of,
    suit_of,
)
from tresssim.tress.model.codes import Action
from tresssim.tress.play.events import IN_RUNS, IN_SETS, NUMBERS, PATHS

_CARDS = (*ONE_DECK, JOKER)
_PLACES = ("stock", "hand", "discards", "meld")
_LABELS = {
    "action": [action.name.lower() for action in Action],
    "card": [*map(card_name, _CARDS)],
    "rank": RANKS,
    "suit": [*SUIT_LETTERS],
    "from": _PLACES,
    "to": _PLACES,
    "stands_for": [*map(card_name, ONE_DECK), *RANKS],
}
_MISSING = -1
_BY_CARD = 64


def _card_codes() -> Array:
    codes = np.full(_BY_CARD, _MISSING, np.int8)  # a missing card, −1, finds the last of these
    codes[list(_CARDS)] = range(len(_CARDS))
    return codes


def _part_codes(part: Callable[[int], int]) -> Array:
    """Give the rank or the suit of each card. A joker has neither."""
    codes = np.full(_BY_CARD, _MISSING, np.int8)
    codes[list(ONE_DECK)] = [*map(part, ONE_DECK)]
    return codes


def _place_codes(end: int) -> Array:
    places = [_PLACES.index(PATHS[each][end]) if each in PATHS else _MISSING for each in Action]
    return np.array(places, np.int8)


def _stands_for_codes() -> Array:
    """Give the code for each action and value."""
    codes = np.full((len(Action), _BY_CARD), _MISSING, np.int8)
    codes[list(IN_RUNS)] = _card_codes()
    codes[list(IN_SETS), : len(RANKS)] = len(ONE_DECK) + np.arange(len(RANKS))
    return codes.ravel()


_CARD, _FROM, _TO, _STANDS_FOR = _card_codes(), *map(_place_codes, (0, 1)), _stands_for_codes()


_RANK, _SUIT = map(_part_codes, (rank_of, suit_of))


def event_columns(events: Array) -> Rows:
    """Turn logged events into columns.

    They are plain numbers, so that batches can be worked out side by side and joined.
    """
    action, value = events["action"].astype(np.intp), events["value"].copy()
    return {
        "round": events["round"].copy(),
        "turn": events["turn"].copy(),
        "seat": events["seat"].copy(),
        "action": action.astype(np.int8),
        "card": _CARD.take(events["card"]),
        "rank": _RANK.take(events["card"]),
        "suit": _SUIT.take(events["card"]),
        "from": _FROM.take(action),
        "to": _TO.take(action),
        "meld": events["meld"].copy(),
        "stands_for": _STANDS_FOR.take(action * _BY_CARD + (value & _BY_CARD - 1)),
        "value": value,
    }


def compact_frame(columns: Rows) -> pd.DataFrame:
    """Keep words as categories and numbers small, for millions of events."""
    frame: dict[str, object] = {}
    for name, values in columns.items():
        if name in _LABELS:
            frame[name] = pd.Categorical.from_codes(values, pd.Index(_LABELS[name]), validate=False)
        elif name in ("seat", "meld"):
            frame[name] = pd.arrays.IntegerArray(values, values == _MISSING)
        elif name == "value":
            for action, number in NUMBERS.items():
                is_missing = columns["action"] != action.value
                frame[number] = pd.arrays.IntegerArray(values.copy(), is_missing)
        else:
            frame[name] = values
    return pd.DataFrame(frame, copy=False)


def event_frame(events: Array) -> pd.DataFrame:
    """Give one game's events with pandas' usual types."""
    words = dict.fromkeys(_LABELS, pd.Index(_PLACES).dtype)
    numbers = dict.fromkeys(["seat", "meld", *NUMBERS.values()], "Int64")
    frame = compact_frame(event_columns(events))
    return frame.astype({"round": "int64", "turn": "int64", **words, **numbers})
