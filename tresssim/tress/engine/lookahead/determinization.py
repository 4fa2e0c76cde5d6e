"""Determinization: dealing the cards that a player cannot see, to fit all that it has seen.

A rival holds what it picked up. Its other cards are not random: it has had some turns to throw
the worst, would have laid down if it could, and once down has built all that fitted.
"""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.jit.streams import Stream, random_below
from tresssim.tress.engine.boards import cards_of_ranks, neighbours, nth_card, ranks_of
from tresssim.tress.engine.hand import (
    Hand,
    add_card,
    clear_hand,
    count_copies,
    held_cards,
    remove_card,
)
from tresssim.tress.engine.piles import take_at
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import Pile, RuleRecord
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.engine.state import Game
from tresssim.tress.engine.table import Seat, Table, buildable

_ANY_CARD = -1
_MOST_SORTED = 6  # further turns do little for a hand that still misses its contract
_DEALS_TRIED = 4  # for a hand that misses its contract, before one is made to
_PICKS_TRIED = 64


class Unseen(Protocol):
    copies: Annotated[list[int], np.int8, 64]  # by card
    pile: Pile


@helper
def gather_unseen(unseen: Unseen, game: Game, rules: RuleRecord) -> None:
    """The deck, less every card whose place the player who is asked knows."""
    me, table, copies = game.players[game.to_move], game.table, unseen.copies
    for card in range(64):
        copies[card] = -count_copies(me.hand.naturals.copies, 1 << card)
        for seat in range(rules.players):
            copies[card] -= seat != me.seat and table.seats[seat].picked_up >> card & 1
    _count(unseen, rules.deck, 1)
    for seat in range(rules.players):
        _count(unseen, game.known_again[seat], -1)
    _count(unseen, table.discards, -1)
    _count(unseen, table.set_cards, -1)
    for index in range(me.hand.wilds):
        copies[me.hand.wild_cards[index]] -= 1
    for run in range(table.runs.count):
        for place in range(table.runs.length[run]):
            copies[table.run_cards[run][place]] -= 1
    unseen.pile.count = 0
    for card in range(64):
        for _ in range(copies[card]):
            _put_back(unseen.pile, card)


@helper
def _count(unseen: Unseen, pile: Pile, sign: int) -> None:
    for index in range(pile.count):
        unseen.copies[pile.cards[index]] += sign


@helper
def sample_hand(rival: Player, again: Pile, stock: Pile, table: Table, rules: RuleRecord) -> None:
    """Deal this rival a new hand from the stock, by its own random stream.

    `again` are further copies of its known cards, which it gets too.
    """
    public = table.seats[rival.seat]
    bought_since = _bought_since_its_turn(public, rival.has_drawn, rules)
    known = public.picked_up & ~bought_since
    kept = public.kept - again.count
    clear_hand(rival.hand)
    _add_all(rival.hand, known, rules)
    if public.is_down:
        # A wild is saved for a later draw only in a hand that it would not all but empty.
        built = public.passed_over | (rules.wild_cards if public.kept <= 2 else 0)
        _deal_up_to(rival, stock, rules, kept, ~built if public.passed_over else _ANY_CARD)
    else:
        room = public.kept or public.cards - popcount(bought_since)
        with_handicap = min(rival.hand.size + rules.dealt_wilds[rival.seat], room - again.count)
        _deal_up_to(rival, stock, rules, with_handicap, rules.wild_cards)
        _deal_sorted(rival, stock, table, rules, known, kept)
    for index in range(again.count):
        add_card(rival.hand, again.cards[index], rules.wild_cards)
    _add_all(rival.hand, bought_since, rules)
    _deal_up_to(rival, stock, rules, public.cards, _ANY_CARD)


@helper
def _bought_since_its_turn(public: Seat, has_drawn: bool, rules: RuleRecord) -> int:
    buys = (public.cards - public.kept - has_drawn) // (1 + rules.buy_penalty)
    cards = 0
    for index in range(max(public.bought.count - buys, 0), public.bought.count):
        cards |= 1 << public.bought.cards[index]
    return cards & public.picked_up


