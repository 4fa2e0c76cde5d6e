"""The general solver: a depth-first search for a plan that says where every card goes.

It is slower than `fill`, and does what that cannot: it honours limits on wilds, names the melds,
and builds the rest of the hand away.
"""

from tresssim.core.boards import ALL_CARDS
from tresssim.core.demand import NO_LIMIT, Demand
from tresssim.core.hand import Hand
from tresssim.core.sheet import Sheet
from tresssim.core.solver.building import build_next_card, fewest_leftover
from tresssim.core.solver.melding import bound_melds, place_run, place_set, yield_or_keep
from tresssim.core.solver.plans import Layout, Plan
from tresssim.core.table import Table
from tresssim.jit import helper
from tresssim.jit.records import copy_record

# What a search is to place.
MELDS, MELDS_AND_BUILDS, BUILDS = range(3)

# Partial plans that one search may explore. A bot that is only weighing its options settles for
# what it has found by then. A question of the rules gets an exact answer or an error.
_WEIGHING_EFFORT = 20_000
_RULING_EFFORT = 50_000_000


class SearchTooLongError(Exception):
    """A hand has more layouts than can be searched in a few seconds."""


@helper
def find_layout(
    layout: Layout,
    hand: Hand,
    demand: Demand,
    table: Table,
    rules: Sheet,
    task: int,
    missing: int,
    max_leftover: int,
    content_with: int,
) -> bool:
    """Whether a plan exists that lacks at most `missing` cards and leaves at most `max_leftover`.

    The search goes on for plans that leave fewer until it is down to `content_with`.
    The plan is `layout.best`.
    """
    layout.max_holes = hand.wilds + missing
    layout.max_excess = missing if hand.wilds > demand.safe_wilds else NO_LIMIT
    layout.max_leftover = max_leftover
    layout.builds = task != MELDS
    _start(layout, hand, table, demand.meld_count if task == BUILDS else 0)
    if task != BUILDS:
        bound_melds(layout, hand, demand)
    has_set = table.set_ranks != 0 or (task != BUILDS and demand.set_places > 0)
    is_weighing = layout.builds and missing > 0
    found = False
    effort = 0
    while layout.waiting:
        plan = layout.stack[layout.waiting - 1]
        if plan.is_explored or plan.holes > layout.max_holes or plan.leftover > layout.max_leftover:
            layout.waiting -= 1
            continue
        plan.is_explored = True
        effort += 1
        if effort > _WEIGHING_EFFORT and (found or is_weighing):
            break
        if effort > _RULING_EFFORT:
            raise SearchTooLongError
        if plan.may_yield:
            yield_or_keep(layout, plan, demand)
        elif (
            layout.builds
            and plan.meld < demand.meld_count
            and layout.max_leftover < hand.size
            and fewest_leftover(layout, plan, demand, table.set_ranks, rules) > layout.max_leftover
        ):
            continue
        elif plan.meld < demand.run_count:
            place_run(layout, plan, hand, demand)
        elif plan.meld < demand.meld_count:
            place_set(layout, plan, hand, demand)
        elif task == MELDS:
            copy_record(layout.best, plan)
            return True
        elif build_next_card(layout, plan, table.set_ranks, rules):
            if not has_set:
                plan.leftover += _wilds_without_room(plan, hand, rules)
            if plan.leftover <= layout.max_leftover:
                copy_record(layout.best, plan)
                if plan.leftover <= content_with:
                    return True
                found = True
                layout.max_leftover = plan.leftover - 1
    return found


@helper
def _start(layout: Layout, hand: Hand, table: Table, first_meld: int) -> None:
    plan = layout.stack[0]
    copy_record(plan.rest, hand.naturals)
    copy_record(plan.runs, table.runs)
    plan.meld = first_meld
    plan.holes = plan.excess = plan.leftover = plan.leftover_cards = 0
    plan.own_ranks = plan.may_yield = plan.start_before = 0
    plan.suits = ALL_CARDS
    plan.fill_before = NO_LIMIT
    plan.is_explored = False
    layout.waiting = 1


@helper
def _wilds_without_room(plan: Plan, hand: Hand, rules: Sheet) -> int:
    room = 0
    for run in range(plan.runs.count):
        room += rules.longest_run - plan.runs.length[run]
    return max(0, hand.wilds - plan.holes - room)
