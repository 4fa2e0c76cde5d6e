"""What one suit can do toward going out, and how four suits add up.

Runs never leave their suit. So each suit has a small table of its own, its *prices*: the fewest
holes with which it can hold so many of the contract's runs, and leave at most so many cards.

A suit's cards are one integer here, with a lane for each copy: the ranks held once, twice and so
on. Its runs on the table are another, with a byte for each.
"""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper, lanes, part
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.jit.lanes import LANES, Lanes
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import ACES, ALL_RANKS, RANK_BITS, RANK_COUNT, cards_of_ranks
from tresssim.tress.engine.hand import Copies
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.table import Runs
from tresssim.tress.model.cards import SUIT_STRIDE
from tresssim.tress.model.limits import MAX_HAND

MOST_RUNS = 4  # of a contract
MOST_LYING = 7  # runs of one suit that are down already
MOST_LEFT = LANES - 1
IMPOSSIBLE = 1000  # holes

_KNOWN = 512
_FOUR_LAPS = sum(1 << lap * RANK_COUNT for lap in range(4))
_SCATTER = 0x2545F4914F6CDD1D  # odd, with its bits well mixed


class Row(Protocol):
    holes: Annotated[list[int], np.int16, LANES]  # by the most cards left


class SuitCostTable(Protocol):
    by_runs: Annotated[list[Row], Row, MOST_RUNS + 1]


class _Known(Protocol):
    cards: int
    lying: int
    terms: int
    prices: SuitCostTable


class PriceList(Protocol):
    """The cost tables of a hand's suits.

    Cost tables are remembered, since most of a hand is as it was a turn ago.
    """

    run_count: int
    run_size: int
    terms: int  # those two and the rule for aces, as one number that is never 0
    known: Annotated[list[_Known], _Known, _KNOWN]
    unfinished: Annotated[list[SuitCostTable], SuitCostTable, MAX_HAND + MOST_LYING + 3]


@helper
def set_terms(book: PriceList, run_count: int, run_size: int, rules: RuleRecord) -> None:
    book.run_count, book.run_size = run_count, run_size
    aces = rules.place_limit << 2 | rules.lowest_place << 1 | rules.runs_wrap
    book.terms = (aces << 8 | run_count << 4 | run_size) << SUIT_STRIDE


@helper
def suit_cards(copies: Copies, suit: int) -> int:
    """The cards of the suit whose ace is card number `suit`."""
    return (
        (copies.once >> suit & ALL_RANKS)
        | (copies.twice >> suit & ALL_RANKS) << SUIT_STRIDE
        | (copies.thrice >> suit & ALL_RANKS) << 2 * SUIT_STRIDE
        | (copies.four_times >> suit & ALL_RANKS) << 3 * SUIT_STRIDE
    )


@helper
def with_one_fewer(cards: int, ranks: int) -> int:
    return cards & (cards >> SUIT_STRIDE | ~cards_of_ranks(ranks))


@helper
def with_one_more(cards: int, ranks: int) -> int:
    return cards | (cards << SUIT_STRIDE | ALL_RANKS) & cards_of_ranks(ranks)


@helper
def with_run(lying: int, low: int, length: int) -> int:
    return lying << 8 | length << 4 | low & RANK_BITS


@helper
def price_suit(
    book: PriceList, cards: int, lying: int, free: int, rules: RuleRecord, depth: int
) -> int:
    """The index in `book.known` of this suit's prices, good until the next call.

    Cards of the `free` ranks can go on sets. First each run that is down is lengthened in every
    way; then the lowest card is either left, or is in a new run.
    """
    index, is_known = _look_for(book, cards, lying, free)
    if is_known:
        return index
    prices = book.unfinished[depth]
    if lying:
        _clear(prices, book.run_count)
        place, length, size = lying & RANK_BITS, lying >> 4 & RANK_BITS, 0
        others, ends, pool = lying >> 8, ALL_RANKS & ~free, cards
    elif cards and book.run_count:
        place, length, size = lowest_bit(cards), 1, book.run_size
        others, ends, pool = 0, ALL_RANKS, with_one_fewer(cards, 1 << place)
        less = price_suit(book, cards & ~(ACES << place), lying, free, rules, depth + 1)
        left = popcount(cards & cards_of_ranks(1 << place & ~free))
        _leave(prices, book.known[less].prices, left, book.run_count)
    else:
        _without_runs(prices, popcount(cards & ~cards_of_ranks(free)), book)
        place = length = size = others = ends = pool = 0
    while length:
        below, above, room = _rooms(place, length, rules)
        lows = _ranks_from(place - below, pool & ends, below) | 1 << below if room >= 0 else 0
        while lows:
            down = below - lowest_bit(lows)
            lows &= lows - 1
            lowered = with_one_fewer(pool, _stretch(place - down, down))
            highs = _ranks_from(place + length, lowered & ends, min(above, room - down)) << 1 | 1
            while highs:
                up = lowest_bit(highs)
                highs &= highs - 1
                rest = with_one_fewer(lowered, _stretch(place + length, up))
                holes = max(down + up, size - 1) - popcount(pool ^ rest)
                less, is_known = _look_for(book, rest, others, free)
                if not is_known:  # it mostly is, which spares the call
                    price_suit(book, rest, others, free, rules, depth + 1)
                _offer(prices, book.known[less].prices, holes, int(size > 0), book.run_count)
        if lying or place or rules.runs_wrap:
            break
        place = RANK_COUNT  # an ace may be high as well
    known = book.known[index]
    known.cards, known.lying, known.terms = cards, lying, book.terms | free & cards & ALL_RANKS
    _leave(known.prices, prices, 0, book.run_count)
    return index


