"""The house rules on spacing: where runs of one suit may lie, and no wilds side by side.

A run's holes are a mask of its places, with its lowest card in the lowest bit.
"""

from tresssim.jit import helper
from tresssim.jit.intrinsics import popcount
from tresssim.tress.engine.boards import (
    ALL_RANKS,
    RANK_BITS,
    RANK_COUNT,
    SUIT_BITS,
    card_above,
    ranks_of,
    run_cards,
)
from tresssim.tress.engine.contract_record import ContractRecord


@helper
def starts_too_near(start: int, size: int, other_size: int, goal: ContractRecord) -> int:
    """Find the starts where a run of `other_size` would be too near this one, or overlap it."""
    gap, reach = goal.run_gap, other_size - 1
    if goal.runs_wrap:
        above = run_cards(card_above(start, size), gap)
        below = run_cards(card_above(start, -(reach + gap) % RANK_COUNT), gap)
        overlapping = run_cards(
            card_above(start, RANK_COUNT - reach), min(size + reach, RANK_COUNT)
        )
        return (above | below) & ~overlapping if goal.run_overlap else above | below | overlapping
    near = ((1 << gap) - 1) << (start & RANK_BITS)
    barred = near << size | near >> (reach + gap)
    if not goal.run_overlap:
        barred |= ((1 << size + reach) - 1) << (start & RANK_BITS) >> reach
    return (barred & ALL_RANKS) << (start & SUIT_BITS)


@helper
def places_of(cards: int, low: int, length: int) -> int:
    """The places of a run that have the rank of one of these cards."""
    ranks = ranks_of(cards)
    return (ranks | ranks << RANK_COUNT) >> (low & RANK_BITS) & ((1 << length) - 1)


@helper
def crowding(holes: int, low: int, goal: ContractRecord) -> int:
    """How many of a run's holes need the real card, lest two wilds lie side by side."""
    if not goal.wilds_apart:
        return 0
    wild = holes & places_of(goal.wild_ranks, low, RANK_COUNT + 1)  # nothing else can lie there
    free = holes & ~(wild | wild << 1 | wild >> 1)
    while free:
        lowest = free & -free
        wild |= lowest
        free &= ~(lowest | lowest << 1)
    return popcount(holes & ~wild)
