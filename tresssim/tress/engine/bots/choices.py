"""Every choice that the engine leaves to a player, passed on to the right bot."""

from tresssim.jit import helper
from tresssim.tress.engine.boards import cards_of_ranks, one_rank_down, one_rank_up, ranks_of
from tresssim.tress.engine.bots import custom, plain, scoring, steady, tricks
from tresssim.tress.engine.hand import count_copies, random_copy, some_wild
from tresssim.tress.engine.hand_status import distance, is_spare, maybe_spare
from tresssim.tress.engine.player import CUSTOM, PLAIN, SCORING, Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.layout import find_builds, find_layout, find_melds
from tresssim.tress.engine.table import Table, buildable, fewest_cards_against


@helper
def _is_skilled(me: Player) -> bool:
    return me.style.kind > PLAIN


@helper
def wants(me: Player, table: Table, rules: RuleRecord, card: int, is_free: bool) -> bool:
    """Whether to buy the top discard or, if it `is_free`, to take it in place of the draw."""
    style = me.style
    if style.kind == CUSTOM:
        return custom.ask(style.ask_buy, me, table, rules, card, is_free) != 0
    if (not is_free and table.seats[me.seat].buys >= style.buys) or tricks.evades(me, table, rules):
        return False
    if not is_free and table.seats[me.seat].is_down:
        return _is_skilled(me) and _frees_cards(me, table, rules, card)
    if style.kind == SCORING:
        return scoring.wants(me, table, rules, card, is_free)
    if _is_skilled(me):
        return steady.wants(me, table, rules, card, is_free)
    return plain.wants(me, table, rules, card, is_free)


@helper
def _frees_cards(me: Player, table: Table, rules: RuleRecord, card: int) -> bool:
    """Whether a buy, once down, lets more cards go than are likely to stay of those it brings."""
    held, bit = me.hand.naturals.copies.once & ~buildable(table), 1 << card
    below, above = table.runs.below, table.runs.above
    if not rules.wild_cards & bit:
        below, above = below & bit, above & bit
    is_third = count_copies(me.hand.naturals.copies, held & cards_of_ranks(ranks_of(bit))) == 2
    freed = 2 * (rules.new_melds and is_third)
    while below | above:
        below, above = one_rank_down(below) & held, one_rank_up(above) & held
        held &= ~(below | above)
        freed += (below | above) != 0
    return freed > 0 and 2 * freed >= rules.buy_penalty


@helper
def looks_ahead(me: Player) -> bool:
    """Whether its melds are chosen together with its builds."""
    return me.all_at_once or _is_skilled(me) or tricks.may_hoard(me)


@helper
def plan_melds(me: Player, table: Table, rules: RuleRecord) -> None:
    """Choose the melds of a hand that can lay down, and its builds too if it `has_plan`.

    The plan is `me.layout.best`.
    """
    hand, goal = me.hand, rules.ladder[me.contract]
    discards = int(rules.last_discard or not me.all_at_once)
    most = discards if me.all_at_once else hand.size
    me.layout.first_suit = scoring.pick_first_suit(me)
    if me.has_plan:
        find_layout(me.layout, hand, goal, table, rules, 0, most, discards)
    else:
        find_melds(me.layout, hand, goal, table, rules, 0)
    me.layout.first_suit = 0


@helper
def wants_to_lay_down(me: Player, table: Table, rules: RuleRecord) -> bool:
    if me.style.kind == CUSTOM:
        return custom.ask(me.style.ask_lay_down, me, table, rules, 0, False) != 0
    return not tricks.hoards(me, table, rules)


@helper
def overlooks_building(me: Player) -> bool:
    return not me.all_at_once and plain.slips(me)


@helper
def has_build_choice(me: Player, table: Table) -> bool:
    """False if all there is to do is to put cards on sets, which needs no plan."""
    hand, ends = me.hand, table.runs.below | table.runs.above
    could_lengthen = (hand.naturals.copies.once | -(hand.wilds > 0)) & ends != 0
    return could_lengthen or me.style.hold_back != 0


@helper
def plan_builds(me: Player, table: Table, rules: RuleRecord) -> None:
    """Choose how to lengthen the runs. The plan is `me.layout.best`."""
    find_builds(me.layout, me.hand, rules.ladder[me.contract], table, rules)


@helper
def spends_wild(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Whether to build a wild that bridges nothing. A skilled bot saves it for a later draw."""
    hand = me.hand
    return (
        not _is_skilled(me)
        or hand.size - hand.wilds <= 1
        or fewest_cards_against(table, me.seat, rules) <= me.style.caution
    )


@helper
def discard(me: Player, table: Table, rules: RuleRecord) -> int:
    if me.style.kind == CUSTOM:
        return custom.ask(me.style.ask_discard, me, table, rules, 0, False)
    copies = me.hand.naturals.copies
    if tricks.evades(me, table, rules) and distance(me, table, rules) == 1:
        needed = copies.once & ~me.status.spare
        if needed:
            return random_copy(copies, needed, me.stream)
    rejects = tricks.hoarders_rejects(me)
    if _is_skilled(me):
        return _skilled_discard(me, table, rules, rejects)
    return random_copy(copies, rejects, me.stream) if rejects else plain.discard(me, table, rules)


@helper
def _unpaired(me: Player, table: Table, rules: RuleRecord) -> int:
    """Under `new_melds` a pair is worth keeping, while there is time to make a set of it."""
    naturals = me.hand.naturals
    if steady.fears_points(me, table, rules):
        return 0
    return naturals.copies.once & ~cards_of_ranks(naturals.more_than[1])


@helper
def _skilled_discard(me: Player, table: Table, rules: RuleRecord, candidates: int) -> int:
    """The least promising card that can be spared, or else the least promising of all."""
    held = me.hand.naturals.copies.once
    if held == 0:
        return some_wild(me.hand)
    if rules.new_melds and table.seats[me.seat].is_down:
        held = _unpaired(me, table, rules) or held
    if candidates == 0 and not table.seats[me.seat].is_down:
        if me.style.kind == SCORING and scoring.aims_at_contract(me, table, rules):
            return scoring.least_promising(me, table, rules, me.status.spare or held)
        candidates = maybe_spare(me, table, rules)
        if me.status.must_place and me.status.surely_spare:
            candidates = me.status.surely_spare  # to ask about the others would be slow
    while True:
        if me.style.kind == SCORING:
            card = scoring.least_promising(me, table, rules, candidates or held)
        else:
            card = steady.least_promising(me, table, rules, candidates or held)
        if candidates == 0 or is_spare(me, table, rules, card):
            return card
        candidates &= ~(1 << card)