@helper
def _deal_sorted(
    rival: Player, stock: Pile, table: Table, rules: RuleRecord, known: int, kept: int
) -> None:
    """Deal what it kept after its last turn: the best that it has seen, but no contract."""
    hand = rival.hand
    if kept <= hand.size:
        return
    seen = kept + min(rival.row.turns - rival.has_drawn, _MOST_SORTED)
    # On a whole-hand last contract, holding it is not enough once the hand is larger.
    must_miss = not rival.all_at_once or kept <= rules.ladder[rival.contract].size
    sure_size = hand.size
    for tries_left in range(_DEALS_TRIED - 1, -1, -1):
        _deal_up_to(rival, stock, rules, seen, _ANY_CARD)
        if not (must_miss and _holds_contract(rival, rules)):
            break
        if tries_left == 0:
            _spoil(rival, stock, rules, known)
        while tries_left and hand.size > sure_size:
            remove_card(hand, stock.cards[stock.count])
            stock.count += 1
    while hand.size > kept:
        _throw_back(rival, stock, _least_wanted(rival, table, rules, known))
    _deal_up_to(rival, stock, rules, kept, ~held_cards(hand) & ~rules.wild_cards)


@helper
def _holds_contract(rival: Player, rules: RuleRecord) -> bool:
    goal = rules.ladder[rival.contract]
    needed = goal.size - rival.hand.wilds
    fill_contract(rival.filling, rival.hand.naturals, goal, max(needed, 0), needed, False)
    return rival.filling.filled >= 0


@helper
def _spoil(rival: Player, stock: Pile, rules: RuleRecord, known: int) -> None:
    """Take cards away until the hand is one short: wilds first, as such a hand has few."""
    while _holds_contract(rival, rules) and held_cards(rival.hand) & ~known:
        cards = _narrow(held_cards(rival.hand) & ~known, rules.wild_cards)
        _throw_back(rival, stock, _any_of(_narrow(cards, ~rival.filling.spare), rival.stream))


@helper
def _least_wanted(rival: Player, table: Table, rules: RuleRecord, known: int) -> int:
    """A card that the hand can spare, if possible a loose one that is like those it threw."""
    goal, naturals = rules.ladder[rival.contract], rival.hand.naturals
    thrown = table.seats[rival.seat].discarded
    fill_contract(rival.filling, naturals, goal, 0, goal.size, True)
    cards = _narrow(held_cards(rival.hand), ~known | naturals.copies.twice)
    cards = _narrow(_narrow(cards, rival.filling.spare), rival.filling.always_spare)
    if goal.set_places:
        cards = _narrow(cards, ~cards_of_ranks(naturals.more_than[1]))
        thrown = cards_of_ranks(ranks_of(thrown))
    cards = _narrow(cards, thrown)
    if goal.run_count:
        cards = _narrow(cards, ~neighbours(naturals.copies.once) | naturals.copies.twice)
    return _any_of(_narrow(cards, ~buildable(table)), rival.stream)


@helper
def _narrow(cards: int, preferred: int) -> int:
    return cards & preferred if cards & preferred else cards


@helper
def _any_of(cards: int, stream: Stream) -> int:
    return nth_card(cards, random_below(stream, popcount(cards)))


@helper
def _deal_up_to(rival: Player, stock: Pile, rules: RuleRecord, size: int, likely: int) -> None:
    """Fill the hand with cards among the `likely` ones, unless they are too hard to find."""
    while rival.hand.size < size and stock.count:
        for _ in range(_PICKS_TRIED):
            index = random_below(rival.stream, stock.count)
            if likely >> stock.cards[index] & 1:
                break
        card = take_at(stock, index)
        stock.cards[stock.count] = card  # just past the end, from where a deal can be undone
        add_card(rival.hand, card, rules.wild_cards)


@helper
def _add_all(hand: Hand, cards: int, rules: RuleRecord) -> None:
    while cards:
        add_card(hand, lowest_bit(cards), rules.wild_cards)
        cards &= cards - 1


@helper
def _throw_back(rival: Player, stock: Pile, card: int) -> None:
    remove_card(rival.hand, card)
    _put_back(stock, card)


@helper
def _put_back(pile: Pile, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1
