"""Adding up the prices of the four suits. A sum is made again only where a suit has changed."""

from typing import Annotated, Protocol

from tresssim.jit import helper, lanes
from tresssim.jit.intrinsics import popcount
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import cards_of_ranks
from tresssim.tress.engine.hand import Copies
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.suits import (
    IMPOSSIBLE,
    MOST_LEFT,
    MOST_LYING,
    PriceList,
    Prices,
    Row,
    one_more_left,
    price_suit,
    suit_cards,
    with_run,
)
from tresssim.tress.engine.table import Runs
from tresssim.tress.model.cards import SUIT_STRIDE

SUITS = 4


class Suit(Protocol):
    cards: int
    lying: int
    most_runs: int
    # What `prices` are the prices of:
    priced_cards: int
    priced_lying: int
    priced_terms: int
    homeless: int  # its cards that no set takes
    prices: Prices


class _Pair(Protocol):
    rows: int  # of `prices`, that are up to date
    prices: Prices


class Sums(Protocol):
    suits: Annotated[list[Suit], Suit, SUITS]
    pairs: Annotated[list[_Pair], _Pair, SUITS // 2]
    total: Row
    book: PriceList


@helper
def note_cards(sums: Sums, copies: Copies, ranks: int) -> None:
    """Sort the cards of these ranks by suit."""
    for suit in range(SUITS):
        sums.suits[suit].cards = suit_cards(copies, suit * SUIT_STRIDE) & cards_of_ranks(ranks)


@helper
def note_runs(sums: Sums, runs: Runs, to_come: int, open_suits: int, most_each: int) -> bool:
    """Sort the runs that are down by suit. False if a suit might get too many."""
    for suit in range(SUITS):
        sums.suits[suit].lying = 0
        sums.suits[suit].most_runs = most_each * (open_suits >> suit * SUIT_STRIDE & 1)
    crowded = 0
    for run in range(runs.count):
        suit_of_run = sums.suits[runs.low[run] // SUIT_STRIDE]
        crowded |= suit_of_run.lying >> 8 * (MOST_LYING - 1 - to_come)
        suit_of_run.lying = with_run(suit_of_run.lying, runs.low[run], runs.length[run])
    return crowded == 0


@helper
def add_up(sums: Sums, free: int, runs: int, rules: RuleRecord) -> None:
    """Make `sums.total` the prices of the whole hand with so many new runs."""
    for index in range(SUITS):
        suit = sums.suits[index]
        terms = sums.book.terms | suit.most_runs << 13 | free & suit.cards
        is_same = (suit.priced_cards == suit.cards) & (suit.priced_lying == suit.lying)
        if not is_same & (suit.priced_terms == terms):
            suit.priced_cards, suit.priced_lying, suit.priced_terms = suit.cards, suit.lying, terms
            suit.homeless = popcount(suit.cards & ~cards_of_ranks(free))
            _look_up(sums.book, suit, free, rules)
            sums.pairs[index // 2].rows = 0
    for index in range(SUITS // 2):
        pair, first, second = sums.pairs[index], sums.suits[2 * index], sums.suits[2 * index + 1]
        while pair.rows <= runs:
            add_prices(
                pair.prices.by_runs[pair.rows],
                first.prices,
                second.prices,
                pair.rows,
                first.homeless,
            )
            pair.rows += 1
    homeless = sums.suits[0].homeless + sums.suits[1].homeless
    add_prices(sums.total, sums.pairs[0].prices, sums.pairs[1].prices, runs, homeless)


@helper
def _look_up(book: PriceList, suit: Suit, free: int, rules: RuleRecord) -> None:
    index = price_suit(book, suit.cards, suit.lying, free, rules, 0)
    copy_record(suit.prices, book.known[index].prices)
    for runs in range(suit.most_runs + 1, book.run_count + 1):
        lanes.store(suit.prices.by_runs[runs].holes, lanes.spread(IMPOSSIBLE))


@helper
def add_prices(total: Row, first: Prices, second: Prices, runs: int, homeless: int) -> None:
    """The prices of two groups of suits together. The first can leave only `homeless` cards."""
    best = lanes.spread(IMPOSSIBLE)
    for in_first in range(runs + 1):
        row = first.by_runs[in_first].holes
        holes = lanes.load(second.by_runs[runs - in_first].holes)
        for left in range(min(homeless, MOST_LEFT) + 1):
            best = lanes.minimum(best, lanes.plus(holes, row[left]))
            holes = one_more_left(holes)
    lanes.store(total.holes, best)


@helper
def note_allowance(
    allowed: Prices, sums: Sums, index: int, runs: int, most_holes: int, most_left: int
) -> None:
    """After `add_up`: the most holes that one suit may have, beside the best of the others."""
    partner, other_pair = sums.suits[index ^ 1], sums.pairs[1 - index // 2]
    for own_runs in range(runs + 1):
        add_prices(sums.total, partner.prices, other_pair.prices, runs - own_runs, partner.homeless)
        row = allowed.by_runs[own_runs].holes
        lanes.store(row, lanes.spread(-1))
        if own_runs <= sums.suits[index].most_runs:
            for left in range(most_left + 1):
                row[left] = most_holes - sums.total.holes[most_left - left]
