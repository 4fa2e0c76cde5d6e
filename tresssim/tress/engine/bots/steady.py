"""`steady`: a sound player who looks at its own hand and at the melds, and counts nothing.

It keeps the cards with most promise, weighs a buy against its extra cards, and sheds costly cards
once someone is down.
"""

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit
from tresssim.tress.engine.boards import cards_of_ranks, neighbours, one_rank_down, one_rank_up
from tresssim.tress.engine.hand_status import distance, helps
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.table import Table, buildable, fewest_cards_against, nearly_buildable

# With a meld on the table the round may end soon, which is like being this many cards further off.
_HURRY = 3
# With fewer cards than this to draw from, buying for luck only starves the round.
_SCARCE = 30


@helper
def wants(me: Player, table: Table, rules: RuleRecord, card: int, is_free: bool) -> bool:
    if table.seats[me.seat].is_down:
        return (buildable(table) | rules.wild_cards) >> card & 1 != 0
    if me.all_at_once and not is_free:
        return me.hand.size + (not me.has_drawn) < rules.ladder[me.contract].size
    return (not is_free and _gambles(me, table, rules)) or helps(me, table, rules, card)


@helper
def is_scarce(table: Table) -> bool:
    return table.circulating < _SCARCE


@helper
def _gambles(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Whether to buy any card, for the sake of those that come with it.

    They are draws ahead of time, and cost what any card beyond the contract does: it has to be
    built away.
    """
    missing = distance(me, table, rules)
    need = missing + _HURRY * (table.meld_count > 0)
    surplus = me.hand.size + 1 + rules.buy_penalty - rules.ladder[me.contract].size
    # Where points decide the game, extra cards cost more than they bring.
    eagerness = 0.0 if is_scarce(table) or rules.points_decide else me.style.eagerness
    return missing > 0 and eagerness * need * rules.buy_penalty >= surplus


@helper
def least_promising(me: Player, table: Table, rules: RuleRecord, cards: int) -> int:
    """The card to throw, of these. Each reason to keep a card narrows the choice in turn."""
    if fears_points(me, table, rules):
        cards = costliest(cards, rules)
    goal, naturals = rules.ladder[me.contract], me.hand.naturals
    is_down = table.seats[me.seat].is_down
    if not is_down:
        cards = keep(cards, ~me.status.always_spare)
    if not is_down and goal.set_places:
        for count in range(3, 0, -1):
            cards = keep(cards, cards_of_ranks(naturals.more_than[count]))
    single = ~naturals.copies.twice if goal.run_count and not is_down else 0
    if single:
        loose, held = me.status.spare, naturals.copies.once
        cards = keep(cards, single & neighbours(loose))
        cards = keep(cards, single & neighbours(held))
        cards = keep(cards, single & _next_but_one(loose))
        cards = keep(cards, single & _next_but_one(held))
    cards = keep(cards, buildable(table))
    cards = keep(cards, single)
    cards = keep(cards, nearly_buildable(table))
    return lowest_bit(costliest(cards, rules) if table.meld_count else cards)


@helper
def fears_points(me: Player, table: Table, rules: RuleRecord) -> bool:
    return table.meld_count > 0 and fewest_cards_against(table, me.seat, rules) <= me.style.caution


@helper
def keep(cards: int, kept: int) -> int:
    """The cards that are not to be kept, unless that leaves nothing to throw."""
    return cards & ~kept if cards & ~kept else cards


@helper
def _next_but_one(cards: int) -> int:
    return one_rank_down(one_rank_down(cards)) | one_rank_up(one_rank_up(cards))


@helper
def costliest(cards: int, rules: RuleRecord) -> int:
    found = cards
    for tier in range(rules.cost_tiers - 1, -1, -1):
        found = cards & rules.cards_by_cost[tier] or found
    return found
