"""`sharp`: counts the cards, discards for the most live outs, and watches the opponents.

Each choice is a weighted sum. The weights were fitted by stochastic search in whole games against
two `steady`, on seeds from 100 up, and then rounded.
"""

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.tress.engine.boards import (
    ALL_CARDS,
    ALL_RANKS,
    RANK_BITS,
    RANK_COUNT,
    card_above,
    cards_of_ranks,
    count_fills,
    neighbours,
    ranks_of,
    run_cards,
    with_fill,
)
from tresssim.tress.engine.bots import steady
from tresssim.tress.engine.bots.counting import (
    could_end_suddenly,
    live_copies,
    note_seen,
    read_opponents,
)
from tresssim.tress.engine.hand import add_card, count_copies, remove_card
from tresssim.tress.engine.hand_status import distance, helps
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.engine.table import Table, buildable, fewest_cards_against, nearly_buildable

_Near = tuple[int, int]  # the starts of the runs that are two cards short, and one


@helper
def wants(me: Player, table: Table, rules: RuleRecord, card: int, is_free: bool) -> bool:
    goal = rules.ladder[me.contract]
    is_short_of_cards = me.hand.size + (not me.has_drawn) < goal.size
    is_down = table.seats[me.seat].is_down
    if is_free or is_down or is_short_of_cards or not steady.may_gamble(table, rules):
        return steady.wants(me, table, rules, card, is_free)
    missing = distance(me, table, rules)
    if missing == 0:
        return False
    if me.all_at_once:
        return _has_room_to_buy(me, table) and helps(me, table, rules, card)
    if helps(me, table, rules, card):
        return True
    need = (
        0.2 * min(missing, 4)
        + 2.3 * (table.meld_count > 0)
        + 3.2 * (fewest_cards_against(table, me.seat, rules) <= 3)
        + 2.8 * could_end_suddenly(me, table, rules)
        + 1.5 * me.has_drawn
    )
    cost = 0.5 * (me.hand.size - goal.size) + 2.4 - 1.5 * (buildable(table) >> card & 1)
    buys_left = min(table.seats[me.seat].buys_left, 3)
    return me.style.eagerness * (need + 1.7 * buys_left) * rules.buy_penalty / 2 > cost


@helper
def _has_room_to_buy(me: Player, table: Table) -> bool:
    """On the last contract a buy pays only if other melds can take the extra cards."""
    room = 2.3 * popcount(table.set_ranks) + 0.5 * table.runs.count
    return me.style.eagerness * room > 0.5 + 1.5 * table.seats[me.seat].buys


@helper
def least_promising(me: Player, table: Table, rules: RuleRecord, cards: int) -> int:
    """Counting lost outs takes a search and only adds worth, so it waits until it could matter."""
    if cards & (cards - 1) == 0:
        return lowest_bit(cards)
    note_seen(me, table, rules)
    _note_worths(me, table, rules, cards, 0)
    uncounted = _may_lose_outs(me, table, rules)
    while True:
        card = _least_worth(me, cards)
        if not uncounted >> card & 1:
            return card
        uncounted &= ~(1 << card)
        outs = _outs_lost(me, rules, card)
        if outs == 0:
            return card
        _note_worths(me, table, rules, 1 << card, outs)


@helper
def _least_worth(me: Player, cards: int) -> int:
    worst, least = 0, 1e9
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if me.worths[card] < least:
            worst, least = card, me.worths[card]
    return worst


