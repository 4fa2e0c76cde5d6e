"""The kernels behind questions about hands that are in no game: given ones, and random deals."""

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import helper, kernel
from tresssim.jit.records import copy_record
from tresssim.jit.streams import Stream, random_below, start_stream
from tresssim.tress.engine.extra_melds import NO_GOAL, plan_way_out
from tresssim.tress.engine.hand import Hand, add_card, clear_hand
from tresssim.tress.engine.hand_status import (
    cards_to_place,
    contract_distance,
    distance,
    forget_hand,
    has_layout,
    helpful_cards,
    is_within,
    spare_cards,
)
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import Pile, RuleRecord
from tresssim.tress.engine.solver.layout import find_layout
from tresssim.tress.engine.state import DEAL_STREAM
from tresssim.tress.engine.table import Table, note_open_ends

Hands = NDArray[np.int8]  # a row a hand, in which a negative number is no card


@helper
def _pick_up(me: Player, rules: RuleRecord, hands: Hands, row: int) -> None:
    clear_hand(me.hand)
    forget_hand(me)
    for column in range(hands.shape[1]):
        if hands[row, column] >= 0:
            add_card(me.hand, hands[row, column], rules.wild_cards)


@kernel
def measure(me: Player, table: Table, rules: RuleRecord, hands: Hands, distances: Hands) -> None:
    """Fill in the distance of each hand to each contract of the ladder."""
    for row in range(len(hands)):
        _pick_up(me, rules, hands, row)
        for contract in range(rules.contract_count):
            me.contract = contract
            distances[row, contract] = contract_distance(me, table, rules)


@kernel
def can_lay(me: Player, table: Table, rules: RuleRecord, hands: Hands) -> bool:
    """Whether one hand holds the contract or, if it must, can go out at once."""
    _pick_up(me, rules, hands, 0)
    note_open_ends(table.runs, rules)
    me.status.must_place = cards_to_place(me, rules)
    if is_within(me, table, rules, 0):
        return True
    return rules.new_melds and me.all_at_once and plan_way_out(me, table, rules) != NO_GOAL


@kernel
def examine(
    me: Player, table: Table, rules: RuleRecord, hands: Hands, with_builds: bool
) -> tuple[int, int, int]:
    """Give one hand's distance, useful cards and spare cards. The plan is `me.layout.best`.

    `with_builds`, the plan builds all that it can, and a card that would be built is not spare.
    """
    _pick_up(me, rules, hands, 0)
    note_open_ends(table.runs, rules)
    missing = distance(me, table, rules)
    useful = helpful_cards(me, table, rules)
    if with_builds:
        _insist_on_builds(me, table, rules)
    spare = spare_cards(me, table, rules)
    has_layout(me, table, rules, missing)
    return missing, useful, spare


@helper
def _insist_on_builds(me: Player, table: Table, rules: RuleRecord) -> None:
    """Accept from now on only a plan that places as many cards as any can."""
    hand, status, goal = me.hand, me.status, rules.ladder[0]
    missing, left = status.distance, hand.size
    while left and find_layout(me.layout, hand, goal, table, rules, missing, left - 1, left - 1):
        left = me.layout.best.leftover
    status.must_place = hand.size + missing - left
    status.surely_spare = 0
    status.masks_rule_out = status.masks_decide = False


Counts = NDArray[np.int64]


@helper
def deal_hand(
    hand: Hand, stock: Pile, stream: Stream, rules: RuleRecord, seed: int, deal: int
) -> None:
    start_stream(stream, seed, deal, 0, DEAL_STREAM)
    copy_record(stock, rules.deck)
    clear_hand(hand)
    for left in range(stock.count, stock.count - rules.hand_size, -1):
        index = random_below(stream, left)
        add_card(hand, stock.cards[index], rules.wild_cards)
        stock.cards[index] = stock.cards[left - 1]


@kernel
def tally_holding(
    me: Player,
    table: Table,
    stock: Pile,
    rules: RuleRecord,
    seed: int,
    first: int,
    count: int,
    parts: Counts,
    held: Counts,
) -> None:
    for deal in range(first, first + count):
        deal_hand(me.hand, stock, me.stream, rules, seed, deal)
        missed = 0
        for contract in range(rules.contract_count):
            me.contract = contract
            if not parts[contract] & missed and is_within(me, table, rules, 0):
                held[contract] += 1
            elif me.hand.wilds <= rules.ladder[contract].safe_wilds:
                # A miss that a limit on wilds or a gap may cause says nothing of larger melds.
                missed |= 1 << contract


@kernel
def tally_distances(
    me: Player,
    table: Table,
    stock: Pile,
    rules: RuleRecord,
    seed: int,
    first: int,
    count: int,
    tally: Counts,
) -> None:
    hand = me.hand
    for deal in range(first, first + count):
        deal_hand(hand, stock, me.stream, rules, seed, deal)
        for contract in range(rules.contract_count):
            me.contract = contract
            tally[contract, hand.wilds, contract_distance(me, table, rules)] += 1
