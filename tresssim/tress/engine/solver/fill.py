"""The fast solver: the most places of a contract that natural cards can fill.

It is a branch and bound over the runs. A run takes every card that it can, since a set could gain
no more from the card than the run would lose, and the sets then fill from what is left. Runs of one
length are chosen fullest first, so each bounds those after it. Wilds play no part here.
"""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper, lanes, part
from tresssim.jit.intrinsics import lowest_bit
from tresssim.tress.engine.boards import (
    ALL_CARDS,
    RANK_COUNT,
    cards_of_ranks,
    count_fills,
    fuller_than,
    fullest,
    ranks_of,
    run_cards,
    whole_suit,
    with_fill,
)
from tresssim.tress.engine.contract_record import ContractRecord, MeldRecord
from tresssim.tress.engine.hand import Naturals, copy_without, one_fewer
from tresssim.tress.engine.solver.sets import fill_sets
from tresssim.tress.model.limits import MAX_MELDS


class _Step(Protocol):
    """The search after some runs have been placed, about to place the next."""

    rest: Naturals
    filled: int
    holes: int  # the cards that those runs lack
    suits: int  # the cards of the suits still allowed
    beyond: int  # at most this much is filled by the sets and by runs of other lengths
    harmless: int  # starts that take no card which the sets need
    fills: Annotated[list[int], np.int64, 4]  # of the next run
    untried: int  # its starts


class Filling(Protocol):
    filled: int
    useful: int  # cards that would fill one more place
    spare: int  # cards of which a copy can go at no loss
    always_spare: int  # and those that no best plan needs
    least: int  # plans below this are of no interest
    enough: int
    ties: bool
    steps: Annotated[list[_Step], _Step, MAX_MELDS]


# No plan reaches this, so asking for it ends the search.
_DONE = 1000
_ANY_FILL = 15


@helper
def fill_contract(
    result: Filling, naturals: Naturals, goal: ContractRecord, least: int, enough: int, ties: bool
) -> None:
    """Find the best fill if it is at least `least`; otherwise `result.filled` is −1.

    The search stops at a fill of `enough`. With `ties` it visits every best plan, and unless it
    stops early the useful and spare cards are then complete.
    """
    result.filled = -1
    result.useful = result.spare = result.always_spare = 0
    result.least, result.enough, result.ties = least, enough, ties
    if goal.run_count:
        _search_runs(result, naturals, goal)
    else:
        filled, useful, needed = fill_sets(lanes.load(naturals.more_than), goal)
        spare = naturals.copies.once & ~cards_of_ranks(needed)
        _offer_plan(result, filled, cards_of_ranks(useful), spare)


@helper
def _offer_plan(result: Filling, filled: int, useful: int, spare: int) -> None:
    if filled >= result.least:
        is_tie = filled == result.filled
        result.useful = useful | (result.useful if is_tie else 0)
        result.spare = spare | (result.spare if is_tie else 0)
        result.always_spare = spare & (result.always_spare if is_tie else -1)
        result.filled = filled
        result.least = _DONE if filled >= result.enough else filled + (not result.ties)


@part
def _search_runs(result: Filling, naturals: Naturals, goal: ContractRecord) -> None:
    root = result.steps[0]
    copy_without(root.rest, naturals, 0)
    root.filled = root.holes = 0
    root.suits = ALL_CARDS
    depth, fill, starts = -1, _ANY_FILL, 0
    while True:
        after = result.steps[depth + 1]
        if depth + 2 == goal.run_count and not goal.set_places:
            _finish_with_run(result, after, goal.melds[depth + 1])
        else:
            _open_step(after, goal, depth + 1, fill, (starts & -starts) - 1)
            if depth + 2 == goal.run_count:
                _finish_with_sets(result, after, goal)
            else:
                depth += 1
        while True:
            if depth < 0:
                return
            fill, starts = _best_starts(result.steps[depth], goal.melds[depth], result.least)
            if starts:
                break
            depth -= 1
        _place_run(result.steps[depth], result.steps[depth + 1], goal, depth, fill, starts)
        fill = fill if goal.melds[depth].alike_after else _ANY_FILL


