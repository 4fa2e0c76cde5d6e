"""The fast solver: the most places of a contract that natural cards can fill.

It is a branch and bound over the runs. A run takes every card that it can, since a set could gain
no more from the card than the run would lose, and the sets then fill from what is left. Runs of one
length are chosen fullest first, so each bounds those after it. Wilds play no part here.
"""

from typing import Annotated, Protocol

from tresssim.core.boards import (
    ALL_CARDS,
    cards_of_ranks,
    count_fills,
    fullest,
    run_cards,
    whole_suit,
)
from tresssim.core.demand import Demand
from tresssim.core.hand import Naturals, count_copies, take_run
from tresssim.core.solver.sets import fill_sets
from tresssim.jit import helper
from tresssim.jit.bits import lowest_bit
from tresssim.jit.records import copy_record
from tresssim.model.limits import MAX_MELDS


class _Step(Protocol):
    """The search after some runs have been placed, about to place the next."""

    rest: Naturals
    filled: int
    holes: int  # the cards that those runs lack
    suits: int  # the cards of the suits still allowed
    beyond: int  # at most this much is filled by the sets and by runs of other lengths
    untried: int  # starts that are less full than `fill`
    fill: int
    trying: int  # starts that are just that full
    fill_before: int
    start_before: int


class Filling(Protocol):
    filled: int
    useful: int  # cards that would fill one more place
    spare: int  # cards of which a copy can go at no loss
    steps: Annotated[list[_Step], _Step, MAX_MELDS + 1]


@helper
def fill_contract(
    result: Filling, naturals: Naturals, demand: Demand, least: int, enough: int, ties: bool
) -> None:
    """Find the best fill if it is at least `least`; otherwise `result.filled` is −1.

    The search stops at a fill of `enough`. With `ties` it visits every best plan, and unless it
    stops early the useful and spare cards are then complete.
    """
    result.filled = -1
    result.useful = result.spare = 0
    sets = fill_sets(naturals, demand)
    if demand.run_count == 0:
        if sets[0] >= least:
            _keep_plan(result, sets[0], 0, naturals, sets)
        return
    root = result.steps[0]
    copy_record(root.rest, naturals)
    root.filled = root.holes = root.start_before = 0
    root.fill_before = demand.size
    root.suits = ALL_CARDS
    _open_step(root, demand, 0, sets[0])
    enough = enough if ties else min(enough, count_copies(naturals.copies, ALL_CARDS))
    depth = 0
    while depth >= 0:
        step, after = result.steps[depth], result.steps[depth + 1]
        if not _has_promising_run(step, demand, depth, least):
            depth -= 1
            continue
        _place_run(step, after, demand, depth)
        sets = fill_sets(after.rest, demand)
        if depth + 1 < demand.run_count:
            depth += 1
            _open_step(after, demand, depth, sets[0])
        elif after.filled + sets[0] >= least:
            _keep_plan(result, after.filled + sets[0], after.holes, after.rest, sets)
            if result.filled >= enough:
                return
            least = result.filled if ties else result.filled + 1


@helper
def _keep_plan(
    result: Filling, filled: int, holes: int, rest: Naturals, sets: tuple[int, int, int]
) -> None:
    _, useful_ranks, spare_ranks = sets
    if filled > result.filled:
        result.filled = filled
        result.useful = result.spare = 0
    result.useful |= holes | cards_of_ranks(useful_ranks)
    result.spare |= rest.copies.once & cards_of_ranks(spare_ranks)


@helper
def _open_step(step: _Step, demand: Demand, depth: int, set_fill: int) -> None:
    run = demand.melds[depth]
    step.untried = run.starts & step.suits
    step.trying = 0
    step.beyond = set_fill
    for later in range(depth + 1 + run.alike_after, demand.run_count):
        other = demand.melds[later]
        step.beyond += fullest(count_fills(step.rest.copies.once, other.size), other.starts)[0]


@helper
def _has_promising_run(step: _Step, demand: Demand, depth: int, least: int) -> bool:
    """Move on to the fullest starts not yet tried, and say whether they could reach `least`."""
    run = demand.melds[depth]
    while step.trying == 0:
        if step.untried == 0:
            return False
        step.fill, starts = fullest(count_fills(step.rest.copies.once, run.size), step.untried)
        step.untried &= ~starts
        if step.fill < step.fill_before:
            step.trying = starts
        elif step.fill == step.fill_before:
            step.trying = starts & (-1 << step.start_before)
    return step.filled + step.fill * (1 + run.alike_after) + step.beyond >= least


@helper
def _place_run(step: _Step, after: _Step, demand: Demand, depth: int) -> None:
    """Place the run at its next start, and at the same time at those that hold the same cards."""
    run = demand.melds[depth]
    held = step.rest.copies.once
    start = lowest_bit(step.trying)
    places = run_cards(start, run.size)
    taken = places & held
    step.trying &= step.trying - 1
    while step.trying & whole_suit(start):
        shifted = run_cards(lowest_bit(step.trying), run.size)
        if shifted & held != taken:
            break
        places |= shifted
        step.trying &= step.trying - 1
    copy_record(after.rest, step.rest)
    take_run(after.rest, taken)
    after.filled = step.filled + step.fill
    after.holes = step.holes | (places & ~taken)
    after.suits = step.suits & ~whole_suit(start) if demand.distinct_suits else step.suits
    after.fill_before = step.fill if run.alike_after else demand.size
    after.start_before = start
