"""How far a hand is from going out, counted suit by suit.

Once the ranks of the contract's sets are chosen the suits are independent, and their prices add up.
The count `is_exact` for a contract with at most one set and runs of one length, if the set can be
built on, and wilds and runs may lie anywhere. Otherwise it is a lower bound, and the layout search
goes on from there.

With `missing` more cards, a plan may have `wilds + missing` holes, and leave `slack + missing`.
"""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper, lanes, part
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import ALL_CARDS, ALL_RANKS, RANK_COUNT, cards_of_ranks, ranks_of
from tresssim.tress.engine.contract_record import NO_LIMIT, ContractRecord
from tresssim.tress.engine.hand import MOST_OF_A_RANK, Copies, Hand, count_copies
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.suits import (
    MOST_LEFT,
    MOST_RUNS,
    SUITS,
    Row,
    SuitCostTable,
    Sums,
    add_up,
    note_cards,
    note_runs,
    set_terms,
    with_one_fewer,
)
from tresssim.tress.engine.table import Runs, Table
from tresssim.tress.model.cards import SUIT_STRIDE

NO_SHARE = -1


class Count(Protocol):
    wilds: int
    slack: int
    table_ranks: int  # of the sets that are down
    is_exact: bool
    missing: int
    wanted: int  # a choice that lacks more is of no interest
    exact_within: int  # further off than this, the commonest ranks are taken to be the best
    # The choices of ranks for the sets that may do with so few missing cards: all, or one.
    ties: bool
    choice_count: int
    choices: Annotated[list[int], np.int16, 1 << RANK_COUNT]
    unchosen: Row  # the prices with no rank chosen
    allowed: SuitCostTable
    sums: Sums


@part
def start_count(
    count: Count, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord, slack: int
) -> bool:
    """Get ready to count a hand. False if the prices have no room for it, or would not pay."""
    sets = goal.meld_count - goal.run_count
    if goal.run_count > MOST_RUNS or (goal.run_count == 0 and sets > 1):
        return False
    count.wilds, count.slack, count.table_ranks = hand.wilds, slack, table.set_ranks
    count.exact_within = NO_LIMIT
    has_room = sets > 0 or table.set_ranks != 0 or hand.size < goal.run_count * rules.longest_run
    is_alike = goal.run_count <= 1 + goal.melds[0].alike_after
    is_free = hand.wilds <= goal.safe_wilds and not goal.wilds_apart
    count.is_exact = sets == goal.open_sets <= 1 and has_room and is_alike and is_free
    return note_progress(count, table.runs, goal.run_count, ALL_CARDS, goal, rules)


@helper
def note_progress(
    count: Count, runs: Runs, to_come: int, open_suits: int, goal: ContractRecord, rules: RuleRecord
) -> bool:
    """Take these runs as down. Those to come are priced as the contract's shortest."""
    size = goal.melds[goal.run_count - 1].size if to_come else 0
    set_terms(count.sums.book, goal.run_count if to_come else 0, size, rules)
    return note_runs(count.sums, runs, to_come, open_suits, 1 if goal.distinct_suits else MOST_RUNS)


@part
def count_missing(
    count: Count,
    hand: Hand,
    goal: ContractRecord,
    rules: RuleRecord,
    least: int,
    most: int,
    ties: bool,
) -> bool:
    """Whether some number of missing cards from `least` to `most` may do. The fewest is noted."""
    copies, sets = hand.naturals.copies, goal.meld_count - goal.run_count
    count.missing = count.wanted = most
    count.choice_count, count.ties = 0, ties
    price_choice(count, copies, 0, goal, goal.run_count, rules)
    copy_record(count.unchosen, count.sums.total)
    _offer_choice(count, 0, max(least, _missing(count, goal.set_places)))
    # The likeliest goes first, so that few others need pricing.
    likeliest, held = _commonest(hand, ALL_RANKS & ~count.table_ranks, sets), ranks_of(copies.once)
    if likeliest and count.wanted >= least:
        _try_choice(count, copies, likeliest, goal, rules, least)
    count.wanted = min(count.wanted, count.exact_within)
    for size in range(1, sets + 1):
        ranks = (1 << size) - 1
        while ranks <= ALL_RANKS and count.wanted >= least:
            if not ranks & ~held and ranks != likeliest:
                _try_choice(count, copies, ranks, goal, rules, least)
            ranks = _next_of_as_many(ranks)
    count.is_exact &= count.slack + count.missing <= MOST_LEFT
    return count.choice_count > 0


@helper
def _commonest(hand: Hand, among: int, most: int) -> int:
    ranks = 0
    for copies in range(MOST_OF_A_RANK - 1 if most else -1, -1, -1):
        others = hand.naturals.more_than[copies] & among & ~ranks
        while others and popcount(ranks) < most:
            ranks |= others & -others
            others &= others - 1
    return ranks


