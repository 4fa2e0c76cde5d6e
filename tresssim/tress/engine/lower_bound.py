"""The lower bound on solo turns: a lone player who may keep every card."""

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import helper, kernel
from tresssim.jit.records import copy_record
from tresssim.jit.streams import Stream, random_below, start_stream
from tresssim.tress.engine.hand import add_card, clear_hand
from tresssim.tress.engine.hand_status import is_within
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import Pile, RuleRecord
from tresssim.tress.engine.state import DEAL_STREAM
from tresssim.tress.engine.table import Table
from tresssim.tress.model.limits import MAX_TURNS_EACH


@kernel
def draws_until_held(
    me: Player,
    table: Table,
    stock: Pile,
    rules: RuleRecord,
    dealt: int,
    seed: int,
    first: int,
    draws: NDArray[np.int64],
) -> None:
    """Fill in the draws for each deal from `first` on. The cards come as they do in `solo`."""
    for index in range(len(draws)):
        start_stream(me.stream, seed, first + index, 0, DEAL_STREAM)
        copy_record(stock, rules.deck)
        draws[index] = _draws(me, table, stock, rules, dealt)


@helper
def _draws(me: Player, table: Table, stock: Pile, rules: RuleRecord, dealt: int) -> int:
    clear_hand(me.hand)
    for _ in range(dealt):
        add_card(me.hand, _take(stock, me.stream), rules.wild_cards)
    turned_up = _take(stock, me.stream)
    for draws in range(1, min(stock.count + 2, MAX_TURNS_EACH)):
        # The card that was turned up comes back when the stock is refilled.
        add_card(me.hand, _take(stock, me.stream) if stock.count else turned_up, rules.wild_cards)
        if is_within(me, table, rules, 0):
            return draws
    return MAX_TURNS_EACH


@helper
def _take(stock: Pile, stream: Stream) -> int:
    index = random_below(stream, stock.count)
    card = stock.cards[index]
    stock.count -= 1
    stock.cards[index] = stock.cards[stock.count]
    return card
