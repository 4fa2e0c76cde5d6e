"""`sharp` and `adept`: they count the cards, and score each buy and discard as a weighted sum.

`weights.py` explains the features. Stored games rest on the order of each sum, since rounding
decides near-ties: add a new feature at the end.
"""

import numpy as np

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.jit.records import copy_record
from tresssim.jit.streams import random_below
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
from tresssim.tress.engine.bots.weights import BuyWeights, DownWeights, KeepWeights, Weights
from tresssim.tress.engine.hand import add_card, add_copies, count_copies, remove_card
from tresssim.tress.engine.hand_status import distance, helps, note_shortfall, weights_of
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.engine.table import (
    Table,
    buildable,
    every_seat,
    fewest_cards_against,
    nearly_buildable,
)
from tresssim.tress.model.cards import SUIT_STRIDE

_Near = tuple[int, int]  # the starts of the runs that are two cards short, and one
_NEARLY_OUT = 3  # cards


@helper
def _shortfall(me: Player, rules: RuleRecord) -> int:
    """Count the cards that the contract itself lacks, whatever else the hand must get rid of."""
    return max(rules.ladder[me.contract].size - me.hand.wilds - me.status.filled, 0)


@helper
def _cards_short(me: Player, rules: RuleRecord) -> int:
    return min(_shortfall(me, rules) if me.status.must_place else me.status.distance, 4)