@helper
def _open_step(step: _Step, goal: ContractRecord, depth: int, fill: int, lower: int) -> None:
    """Start the search for the next run.

    The run may be no fuller than `fill`, nor as full at one of the `lower` starts.
    """
    run = goal.melds[depth]
    held = step.rest.copies.once
    fills = count_fills(held, run.size)
    step.fills[0], step.fills[1], step.fills[2], step.fills[3] = fills
    step.untried = run.starts & step.suits & ~fuller_than(fills, fill, lower)
    step.beyond, step.harmless = 0, ALL_CARDS
    if goal.set_places:
        step.beyond, _, needed = fill_sets(lanes.load(step.rest.more_than), goal)
        step.harmless = with_fill(count_fills(held & cards_of_ranks(needed), run.size), 0)
    for later in range(depth + 1 + run.alike_after, goal.run_count):
        other = goal.melds[later]
        step.beyond += fullest(count_fills(held, other.size), other.starts)[0]


@helper
def _best_starts(step: _Step, run: MeldRecord, least: int) -> tuple[int, int]:
    """The fill of the fullest starts not yet tried, and those that could lead to `least`."""
    fills = step.fills[0], step.fills[1], step.fills[2], step.fills[3]
    fill, starts = fullest(fills, step.untried)
    slack = step.filled + fill * (1 + run.alike_after) + step.beyond - least
    return fill, starts & (step.harmless | -(slack > 0)) & -(slack >= 0)


@helper
def _next_places(step: _Step, size: int, starts: int) -> int:
    """The places of the lowest of these starts, and of the next ones that hold the same cards."""
    start = lowest_bit(starts)
    keeps_cards = -1 if size == RANK_COUNT else ~step.rest.copies.once
    more = lowest_bit(~((starts >> 1 & keeps_cards) >> start))
    step.untried &= ~((2 << more) - 1 << start)
    return run_cards(start, size + more)


@helper
def _place_run(
    step: _Step, after: _Step, goal: ContractRecord, depth: int, fill: int, starts: int
) -> None:
    places, held = _next_places(step, goal.melds[depth].size, starts), step.rest.copies.once
    copy_without(after.rest, step.rest, places & held)
    after.filled = step.filled + fill
    after.holes = step.holes | (places & ~held)
    after.suits = step.suits & ~(whole_suit(lowest_bit(starts)) * goal.distinct_suits)


@helper
def _finish_with_sets(result: Filling, step: _Step, goal: ContractRecord) -> None:
    """Try the last run at each promising start, and fill the sets from what it leaves."""
    run = goal.melds[goal.run_count - 1]
    held, twice = step.rest.copies.once, step.rest.copies.twice
    more_than = lanes.load(step.rest.more_than)
    while True:
        fill, starts = _best_starts(step, run, result.least)
        if not starts:
            return
        places = _next_places(step, run.size, starts)
        filled, useful, needed = fill_sets(one_fewer(more_than, ranks_of(places & held)), goal)
        _offer_plan(
            result,
            step.filled + fill + filled,
            step.holes | (places & ~held) | cards_of_ranks(useful),
            (twice | (held & ~places)) & ~cards_of_ranks(needed),
        )


@helper
def _finish_with_run(result: Filling, step: _Step, run: MeldRecord) -> None:
    """Place the last run at any of its fullest starts, since no sets compete with it."""
    held = step.rest.copies.once
    fill, starts = fullest(count_fills(held, run.size), run.starts & step.suits)
    if step.filled + fill < result.least:
        return
    in_some, in_all = 0, ALL_CARDS
    while starts:
        places = run_cards(lowest_bit(starts), run.size)
        in_some, in_all = in_some | places, in_all & places
        starts &= starts - 1
    spare = step.rest.copies.twice | (held & ~in_all)
    _offer_plan(result, step.filled + fill, step.holes | (in_some & ~held), spare)
