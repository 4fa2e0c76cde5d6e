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
from tresssim.core.hand import Hand, take_rank, take_run
from tresssim.core.solver.plans import ANY_RANK, Layout, Plan, branch
from tresssim.core.solver.sets import fill_sets, tallest
from tresssim.core.table import add_run
from tresssim.jit import helper, lanes
from tresssim.jit.bits import highest_bit, popcount


@helper
def bound_melds(layout: Layout, hand: Hand, demand: Demand) -> None:
    """Note the holes that the melds would have if they did not compete for cards."""
    more_than = lanes.load(hand.naturals.more_than)
    holes = excess = 0
    layout.holes_from[demand.meld_count] = layout.excess_from[demand.meld_count] = 0
    for index in range(demand.meld_count - 1, -1, -1):
        meld = demand.melds[index]
        if index < demand.run_count:
            fill = fullest(count_fills(hand.naturals.copies.once, meld.size), meld.starts)[0]
        else:
            fill = min(meld.size, tallest(more_than))
        holes += meld.size - fill
        excess += max(0, meld.size - fill - meld.wild_limit)
        if index == demand.run_count and index > 0:
            holes = demand.set_places - fill_sets(more_than, demand)[0]
        layout.holes_from[index] = holes
        layout.excess_from[index] = excess


@helper
def _spare_holes(layout: Layout, plan: Plan, meld: MeldDemand, fill: int) -> int:
    """The holes left in the budget if this meld, and the ones like it, have so many cards."""
    alike = 1 + meld.alike_after
    holes = plan.holes + alike * (meld.size - fill) + layout.holes_from[plan.meld + alike]
    return layout.max_holes - holes


@helper
def _least_fill(layout: Layout, plan: Plan, meld: MeldDemand) -> int:
    """The fewest cards that the budgets allow the fullest of the melds alike to have."""
    alike = 1 + meld.alike_after
    spare_excess = layout.max_excess - plan.excess - layout.excess_from[plan.meld + alike]
    spare_holes = _spare_holes(layout, plan, meld, meld.size)
    if min(spare_holes, spare_excess) < 0:
        return NO_LIMIT
    fill = meld.size
    while fill > 0:
        holes = meld.size - fill + 1
        if alike * holes > spare_holes or alike * (holes - meld.wild_limit) > spare_excess:
            break
        fill -= 1
    return fill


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
def place_run(layout: Layout, plan: Plan, hand: Hand, demand: Demand) -> None:
    run = demand.melds[plan.meld]
    is_limited = hand.wilds > demand.safe_wilds
    allowed = run.starts & plan.suits
    if not (is_limited and layout.builds):
        # A run that starts on a hole may as well start one higher, unless it cannot.
        topmost = ~one_rank_down(run.starts) | KINGS
        allowed &= hand.naturals.copies.once | topmost
    fills = count_fills(plan.rest.copies.once, run.size)
    for fill in range(_least_fill(layout, plan, run), min(run.size, plan.fill_before) + 1):
        starts = _in_order(plan, fill, allowed & with_fill(fills, fill))
        while starts:
            start = highest_bit(starts)
            starts ^= 1 << start
            taken = run_cards(start, run.size) & plan.rest.copies.once
            child = layout.stack[branch(layout, plan)]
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
def yield_or_keep(layout: Layout, plan: Plan, demand: Demand) -> None:
    """Decide one more card of the last run: leave it to a later meld, or take it."""
    last = plan.meld - 1
    run = demand.melds[last]
    card = plan.may_yield & -plan.may_yield
    plan.may_yield ^= card
    within_limit = run.size - popcount(plan.taken[last]) < run.wild_limit
    if within_limit and plan.holes + layout.holes_from[plan.meld] < layout.max_holes:
        yielding = layout.stack[branch(layout, plan)]
        yielding.taken[last] ^= card >> (plan.start[last] & SUIT_BITS)
        yielding.holes += 1
    take_run(layout.stack[branch(layout, plan)].rest, card)


@helper
def place_set(layout: Layout, plan: Plan, hand: Hand, demand: Demand) -> None:
    meld = demand.melds[plan.meld]
    allowed = ALL_RANKS & ~plan.own_ranks if demand.distinct_ranks else ALL_RANKS
    may_yield = hand.wilds > demand.safe_wilds and plan.meld + 1 < demand.meld_count
    for fill in range(_least_fill(layout, plan, meld), min(meld.size, plan.fill_before) + 1):
        if fill == 0:
            child = layout.stack[branch(layout, plan)]
            child.taken[plan.meld] = 0
            _count_meld(child, meld, ANY_RANK, 0, 0)
            continue
        fuller = plan.rest.more_than[fill] if fill < meld.size else 0
        ranks = _in_order(plan, fill, plan.rest.more_than[fill - 1] & ~fuller & allowed)
        fewest = min(fill, max(1, meld.size - meld.wild_limit)) if may_yield else fill
        # Each of the sets alike that cannot be as full, from this rank up, has one more hole.
        lacking = 1 + meld.alike_after
        spare_holes = _spare_holes(layout, plan, meld, fill)
        while ranks:
            rank = highest_bit(ranks)
            ranks ^= 1 << rank
            lacking -= _sets_in(plan, rank, fill)
            for taken in range(fewest, fill + 1 if lacking <= spare_holes else 0):
                child = layout.stack[branch(layout, plan)]
                child.taken[plan.meld] = taken
                _count_meld(child, meld, rank, fill, taken)
                child.own_ranks |= 1 << rank
                take_rank(child.rest, rank, taken)


@helper
def _sets_in(plan: Plan, rank: int, size: int) -> int:
    """How many sets of this size the cards of one rank would fill."""
    of_rank = lanes.both(lanes.load(plan.rest.more_than), lanes.spread(1 << rank))
    return tallest(of_rank) // size
