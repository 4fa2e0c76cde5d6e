"""The steps of the layout search that place the contract's melds.

As in the fast solver, melds of one size are placed fullest first and take all that they can. Only a
limit on wilds makes it worth leaving a card to a later meld.
"""

from tresssim.jit import helper, lanes, part
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.tress.engine.boards import (
    ALL_RANKS,
    KINGS,
    count_fills,
    fullest,
    one_rank_down,
    ranks_of,
    run_cards,
    whole_suit,
    with_fill,
)
from tresssim.tress.engine.contract_record import NO_LIMIT, ContractRecord, MeldRecord
from tresssim.tress.engine.hand import MOST_OF_A_RANK, Hand, take_rank, take_run
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.plans import ANY_RANK, Layout, Plan, branch, drop
from tresssim.tress.engine.solver.sets import fill_sets, tallest
from tresssim.tress.engine.solver.spacing import crowding, places_of, starts_too_near
from tresssim.tress.engine.table import add_run
from tresssim.tress.model.cards import SUIT_STRIDE


@helper
def bound_melds(layout: Layout, hand: Hand, goal: ContractRecord) -> None:
    """Note the holes that the melds would have if they did not compete for cards."""
    more_than = lanes.load(hand.naturals.more_than)
    holes = excess = 0
    layout.holes_from[goal.meld_count] = layout.excess_from[goal.meld_count] = 0
    for index in range(goal.meld_count - 1, -1, -1):
        meld = goal.melds[index]
        if index < goal.run_count:
            fill = fullest(count_fills(hand.naturals.copies.once, meld.size), meld.starts)[0]
        else:
            fill = min(meld.size, tallest(more_than))
        holes += meld.size - fill
        excess += max(0, meld.size - fill - meld.wild_limit)
        if index == goal.run_count and index > 0:
            holes = goal.set_places - fill_sets(more_than, goal)[0]
        layout.holes_from[index] = holes
        layout.excess_from[index] = excess


@helper
def _spare_holes(layout: Layout, plan: Plan, meld: MeldRecord, fill: int) -> int:
    """The holes left in the budget if this meld, and the ones like it, have so many cards."""
    alike = 1 + meld.alike_after
    holes = plan.holes + alike * (meld.size - fill) + layout.holes_from[plan.meld + alike]
    return layout.max_holes - holes


@helper
def _is_affordable(layout: Layout, plan: Plan, meld: MeldRecord, fill: int) -> bool:
    alike = 1 + meld.alike_after
    excess = plan.excess + layout.excess_from[plan.meld + alike]
    excess += alike * max(0, meld.size - fill - meld.wild_limit)
    return fill >= 0 and excess <= layout.max_excess and _spare_holes(layout, plan, meld, fill) >= 0


@helper
def _in_order(plan: Plan, fill: int, starts: int) -> int:
    return starts & (-1 << plan.start_before) if fill == plan.fill_before else starts


@helper
def _from_suit(cards: int, first: int) -> int:
    """Turn the suits round, so that the one with this lowest card comes first."""
    return cards >> first | cards << 63 - first << 1


@helper
def _count_meld(
    plan: Plan, meld: MeldRecord, start: int, fill: int, taken: int, excess: int
) -> None:
    plan.start[plan.meld] = start
    plan.meld += 1
    plan.holes += meld.size - taken
    plan.excess += excess
    plan.fill_before = fill if meld.alike_after else NO_LIMIT
    plan.start_before = start


@helper
def place_meld(
    layout: Layout, plan: Plan, hand: Hand, goal: ContractRecord, rules: RuleRecord
) -> None:
    if plan.meld < goal.run_count:
        _place_run(layout, plan, hand, goal, rules)
    else:
        _place_set(layout, plan, goal)


@helper
def _place_run(
    layout: Layout, plan: Plan, hand: Hand, goal: ContractRecord, rules: RuleRecord
) -> None:
    """Branch on the next place for the next run."""
    run = goal.melds[plan.meld]
    allowed = run.starts & plan.suits
    if goal.is_spaced:
        for earlier in range(plan.meld):
            size = goal.melds[earlier].size
            allowed &= ~starts_too_near(plan.start[earlier], size, run.size, goal)
    elif not (layout.is_limited and (layout.builds or goal.wilds_apart)):
        # A run that starts on a hole may as well start one higher, unless it cannot.
        allowed &= hand.naturals.copies.once | ~one_rank_down(run.starts) | KINGS
    fills = count_fills(plan.rest.copies.once, run.size)
    fill = min(fullest(fills, allowed)[0], plan.fill_before)
    while _is_affordable(layout, plan, run, fill):
        starts = _in_order(
            plan, fill, _from_suit(allowed & with_fill(fills, fill), layout.first_suit)
        )
        if starts:
            order = lowest_bit(starts)
            start = (order + layout.first_suit) % (4 * SUIT_STRIDE)
            taken = run_cards(start, run.size) & plan.rest.copies.once
            excess = _run_excess(run, start, taken, goal) if layout.is_limited else 0
            if plan.excess + excess > layout.max_excess:
                plan.fill_before, plan.start_before = fill, order + 1
                return
            child = layout.stack[branch(layout, plan)]
            plan.fill_before, plan.start_before = fill, order + 1
            _count_meld(child, run, start, fill, fill, excess)
            child.start_before = order
            add_run(child.runs, start, run.size, rules)
            _note_taken(child, taken, goal)
            child.suits &= ~whole_suit(start) if goal.distinct_suits else -1
            if _may_yield(layout, plan, goal) and run.size - fill - excess < run.wild_limit:
                child.may_yield = taken
            else:
                take_run(child.rest, taken)
            return
        fill -= 1
    drop(layout)


