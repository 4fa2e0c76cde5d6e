"""Moving cards from a hand to the melds: laying down, building and trading for wilds."""

from tresssim.jit import helper, part
from tresssim.jit.intrinsics import lowest_bit
from tresssim.tress.engine.boards import ALL_RANKS, RANK_BITS, card_above, cards_of_ranks
from tresssim.tress.engine.contract_record import ContractRecord
from tresssim.tress.engine.hand import add_copies, remove_copies, some_wild
from tresssim.tress.engine.piles import receive, release
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.replies import NamedMeld
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.plans import ANY_RANK, builds_wild
from tresssim.tress.engine.state import Game, log
from tresssim.tress.engine.table import (
    NO_RUN,
    Table,
    add_run,
    grow_run,
    next_above,
    next_below,
    takes_wild,
)
from tresssim.tress.model.codes import Action


@helper
def _put(
    game: Game, rules: RuleRecord, me: Player, card: int, action: Action, meld: int, value: int
) -> None:
    release(game, me, card)
    add_copies(game.table.face_up, (1 << card) & ~rules.wild_cards)
    if action != Action.SWAP_IN:
        game.last_melding_turn = game.table.turn
    log(game, me.seat, action, card, meld, value)


@helper
def open_set(table: Table, owner: int, rank: int, size: int, rules: RuleRecord) -> int:
    """Make room for a set, and give its number."""
    number = table.meld_count
    meld = table.melds[number]
    meld.owner, meld.run, meld.rank = owner, NO_RUN, rank
    if rules.build_on_pairs or size > 2:
        table.set_ranks |= 1 << rank
        table.set_meld[rank] = number
    table.meld_count += 1
    return number


@helper
def open_run(table: Table, owner: int, start: int, size: int, rules: RuleRecord) -> int:
    """Make room for a run, and give its index among the runs."""
    run = table.runs.count
    meld = table.melds[table.meld_count]
    meld.owner, meld.run = owner, run
    add_run(table.runs, start, size, rules)
    table.run_meld[run] = table.meld_count
    table.meld_count += 1
    return run


@helper
def add_to_set(
    game: Game, rules: RuleRecord, me: Player, card: int, meld: int, action: Action
) -> None:
    table = game.table
    table.set_cards.cards[table.set_cards.count] = card
    table.set_card_meld[table.set_cards.count] = meld
    table.set_cards.count += 1
    _put(game, rules, me, card, action, meld, table.melds[meld].rank)


@helper
def lay_in_run(game: Game, rules: RuleRecord, me: Player, card: int, run: int, offset: int) -> None:
    table = game.table
    table.run_cards[run][offset] = card
    place = card_above(table.runs.low[run], offset)
    _put(game, rules, me, card, Action.LAY_RUN, table.run_meld[run], place)


@helper
def lay_meld(game: Game, rules: RuleRecord, me: Player, meld: NamedMeld) -> None:
    table = game.table
    if meld.is_run:
        run = open_run(table, me.seat, meld.start, meld.size, rules)
        for offset in range(meld.size):
            lay_in_run(game, rules, me, meld.cards[offset], run, offset)
    else:
        number = open_set(table, me.seat, meld.start, meld.size, rules)
        for offset in range(meld.size):
            add_to_set(game, rules, me, meld.cards[offset], number, Action.LAY_SET)


@part
def lay_named(game: Game, rules: RuleRecord, me: Player) -> None:
    for index in range(game.named.count):
        lay_meld(game, rules, me, game.named.melds[index])


@helper
def lay_plan(game: Game, rules: RuleRecord, me: Player, goal: ContractRecord, kept: int) -> None:
    """Lay a goal's melds as `me.layout.best` has them, but for those with a bit in `kept`."""
    for index in range(goal.meld_count):
        if kept >> index & 1:
            continue
        if index < goal.run_count:
            _lay_run(game, rules, me, index, goal.melds[index].size)
        else:
            _lay_set(game, rules, me, index, goal.melds[index].size)


@helper
def _lay_run(game: Game, rules: RuleRecord, me: Player, index: int, size: int) -> None:
    plan = me.layout.best
    run = open_run(game.table, me.seat, plan.start[index], size, rules)
    for offset in range(size):
        place = card_above(plan.start[index], offset)
        card = place if plan.taken[index] >> (place & RANK_BITS) & 1 else some_wild(me.hand)
        lay_in_run(game, rules, me, card, run, offset)


