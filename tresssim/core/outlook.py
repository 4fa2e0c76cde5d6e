"""A player's questions about the hand: how far off is it, does this card help, can that one go?

One search of the fast solver answers most of them for a whole turn. The general solver is called
only when a limit on wilds could bind or the whole hand must be placed.
"""

from tresssim.core.boards import cards_of_ranks
from tresssim.core.hand import add_card, remove_card
from tresssim.core.player import Player
from tresssim.core.sheet import Sheet
from tresssim.core.solver.fill import fill_contract
from tresssim.core.solver.layout import MELDS, MELDS_AND_BUILDS, find_layout
from tresssim.core.table import Table
from tresssim.jit import helper


@helper
def forget_hand(me: Player) -> None:
    me.outlook.is_stale = True
    me.outlook.filled = me.outlook.distance = 0


@helper
def note_loss(me: Player, card: int) -> None:
    """Keep what still holds of the outlook after a discard."""
    outlook = me.outlook
    if not outlook.is_stale and outlook.masks_rule_out and outlook.surely_spare >> card & 1:
        outlook.useful_may_shrink = True
    else:
        outlook.is_stale = True
        outlook.filled -= 1


@helper
def distance(me: Player, table: Table, rules: Sheet) -> int:
    if me.outlook.is_stale:
        assess(me, table, rules)
    return me.outlook.distance


@helper
def assess(me: Player, table: Table, rules: Sheet) -> None:
    outlook, hand, demand = me.outlook, me.hand, rules.ladder[me.contract]
    enough = demand.size - hand.wilds
    least = max(0, min(outlook.filled, enough))
    # Visiting every best plan pays only when a discard is to be chosen.
    is_thorough = me.has_drawn
    fill_contract(me.filling, hand.naturals, demand, least, enough, is_thorough)
    outlook.is_stale = outlook.useful_may_shrink = False
    outlook.filled = me.filling.filled
    outlook.useful = me.filling.useful & ~rules.wild_cards
    outlook.spare = outlook.surely_spare = me.filling.spare
    outlook.always_spare = me.filling.always_spare
    outlook.must_place = cards_to_place(me, rules)
    is_simple = hand.wilds <= demand.safe_wilds and outlook.must_place == 0
    shortfall = max(0, enough - outlook.filled)
    if is_simple:
        outlook.distance = shortfall
    else:
        _assess_by_layout(me, table, rules, shortfall)
    is_at_bound = outlook.distance == shortfall > 0 and outlook.must_place == 0
    outlook.masks_rule_out = is_thorough and is_at_bound
    outlook.masks_decide = outlook.masks_rule_out and is_simple


@helper
def cards_to_place(me: Player, rules: Sheet) -> int:
    """The cards that must leave the hand in laying down, or 0 if the contract alone will do."""
    cards = me.hand.size + (not me.has_drawn) - rules.last_discard
    return cards if me.all_at_once and cards > rules.ladder[me.contract].size else 0


@helper
def _assess_by_layout(me: Player, table: Table, rules: Sheet, at_least: int) -> None:
    outlook = me.outlook
    # Going out is usually far above its lower bound, and near to what it was a turn ago.
    missing = max(at_least, outlook.distance) if outlook.must_place else at_least
    while not has_layout(me, table, rules, missing):
        missing += 1
        at_least = missing
    while missing > at_least and has_layout(me, table, rules, missing - 1):
        missing -= 1
    outlook.distance = missing
    plan = me.layout.best
    unused = plan.rest.copies.once & cards_of_ranks(plan.rest.more_than[0])
    outlook.surely_spare = plan.leftover_cards if outlook.must_place else unused


@helper
def has_layout(me: Player, table: Table, rules: Sheet, missing: int) -> bool:
    """Whether `missing` more cards would do. If so, the plan is `me.layout.best`."""
    hand, must_place = me.hand, me.outlook.must_place
    task = MELDS_AND_BUILDS if must_place else MELDS
    leftover = hand.size + missing - must_place
    demand = rules.ladder[me.contract]
    return find_layout(me.layout, hand, demand, table, rules, task, missing, leftover, leftover)


@helper
def is_within(me: Player, table: Table, rules: Sheet, missing: int) -> bool:
    """Whether the hand as it is now lacks at most this many cards."""
    hand, demand = me.hand, rules.ladder[me.contract]
    needed = demand.size - hand.wilds - missing
    fill_contract(me.filling, hand.naturals, demand, max(0, needed), needed, False)
    if me.filling.filled < 0:
        return False
    is_simple = hand.wilds <= demand.safe_wilds and me.outlook.must_place == 0
    return is_simple or has_layout(me, table, rules, missing)


@helper
def helps(me: Player, table: Table, rules: Sheet, card: int) -> bool:
    """Whether one more copy of this card lowers the distance."""
    outlook = me.outlook
    if distance(me, table, rules) == 0:
        return False
    if outlook.masks_rule_out and not rules.wild_cards >> card & 1:
        if not outlook.useful >> card & 1:
            return False
        if outlook.masks_decide and not outlook.useful_may_shrink:
            return True
    add_card(me.hand, card, rules.wild_cards)
    is_nearer = is_within(me, table, rules, outlook.distance - 1)
    remove_card(me.hand, card)
    return is_nearer


@helper
def is_spare(me: Player, table: Table, rules: Sheet, card: int) -> bool:
    """Whether one copy of this held card can go without raising the distance."""
    missing = distance(me, table, rules)
    outlook = me.outlook
    if outlook.surely_spare >> card & 1:
        return True
    if outlook.masks_rule_out and not (outlook.spare | rules.wild_cards) >> card & 1:
        return False
    remove_card(me.hand, card)
    is_as_near = is_within(me, table, rules, missing)
    add_card(me.hand, card, rules.wild_cards)
    outlook.surely_spare |= (is_as_near << card) & ~rules.wild_cards
    return is_as_near


@helper
def maybe_spare(me: Player, table: Table, rules: Sheet) -> int:
    """The natural cards that are worth asking `is_spare` about."""
    distance(me, table, rules)
    return me.outlook.spare if me.outlook.masks_rule_out else me.hand.naturals.copies.once
