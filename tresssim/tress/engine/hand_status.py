"""A player's questions about the hand: how far off is it, does this card help, can that one go?

One search of the fast solver answers most of them for a whole turn. The general solver is called
only when a limit on wilds or on where runs lie could bind, or the whole hand must be placed.
"""

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit
from tresssim.tress.engine.boards import cards_of_ranks
from tresssim.tress.engine.bots.weights import Weights
from tresssim.tress.engine.contract_record import NO_LIMIT
from tresssim.tress.engine.hand import add_card, held_cards, remove_card
from tresssim.tress.engine.player import PLAIN, Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.engine.solver.going_out import count_missing, start_count
from tresssim.tress.engine.solver.layout import find_layout, find_melds
from tresssim.tress.engine.solver.useful_cards import useful_or_spare_cards
from tresssim.tress.engine.table import Table

_NEARLY_OUT = 2  # cards missing, up to which even a brisk bot counts its way out exactly


@helper
def weights_of(me: Player, rules: RuleRecord) -> Weights:
    return me.style.weights[int(rules.points_decide)][int(me.all_at_once)]


@helper
def forget_hand(me: Player) -> None:
    me.status.is_stale = True
    me.status.filled = me.status.distance = 0


@helper
def note_loss(me: Player, card: int) -> None:
    """Keep what still holds of the status after a discard."""
    status = me.status
    if not status.is_stale and status.is_by_fill and status.surely_spare >> card & 1:
        status.useful_may_shrink = True
    else:
        status.is_stale = True
        status.filled -= 1


@helper
def distance(me: Player, table: Table, rules: RuleRecord) -> int:
    if me.status.is_stale:
        # Visiting every best plan pays only when a discard is to be chosen.
        assess(me, table, rules, me.has_drawn)
    return me.status.distance


@helper
def contract_distance(me: Player, table: Table, rules: RuleRecord) -> int:
    """The distance of a hand that is in no game, with nothing else worked out or kept."""
    hand, goal = me.hand, rules.ladder[me.contract]
    enough = goal.size - hand.wilds
    fill_contract(me.filling, hand.naturals, goal, 0, enough, False)
    missing = max(0, enough - me.filling.filled)
    while hand.wilds > goal.safe_wilds and not has_layout(me, table, rules, missing):
        missing += 1
    return missing


@helper
def note_shortfall(me: Player, rules: RuleRecord, is_thorough: bool) -> int:
    """Bring `filled` and `must_place` up to date, and give the cards that the contract lacks."""
    status, hand, goal = me.status, me.hand, rules.ladder[me.contract]
    enough = goal.size - hand.wilds
    least = max(0, min(status.filled, enough))
    fill_contract(me.filling, hand.naturals, goal, least, enough, is_thorough)
    status.filled, status.must_place = me.filling.filled, cards_to_place(me, rules)
    return max(0, enough - status.filled)


@helper
def assess(me: Player, table: Table, rules: RuleRecord, is_thorough: bool) -> None:
    status, shortfall = me.status, note_shortfall(me, rules, is_thorough)
    status.is_stale = status.useful_may_shrink = status.lacks_plan = False
    status.useful = me.filling.useful & ~rules.wild_cards
    status.spare = status.surely_spare = me.filling.spare
    status.always_spare = me.filling.always_spare
    is_simple = _is_simple(me, rules)
    # To a bot that aims at the contract first, going out is worth no search until that is held.
    is_enough = shortfall > 0 and status.must_place > 0 and weights_of(me, rules).contract_first
    if is_simple or is_enough:
        status.distance = shortfall
    else:
        _assess_by_layout(me, table, rules, shortfall)
    is_at_bound = status.distance == shortfall > 0 and status.must_place == 0
    status.masks_rule_out = is_thorough and is_at_bound
    status.masks_decide = status.masks_rule_out and is_simple
    status.is_by_fill = status.masks_rule_out or is_enough


@helper
def _is_simple(me: Player, rules: RuleRecord) -> bool:
    """Whether the fast solver is exact."""
    return me.hand.wilds <= rules.ladder[me.contract].safe_wilds and me.status.must_place == 0