@helper
def aims_at_contract(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Whether a hand that must go out at once leaves its extra cards to melds yet to come."""
    if not weights_of(me, rules).contract_first or distance(me, table, rules) == 0:
        return False
    return me.status.must_place > 0 and _shortfall(me, rules) > 0


@helper
def wants(me: Player, table: Table, rules: RuleRecord, card: int, is_free: bool) -> bool:
    if is_free and aims_at_contract(me, table, rules):
        return is_helpful(me, table, rules, card)
    if is_free or not weighs_buy(me, table, rules):
        return steady.wants(me, table, rules, card, is_free)
    weights = weights_of(me, rules)
    # The distance to going out is dear to count, and most offers are refused whatever it is.
    if weights.contract_first and _refuses_even_a_help(me, table, rules, card):
        return False
    if distance(me, table, rules) == 0:
        return False
    is_help = me.all_at_once or helps(me, table, rules, card)
    if is_help and weights.buys_every_help:
        return True
    if (
        buy_margin(me, table, rules, card, weights.helpful if is_help else weights.gamble, is_help)
        <= 0
    ):
        return False
    # On the last contract it may take a search to tell whether a card helps, so that comes last.
    return (
        not me.all_at_once
        or buy_margin(me, table, rules, card, weights.gamble, False) > 0
        or is_helpful(me, table, rules, card)
    )


@helper
def _refuses_even_a_help(me: Player, table: Table, rules: RuleRecord, card: int) -> bool:
    """Whether a hand that holds its contract, and is not yet assessed, will not buy."""
    if not me.status.is_stale or _shortfall(me, rules) > 1 or note_shortfall(me, rules, False):
        return False
    weights = weights_of(me, rules).helpful
    return me.status.must_place > 0 and buy_margin(me, table, rules, card, weights, True) <= 0


@helper
def weighs_buy(me: Player, table: Table, rules: RuleRecord) -> bool:
    is_short_of_cards = me.hand.size + (not me.has_drawn) < rules.ladder[me.contract].size
    is_plain = table.seats[me.seat].is_down or is_short_of_cards or steady.is_scarce(table)
    return not (is_plain or weights_of(me, rules).buys_as_steady)


@helper
def is_helpful(me: Player, table: Table, rules: RuleRecord, card: int) -> bool:
    if not aims_at_contract(me, table, rules):
        return helps(me, table, rules, card)
    if rules.wild_cards >> card & 1:
        return True
    goal, more = rules.ladder[me.contract], me.status.filled + 1
    add_card(me.hand, card, rules.wild_cards)
    fill_contract(me.filling, me.hand.naturals, goal, more, more, False)
    remove_card(me.hand, card)
    return me.filling.filled >= 0


@helper
def buy_margin(
    me: Player, table: Table, rules: RuleRecord, card: int, w: BuyWeights, is_help: bool
) -> float:
    """Weigh a buy. Above zero, the bot wants it."""
    eagerness = me.style.eagerness if me.all_at_once or not is_help else 1.0
    if eagerness == 0 and not is_help:
        return 0.0
    goal, public, short = rules.ladder[me.contract], table.seats[me.seat], _cards_short(me, rules)
    fewest, fits = fewest_cards_against(table, me.seat, rules), buildable(table)
    furthest, sets_to_come, runs_to_come, may_end = _rivals_progress(me, table, rules)
    room = rules.max_hand - me.hand.size - (not me.has_drawn)
    usable = min(public.buys_left, room // (1 + rules.buy_penalty))
    need = (
        w.missing * short
        + w.melds_down * (table.meld_count > 0)
        + w.rival_nearly_out * (fewest <= _NEARLY_OUT)
        + w.sudden_end * may_end
        + w.has_drawn * me.has_drawn
        + w.table_sets * popcount(table.set_ranks)
        + w.table_runs * table.runs.count
        + w.buys_left * min(public.buys_left, 3)
        + w.usable_buys * min(usable, 3)
    )
    held, surplus = me.hand.naturals.copies.once, me.hand.size - goal.size
    runs = goal.run_count / goal.meld_count
    cost = w.surplus * surplus + w.base + w.fits * (fits >> card & 1) + w.buys * public.buys
    cost += (
        w.last_buy * (usable == 1)
        + w.one_short * (short == 1)
        + w.holds_contract * (short == 0)
        + runs * (w.runs + w.surplus_with_runs * surplus)
    )
    cost += (
        w.points * rules.points[card]
        + w.wild * (rules.wild_cards >> card & 1)
        + w.pairs * (1 - runs) * (me.hand.of_rank[card & RANK_BITS] > 0)
        + w.neighbour * runs * ((neighbours(held) & ~held) >> card & 1)
    )
    cost += (
        w.rivals * (rules.players - 3)
        + w.rival_last_card * (fewest <= 1)
        + w.short_in_hurry * short * (fewest <= _NEARLY_OUT)
        + w.one_short_with_melds * ((short == 1) & (table.meld_count > 0))
        + w.short_with_room * short * popcount(fits) / RANK_COUNT
    )
    cost += (
        w.sets_to_come * min(sets_to_come, 10)
        + w.runs_to_come * min(runs_to_come, 6)
        + w.ahead * (me.contract > furthest)
        + w.behind * (me.contract < furthest)
        + w.finisher * (furthest == rules.contract_count - 1)
        + w.free_discard * rules.free_discard
    )
    return (eagerness * need if is_help else eagerness * need * rules.buy_penalty / 2) - cost


@helper
def _rivals_progress(me: Player, table: Table, rules: RuleRecord) -> tuple[int, int, int, bool]:
    """Give the furthest contract, the sets and runs to come, and whether one could end it soon."""
    furthest = sets = runs = 0
    may_end = False
    for seat in range(rules.players):
        public = table.seats[seat]
        goal = rules.ladder[public.contract]
        is_coming = (seat != me.seat) & (not public.is_down)
        is_coming &= public.contract != rules.contract_count - 1
        furthest = max(furthest, public.contract * (seat != me.seat))
        sets += is_coming * (goal.meld_count - goal.run_count)
        runs += is_coming * goal.run_count
        may_end |= is_coming & (public.cards - goal.size <= _NEARLY_OUT)
    return furthest, sets, runs, may_end


@helper
def least_promising(me: Player, table: Table, rules: RuleRecord, cards: int) -> int:
    """Counting lost outs takes a search and only adds worth, so it waits until it could matter."""
    weights = weights_of(me, rules)
    if weights.is_brisk:
        if table.seats_down == every_seat(rules):
            return _first_from(_least_likely_builds(me, table, rules, cards), pick_first_suit(me))
        cards = _shortlist(me, table, rules, cards)
    if cards & (cards - 1) == 0:
        return lowest_bit(cards)
    _note_seen(me, table, rules)
    note_worths(me, table, rules, cards, weights, 0)
    counts_outs = weights.keep.outs + weights.keep.outs_when_near > 0
    uncounted = may_lose_outs(me, table, rules) if counts_outs else 0
    first_suit = pick_first_suit(me)
    while True:
        card = _first_from(_least_worth(me, cards), first_suit)
        if not uncounted >> card & 1:
            return card
        uncounted &= ~(1 << card)
        outs = outs_lost(me, rules, card)
        if outs == 0:
            return card
        note_worths(me, table, rules, 1 << card, weights, outs)


@helper
def _shortlist(me: Player, table: Table, rules: RuleRecord, cards: int) -> int:
    """Leave out the cards that would hardly ever score lowest."""
    if table.seats[me.seat].is_down:
        is_afraid = steady.fears_points(me, table, rules)
        return steady.keep(cards, 0 if is_afraid else nearly_buildable(table))
    if not me.status.is_by_fill:
        return cards
    cards = steady.keep(cards, buildable(table) if me.status.distance <= 1 else 0)
    cards = steady.keep(cards, ~me.status.always_spare)
    return steady.keep(cards, _useful_ranks(me))


@helper
def _least_likely_builds(me: Player, table: Table, rules: RuleRecord, cards: int) -> int:
    """With everyone down no meld is to come, and there is no rival to feed."""
    if steady.fears_points(me, table, rules):
        cards = steady.costliest(cards, rules)
    cards = steady.keep(cards, nearly_buildable(table))
    cards = steady.keep(cards, neighbours(nearly_buildable(table)))
    return steady.costliest(cards, rules)


@helper
def _useful_ranks(me: Player) -> int:
    """Give the cards of the ranks that help in every suit, as those of a set do."""
    return cards_of_ranks(ALL_RANKS & ~ranks_of(~me.status.useful))


@helper
def pick_first_suit(me: Player) -> int:
    """Give the lowest card of the suit that a tie goes to."""
    return SUIT_STRIDE * random_below(me.stream, 4) if me.style.draws_lots else 0


@helper
def _first_from(cards: int, first: int) -> int:
    """Give the first of these cards from `first` on, round the deck."""
    return lowest_bit(cards & -1 << first or cards)


@helper
def _least_worth(me: Player, cards: int) -> int:
    """Gather those of the cards that tie for the least worth."""
    worst, least = 0, np.inf
    while cards:
        card, worth = cards & -cards, me.worths[lowest_bit(cards)]
        cards ^= card
        worst = worst * (worth >= least) | card * (worth <= least)
        least = min(least, worth)
    return worst


@helper
def note_worths(
    me: Player, table: Table, rules: RuleRecord, cards: int, weights: Weights, outs: int
) -> None:
    """Note what it is worth to keep each of these cards, if so many outs would go with it."""
    if table.seats[me.seat].is_down:
        _note_worths_once_down(me, table, rules, cards, weights.down)
    else:
        _note_worths_before_down(me, table, rules, cards, weights.keep, outs)


@helper
def _note_worths_before_down(
    me: Player, table: Table, rules: RuleRecord, cards: int, w: KeepWeights, outs: int
) -> None:
    goal, status, copies = rules.ladder[me.contract], me.status, me.hand.naturals.copies
    collected, unwanted, for_finisher, _, has_finisher = _read_rivals(me, table, rules)
    fits, nearly_fits = buildable(table), nearly_buildable(table)
    per_point = w.points_with_melds if table.meld_count else w.points_before_melds
    per_point = w.points_in_fear if steady.fears_points(me, table, rules) else per_point
    per_point += w.points_when_far * _cards_short(me, rules) * (table.meld_count > 0)
    per_point += w.points_in_hurry * (fewest_cards_against(table, me.seat, rules) <= _NEARLY_OUT)
    per_fit = w.fits + w.fits_when_near * (_cards_short(me, rules) <= 1)
    per_fit += w.fits_with_finisher * has_finisher
    per_fit += w.fits_with_surplus * min(me.hand.size - 1 - goal.size, 3)
    set_share = 1 - goal.run_count / goal.meld_count
    of_held = of_spare = 0, 0
    if goal.run_count:
        of_held = _nearly_full(copies.once, goal.melds[0].size)
        of_spare = _nearly_full(status.spare, goal.melds[0].size)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        is_twice = copies.twice >> card & 1
        worth = w.needed * (not status.always_spare >> card & 1)
        if outs:
            worth += (w.outs + w.outs_when_near / _shortfall(me, rules)) * outs
        if goal.set_places:
            worth += set_share * _promise_in_sets(me, rules, card, w)
        if goal.run_count:
            in_runs = _promise_in_runs(me, rules, card, of_held, of_spare, w)
            worth += (0.2 if is_twice else 1.0) * in_runs
        worth += per_fit * (fits >> card & 1) + w.nearly_fits * (nearly_fits >> card & 1)
        worth += w.second_copy * is_twice
        feeding = w.collected * (collected >> card & 1) + w.unwanted * (unwanted >> card & 1)
        feeding += w.for_finisher * (for_finisher >> card & 1)
        me.worths[card] = worth + (me.style.wariness * feeding + per_point * rules.points[card])


@helper
def _note_worths_once_down(
    me: Player, table: Table, rules: RuleRecord, cards: int, w: DownWeights
) -> None:
    """A card may yet follow a neighbour onto a run, or go on a set that is still to be laid."""
    collected, unwanted, for_finisher, sets_to_come, _ = _read_rivals(me, table, rules)
    nearly_fits, held = nearly_buildable(table), me.hand.naturals.copies.once
    per_point = w.points_in_fear if steady.fears_points(me, table, rules) else w.points_with_melds
    per_point += w.points_in_hurry * (fewest_cards_against(table, me.seat, rules) <= _NEARLY_OUT)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        rank = card & RANK_BITS
        worth = w.nearly_fits * (nearly_fits >> card & 1) + (
            w.beside_nearly * (neighbours(nearly_fits) >> card & 1)
            + w.neighbour * (neighbours(held) >> card & 1)
            + w.of_rank * me.hand.of_rank[rank]
            + w.live_rank * _live_copies(me, rules, cards_of_ranks(1 << rank))
            + w.set_to_come * (sets_to_come >> card & 1)
        )
        feeding = w.collected * (collected >> card & 1) + w.unwanted * (unwanted >> card & 1)
        feeding += w.for_finisher * (for_finisher >> card & 1)
        me.worths[card] = worth + (me.style.wariness * feeding + per_point * rules.points[card])


@helper
def may_lose_outs(me: Player, table: Table, rules: RuleRecord) -> int:
    if table.seats[me.seat].is_down:
        return 0
    if not (me.status.masks_rule_out or aims_at_contract(me, table, rules)):
        return 0
    goal, needed = rules.ladder[me.contract], ~me.status.always_spare
    if not goal.set_places:
        return needed
    # A card that no best plan needs can only spoil the outs of a set: those of its own rank, unless
    # the sets can be grouped in another way.
    for_sets = _useful_ranks(me)
    return needed | (for_sets if goal.grouping_count == 1 or not for_sets else ALL_CARDS)


@helper
def outs_lost(me: Player, rules: RuleRecord, card: int) -> int:
    """Count the live cards that would stop being useful if this one went."""
    goal = rules.ladder[me.contract]
    remove_card(me.hand, card)
    fill_contract(me.filling, me.hand.naturals, goal, me.status.filled, goal.size, True)
    add_card(me.hand, card, rules.wild_cards)
    return _live_copies(me, rules, me.status.useful & ~me.filling.useful)


@helper
def _promise_in_sets(me: Player, rules: RuleRecord, card: int, w: KeepWeights) -> float:
    same_rank = cards_of_ranks(1 << (card & RANK_BITS))
    held, live = me.hand.of_rank[card & RANK_BITS], _live_copies(me, rules, same_rank)
    loose = count_copies(me.hand.naturals.copies, me.status.spare & same_rank)
    return (
        w.pair * (held >= 2)
        + w.triple * (held >= 3)
        + w.loose_pair * (loose >= 2)
        + w.live_rank * min(held, 3) * live
        + w.useful_rank * (me.status.useful & same_rank == same_rank) * live
    )


@helper
def _promise_in_runs(
    me: Player, rules: RuleRecord, card: int, of_held: _Near, of_spare: _Near, w: KeepWeights
) -> float:
    """Judge a card by the runs through it: how many there are, and how full."""
    run, status, held = rules.ladder[me.contract].melds[0], me.status, me.hand.naturals.copies.once
    starts = run_cards(card_above(card, RANK_COUNT + 1 - run.size), run.size) & run.starts
    beside = neighbours(1 << card)
    return (
        w.runs_through * popcount(starts)
        + (
            w.two_short * popcount(starts & of_held[0])
            + w.one_short * popcount(starts & of_held[1])
        )
        + (
            w.spare_two_short * popcount(starts & of_spare[0])
            + w.spare_one_short * popcount(starts & of_spare[1])
        )
        + w.live_neighbours * _live_copies(me, rules, beside & ~held)
        + w.extends * (beside & held & ~status.spare != 0)
    )


@helper
def _nearly_full(cards: int, size: int) -> _Near:
    fills = count_fills(cards, size)
    return with_fill(fills, size - 2), with_fill(fills, size - 1)


@helper
def _note_seen(me: Player, table: Table, rules: RuleRecord) -> None:
    """Gather in `me.seen` the cards on the table, in the hand, and known to be in other hands."""
    seen, held = me.seen, me.hand.naturals.copies
    copy_record(seen, table.face_up)
    add_copies(seen, held.once)
    add_copies(seen, held.twice)
    add_copies(seen, held.thrice)
    add_copies(seen, held.four_times)
    for seat in range(rules.players):
        add_copies(seen, table.seats[seat].picked_up if seat != me.seat else 0)


@helper
def _live_copies(me: Player, rules: RuleRecord, cards: int) -> int:
    """Count the unseen copies of the natural cards among these, after `_note_seen`."""
    cards &= ~rules.wild_cards
    return rules.decks * popcount(cards) - count_copies(me.seen, cards)


@helper
def _read_rivals(me: Player, table: Table, rules: RuleRecord) -> tuple[int, int, int, int, bool]:
    """Give what rivals who are not down seem to collect, and what they have let go.

    Then come what one on the last contract collects, the ranks of the sets that seem to be coming,
    and whether any is on the last contract.
    """
    collected = unwanted = for_finisher = sets_to_come = 0
    has_finisher = False
    for seat in range(rules.players):
        public = table.seats[seat]
        if seat == me.seat or public.is_down:
            continue
        goal, theirs = rules.ladder[public.contract], 0
        if goal.set_places:
            theirs = cards_of_ranks(ranks_of(public.picked_up))
            sets_to_come |= theirs
            unwanted |= cards_of_ranks(ranks_of(public.discarded))
        if goal.run_count:
            theirs |= neighbours(public.picked_up)
            unwanted |= public.discarded
        collected |= theirs
        if public.contract == rules.contract_count - 1:
            for_finisher, has_finisher = for_finisher | theirs, True
    return collected, unwanted, for_finisher, sets_to_come, has_finisher