@helper
def _next_of_as_many(bits: int) -> int:
    """The next higher number with as many bits set."""
    carried = bits + (bits & -bits)
    return carried | (carried ^ bits) >> lowest_bit(bits) + 2


@helper
def _try_choice(
    count: Count, copies: Copies, ranks: int, goal: ContractRecord, rules: RuleRecord, least: int
) -> None:
    holes, _ = set_holes(copies, ranks, goal)
    # At best the sets take cards that would otherwise be left.
    freed = count_copies(copies, cards_of_ranks(ranks & ~count.table_ranks))
    most_left = count.slack + count.wanted + freed
    if not is_within(count.unchosen, count.wilds + count.wanted - holes, most_left):
        return
    price_choice(count, copies, ranks, goal, goal.run_count, rules)
    missing = bound = max(least, _missing(count, holes))
    has_surplus = count_copies(copies, cards_of_ranks(ranks)) > goal.set_places
    if count.is_exact and has_surplus and bound <= count.wanted:
        missing, share = count.wanted + 1, next_share(copies, ranks, goal, NO_SHARE)
        while share != NO_SHARE and missing > bound:
            price_share(count, copies, ranks, share, goal, rules)
            missing = min(missing, max(least, _missing(count, holes)))
            share = next_share(copies, ranks, goal, share)
    _offer_choice(count, ranks, missing)


@helper
def _offer_choice(count: Count, ranks: int, missing: int) -> None:
    if missing <= count.wanted:
        count.choice_count *= missing == count.missing
        count.choices[count.choice_count] = ranks
        count.choice_count += 1
        count.missing, count.wanted = missing, missing - (not count.ties)


@helper
def _missing(count: Count, holes: int) -> int:
    """The fewest missing cards that pay for the total just added up, and for so many holes more."""
    needed = lanes.plus(lanes.load(count.sums.total.holes), holes - count.wilds + count.slack)
    too_few = lanes.both(lanes.where_less(lanes.numbered(), needed), lanes.spread(1))
    return lanes.total(too_few) - count.slack


@helper
def is_within(prices: Row, most_holes: int, most_left: int) -> bool:
    """Say whether the prices allow a plan with so few holes and cards left.

    Where more cards may be left than the prices tell of, there is hope.
    """
    return (
        most_left >= 0 and (prices.holes[most_left] if most_left <= MOST_LEFT else 0) <= most_holes
    )


@helper
def set_holes(copies: Copies, ranks: int, goal: ContractRecord) -> tuple[int, int]:
    """The fewest holes in sets that have just these ranks, and the ranks that they use up."""
    smallest = goal.melds[goal.meld_count - 1].size
    holes = cards = used_up = 0
    while ranks:
        held = count_copies(copies, cards_of_ranks(ranks & -ranks))
        holes, cards = holes + max(0, smallest - held), cards + held
        used_up |= ranks & -ranks if held <= smallest else 0
        ranks &= ranks - 1
    return max(holes, goal.set_places - cards), used_up


@helper
def price_choice(
    count: Count, copies: Copies, ranks: int, goal: ContractRecord, runs: int, rules: RuleRecord
) -> int:
    """Add up the suits, and give the sets' holes. If a rank has cards over, runs may use any."""
    holes, used_up = set_holes(copies, ranks, goal)
    note_cards(count.sums, copies, ALL_RANKS & ~used_up)
    add_up(count.sums, count.table_ranks | ranks, runs, rules)
    return holes


@helper
def next_share(copies: Copies, rank: int, goal: ContractRecord, share: int) -> int:
    """The next way for a lone set to take its cards: a lane for each suit, with how many."""
    cards = cards_of_ranks(rank)
    wanted = min(goal.set_places, count_copies(copies, cards))
    if share == NO_SHARE and wanted == 0:
        return 0
    share, suit = max(share, 0), 0
    while suit < SUITS:
        lane = suit * SUIT_STRIDE
        if share >> lane & ALL_RANKS < count_copies(copies, cards & ALL_RANKS << lane):
            share, suit = share + (1 << lane), 0
            if _lane_sum(share) == wanted:
                return share
        else:
            share, suit = share & ~(ALL_RANKS << lane), suit + 1
    return NO_SHARE


@helper
def _lane_sum(share: int) -> int:
    share += share >> 2 * SUIT_STRIDE
    return (share + (share >> SUIT_STRIDE)) & ALL_RANKS


@helper
def price_share(
    count: Count, copies: Copies, rank: int, share: int, goal: ContractRecord, rules: RuleRecord
) -> None:
    """Add up the suits, less the cards that a lone set takes."""
    note_cards(count.sums, copies, ALL_RANKS)
    for index in range(SUITS):
        suit = count.sums.suits[index]
        for _ in range(share >> index * SUIT_STRIDE & ALL_RANKS):
            suit.cards = with_one_fewer(suit.cards, rank)
    add_up(count.sums, count.table_ranks | rank, goal.run_count, rules)