@helper
def _start_count(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Get ready to count the way out by suits, if that is asked for. It gives at least a bound."""
    must_place, goal, count = me.status.must_place, rules.ladder[me.contract], me.layout.count
    slack = me.hand.size - must_place
    if must_place == 0 or not start_count(count, me.hand, goal, table, rules, slack):
        return False
    # With sets to choose and hardly a card to build, a search fails sooner than a bound is counted.
    return count.is_exact or goal.set_places == 0 or must_place > goal.size + 1


@helper
def cards_to_place(me: Player, rules: RuleRecord) -> int:
    """The cards that must leave the hand in laying down, or 0 if the contract alone will do."""
    cards = me.hand.size + (not me.has_drawn) - rules.last_discard
    return cards if me.all_at_once and cards > rules.ladder[me.contract].size else 0


@helper
def _assess_by_layout(me: Player, table: Table, rules: RuleRecord, at_least: int) -> None:
    status, count = me.status, me.layout.count
    # Going out is usually far above the shortfall, and near to what it was a turn ago.
    missing = max(at_least, status.distance) if status.must_place else at_least
    if _start_count(me, table, rules):
        if count.is_exact and weights_of(me, rules).is_brisk:
            count.exact_within = _NEARLY_OUT
        count_missing(count, me.hand, rules.ladder[me.contract], rules, at_least, NO_LIMIT, False)
        at_least = count.missing
        if count.is_exact:
            status.distance, status.surely_spare, status.lacks_plan = at_least, 0, True
            return
        missing = at_least if missing <= at_least + 1 else missing
    while not has_layout(me, table, rules, missing):
        missing += 1
        at_least = missing
    while missing > at_least and has_layout(me, table, rules, missing - 1):
        missing -= 1
    status.distance = missing
    plan = me.layout.best
    unused = plan.rest.copies.once & cards_of_ranks(plan.rest.more_than[0])
    status.surely_spare = plan.leftover_cards if status.must_place else unused


@helper
def has_layout(me: Player, table: Table, rules: RuleRecord, missing: int) -> bool:
    """Whether `missing` more cards would do. If so, the plan is `me.layout.best`."""
    hand, goal, must_place = me.hand, rules.ladder[me.contract], me.status.must_place
    if not must_place:
        return find_melds(me.layout, hand, goal, table, rules, missing)
    leftover = hand.size + missing - must_place
    return find_layout(me.layout, hand, goal, table, rules, missing, leftover, leftover)


@helper
def is_within(me: Player, table: Table, rules: RuleRecord, missing: int) -> bool:
    """Whether the hand as it is now lacks at most this many cards."""
    hand, goal = me.hand, rules.ladder[me.contract]
    needed = goal.size - hand.wilds - missing
    fill_contract(me.filling, hand.naturals, goal, max(0, needed), needed, False)
    if me.filling.filled < 0:
        return False
    if _is_simple(me, rules):
        return True
    count = me.layout.count
    if _start_count(me, table, rules):
        is_near = count_missing(count, hand, goal, rules, missing, missing, False)
        if count.is_exact or not is_near:
            return is_near
    return has_layout(me, table, rules, missing)


@helper
def helps(me: Player, table: Table, rules: RuleRecord, card: int) -> bool:
    """Whether one more copy of this card lowers the distance."""
    status = me.status
    if distance(me, table, rules) == 0:
        return False
    if status.masks_rule_out and not rules.wild_cards >> card & 1:
        if not status.useful >> card & 1:
            return False
        if status.masks_decide and not status.useful_may_shrink:
            return True
    add_card(me.hand, card, rules.wild_cards)
    is_nearer = is_within(me, table, rules, status.distance - 1)
    remove_card(me.hand, card)
    return is_nearer


@helper
def is_spare(me: Player, table: Table, rules: RuleRecord, card: int) -> bool:
    """Whether one copy of this held card can go without raising the distance."""
    missing = distance(me, table, rules)
    status = me.status
    if status.surely_spare >> card & 1:
        return True
    if status.masks_rule_out and not (status.spare | rules.wild_cards) >> card & 1:
        return False
    remove_card(me.hand, card)
    is_as_near = is_within(me, table, rules, missing)
    add_card(me.hand, card, rules.wild_cards)
    status.surely_spare |= (is_as_near << card) & ~rules.wild_cards
    return is_as_near


@helper
def helpful_cards(me: Player, table: Table, rules: RuleRecord) -> int:
    """Gather every card that `helps`, but for any held four times: a fifth does not exist."""
    cards = rules.all_cards & ~me.hand.naturals.copies.four_times
    if distance(me, table, rules) == 0:
        return 0
    found = 0
    if _has_masks(me, table, rules):
        found, cards = cards & me.status.useful, cards & rules.wild_cards
    elif _is_counted(me, table, rules):
        found = cards & _useful_or_spare_cards(me, rules, True) & ~rules.wild_cards
        cards &= rules.wild_cards
    # Wilds are always tried, since one more may be one over the limit.
    while cards:
        found |= helps(me, table, rules, lowest_bit(cards)) << lowest_bit(cards)
        cards &= cards - 1
    return found


@helper
def spare_cards(me: Player, table: Table, rules: RuleRecord) -> int:
    """Gather every card that `is_spare`."""
    cards = held_cards(me.hand)
    if distance(me, table, rules) > 0 and _has_masks(me, table, rules):
        return me.status.spare
    if _is_counted(me, table, rules):
        return cards & _useful_or_spare_cards(me, rules, False)
    found = 0
    while cards:
        found |= is_spare(me, table, rules, lowest_bit(cards)) << lowest_bit(cards)
        cards &= cards - 1
    return found


@helper
def _has_masks(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Whether the fast solver's masks can decide for a hand that is short. If so, they now do."""
    status = me.status
    if _is_simple(me, rules) and (status.useful_may_shrink or not status.masks_decide):
        assess(me, table, rules, True)
    return status.masks_decide


@helper
def _is_counted(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Whether a count by suits tells exactly which plans are as near as the hand is said to be."""
    missing, count = me.status.distance, me.layout.count
    if not (_start_count(me, table, rules) and count.is_exact):
        return False
    count_missing(count, me.hand, rules.ladder[me.contract], rules, missing, missing, True)
    return count.is_exact


@helper
def _useful_or_spare_cards(me: Player, rules: RuleRecord, is_gain: bool) -> int:
    goal = rules.ladder[me.contract]
    return useful_or_spare_cards(me.layout.count, me.hand.naturals.copies, goal, rules, is_gain)


@helper
def maybe_spare(me: Player, table: Table, rules: RuleRecord) -> int:
    """The natural cards that are worth asking `is_spare` about."""
    missing, status = distance(me, table, rules), me.status
    if status.lacks_plan and me.style.kind > PLAIN:
        has_layout(me, table, rules, missing)
        status.surely_spare, status.lacks_plan = me.layout.best.leftover_cards, False
    return me.status.spare if me.status.masks_rule_out else me.hand.naturals.copies.once
