"""Carrying out a choice of melds and builds: a bot's whole plan, or one build that is named."""

from tresssim.jit import helper, part
from tresssim.tress.engine.bots import choices, tricks
from tresssim.tress.engine.extra_melds import NO_GOAL, plan_extra_melds, plan_way_out
from tresssim.tress.engine.hand_status import distance
from tresssim.tress.engine.melds import (
    add_to_set,
    build_planned_runs,
    build_sets,
    build_wild,
    lay_named,
    lay_plan,
    lengthen_run,
    swap_card,
    swap_wilds,
)
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.replies import NAMED_MELDS, ON_HIGH, ON_SET, SWAP
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.state import Game
from tresssim.tress.model.codes import Action


@helper
def lay_contract(game: Game, rules: RuleRecord, me: Player) -> None:
    if distance(me, game.table, rules) == 0:
        lay_plan(game, rules, me, rules.ladder[me.contract], 0)
    else:
        # Only new melds can empty this hand. Their cards stay in it until it builds.
        way = plan_way_out(me, game.table, rules)
        lay_plan(game, rules, me, rules.ways_out.goals[way], rules.ways_out.new_melds[way])
        me.has_plan = False


@helper
def build_at_will(game: Game, rules: RuleRecord, me: Player, builds_all: bool) -> None:
    """Build as the player's style would or, with `builds_all`, as much as can be built."""
    table = game.table
    if not builds_all and choices.overlooks_building(me):
        return
    if rules.swap_wilds and not me.all_at_once:
        swap_wilds(game, rules, me)
        me.has_plan = False
    if rules.new_melds:
        _lay_new_melds(game, rules, me, builds_all)
    if not me.has_plan and choices.has_build_choice(me, table):
        choices.plan_builds(me, table, rules)
        me.has_plan = True
    if me.has_plan:
        if not builds_all and tricks.holds_back(me, table, rules):
            return
        build_planned_runs(game, rules, me)
    build_sets(game, rules, me)
    while me.hand.wilds and (builds_all or choices.spends_wild(me, table, rules)):
        if not build_wild(game, rules, me):
            break


@helper
def _lay_new_melds(game: Game, rules: RuleRecord, me: Player, builds_all: bool) -> None:
    """Lay new melds for as long as they leave fewer cards in the hand than building alone would."""
    table = game.table
    me.has_plan = False
    discards = int(rules.last_discard or not me.all_at_once)
    while True:
        choices.plan_builds(me, table, rules)
        leftover = me.layout.best.leftover
        if leftover <= discards:
            return
        most = discards if me.all_at_once else leftover - 1
        index = plan_extra_melds(me, table, rules, rules.extra_melds, most, discards)
        if index == NO_GOAL or (not builds_all and tricks.holds_back(me, table, rules)):
            return
        lay_plan(game, rules, me, rules.extra_melds.goals[index], 0)


@part
def build_as_told(game: Game, rules: RuleRecord, me: Player, reply: int) -> None:
    card, meld = me.reply.card, me.reply.meld
    me.has_plan = False
    if reply == NAMED_MELDS:
        lay_named(game, rules, me)
    elif reply == ON_SET:
        add_to_set(game, rules, me, card, meld, Action.BUILD_SET)
    elif reply == SWAP:
        swap_card(game, rules, me, card, game.table.melds[meld].run)
    else:
        lengthen_run(game, rules, me, card, game.table.melds[meld].run, reply == ON_HIGH)
