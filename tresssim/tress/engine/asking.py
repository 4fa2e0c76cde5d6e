"""What Python does at every decision of a paused game: reply, try a move, and look.

The game and the rules come in arrays of one, which numba takes in quicker than a record.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import helper, kernel
from tresssim.jit.intrinsics import lowest_bit
from tresssim.jit.records import copy_record, dtype_of
from tresssim.tress.engine.boards import card_above, cards_of_ranks
from tresssim.tress.engine.hand import Hand, count_copies, held_cards
from tresssim.tress.engine.replies import ACCEPT, ON_HIGH, ON_LOW, ON_SET, PASS, SWAP, THROW
from tresssim.tress.engine.round import play_until_asked
from tresssim.tress.engine.rows import Event
from tresssim.tress.engine.rule_record import Pile, RuleRecord
from tresssim.tress.engine.state import Game, copy_position
from tresssim.tress.engine.table import (
    NO_RUN,
    Table,
    next_above,
    next_below,
    room_above,
    room_below,
    takes_wild,
)
from tresssim.tress.model.cards import JOKER_RANK
from tresssim.tress.model.codes import BUILD, DISCARD, EVERY_STEP, LAY_DOWN, Action
from tresssim.tress.model.limits import MAX_HAND, MAX_TABLE_MELDS

Rows = NDArray[np.void]
# Replies that name no melds. Each is three bytes: its kind, its meld and its card, from the top.
# `ACCEPT` has the step in place of a meld.
Plays = NDArray[np.int32]
MOST_PLAYS = 2 * MAX_HAND * MAX_TABLE_MELDS

_FACE_DOWN = 1 << Action.DEAL | 1 << Action.DRAW | 1 << Action.PENALTY


class Seen(Protocol):
    """All that one seat can see, but for the events."""

    on_turn: int
    stock: int
    hand: Pile  # by rank and then by suit
    table: Table


SEEN, EVENT = dtype_of(Seen), dtype_of(Event)
SEEN_BYTES, EVENT_BYTES = SEEN.itemsize, EVENT.itemsize


@kernel
def answer(games: Rows, records: Rows, kind: int, card: int, meld: int, plays: Plays) -> int:
    """Give this reply and play on. Then list the replies that are open next, and count them."""
    game, rules = games[0], records[0]
    reply = game.players[game.to_move].reply
    reply.kind, reply.card, reply.meld = kind, card, meld
    step = play_until_asked(game, rules)
    if step == DISCARD:
        return _add(plays, 0, THROW, 0, held_cards(game.players[game.to_move].hand), rules)
    plays[0] = ACCEPT << 16 | step << 8
    count = _add_builds(plays, 1, game, rules) if step == BUILD else 1
    plays[count] = PASS << 16
    return count + (step != LAY_DOWN or not rules.forced)


@helper
def _add_builds(plays: Plays, count: int, game: Game, rules: RuleRecord) -> int:
    table, me = game.table, game.players[game.to_move]
    naturals = me.hand.naturals.copies.once
    wilds = held_cards(me.hand) & ~naturals
    for meld in range(table.meld_count):
        run = table.melds[meld].run
        if run == NO_RUN:
            if rules.build_on_pairs or _set_size(table, meld) > 2:
                alike = naturals & cards_of_ranks(1 << table.melds[meld].rank)
                count = _add(plays, count, ON_SET, meld, alike | wilds, rules)
            continue
        below = (room_below(table.runs, run, rules) > 0) << next_below(table.runs, run)
        above = (room_above(table.runs, run, rules) > 0) << next_above(table.runs, run)
        wilds_below = wilds if takes_wild(table, run, False, rules) else 0
        wilds_above = wilds if takes_wild(table, run, True, rules) else 0
        count = _add(plays, count, ON_LOW, meld, naturals & below | wilds_below, rules)
        count = _add(plays, count, ON_HIGH, meld, naturals & above | wilds_above, rules)
        if rules.swap_wilds and not me.all_at_once:
            count = _add(plays, count, SWAP, meld, naturals & _wild_places(table, run), rules)
    return count


@helper
def _add(plays: Plays, count: int, kind: int, meld: int, cards: int, rules: RuleRecord) -> int:
    """Add a reply for each of these cards, with the wilds last, and give the new count."""
    for part in (cards & ~rules.wild_cards, cards & rules.wild_cards):
        left = part
        while left:
            plays[count] = kind << 16 | meld << 8 | lowest_bit(left)
            count += 1
            left &= left - 1
    return count


@helper
def _set_size(table: Table, meld: int) -> int:
    size = 0
    for index in range(table.set_cards.count):
        size += table.set_card_meld[index] == meld
    return size


@helper
def _wild_places(table: Table, run: int) -> int:
    """The cards that the wilds in this run stand for."""
    places = 0
    for offset in range(table.runs.length[run]):
        place = card_above(table.runs.low[run], offset)
        places |= (table.run_cards[run][offset] != place) << place
    return places


@kernel
def start_trial(trials: Rows, games: Rows, records: Rows) -> None:
    """Copy the position, with an empty log, and so that it pauses at every seat's every step."""
    trial, rules = trials[0], records[0]
    copy_position(trial, games[0], rules)
    trial.event_count = 0
    for seat in range(rules.players):
        trial.players[seat].asked = EVERY_STEP


@kernel
def look(games: Rows, seat: int, blank: NDArray[np.uint8]) -> None:
    """Write a seat's `Seen`, and then this round's events without the cards that others drew."""
    game, seen, events = games[0], blank[:SEEN_BYTES].view(SEEN)[0], blank[SEEN_BYTES:].view(EVENT)
    seen.on_turn, seen.stock = game.on_turn, game.stock.count
    _sort_hand(seen.hand, game.players[seat].hand)
    copy_record(seen.table, game.table)
    for index in range(game.event_count):
        event = events[index]
        copy_record(event, game.events[index])
        if _FACE_DOWN >> event.action & 1 and event.seat != seat:
            event.card = -1


@helper
def _sort_hand(pile: Pile, hand: Hand) -> None:
    held = held_cards(hand)
    for rank in range(JOKER_RANK + 1):
        cards = held & cards_of_ranks(1 << rank)
        while cards:
            card = lowest_bit(cards)
            for _ in range(_copies_of(hand, card)):
                pile.cards[pile.count] = card
                pile.count += 1
            cards &= cards - 1


@helper
def _copies_of(hand: Hand, card: int) -> int:
    copies = count_copies(hand.naturals.copies, 1 << card)
    for index in range(hand.wilds):
        copies += hand.wild_cards[index] == card
    return copies
