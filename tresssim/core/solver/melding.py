"""The steps of the layout search that place the contract's melds.

As in the fast solver, melds of one size are placed fullest first and take all that they can. Only a
limit on wilds makes it worth leaving a card to a later meld.
"""

from tresssim.core.boards import (
    ALL_RANKS,
    KINGS,
    SUIT_BITS,
    count_fills,
    fullest,
    one_rank_down,
    ranks_of,
    run_cards,
    whole_suit,
    with_fill,
)
from tresssim.core.demand import NO_LIMIT, Demand, MeldDemand
from tresssim.core.hand import Hand, take_ranks, take_run
from tresssim.core.solver.plans import ANY_RANK, Layout, Plan, branch
from tresssim.core.solver.sets import fill_sets
from tresssim.core.table import add_run
from tresssim.jit import helper
from tresssim.jit.bits import lowest_bit, popcount


@helper
def bound_melds(layout: Layout, hand: Hand, demand: Demand) -> None:
    """Note the holes that the melds would have if they did not compete for cards."""
    holes = excess = 0
    layout.holes_from[demand.meld_count] = layout.excess_from[demand.meld_count] = 0
    for index in range(demand.meld_count - 1, -1, -1):
        meld = demand.melds[index]
        if index < demand.run_count:
            fill = fullest(count_fills(hand.naturals.copies.once, meld.size), meld.starts)[0]
        else:
            fill = min(meld.size, hand.naturals.tallest)
        holes += meld.size - fill
        excess += max(0, meld.size - fill - meld.wild_limit)
        if index == demand.run_count and index > 0:
            holes = demand.set_places - fill_sets(hand.naturals, demand)[0]
        layout.holes_from[index] = holes
        layout.excess_from[index] = excess


@helper
def _is_affordable(layout: Layout, meld: MeldDemand, fill: int) -> bool:
    """Whether the budgets allow this meld, and the ones like it, to have so few cards."""
    plan = layout.current
    alike = 1 + meld.alike_after
    holes = alike * (meld.size - fill) + layout.holes_from[plan.meld + alike]
    excess = alike * max(0, meld.size - fill - meld.wild_limit)
    excess += layout.excess_from[plan.meld + alike]
    return plan.holes + holes <= layout.max_holes and plan.excess + excess <= layout.max_excess


@helper
def _in_order(plan: Plan, fill: int, starts: int) -> int:
    return starts & (-1 << plan.start_before) if fill == plan.fill_before else starts


@helper
def _count_meld(plan: Plan, meld: MeldDemand, start: int, fill: int, taken: int) -> None:
    plan.start[plan.meld] = start
    plan.meld += 1
    plan.holes += meld.size - taken
    plan.excess += max(0, meld.size - taken - meld.wild_limit)
    plan.fill_before = fill if meld.alike_after else NO_LIMIT
    plan.start_before = start


@helper
def place_run(layout: Layout, hand: Hand, demand: Demand) -> None:
    plan = layout.current
    run = demand.melds[plan.meld]
    is_limited = hand.wilds > demand.safe_wilds
    allowed = run.starts & plan.suits
    if not (is_limited and layout.builds):
        # A run that starts on a hole may as well start one higher, unless it cannot.
        topmost = ~one_rank_down(run.starts) | KINGS
        allowed &= hand.naturals.copies.once | topmost
    fills = count_fills(plan.rest.copies.once, run.size)
    for fill in range(min(run.size, plan.fill_before) + 1):
        if not _is_affordable(layout, run, fill):
            continue
        starts = _in_order(plan, fill, allowed & with_fill(fills, fill))
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            taken = run_cards(start, run.size) & plan.rest.copies.once
            child = layout.stack[branch(layout)]
            child.taken[plan.meld] = ranks_of(taken)
            _count_meld(child, run, start, fill, fill)
            add_run(child.runs, start, run.size)
            if demand.distinct_suits:
                child.suits &= ~whole_suit(start)
            if is_limited and run.size - fill < run.wild_limit and child.meld < demand.meld_count:
                child.may_yield = taken
            else:
                take_run(child.rest, taken)


@helper
def yield_or_keep(layout: Layout, demand: Demand) -> None:
    """Decide one more card of the last run: leave it to a later meld, or take it."""
    plan = layout.current
    last = plan.meld - 1
    run = demand.melds[last]
    card = plan.may_yield & -plan.may_yield
    plan.may_yield ^= card
    within_limit = run.size - popcount(plan.taken[last]) < run.wild_limit
    if within_limit and plan.holes + layout.holes_from[plan.meld] < layout.max_holes:
        yielding = layout.stack[branch(layout)]
        yielding.taken[last] ^= card >> (plan.start[last] & SUIT_BITS)
        yielding.holes += 1
    take_run(layout.stack[branch(layout)].rest, card)


@helper
def place_set(layout: Layout, hand: Hand, demand: Demand) -> None:
    plan = layout.current
    meld = demand.melds[plan.meld]
    allowed = ALL_RANKS & ~plan.own_ranks if demand.distinct_ranks else ALL_RANKS
    may_yield = hand.wilds > demand.safe_wilds and plan.meld + 1 < demand.meld_count
    if _is_affordable(layout, meld, 0):
        child = layout.stack[branch(layout)]
        child.taken[plan.meld] = 0
        _count_meld(child, meld, ANY_RANK, 0, 0)
    for fill in range(1, min(meld.size, plan.fill_before) + 1):
        ranks = plan.rest.more_than[fill - 1]
        if fill < meld.size:
            ranks &= ~plan.rest.more_than[fill]
        ranks = _in_order(plan, fill, ranks & allowed)
        if ranks == 0 or not _is_affordable(layout, meld, fill):
            continue
        fewest = min(fill, max(1, meld.size - meld.wild_limit)) if may_yield else fill
        while ranks:
            rank = lowest_bit(ranks)
            ranks &= ranks - 1
            for taken in range(fewest, fill + 1):
                child = layout.stack[branch(layout)]
                child.taken[plan.meld] = taken
                _count_meld(child, meld, rank, fill, taken)
                child.own_ranks |= 1 << rank
                take_ranks(child.rest, 1 << rank, taken)
