"""A plan says where each card of a hand goes. The layout search keeps a stack of partial ones."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import RANK_BITS, RANK_COUNT
from tresssim.tress.engine.hand import Naturals
from tresssim.tress.engine.rows import Small
from tresssim.tress.engine.solver.going_out import Count
from tresssim.tress.engine.table import MAX_RUNS, Runs
from tresssim.tress.model.limits import MAX_HAND, MAX_MELDS

ANY_RANK = RANK_COUNT  # of a set that holds no natural card

# At each level a plan waits below its branches: up to 13 for a meld, and two for a card.
_STACK = MAX_MELDS * (RANK_COUNT + 2) + MAX_HAND * 3
NO_CARD = NO_RUN = -1


class Plan(Protocol):
    rest: Naturals  # a set's cards leave the rank counts only, so their suits stay open
    leftover_cards: int
    unbuilt: int  # cards that go on no run, though a closed set may have them
    suits: int  # the cards of the suits that a run may still have
    may_yield: int  # cards that the run last placed or lengthened might leave to another meld
    meld: Small  # the next one of the contract to place
    holes: Small  # places that a wild, or a card not yet held, must fill
    excess: Small  # holes that no wild may fill
    leftover: Small  # cards that stay in the hand
    own_ranks: Small  # of the contract's sets
    open_ranks: Small  # of those of them that take further cards
    choice: Small  # the count's choices of ranks before this one are ruled out
    is_bounded: bool  # its leftover has been checked against the budget
    # Where its branching has got to. For a meld, fuller and lower choices are done with.
    fill_before: Small
    start_before: Small
    card: Small  # being built, and tried on the runs below `run`
    run: Small
    lengthened: Small  # the run last built on
    start: Annotated[list[int], np.int8, MAX_MELDS]  # a run's first card, a set's rank
    # For a run, the ranks of its natural cards; for a set, their number.
    taken: Annotated[list[int], np.int16, MAX_MELDS]
    runs: Runs  # those on the table, then the contract's
    # Where wilds must lie apart, the holes of each of those runs, and the wilds that it had.
    wild_places: Annotated[list[int], np.int16, MAX_RUNS]


class Layout(Protocol):
    """One search: its budgets, its stack, and the best plan found."""

    first_suit: int  # the lowest card of the suit whose runs are tried first
    max_holes: int
    max_excess: int
    max_leftover: int
    builds: bool
    is_polishing: bool  # a plan is found, and a better one is sought for a while
    is_guided: bool  # by `count`
    has_set: bool  # on the table or in the contract, so that every wild can be built
    is_limited: bool  # a wild may be barred from a hole
    # The fewest holes, and the least excess, in the melds from each index on.
    holes_from: Annotated[list[int], np.int16, MAX_MELDS + 1]
    excess_from: Annotated[list[int], np.int16, MAX_MELDS + 1]
    best: Plan
    waiting: int
    stack: Annotated[list[Plan], Plan, _STACK]
    count: Count


@helper
def branch(layout: Layout, plan: Plan) -> int:
    """Stack a copy of a plan, and give its index. The plan goes on when the copy is done with."""
    child = layout.stack[layout.waiting]
    copy_record(child, plan)
    child.is_bounded = False
    child.card = NO_CARD
    layout.waiting += 1
    return layout.waiting - 1


@helper
def builds_wild(plan: Plan, runs: Runs, run: int, upward: bool) -> bool:
    """Whether the plan has a wild in this run's next place, even if the real card is held."""
    below = ((runs.low[run] & RANK_BITS) - (plan.runs.low[run] & RANK_BITS)) % RANK_COUNT
    place = below + runs.length[run] if upward else below - 1
    return plan.wild_places[run] >> place & 1 != 0


@helper
def drop(layout: Layout) -> None:
    """Be done with the plan on top of the stack."""
    layout.waiting -= 1
