"""The step of the layout search that builds the rest of the hand onto the melds.

Sets take every card of their ranks, so the only choice is which runs to lengthen, and how far.
"""

from tresssim.core.boards import (
    RANK_BITS,
    RANK_COUNT,
    SUIT_BITS,
    cards_of_ranks,
    one_rank_down,
    one_rank_up,
    run_cards,
)
from tresssim.core.hand import Copies, count_copies, take_run
from tresssim.core.sheet import Sheet
from tresssim.core.solver.plans import Layout, Plan, branch
from tresssim.core.table import Runs, next_above, next_below, open_ends, room_above, room_below
from tresssim.jit import helper
from tresssim.jit.bits import lowest_bit, popcount


@helper
def within_reach(runs: Runs, held: int, wilds: int, rules: Sheet) -> int:
    """Every card that the runs could grow to with these cards and wilds, and perhaps more."""
    below, above = open_ends(runs, rules)
    seen_below = seen_above = 0
    for _ in range(min(wilds, RANK_COUNT) + 1):
        while (below & held & ~seen_below) | (above & held & ~seen_above):
            seen_below, seen_above = seen_below | below, seen_above | above
            below |= one_rank_down(below & held)
            above |= one_rank_up(above & held)
        seen_below, seen_above = below, above
        below |= one_rank_down(below)
        above |= one_rank_up(above)
    return seen_below | seen_above


@helper
def _leave(plan: Plan, cards: int) -> None:
    """Let every remaining copy of these cards stay in the hand."""
    copies: Copies = plan.rest.copies
    plan.leftover += count_copies(copies, cards)
    plan.leftover_cards |= copies.once & cards
    copies.once &= ~cards
    copies.twice &= ~cards
    copies.thrice &= ~cards
    copies.four_times &= ~cards


@helper
def build_next_card(layout: Layout, plan: Plan, set_ranks: int, rules: Sheet) -> bool:
    """Branch on where one more card goes. True if the plan has none left to decide."""
    usable = plan.rest.copies.once & cards_of_ranks(plan.rest.more_than[0])
    homeless = plan.rest.copies.once & ~cards_of_ranks(set_ranks | plan.own_ranks)
    reach = within_reach(plan.runs, usable, layout.max_holes - plan.holes, rules)
    _leave(plan, homeless & ~reach)
    if homeless & reach == 0 or plan.leftover > layout.max_leftover:
        return homeless & reach == 0
    card = lowest_bit(homeless & reach)
    _leave(layout.stack[branch(layout, plan)], 1 << card)
    for run in range(plan.runs.count):
        if (plan.runs.low[run] ^ card) & SUIT_BITS:
            continue
        steps = _ranks_between(card, next_below(plan.runs, run)) + 1
        if steps <= room_below(plan.runs, run, rules):
            _lengthen(layout, plan, run, card, steps, card, usable)
        first = next_above(plan.runs, run)
        steps = _ranks_between(first, card) + 1
        if steps <= room_above(plan.runs, run, rules):
            _lengthen(layout, plan, run, first, steps, plan.runs.low[run], usable)
    return False


@helper
def _ranks_between(low: int, high: int) -> int:
    steps = (high & RANK_BITS) - (low & RANK_BITS)
    return steps + RANK_COUNT if steps < 0 else steps


@helper
def _lengthen(
    layout: Layout, plan: Plan, run: int, first: int, steps: int, new_low: int, usable: int
) -> None:
    taken = run_cards(first, steps) & usable
    holes = plan.holes + steps - popcount(taken)
    if holes <= layout.max_holes:
        child = layout.stack[branch(layout, plan)]
        child.holes = holes
        child.runs.low[run] = new_low
        child.runs.length[run] += steps
        take_run(child.rest, taken)