@helper
def _may_yield(layout: Layout, plan: Plan, goal: ContractRecord) -> bool:
    """Whether a card left by the next meld could do what a wild could not."""
    is_last = plan.meld + 1 == goal.meld_count
    return layout.is_limited and (not is_last or (layout.builds and goal.wilds_apart))


@helper
def _run_excess(run: MeldRecord, start: int, taken: int, goal: ContractRecord) -> int:
    """The holes that no wild may fill, in a run that has the ranks of these cards."""
    holes = places_of(~ranks_of(taken) & ALL_RANKS, start, run.size)
    return max(popcount(holes) - run.wild_limit, crowding(holes, start, goal))


@helper
def _note_taken(plan: Plan, taken: int, goal: ContractRecord) -> None:
    """Write down the natural cards of the last run."""
    last = plan.meld - 1
    plan.taken[last] = ranks_of(taken)
    if goal.wilds_apart:
        holes = places_of(~ranks_of(taken) & ALL_RANKS, plan.start[last], goal.melds[last].size)
        plan.wild_places[plan.runs.count - 1] = holes


@part
def yield_or_keep(layout: Layout, plan: Plan, goal: ContractRecord) -> None:
    """Decide one more card of the last run: take it, or else leave it to a later meld."""
    last = plan.meld - 1
    run, start, taken = goal.melds[last], plan.start[last], plan.taken[last]
    card = plan.may_yield & -plan.may_yield
    plan.may_yield ^= card
    fewer = taken ^ ranks_of(card)
    if _run_excess(run, start, fewer, goal) > _run_excess(run, start, taken, goal):
        take_run(plan.rest, card)
        return
    take_run(layout.stack[branch(layout, plan)].rest, card)
    _note_taken(plan, fewer, goal)
    plan.holes += 1


@helper
def _place_set(layout: Layout, plan: Plan, goal: ContractRecord) -> None:
    """Branch on the next rank for the next set."""
    meld = goal.melds[plan.meld]
    allowed = ALL_RANKS & ~plan.own_ranks if goal.distinct_ranks else ALL_RANKS
    fill = min(meld.size, plan.fill_before)
    while _is_affordable(layout, plan, meld, fill):
        if fill == 0:
            plan.taken[plan.meld] = 0
            _count_meld(plan, meld, ANY_RANK, 0, 0, max(0, meld.size - meld.wild_limit))
            return
        fuller = plan.rest.more_than[fill] if fill < meld.size else 0
        ranks = _in_order(plan, fill, plan.rest.more_than[fill - 1] & ~fuller & allowed)
        # Each of the sets alike that these ranks cannot make as full has one more hole.
        lacking = 1 + meld.alike_after - _sets_in(plan, ranks, fill)
        if ranks and lacking <= _spare_holes(layout, plan, meld, fill):
            rank = lowest_bit(ranks)
            may_yield = _may_yield(layout, plan, goal)
            fewest = min(fill, max(1, meld.size - meld.wild_limit)) if may_yield else fill
            for taken in range(fewest, fill + 1):
                child = layout.stack[branch(layout, plan)]
                child.taken[plan.meld] = taken
                excess = max(0, meld.size - taken - meld.wild_limit)
                _count_meld(child, meld, rank, fill, taken, excess)
                child.own_ranks |= 1 << rank
                child.open_ranks |= (not meld.is_closed) << rank
                take_rank(child.rest, rank, taken)
            plan.fill_before, plan.start_before = fill, rank + 1
            return
        fill -= 1
    drop(layout)


@helper
def _sets_in(plan: Plan, ranks: int, size: int) -> int:
    """How many sets of this size the cards of these ranks would fill."""
    sets, count = 0, size
    while count <= MOST_OF_A_RANK and plan.rest.more_than[count - 1] & ranks:
        sets += popcount(plan.rest.more_than[count - 1] & ranks)
        count += size
    return sets