@helper
def _note_worths(me: Player, table: Table, rules: RuleRecord, cards: int, outs_lost: int) -> None:
    """What it is worth to keep each of these cards, if so many outs would go with it."""
    is_down, goal = table.seats[me.seat].is_down, rules.ladder[me.contract]
    collected, unwanted = read_opponents(me, table, rules)
    fits, nearly_fits = buildable(table), nearly_buildable(table)
    per_point = (
        0.5 if steady.fears_points(me, table, rules) else 0.05 if table.meld_count else 0.015
    )
    set_share = 1 - goal.run_count / goal.meld_count
    of_held = of_spare = 0, 0
    if goal.run_count and not is_down:
        of_held = _nearly_full(me.hand.naturals.copies.once, goal.melds[0].size)
        of_spare = _nearly_full(me.status.spare, goal.melds[0].size)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if is_down:
            worth = 3.0 * (nearly_fits >> card & 1) + _worth_once_down(me, table, rules, card)
        else:
            worth = 1.2 * (not me.status.always_spare >> card & 1)
            if outs_lost:
                worth += (0.35 + 0.6 / me.status.distance) * outs_lost
            if goal.set_places:
                worth += set_share * _promise_in_sets(me, rules, card)
            if goal.run_count:
                weight = 0.2 if me.hand.naturals.copies.twice >> card & 1 else 1.0
                worth += weight * _promise_in_runs(me, rules, card, of_held, of_spare)
            if not me.all_at_once:
                worth += 2.8 * (fits >> card & 1) + 0.75 * (nearly_fits >> card & 1)
        feeding = (0.7 if is_down else 0.1) * (collected >> card & 1) - 0.3 * (unwanted >> card & 1)
        me.worths[card] = worth + (me.style.wariness * feeding - per_point * rules.points[card])


@helper
def _may_lose_outs(me: Player, table: Table, rules: RuleRecord) -> int:
    if table.seats[me.seat].is_down or not me.status.masks_rule_out:
        return 0
    goal, needed = rules.ladder[me.contract], ~me.status.always_spare
    if not goal.set_places:
        return needed
    # A card that no best plan needs can only spoil the outs of a set: those of its own rank, unless
    # the sets can be grouped in another way.
    for_sets = cards_of_ranks(ALL_RANKS & ~ranks_of(~me.status.useful))
    return needed | (for_sets if goal.grouping_count == 1 or not for_sets else ALL_CARDS)


@helper
def _worth_once_down(me: Player, table: Table, rules: RuleRecord, card: int) -> float:
    """A card may yet follow a neighbour onto a run, or go on a set that is still to be laid."""
    rank = card & RANK_BITS
    return (
        0.8 * (neighbours(nearly_buildable(table)) >> card & 1)
        + 0.3 * (neighbours(me.hand.naturals.copies.once) >> card & 1)
        + 0.35 * me.hand.of_rank[rank]
        + 0.06 * live_copies(me, rules, cards_of_ranks(1 << rank))
    )


@helper
def _outs_lost(me: Player, rules: RuleRecord, card: int) -> int:
    """The live cards that would stop being useful if this one went."""
    goal = rules.ladder[me.contract]
    remove_card(me.hand, card)
    fill_contract(me.filling, me.hand.naturals, goal, me.status.filled, goal.size, True)
    add_card(me.hand, card, rules.wild_cards)
    return live_copies(me, rules, me.status.useful & ~me.filling.useful)


@helper
def _promise_in_sets(me: Player, rules: RuleRecord, card: int) -> float:
    same_rank = cards_of_ranks(1 << (card & RANK_BITS))
    held = me.hand.of_rank[card & RANK_BITS]
    loose = count_copies(me.hand.naturals.copies, me.status.spare & same_rank)
    return (
        1.6 * (held >= 2)
        + 0.7 * (held >= 3)
        + 1.2 * (loose >= 2)
        + 0.1 * min(held, 3) * live_copies(me, rules, same_rank)
    )


@helper
def _promise_in_runs(
    me: Player, rules: RuleRecord, card: int, of_held: _Near, of_spare: _Near
) -> float:
    """By the runs through this card: how many there are, and how full."""
    run = rules.ladder[me.contract].melds[0]
    starts = run_cards(card_above(card, RANK_COUNT + 1 - run.size), run.size) & run.starts
    lacking = neighbours(1 << card) & ~me.hand.naturals.copies.once
    return (
        0.12 * popcount(starts)
        + (0.5 * popcount(starts & of_held[0]) + 1.4 * popcount(starts & of_held[1]))
        + (0.55 * popcount(starts & of_spare[0]) + 1.25 * popcount(starts & of_spare[1]))
        + 0.2 * live_copies(me, rules, lacking)
    )


@helper
def _nearly_full(cards: int, size: int) -> _Near:
    fills = count_fills(cards, size)
    return with_fill(fills, size - 2), with_fill(fills, size - 1)
