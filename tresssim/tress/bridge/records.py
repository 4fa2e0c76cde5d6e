"""Reading the record of a paused game, and writing a reply into it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tresssim.jit.records import dtype_of
from tresssim.tress.engine import replies
from tresssim.tress.engine.asking import EVENT, EVENT_BYTES, SEEN_BYTES, Seen, look
from tresssim.tress.engine.game import Rows
from tresssim.tress.engine.hand import Hand
from tresssim.tress.engine.rows import Event
from tresssim.tress.engine.state import Game
from tresssim.tress.engine.table import NO_RUN, Table
from tresssim.tress.model.card_text import names_of
from tresssim.tress.model.cards import Card, make_card, rank_of, suit_of
from tresssim.tress.model.codes import BUILD, BUY, LAY_DOWN, TAKE, Action
from tresssim.tress.model.melds import Meld
from tresssim.tress.model.moves import Kind, Move

_REPLIES = {
    Kind.AS_BOT: replies.AS_BOT,
    Kind.PASS: replies.PASS,
    Kind.TAKE: replies.ACCEPT,
    Kind.BUY: replies.ACCEPT,
    Kind.LAY_DOWN: replies.ACCEPT,
    Kind.BUILD_ALL: replies.ACCEPT,
    Kind.BUILD_SET: replies.ON_SET,
    Kind.BUILD_LOW: replies.ON_LOW,
    Kind.BUILD_HIGH: replies.ON_HIGH,
    Kind.SWAP: replies.SWAP,
    Kind.NEW_MELD: replies.NAMED_MELDS,
    Kind.DISCARD: replies.THROW,
}


_PLAYS = {reply: kind for kind, reply in _REPLIES.items()}
_ACCEPTING = {TAKE: Kind.TAKE, BUY: Kind.BUY, LAY_DOWN: Kind.LAY_DOWN, BUILD: Kind.BUILD_ALL}
_LAY_SET, _LAY_RUN = Action.LAY_SET, Action.LAY_RUN


@cache
def _structure(fields: type) -> Any:
    return np.ctypeslib.as_ctypes_type(dtype_of(fields))


def fields_of(records: Rows, fields: type) -> Any:
    """See an array of one record through ctypes, where a field is ten times quicker to reach.

    Numbers come out as Python's, and slices as lists. The readers here are given records so.
    """
    return _structure(fields).from_buffer(records.view(np.uint8))


def joined(parts: list[Rows], fields: type) -> Rows:
    if len(parts) == 1:
        return parts[0]
    # As plain bytes, which keeps the layout and is many times faster than field by field.
    as_bytes = [np.empty(0, np.uint8), *(part.view(np.uint8) for part in parts)]
    return np.concatenate(as_bytes).view(dtype_of(fields))


def cards_in(mask: int) -> Iterator[Card]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def read_hand(hand: Hand) -> tuple[Card, ...]:
    """The natural cards in order, and then the wilds."""
    copies = hand.naturals.copies
    layers = (copies.once, copies.twice, copies.thrice, copies.four_times)
    naturals = [card for layer in layers if layer for card in cards_in(layer)]
    return (*sorted(naturals), *sorted(hand.wild_cards[: hand.wilds]))


def _read_melds(table: Table) -> tuple[Meld, ...]:
    in_sets: list[list[Card]] = [[] for _ in range(table.meld_count)]
    count, runs = table.set_cards.count, table.runs
    for card, number in zip(
        table.set_cards.cards[:count], table.set_card_meld[:count], strict=True
    ):
        in_sets[number].append(card)
    melds = []
    for cards, meld in zip(in_sets, table.melds, strict=False):
        if (run := meld.run) == NO_RUN:
            melds.append(Meld(tuple(cards), meld.rank, None, meld.owner))
        else:
            low, in_run = runs.low[run], table.run_cards[run][: runs.length[run]]
            melds.append(Meld(tuple(in_run), rank_of(low), suit_of(low), meld.owner))
    return tuple(melds)


class SeenSeat(NamedTuple):
    """What everyone knows of a seat."""

    contract: int  # its number on the ladder
    cards: int
    points: int
    is_down: bool
    buys_left: int
    bought: tuple[str, ...]  # in this round, in order


class PublicTable:
    """What everyone can see, read from the table's record when it is asked for."""

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def turn(self) -> int:
        return self._table.turn

    def melds(self) -> tuple[Meld, ...]:
        return _read_melds(self._table)

    def discards(self) -> tuple[Card, ...]:
        """List the discards from the bottom up."""
        pile = self._table.discards
        return tuple(pile.cards[: pile.count])

    def seat(self, seat: int) -> SeenSeat:
        public = self._table.seats[seat]
        pile = public.bought
        bought = names_of(pile.cards[: pile.count]) if pile.count else ()
        return SeenSeat(
            public.contract + 1,
            public.cards,
            public.points,
            public.is_down,
            public.buys_left,
            bought,
        )


class Sight:
    """A copy of what one seat can see, of which nothing is read until it is asked for."""

    __slots__ = ("_bytes", "event_count")

    def __init__(self, games: Rows, seat: int, event_count: int) -> None:
        self._bytes = np.zeros(SEEN_BYTES + event_count * EVENT_BYTES, np.uint8)
        self.event_count = event_count
        look(games, seat, self._bytes)

    def _seen(self) -> Seen:
        seen: Seen = _structure(Seen).from_buffer_copy(self._bytes)
        return seen

    @property
    def on_turn(self) -> int:
        return self._seen().on_turn

    @property
    def stock(self) -> int:
        return self._seen().stock

    @property
    def table(self) -> PublicTable:
        return PublicTable(self._seen().table)

    @property
    def hand(self) -> list[Card]:
        """The cards by rank and then by suit."""
        pile = self._seen().hand
        return pile.cards[: pile.count]

    @property
    def events(self) -> Rows:
        """This round's events."""
        return np.frombuffer(self._bytes, EVENT, offset=SEEN_BYTES)


def melds_laid(events: Iterable[Event]) -> dict[int, Meld]:
    """The melds that these events put on the table, by their numbers."""
    laid: dict[int, list[Event]] = {}
    for event in events:
        if event.action in (_LAY_SET, _LAY_RUN):
            laid.setdefault(event.meld, []).append(event)
    return {number: _meld_of(laying) for number, laying in laid.items()}


def _meld_of(laying: list[Event]) -> Meld:
    start = laying[0].value
    suit = suit_of(start) if laying[0].action == _LAY_RUN else None
    return Meld(tuple([event.card for event in laying]), rank_of(start), suit)


def listed_move(play: int) -> Move:
    """The move for one of the numbers in `asking.Plays`."""
    reply, meld, card = play.to_bytes(3)
    if reply == replies.ACCEPT:
        return Move(_ACCEPTING[meld])
    if reply == replies.PASS:
        return Move(Kind.PASS)
    return Move(_PLAYS[reply], card, -1 if reply == replies.THROW else meld)


def write_meld(record: replies.NamedMeld, meld: Meld) -> None:
    record.owner, record.is_run = meld.owner, meld.kind == "run"
    record.start = make_card(meld.rank, meld.suit or 0)
    record.size = len(meld.cards)
    record.cards[: len(meld.cards)] = meld.cards


def reply_for(move: Move, game: Game) -> int:
    """Give the kind of reply that makes this move, and write any melds that it names."""
    if move.bot is not None:
        return replies.AS_BOT
    if not move.melds:
        return _REPLIES[move.kind]
    game.named.count = len(move.melds)
    for index, meld in enumerate(move.melds):
        write_meld(game.named.melds[index], meld)
    return replies.NAMED_MELDS