@helper
def _look_for(book: PriceList, cards: int, lying: int, free: int) -> tuple[int, bool]:
    """Find where in `book.known` these prices belong, and whether they are there."""
    terms = book.terms | free & cards & ALL_RANKS
    index = (cards ^ (lying ^ terms << 32) * _SCATTER) * _SCATTER >> 55 & _KNOWN - 1
    known = book.known[index]
    return index, (known.cards == cards) & (known.lying == lying) & (known.terms == terms)


@helper
def _rooms(place: int, length: int, rules: RuleRecord) -> tuple[int, int, int]:
    """How far a run may grow down, up, and in all: −1 if it may not lie here."""
    if rules.runs_wrap:
        return RANK_COUNT - length, RANK_COUNT - length, RANK_COUNT - length
    below, above = place - rules.lowest_place, rules.place_limit - place - length
    return (below, above, below + above) if min(below, above) >= 0 else (0, 0, -1)


@helper
def _ranks_from(place: int, cards: int, count: int) -> int:
    """Which of so many places have a card. Like a `_stretch`, they may begin at −13 to 25."""
    return (cards & ALL_RANKS) * _FOUR_LAPS >> (place + RANK_COUNT) & ((1 << count) - 1)


@helper
def _stretch(place: int, count: int) -> int:
    """The ranks of so many places."""
    places = ((1 << count) - 1) << (place + RANK_COUNT)
    places |= places >> 2 * RANK_COUNT
    return (places | places >> RANK_COUNT) & ALL_RANKS


@helper
def _clear(prices: SuitCostTable, run_count: int) -> None:
    for runs in range(run_count + 1):
        lanes.store(prices.by_runs[runs].holes, lanes.spread(IMPOSSIBLE))


@helper
def _without_runs(prices: SuitCostTable, left: int, book: PriceList) -> None:
    """Price a suit with no card in a run, so that any run is all holes."""
    too_few = lanes.where_less(lanes.numbered(), lanes.spread(left))
    holes = lanes.both(too_few, lanes.spread(IMPOSSIBLE))
    for runs in range(book.run_count + 1):
        lanes.store(prices.by_runs[runs].holes, lanes.plus(holes, runs * book.run_size))


@helper
def _leave(prices: SuitCostTable, less: SuitCostTable, left: int, run_count: int) -> None:
    """The prices with so many more cards left."""
    for runs in range(run_count + 1):
        holes = lanes.load(less.by_runs[runs].holes)
        for _ in range(left):
            holes = one_more_left(holes)
        lanes.store(prices.by_runs[runs].holes, holes)


@helper
def one_more_left(holes: Lanes) -> Lanes:
    return lanes.previous_lanes(holes, IMPOSSIBLE)


@helper
def _offer(
    prices: SuitCostTable, less: SuitCostTable, holes: int, new_runs: int, run_count: int
) -> None:
    for runs in range(new_runs, run_count + 1):
        _lower(
            prices.by_runs[runs], lanes.plus(lanes.load(less.by_runs[runs - new_runs].holes), holes)
        )


@helper
def _lower(row: Row, holes: Lanes) -> None:
    lanes.store(row.holes, lanes.minimum(lanes.load(row.holes), holes))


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
    prices: SuitCostTable


class _Pair(Protocol):
    rows: int  # of `prices`, that are up to date
    prices: SuitCostTable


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


@part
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
def add_prices(
    total: Row, first: SuitCostTable, second: SuitCostTable, runs: int, homeless: int
) -> None:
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
    allowed: SuitCostTable, sums: Sums, index: int, runs: int, most_holes: int, most_left: int
) -> None:
    """Note the most holes that one suit may have beside the best of the others, after `add_up`."""
    partner, other_pair = sums.suits[index ^ 1], sums.pairs[1 - index // 2]
    for own_runs in range(runs + 1):
        add_prices(sums.total, partner.prices, other_pair.prices, runs - own_runs, partner.homeless)
        row = allowed.by_runs[own_runs].holes
        lanes.store(row, lanes.spread(-1))
        if own_runs <= sums.suits[index].most_runs:
            for left in range(most_left + 1):
                row[left] = most_holes - sums.total.holes[most_left - left]
