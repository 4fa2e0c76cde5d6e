"""Putting a question to a user's compiled bot, with the parts of the view that it reads."""

from tresssim.jit import helper, part
from tresssim.jit.intrinsics import call_address, lowest_bit
from tresssim.jit.records import copy_record
from tresssim.jit.streams import random_fraction
from tresssim.tress.engine.bots.view import (
    BUILDABLE,
    DISCARDS,
    HAND,
    HELPS,
    HELPS_OFFERED,
    MELDS,
    PICKUPS,
    POINTS,
    RULES,
    SEEN,
    SPARE,
    WILD,
    View,
)
from tresssim.tress.engine.hand import Hand, add_card, count_copies, held_cards, remove_card
from tresssim.tress.engine.hand_status import distance, helpful_cards, helps, spare_cards
from tresssim.tress.engine.player import OwnFunction, Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.plans import NO_CARD
from tresssim.tress.engine.table import NO_RUN, Table, buildable


class CardNotHeldError(Exception):
    """The bot chose to discard a card that it does not hold."""


@part
def ask(
    function: OwnFunction, me: Player, table: Table, rules: RuleRecord, card: int, is_free: bool
) -> int:
    view = me.shown
    show(view, function.reads, me, table, rules, card)
    view.is_free = is_free
    view.random = random_fraction(me.stream)
    me.is_being_asked = True
    me.answer = call_address(function.address, view, card)
    if function.address == me.style.ask_discard.address and not _holds(me, me.answer):
        raise CardNotHeldError
    me.is_being_asked = False
    return me.answer


@helper
def _holds(me: Player, card: int) -> bool:
    return 0 <= card < 63 and held_cards(me.hand) >> card & 1 != 0


@helper
def show(view: View, reads: int, me: Player, table: Table, rules: RuleRecord, card: int) -> None:
    _show_seats(view, me, table, rules)
    _show_standing(view, reads, me, table, rules, card)
    if reads & HAND:
        _show_hand(view, me)
    if reads & (WILD | BUILDABLE | POINTS | SEEN):
        _show_cards(view, reads, table, rules)
    if reads & MELDS:
        _show_melds(view, table)
    if reads & DISCARDS:
        for index in range(len(view.discards)):
            is_there = index < table.discards.count
            view.discards[index] = table.discards.cards[index] if is_there else NO_CARD
    if reads & PICKUPS:
        _show_pickups(view, table, rules)
    if reads & RULES:
        copy_record(view.rules, rules.shown)


@helper
def _spread(flags: list[int], cards: int) -> None:
    for card in range(64):
        flags[card] = cards >> card & 1


@helper
def _show_standing(
    view: View, reads: int, me: Player, table: Table, rules: RuleRecord, card: int
) -> None:
    if view.is_down:
        view.distance = 0
        _spread(view.spare, held_cards(me.hand))
        _spread(view.helps, 0)
        return
    view.distance = distance(me, table, rules)
    copy_record(me.hand_before, me.hand)
    # These searches can change which melds a bot lays, and that must not depend on what it reads.
    if reads & SPARE or view.distance == 0:
        _spread(view.spare, spare_cards(me, table, rules))
    if reads & HELPS:
        _spread(view.helps, helpful_cards(me, table, rules) & ~_held_in_full(me, rules))
    elif reads & HELPS_OFFERED:
        view.helps[card] = helps(me, table, rules, card)
    copy_record(me.hand, me.hand_before)
    _turn_wilds_over(me.hand, rules)


@helper
def _turn_wilds_over(hand: Hand, rules: RuleRecord) -> None:
    """Each kind of wild moves last in turn. Stored games rest on the order that this leaves."""
    wilds = held_cards(hand) & rules.wild_cards
    while wilds:
        remove_card(hand, lowest_bit(wilds))
        add_card(hand, lowest_bit(wilds), rules.wild_cards)
        wilds &= wilds - 1


@helper
def _held_in_full(me: Player, rules: RuleRecord) -> int:
    copies = me.hand.naturals.copies
    return (copies.once, copies.twice, copies.thrice, copies.four_times)[rules.decks - 1]


@helper
def _show_hand(view: View, me: Player) -> None:
    hand, copies = me.hand, me.hand.naturals.copies
    for index in range(len(view.hand)):
        view.hand[index] = NO_CARD
    shown, cards = 0, copies.once
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        for _ in range(count_copies(copies, 1 << card)):
            view.hand[shown] = card
            shown += 1
    for index in range(hand.wilds):
        view.hand[shown + index] = hand.wild_cards[index]


@helper
def _show_cards(view: View, reads: int, table: Table, rules: RuleRecord) -> None:
    fitting = buildable(table)
    if reads & WILD:
        _spread(view.wild, rules.wild_cards)
    if reads & BUILDABLE:
        _spread(view.buildable, fitting | rules.wild_cards if fitting else 0)
    if reads & POINTS:
        for card in range(64):
            view.points[card] = rules.points[card]
    if reads & SEEN:
        for card in range(64):
            view.seen[card] = count_copies(table.face_up, 1 << card)


@helper
def _show_seats(view: View, me: Player, table: Table, rules: RuleRecord) -> None:
    mine = table.seats[me.seat]
    view.cards = me.hand.size
    view.contract = me.contract + 1
    view.whole_hand = me.all_at_once
    view.is_down = mine.is_down
    view.buys_left = mine.buys_left
    view.turn = table.turn
    view.seat = me.seat
    view.players = rules.players
    view.melds = table.meld_count
    view.discard_count = table.discards.count
    view.reshuffles = table.reshuffles
    for seat in range(rules.players):
        public = table.seats[seat]
        view.seat_cards[seat] = public.cards
        view.seat_contract[seat] = public.contract + 1
        view.seat_points[seat] = public.points
        view.seat_is_down[seat] = public.is_down
        view.seat_buys[seat] = public.bought.count
        view.seat_buys_left[seat] = public.buys_left


@helper
def _show_melds(view: View, table: Table) -> None:
    for number in range(len(view.meld_size)):
        for index in range(len(view.meld_cards[number])):
            view.meld_cards[number][index] = NO_CARD
        view.meld_size[number] = view.meld_is_run[number] = 0
        view.meld_owner[number] = view.meld_start[number] = NO_CARD
    for number in range(table.meld_count):
        meld = table.melds[number]
        view.meld_owner[number] = meld.owner
        view.meld_start[number] = meld.rank
        if meld.run != NO_RUN:
            view.meld_is_run[number] = 1
            view.meld_start[number] = table.runs.low[meld.run]
            view.meld_size[number] = table.runs.length[meld.run]
            for index in range(view.meld_size[number]):
                view.meld_cards[number][index] = table.run_cards[meld.run][index]
    for index in range(table.set_cards.count):
        number = table.set_card_meld[index]
        view.meld_cards[number][view.meld_size[number]] = table.set_cards.cards[index]
        view.meld_size[number] += 1


@helper
def _show_pickups(view: View, table: Table, rules: RuleRecord) -> None:
    for seat in range(rules.players):
        public = table.seats[seat]
        for index in range(len(public.bought.cards)):
            is_there = index < public.bought.count
            view.seat_bought[seat][index] = public.bought.cards[index] if is_there else NO_CARD
        for card in range(64):
            view.seat_taken[seat][card] = public.taken[card]
