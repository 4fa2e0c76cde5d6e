"""Under `new_melds`: finding the melds to lay beyond the contract."""

from tresssim.jit import helper, part
from tresssim.jit.intrinsics import popcount
from tresssim.tress.engine.contract_record import ContractRecord, ExtraMeldGoals
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.engine.solver.layout import find_layout
from tresssim.tress.engine.table import Table
from tresssim.tress.model.limits import MAX_TABLE_MELDS

NO_GOAL = -1


@part
def plan_extra_melds(
    me: Player, table: Table, rules: RuleRecord, extra: ExtraMeldGoals, most: int, enough: int
) -> int:
    """The goal that leaves the fewest cards, and at most `most`; `enough` ends the search.

    Its plan is `me.layout.best`.
    """
    room = MAX_TABLE_MELDS - table.meld_count - table.melds_to_come
    best, missed = NO_GOAL, 0
    for index in range(extra.count):
        goal = extra.goals[index]
        is_too_much = extra.parts[index] & missed or popcount(extra.new_melds[index]) > room
        if is_too_much or not _may_hold(me, goal):
            missed |= 1 << index
        elif find_layout(me.layout, me.hand, goal, table, rules, 0, most, enough):
            best, most = index, me.layout.best.leftover - 1
            if most < enough:
                break
    return best


@helper
def _may_hold(me: Player, goal: ContractRecord) -> bool:
    if goal.size > me.hand.size:
        return False
    needed = goal.size - me.hand.wilds
    fill_contract(me.filling, me.hand.naturals, goal, max(0, needed), needed, False)
    return me.filling.filled >= 0


@helper
def plan_way_out(me: Player, table: Table, rules: RuleRecord) -> int:
    """The goal of `rules.ways_out` that empties the hand of a player on a whole-hand contract."""
    discards = int(rules.last_discard)
    return plan_extra_melds(me, table, rules, rules.ways_out, discards, discards)