@helper
def _lay_set(game: Game, rules: RuleRecord, me: Player, index: int, size: int) -> None:
    plan = me.layout.best
    rank = plan.start[index]
    if rank == ANY_RANK:
        rank = lowest_bit(ALL_RANKS & ~plan.own_ranks & ~rules.wild_cards)
        plan.own_ranks |= 1 << rank
    meld = open_set(game.table, me.seat, rank, size, rules)
    for offset in range(size):
        if offset < plan.taken[index]:
            # Of the suits that the plan's runs do not need.
            card = lowest_bit(plan.rest.copies.once & cards_of_ranks(1 << rank))
            remove_copies(plan.rest.copies, 1 << card)
        else:
            card = some_wild(me.hand)
        add_to_set(game, rules, me, card, meld, Action.LAY_SET)


@helper
def lengthen_run(
    game: Game, rules: RuleRecord, me: Player, card: int, run: int, upward: bool
) -> None:
    table = game.table
    runs, cards = table.runs, table.run_cards[run]
    place = next_above(runs, run) if upward else next_below(runs, run)
    if upward:
        cards[runs.length[run]] = card
    else:
        for offset in range(runs.length[run], 0, -1):
            cards[offset] = cards[offset - 1]
        cards[0] = card
    grow_run(runs, run, runs.low[run] if upward else place, 1, rules)
    action = Action.BUILD_HIGH if upward else Action.BUILD_LOW
    _put(game, rules, me, card, action, table.run_meld[run], place)


@helper
def build_planned_runs(game: Game, rules: RuleRecord, me: Player) -> None:
    """Lengthen the runs to their extent in `me.layout.best`."""
    runs, planned = game.table.runs, me.layout.best.runs
    for run in range(runs.count):
        while runs.length[run] < planned.length[run]:
            upward = runs.low[run] == planned.low[run]
            place = next_above(runs, run) if upward else next_below(runs, run)
            is_held = me.hand.naturals.copies.once >> place & 1
            is_wild = not is_held or builds_wild(me.layout.best, runs, run, upward)
            lengthen_run(game, rules, me, some_wild(me.hand) if is_wild else place, run, upward)


@helper
def build_sets(game: Game, rules: RuleRecord, me: Player) -> None:
    table = game.table
    fitting = cards_of_ranks(table.set_ranks)
    while me.hand.naturals.copies.once & fitting:
        card = lowest_bit(me.hand.naturals.copies.once & fitting)
        add_to_set(game, rules, me, card, table.set_meld[card & RANK_BITS], Action.BUILD_SET)


@helper
def build_wild(game: Game, rules: RuleRecord, me: Player) -> bool:
    """Put a wild on a set, or else on any run with room. False if there is no place for it."""
    table, wild = game.table, some_wild(me.hand)
    if table.set_ranks:
        meld = table.set_meld[lowest_bit(table.set_ranks)]
        add_to_set(game, rules, me, wild, meld, Action.BUILD_SET)
        return True
    for run in range(table.runs.count):
        upward = takes_wild(table, run, True, rules)
        if upward or takes_wild(table, run, False, rules):
            lengthen_run(game, rules, me, wild, run, upward)
            return True
    return False


@helper
def swap_card(game: Game, rules: RuleRecord, me: Player, card: int, run: int) -> None:
    """Trade a natural card for the wild that stands for it in this run."""
    table = game.table
    for offset in range(table.runs.length[run]):
        lying = table.run_cards[run][offset]
        if lying != card and card_above(table.runs.low[run], offset) == card:
            table.run_cards[run][offset] = card
            _put(game, rules, me, card, Action.SWAP_IN, table.run_meld[run], offset)
            receive(game, rules, me, lying)
            log(game, me.seat, Action.SWAP_OUT, lying, table.run_meld[run], -1)
            return


@helper
def swap_wilds(game: Game, rules: RuleRecord, me: Player) -> None:
    """Trade every natural card that a wild in a run stands for."""
    table = game.table
    for run in range(table.runs.count):
        for offset in range(table.runs.length[run]):
            place = card_above(table.runs.low[run], offset)
            if table.run_cards[run][offset] != place and me.hand.naturals.copies.once >> place & 1:
                swap_card(game, rules, me, place, run)
