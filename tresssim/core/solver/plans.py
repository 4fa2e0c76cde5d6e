"""A plan says where each card of a hand goes. The layout search keeps a stack of partial ones."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.core.boards import RANK_COUNT
from tresssim.core.hand import Naturals
from tresssim.core.table import MAX_RUNS, Runs
from tresssim.jit import helper
from tresssim.jit.records import copy_record
from tresssim.model.limits import MAX_HAND, MAX_MELDS

ANY_RANK = RANK_COUNT  # of a set that holds no natural card

# A meld has at most 13 × 8 choices, and a card can go to either end of any run or stay.
_STACK = MAX_MELDS * (RANK_COUNT * 8 + RANK_COUNT) + MAX_HAND * (2 * MAX_RUNS + 1)


class Plan(Protocol):
    rest: Naturals  # a set's cards leave the rank counts only, so their suits stay open
    runs: Runs  # those on the table, then the contract's
    meld: int  # the next one of the contract to place
    holes: int  # places that a wild, or a card not yet held, must fill
    excess: int  # holes beyond the melds' limits on wilds
    leftover: int  # cards that stay in the hand
    leftover_cards: int
    own_ranks: int  # of the contract's sets
    suits: int  # the cards of the suits that a run may still have
    fill_before: int
    start_before: int
    may_yield: int  # cards that the last run might leave to a later meld
    start: Annotated[list[int], np.int8, MAX_MELDS]  # a run's first card, a set's rank
    # For a run, the ranks of its natural cards; for a set, their number.
    taken: Annotated[list[int], np.int16, MAX_MELDS]


class Layout(Protocol):
    """One search: its budgets, its stack, and the best plan found."""

    max_holes: int
    max_excess: int
    max_leftover: int
    builds: bool
    # The fewest holes, and the least excess, in the melds from each index on.
    holes_from: Annotated[list[int], np.int16, MAX_MELDS + 1]
    excess_from: Annotated[list[int], np.int16, MAX_MELDS + 1]
    best: Plan
    current: Plan
    waiting: int
    stack: Annotated[list[Plan], Plan, _STACK]


@helper
def branch(layout: Layout) -> int:
    """Stack a copy of the current plan, and give its index. The last one stacked is tried first."""
    copy_record(layout.stack[layout.waiting], layout.current)
    layout.waiting += 1
    return layout.waiting - 1
