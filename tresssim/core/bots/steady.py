"""`steady`: a sound player who looks at its own hand and at the melds.

It keeps the cards with most promise, weighs a buy against its extra cards, and sheds costly cards
once someone is down.
"""

from tresssim.core.boards import RANK_BITS, cards_of_ranks, one_rank_down, one_rank_up
from tresssim.core.hand import some_wild
from tresssim.core.outlook import distance, helps, is_spare, maybe_spare
from tresssim.core.player import Player
from tresssim.core.sheet import Sheet
from tresssim.core.table import Table, buildable
from tresssim.jit import helper
from tresssim.jit.bits import lowest_bit


@helper
def wants(me: Player, table: Table, rules: Sheet, card: int, is_free: bool) -> bool:
    if table.seats[me.seat].is_down:
        return (buildable(table) | rules.wild_cards) >> card & 1 != 0
    if me.all_at_once and not is_free:
        return me.hand.size + (not me.has_drawn) < rules.ladder[me.contract].size
    if helps(me, table, rules, card):
        return True
    return not is_free and distance(me, table, rules) * me.style.eagerness >= 3


@helper
def discard(me: Player, table: Table, rules: Sheet) -> int:
    hand = me.hand
    held = hand.naturals.copies.once
    if held == 0:
        return some_wild(hand)
    if table.seats[me.seat].is_down:
        return least_promising(me, table, rules, held)
    candidates = maybe_spare(me, table, rules)
    while candidates:
        card = least_promising(me, table, rules, candidates)
        if is_spare(me, table, rules, card):
            return card
        candidates &= ~(1 << card)
    return least_promising(me, table, rules, held)


@helper
def least_promising(me: Player, table: Table, rules: Sheet, cards: int) -> int:
    demand, hand = rules.ladder[me.contract], me.hand
    held = hand.naturals.copies.once
    is_down = table.seats[me.seat].is_down
    below, above = table.below_runs, table.above_runs
    fits = cards_of_ranks(table.set_ranks) | below | above
    nearly = one_rank_down(below) | one_rank_up(above)
    d1, u1 = one_rank_down(held), one_rank_up(held)
    d2, u2 = one_rank_down(d1), one_rank_up(u1)
    best, least = 0, 1e9
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        worth = 3.0 * (fits >> card & 1) + 1.0 * (nearly >> card & 1)
        if not is_down:
            if demand.set_places:
                worth += 4 * (hand.of_rank[card & RANK_BITS] - 1)
            if demand.run_count:
                worth += 3 * ((d1 >> card & 1) + (u1 >> card & 1))
                worth += 2 * ((d2 >> card & 1) + (u2 >> card & 1))
                worth -= 4 * (hand.naturals.copies.twice >> card & 1)
        worth -= rules.points[card] * me.style.caution * (0.1 if table.meld_count else 0.01)
        if worth < least:
            best, least = card, worth
    return best
