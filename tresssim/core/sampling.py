"""Dealing single hands and testing them against contracts."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tresssim.core.hand import Hand, add_card, clear_hand
from tresssim.core.outlook import is_within
from tresssim.core.player import Player
from tresssim.core.sheet import Pile, Sheet, make_sheet
from tresssim.core.solver.fill import fill_contract
from tresssim.core.solving import refusing_long_searches
from tresssim.core.state import DEAL_STREAM
from tresssim.core.table import Table
from tresssim.inputs.errors import InputError
from tresssim.jit import helper, kernel
from tresssim.jit.records import copy_record, new_record
from tresssim.jit.streams import Stream, random_below, start_stream
from tresssim.model.contracts import Contract
from tresssim.model.limits import MAX_CONTRACTS, MAX_HAND
from tresssim.model.rules import Rules

Counts = NDArray[np.int64]


def count_holding(
    rules: Rules, contracts: Sequence[Contract], *, cards: int, seed: int, first: int, count: int
) -> Counts:
    """For each contract, how many of these deals hold it."""
    order = sorted(range(len(contracts)), key=lambda index: contracts[index].size)
    ladder = tuple(contracts[index] for index in order)
    held = np.zeros(len(ladder), np.int64)
    sheet = _sheet(rules, ladder, cards)
    with refusing_long_searches():
        _tally_holding(*_workspace(), sheet, seed, first, count, _parts(ladder), held)
    return held[np.argsort(order)]


def count_distances(
    rules: Rules, contracts: Sequence[Contract], *, cards: int, seed: int, first: int, count: int
) -> Counts:
    """The number of these deals by contract, wilds held and distance."""
    largest = max(contract.size for contract in contracts)
    tally = np.zeros((len(contracts), cards + 1, largest + 1), np.int64)
    sheet = _sheet(rules, tuple(contracts), cards)
    with refusing_long_searches():
        _tally_distances(*_workspace(), sheet, seed, first, count, tally)
    return tally


def _workspace() -> tuple[Player, Table, Pile]:
    return new_record(Player), new_record(Table), new_record(Pile)


@lru_cache(maxsize=16)
def _sheet(rules: Rules, contracts: tuple[Contract, ...], cards: int) -> Sheet:
    if len(contracts) > MAX_CONTRACTS or not 0 <= cards <= MAX_HAND:
        raise InputError(f"a deal has up to {MAX_HAND} cards, for up to {MAX_CONTRACTS} contracts")
    sheet = make_sheet(rules, contracts)
    sheet.hand_size = cards
    return sheet


@lru_cache(maxsize=16)
def _parts(ladder: tuple[Contract, ...]) -> Counts:
    """For each contract, a bit for every earlier one that a hand must hold to hold it."""
    return np.array(
        [
            sum(_contains(whole, part) << index for index, part in enumerate(ladder[:position]))
            for position, whole in enumerate(ladder)
        ],
        np.int64,
    )


def _contains(whole: Contract, part: Contract) -> bool:
    return all(
        len(small) <= len(large) and all(map(int.__le__, small[::-1], large[::-1]))
        for small, large in ((part.sets, whole.sets), (part.runs, whole.runs))
    )


@helper
def deal_hand(hand: Hand, stock: Pile, stream: Stream, rules: Sheet, seed: int, deal: int) -> None:
    start_stream(stream, seed, deal, 0, DEAL_STREAM)
    copy_record(stock, rules.deck)
    clear_hand(hand)
    for left in range(stock.count, stock.count - rules.hand_size, -1):
        index = random_below(stream, left)
        add_card(hand, stock.cards[index], rules.wild_cards)
        stock.cards[index] = stock.cards[left - 1]


@kernel
def _tally_holding(
    me: Player,
    table: Table,
    stock: Pile,
    rules: Sheet,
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
                # A miss that a limit on wilds may have caused says nothing of larger melds.
                missed |= 1 << contract


@kernel
def _tally_distances(
    me: Player,
    table: Table,
    stock: Pile,
    rules: Sheet,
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
            demand = rules.ladder[contract]
            enough = demand.size - hand.wilds
            fill_contract(me.filling, hand.naturals, demand, 0, enough, False)
            missing = max(0, enough - me.filling.filled)
            while hand.wilds > demand.safe_wilds and not is_within(me, table, rules, missing):
                missing += 1
            tally[contract, hand.wilds, missing] += 1
