"""Reading cards from text."""

from collections.abc import Iterable

from tresssim.inputs.errors import InputError
from tresssim.model.cards import JOKER, ONE_DECK, RANKS, Card, card_name

Cards = str | Iterable[str]

_CARDS = {"jk": JOKER, "joker": JOKER} | {
    card_name(card, signs=signs).lower(): card for card in ONE_DECK for signs in (False, True)
}


def parse_rank(text: object) -> int:
    if str(text).upper() not in RANKS:
        raise InputError(f"{text!r} is not a rank")
    return RANKS.index(str(text).upper())


def parse_cards(text: Cards) -> tuple[Card, ...]:
    words = (text if isinstance(text, str) else " ".join(text)).split()
    for word in words:
        if word.lower() not in _CARDS:
            raise InputError(f"{word!r} is not a card")
    return tuple(_CARDS[word.lower()] for word in words)
