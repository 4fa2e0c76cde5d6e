"""Reading the record of a paused game, and writing a reply into it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tresssim.jit.records import copy_of, dtype_of
from tresssim.tress.engine import replies
from tresssim.tress.engine.game import Rows
from tresssim.tress.engine.hand import Hand
from tresssim.tress.engine.state import Game
from tresssim.tress.engine.table import NO_RUN, Table
from tresssim.tress.model.cards import Card, make_card, rank_of, suit_of
from tresssim.tress.model.codes import Action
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
    naturals = sorted(card for layer in layers for card in cards_in(int(layer)))
    return (*naturals, *sorted(map(int, hand.wild_cards[: hand.wilds])))


def _read_melds(table: Table) -> tuple[Meld, ...]:
    in_sets: list[list[Card]] = [[] for _ in range(table.meld_count)]
    count, runs = table.set_cards.count, table.runs
    for card, number in zip(table.set_cards.cards[:count], table.set_card_meld, strict=False):
        in_sets[number].append(int(card))
    melds = []
    for cards, meld in zip(in_sets, table.melds, strict=False):
        owner, run = int(meld.owner), meld.run
        if run == NO_RUN:
            melds.append(Meld(tuple(cards), int(meld.rank), None, owner))
        else:
            low, in_run = int(runs.low[run]), table.run_cards[run][: runs.length[run]]
            melds.append(Meld(tuple(map(int, in_run)), rank_of(low), suit_of(low), owner))
    return tuple(melds)


class SeatState(NamedTuple):
    """What everyone knows of a seat."""

    contract: int  # its number on the ladder
    cards: int
    points: int
    is_down: bool
    buys_left: int
    bought: tuple[Card, ...]  # in this round, in order


class PublicTable:
    """What everyone can see, read from the table's record when it is asked for."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def frozen(self) -> "PublicTable":
        """Copy it, so that it stays as it is while the game goes on."""
        return PublicTable(copy_of(self._table))

    @property
    def turn(self) -> int:
        return int(self._table.turn)

    def melds(self) -> tuple[Meld, ...]:
        return _read_melds(self._table)

    def discards(self) -> tuple[Card, ...]:
        """List the discards from the bottom up."""
        pile = self._table.discards
        return tuple(map(int, pile.cards[: pile.count]))

    def seat(self, seat: int) -> SeatState:
        public = self._table.seats[seat]
        return SeatState(
            int(public.contract) + 1,
            int(public.cards),
            int(public.points),
            bool(public.is_down),
            int(public.buys_left),
            tuple(map(int, public.bought.cards[: public.bought.count])),
        )


def melds_laid(events: Rows) -> tuple[Meld, ...]:
    """The melds that these events put on the table."""
    laid: dict[int, Meld] = {}
    for action, card, number, value in events[["action", "card", "meld", "value"]].tolist():
        if action in (Action.LAY_SET, Action.LAY_RUN):
            suit = suit_of(value) if action == Action.LAY_RUN else None
            meld = laid.get(number, Meld((), rank_of(value), suit))
            laid[number] = meld._replace(cards=(*meld.cards, card))
    return tuple(laid.values())


def write_meld(record: replies.NamedMeld, meld: Meld) -> None:
    record.owner, record.is_run = meld.owner, meld.kind == "run"
    record.start = make_card(meld.rank, meld.suit or 0)
    record.size = len(meld.cards)
    record.cards[: len(meld.cards)] = meld.cards


def write_reply(game: Game, move: Move) -> None:
    reply = game.players[game.to_move].reply
    if move.bot is not None:
        reply.kind = replies.AS_BOT
    elif move.kind in (Kind.LAY_DOWN, Kind.NEW_MELD) and move.melds:
        reply.kind = replies.NAMED_MELDS
        game.named.count = len(move.melds)
        for index, meld in enumerate(move.melds):
            write_meld(game.named.melds[index], meld)
    else:
        reply.kind, reply.card, reply.meld = _REPLIES[move.kind], move.card, move.meld
