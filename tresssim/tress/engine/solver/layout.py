"""The general solver: a depth-first search for a plan that says where every card goes.

It is slower than `fill`, and does what that cannot: it honours limits on wilds and gaps between
runs, names the melds, and builds the rest of the hand away.
"""

from tresssim.jit import helper, part
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import ALL_CARDS
from tresssim.tress.engine.contract_record import NO_LIMIT, ContractRecord
from tresssim.tress.engine.hand import Hand
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.building import (
    build_card,
    fewest_leftover,
    is_built,
    may_go_out,
    yield_or_build,
)
from tresssim.tress.engine.solver.going_out import count_missing, start_count
from tresssim.tress.engine.solver.melding import bound_melds, place_meld, yield_or_keep
from tresssim.tress.engine.solver.plans import NO_CARD, NO_RUN, Layout, Plan, drop
from tresssim.tress.engine.table import Table

# Partial plans that one search may explore. A bot that is only weighing its options settles for
# what it has found by then. A question of the rules gets an exact answer or an error.
_WEIGHING_EFFORT = 50_000
_POLISHING_EFFORT = 24  # for better melds, after each improvement
_UNGUIDED_EFFORT = 200  # before it is worth asking the count by suits at every step
_RULING_EFFORT = 100_000_000


class SearchTooLongError(Exception):
    """A hand has more layouts than can be searched in a few seconds."""


@part
def find_melds(
    layout: Layout, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord, missing: int
) -> bool:
    """Whether `missing` more cards would make the contract. The plan is `layout.best`."""
    _start(layout, hand, goal, table, rules, missing, False)
    bound_melds(layout, hand, goal)
    for _ in range(_RULING_EFFORT):
        if not layout.waiting:
            return False
        plan = layout.stack[layout.waiting - 1]
        if plan.holes > layout.max_holes:
            drop(layout)
        elif plan.may_yield:
            yield_or_keep(layout, plan, goal)
        elif plan.meld < goal.meld_count:
            place_meld(layout, plan, hand, goal, rules)
        else:
            copy_record(layout.best, plan)
            return True
    raise SearchTooLongError


@part
def find_builds(
    layout: Layout, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord
) -> None:
    """Make `layout.best` the builds that leave the fewest cards, for a player who is down."""
    _start(layout, hand, goal, table, rules, 0, True)
    layout.max_leftover, layout.has_set = hand.size, table.set_ranks != 0
    patience, first = _RULING_EFFORT, layout.stack[0]
    # What the first plan has left behind is left by every plan still to come.
    while layout.waiting and patience and first.leftover <= layout.max_leftover:
        plan = layout.stack[layout.waiting - 1]
        patience -= 1
        if _is_over_budget(layout, plan):
            drop(layout)
        elif plan.may_yield:
            yield_or_build(layout, plan, goal)
        elif plan.card != NO_CARD:
            build_card(layout, plan, goal, rules)
        elif is_built(layout, plan, hand, goal, table, rules):
            copy_record(layout.best, plan)
            layout.max_leftover, patience = plan.leftover - 1, _WEIGHING_EFFORT


@part
def find_layout(
    layout: Layout,
    hand: Hand,
    goal: ContractRecord,
    table: Table,
    rules: RuleRecord,
    missing: int,
    max_leftover: int,
    content_with: int,
) -> bool:
    """Whether a plan exists that lacks at most `missing` cards and leaves at most `max_leftover`.

    It lays the contract and builds. The search goes on for plans that leave fewer until it is down
    to `content_with`. The plan is `layout.best`.
    """
    must_build = hand.size + missing - max_leftover > goal.size
    count, slack = layout.count, max_leftover - missing
    may_count = must_build and start_count(count, hand, goal, table, rules, slack)
    # The first plan is the same with or without the count, but polishing gets further with it.
    counts_at_once = count.is_exact and content_with < max_leftover
    count_at = (1 if counts_at_once else _UNGUIDED_EFFORT) if may_count else 0
    _start(layout, hand, goal, table, rules, missing, True)
    layout.is_guided = layout.is_polishing = False
    layout.max_leftover = max_leftover
    layout.has_set = table.set_ranks != 0 or goal.open_sets > 0
    bound_melds(layout, hand, goal)
    if goal.run_count == 0 and content_with < max_leftover:
        # Without runs this bound is mostly reached, which ends the search with the first plan.
        fewest = fewest_leftover(layout, layout.stack[0], goal, table.set_ranks, rules)
        content_with = max(content_with, fewest)
    patience = _WEIGHING_EFFORT if missing > 0 else _RULING_EFFORT + 1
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
        elif plan.meld < goal.meld_count:
            place_meld(layout, plan, hand, goal, rules)
        elif plan.card != NO_CARD:
            build_card(layout, plan, goal, rules)
        elif is_built(layout, plan, hand, goal, table, rules):
            copy_record(layout.best, plan)
            found = True
            if plan.leftover <= content_with:
                break
            layout.max_leftover, layout.is_polishing = plan.leftover - 1, True
            patience = effort + _POLISHING_EFFORT
    return found


@helper
def _is_over_budget(layout: Layout, plan: Plan) -> bool:
    return (plan.holes > layout.max_holes) | (plan.leftover > layout.max_leftover)


@helper
def _is_hopeless(
    layout: Layout, plan: Plan, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord
) -> bool:
    if _is_over_budget(layout, plan):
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
def _start(
    layout: Layout,
    hand: Hand,
    goal: ContractRecord,
    table: Table,
    rules: RuleRecord,
    missing: int,
    builds: bool,
) -> None:
    layout.builds = builds
    layout.max_holes = hand.wilds + missing
    layout.is_limited = hand.wilds > goal.free_wilds or (builds and goal.wilds_apart)
    layout.max_excess = missing if layout.is_limited else NO_LIMIT
    plan = layout.stack[0]
    copy_record(plan.rest, hand.naturals)
    copy_record(plan.runs, table.runs)
    plan.meld = plan.holes = plan.excess = plan.leftover = plan.leftover_cards = 0
    plan.open_ranks = plan.unbuilt = 0
    plan.own_ranks = plan.choice = plan.may_yield = plan.start_before = 0
    plan.suits = ALL_CARDS
    plan.fill_before = NO_LIMIT
    plan.is_bounded = False
    plan.card, plan.lengthened = NO_CARD, NO_RUN
    if goal.wilds_apart:
        _note_wilds(plan, table, rules)
    layout.waiting = 1


@part
def _note_wilds(plan: Plan, table: Table, rules: RuleRecord) -> None:
    for run in range(table.runs.count):
        plan.wild_places[run] = 0
        for place in range(table.runs.length[run]):
            plan.wild_places[run] |= (rules.wild_cards >> table.run_cards[run][place] & 1) << place
