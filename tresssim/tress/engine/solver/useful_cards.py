"""Which cards would bring a hand nearer to going out, and which can go: from an exact count.

One card changes the prices of one suit, so each is held against what the other three allow it.
"""

from tresssim.jit import helper, lanes, part
from tresssim.tress.engine.boards import ALL_CARDS, ALL_RANKS, cards_of_ranks
from tresssim.tress.engine.contract_record import ContractRecord
from tresssim.tress.engine.hand import Copies
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.going_out import (
    NO_SHARE,
    Count,
    is_within,
    next_share,
    price_share,
    set_holes,
)
from tresssim.tress.engine.solver.suits import (
    SUITS,
    SuitCostTable,
    note_allowance,
    price_suit,
    with_one_fewer,
    with_one_more,
)
from tresssim.tress.model.cards import SUIT_STRIDE


@part
def useful_or_spare_cards(
    count: Count, copies: Copies, goal: ContractRecord, rules: RuleRecord, is_gain: bool
) -> int:
    """Find the cards that would help, with `is_gain`, or else those that are spare if held."""
    found = 0
    most_left = count.slack + count.missing
    for choice in range(count.choice_count):
        rank = count.choices[choice]
        holes, used_up = set_holes(copies, rank, goal)
        most_holes = count.wilds + count.missing - holes
        share = next_share(copies, rank, goal, NO_SHARE)
        while share != NO_SHARE:
            price_share(count, copies, rank, share, goal, rules)
            is_plan = is_within(count.sums.total, most_holes, most_left)
            if is_plan and is_gain:
                found |= rules.wild_cards | (cards_of_ranks(rank or ALL_RANKS) if holes else 0)
                in_set = _cards_in(share, rank) if cards_of_ranks(rank) & ~found else 0
                helpful = _passing(
                    count, ALL_CARDS & ~found | in_set, rank, most_holes, goal, rules, True
                )
                # Any card of the set's rank could free one of the set's own for a run.
                found |= helpful | (cards_of_ranks(rank) if helpful & in_set else 0)
            elif is_plan:
                if is_within(count.sums.total, most_holes - 1, most_left - 1):
                    found |= rules.wild_cards | cards_of_ranks(used_up)
                found |= _passing(count, copies.once & ~found, rank, most_holes, goal, rules, False)
            share = next_share(copies, rank, goal, share)
    return found


@helper
def _cards_in(share: int, rank: int) -> int:
    cards = 0
    for suit in range(0, SUITS * SUIT_STRIDE, SUIT_STRIDE):
        cards |= rank << suit if share >> suit & ALL_RANKS else 0
    return cards


@helper
def _passing(
    count: Count,
    cards: int,
    set_rank: int,
    most_holes: int,
    goal: ContractRecord,
    rules: RuleRecord,
    is_gain: bool,
) -> int:
    """Pick the cards that save a hole if gained, or a card left if lost."""
    sums, free, passing = count.sums, count.table_ranks | set_rank, 0
    most_left = count.slack + count.missing
    for index in range(SUITS):
        suit = sums.suits[index]
        ranks = cards >> index * SUIT_STRIDE & (ALL_RANKS if is_gain else suit.cards & ALL_RANKS)
        if ranks:
            note_allowance(
                count.allowed,
                sums,
                index,
                goal.run_count,
                most_holes - is_gain,
                most_left - (not is_gain),
            )
        while ranks:
            rank = ranks & -ranks
            ranks ^= rank
            changed = (
                with_one_more(suit.cards, rank) if is_gain else with_one_fewer(suit.cards, rank)
            )
            known = sums.book.known[price_suit(sums.book, changed, suit.lying, free, rules, 0)]
            if _is_allowed(known.prices, count.allowed, goal.run_count):
                passing |= rank << index * SUIT_STRIDE
    return passing


@helper
def _is_allowed(prices: SuitCostTable, allowed: SuitCostTable, run_count: int) -> bool:
    too_many = lanes.spread(-1)
    for runs in range(run_count + 1):
        holes, most = prices.by_runs[runs].holes, allowed.by_runs[runs].holes
        too_many = lanes.both(too_many, lanes.where_less(lanes.load(most), lanes.load(holes)))
    return lanes.union(lanes.without(lanes.spread(-1), too_many)) != 0
