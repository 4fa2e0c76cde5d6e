"""The general solver: a depth-first search for a plan that says where every card goes.

It is slower than `fill`, and does what that cannot: it honours limits on wilds and gaps between
runs, names the melds, and builds the rest of the hand away.
"""

from tresssim.jit import helper
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import ALL_CARDS
from tresssim.tress.engine.contract_record import NO_LIMIT, ContractRecord
from tresssim.tress.engine.hand import Hand
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.building import (
    build_card,
    choose_card,
    fewest_leftover,
    may_go_out,
    yield_or_build,
)
from tresssim.tress.engine.solver.going_out import count_missing, start_count
from tresssim.tress.engine.solver.melding import bound_melds, place_run, place_set, yield_or_keep
from tresssim.tress.engine.solver.plans import NO_CARD, NO_RUN, Layout, Plan, drop
from tresssim.tress.engine.table import Table, room_above, room_below

# What a search is to place.
MELDS, MELDS_AND_BUILDS, BUILDS = range(3)

# Partial plans that one search may explore. A bot that is only weighing its options settles for
# what it has found by then. A question of the rules gets an exact answer or an error.
_WEIGHING_EFFORT = 50_000
_POLISHING_EFFORT = 24  # for better melds, after each improvement
_UNGUIDED_EFFORT = 200  # before it is worth asking the count by suits at every step
_RULING_EFFORT = 100_000_000


class SearchTooLongError(Exception):
    """A hand has more layouts than can be searched in a few seconds."""


@helper
def find_layout(
    layout: Layout,
    hand: Hand,
    goal: ContractRecord,
    table: Table,
    rules: RuleRecord,
    task: int,
    missing: int,
    max_leftover: int,
    content_with: int,
) -> bool:
    """Whether a plan exists that lacks at most `missing` cards and leaves at most `max_leftover`.

    The search goes on for plans that leave fewer until it is down to `content_with`.
    The plan is `layout.best`.
    """
    must_build = task == MELDS_AND_BUILDS and hand.size + missing - max_leftover > goal.size
    count, slack = layout.count, max_leftover - missing
    may_count = must_build and start_count(count, hand, goal, table, rules, slack)
    # The first plan is the same with or without the count, but polishing gets further with it.
    counts_at_once = count.is_exact and content_with < max_leftover
    count_at = (1 if counts_at_once else _UNGUIDED_EFFORT) if may_count else 0
    layout.is_guided = layout.is_polishing = False
    layout.max_holes = hand.wilds + missing
    layout.builds = task != MELDS
    layout.is_limited = hand.wilds > goal.free_wilds or (layout.builds and goal.wilds_apart)
    layout.max_excess = missing if layout.is_limited else NO_LIMIT
    layout.max_leftover = max_leftover if layout.builds else hand.size
    _start(layout, hand, table, goal.meld_count if task == BUILDS else 0)
    if goal.wilds_apart:
        _note_wilds(layout.stack[0], table, rules)
    if task != BUILDS:
        bound_melds(layout, hand, goal)
    layout.has_set = table.set_ranks != 0 or (task != BUILDS and goal.open_sets > 0)
    patience = _WEIGHING_EFFORT if layout.builds and missing > 0 else _RULING_EFFORT + 1
    found = False
    effort = 0
    while layout.waiting:
        plan = layout.stack[layout.waiting - 1]
        effort += 1
        if effort > patience:
            break
        if effort > _RULING_EFFORT:
            raise SearchTooLongError
        if effort == count_at:
            layout.is_guided = True
            if not count_missing(count, hand, goal, rules, missing, missing, True):
                break
        if _is_hopeless(layout, plan, hand, goal, table, rules):
            drop(layout)
        elif plan.may_yield and plan.lengthened == NO_RUN:
            yield_or_keep(layout, plan, goal)
        elif plan.may_yield:
            yield_or_build(layout, plan, goal)
        elif plan.meld < goal.run_count:
            place_run(layout, plan, hand, goal, rules)
        elif plan.meld < goal.meld_count:
            place_set(layout, plan, goal)
        elif plan.card != NO_CARD:
            build_card(layout, plan, goal, rules)
        elif not layout.builds or _is_built(layout, plan, hand, goal, table, rules):
            copy_record(layout.best, plan)
            found = True
            if not layout.builds or plan.leftover <= content_with:
                break
            layout.max_leftover, layout.is_polishing = plan.leftover - 1, True
            patience = effort + (_WEIGHING_EFFORT if task == BUILDS else _POLISHING_EFFORT)
    return found


@helper
def _is_hopeless(
    layout: Layout, plan: Plan, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord
) -> bool:
    if (plan.holes > layout.max_holes) | (plan.leftover > layout.max_leftover):
        return True
    if layout.is_guided and not (plan.is_bounded or plan.may_yield):
        plan.is_bounded = True
        return not may_go_out(layout, plan, goal, rules)
    is_melding = (plan.meld < goal.meld_count) & (plan.may_yield == 0)
    if plan.is_bounded | (not is_melding) | (layout.max_leftover >= hand.size):
        return False
    plan.is_bounded = True
    return fewest_leftover(layout, plan, goal, table.set_ranks, rules) > layout.max_leftover


@helper
def _is_built(
    layout: Layout, plan: Plan, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord
) -> bool:
    """Whether the plan is complete and within budget. If a card is left to build, it is chosen."""
    choose_card(layout, plan, table.set_ranks)
    if plan.card == NO_CARD and not layout.has_set:
        plan.leftover += _wilds_without_room(plan, hand, goal, rules)
    return plan.card == NO_CARD and plan.leftover <= layout.max_leftover


@helper
def _start(layout: Layout, hand: Hand, table: Table, first_meld: int) -> None:
    plan = layout.stack[0]
    copy_record(plan.rest, hand.naturals)
    copy_record(plan.runs, table.runs)
    plan.meld = first_meld
    plan.holes = plan.excess = plan.leftover = plan.leftover_cards = 0
    plan.open_ranks = plan.unbuilt = 0
    plan.own_ranks = plan.choice = plan.may_yield = plan.start_before = 0
    plan.suits = ALL_CARDS
    plan.fill_before = NO_LIMIT
    plan.is_bounded = False
    plan.card, plan.lengthened = NO_CARD, NO_RUN
    layout.waiting = 1


@helper
def _note_wilds(plan: Plan, table: Table, rules: RuleRecord) -> None:
    for run in range(table.runs.count):
        plan.wild_places[run] = 0
        for place in range(table.runs.length[run]):
            plan.wild_places[run] |= (rules.wild_cards >> table.run_cards[run][place] & 1) << place


@helper
def _wilds_without_room(plan: Plan, hand: Hand, goal: ContractRecord, rules: RuleRecord) -> int:
    runs, room = plan.runs, 0
    for run in range(runs.count):
        places = rules.longest_run - runs.length[run]
        if goal.wilds_apart:
            wilds, top = plan.wild_places[run], runs.length[run] - 1
            below = room_below(runs, run, rules) > 0 and not wilds & 1
            above = room_above(runs, run, rules) > 0 and not wilds >> top & 1
            places = min(places, int(below) + int(above))
        room += places
    return max(0, hand.wilds - plan.holes - room)
