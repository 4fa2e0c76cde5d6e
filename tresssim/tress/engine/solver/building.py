"""The step of the layout search that builds the rest of the hand onto the melds.

Sets take every card of their ranks, so the only choice is which runs to lengthen, and how far.
A closed set (a par under `build_on_pairs=false`) leaves its rank's other cards to the runs.
"""

from tresssim.jit import helper, lanes, part
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.tress.engine.boards import (
    ACES,
    RANK_BITS,
    RANK_COUNT,
    SUIT_BITS,
    cards_of_ranks,
    longest_suit,
    one_rank_down,
    one_rank_up,
    ranks_of,
    run_cards,
)
from tresssim.tress.engine.contract_record import NO_LIMIT, ContractRecord
from tresssim.tress.engine.hand import Copies, Hand, count_copies, take_rank, take_run
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.going_out import is_within, note_progress, price_choice
from tresssim.tress.engine.solver.plans import NO_CARD, Layout, Plan, branch, drop
from tresssim.tress.engine.solver.spacing import crowding, places_of
from tresssim.tress.engine.solver.suits import add_up, note_cards
from tresssim.tress.engine.table import (
    Table,
    grow_run,
    next_above,
    next_below,
    room_above,
    room_below,
)


@helper
def within_reach(plan: Plan, holes: int) -> int:
    """Every card that the runs could grow to with so many holes, and perhaps more.

    No run grows past a card that was left in the hand: the plan that took it is better.
    """
    if plan.runs.count == 0 or holes < 0:
        return 0
    held, passable = plan.rest.copies.once, ~plan.leftover_cards
    below, above = plan.runs.below, plan.runs.above
    holes = min(holes, RANK_COUNT)
    passed_below = passed_above = 0
    while True:
        through = held
        if not (below & ~passed_below | above & ~passed_above) & held:
            if holes == 0:
                return below | above
            through, holes = passable, holes - 1
        passed_below, passed_above = below, above
        below |= one_rank_down(below & through)
        above |= one_rank_up(above & through)


@helper
def fewest_leftover(
    layout: Layout, plan: Plan, goal: ContractRecord, set_ranks: int, rules: RuleRecord
) -> int:
    """A lower bound on the cards that stay in the hand, while melds remain to be placed."""
    holes = layout.max_holes - plan.holes - layout.holes_from[plan.meld]
    homeless = ~within_reach(plan, holes) & ~cards_of_ranks(set_ranks | plan.own_ranks)
    runs_left = max(0, goal.run_count - plan.meld)
    sets_left = goal.meld_count - plan.meld - runs_left
    # A run may have an ace at both ends. Polishing is only a try, and bots' moves rest on it.
    has_two_ends = rules.longest_run > RANK_COUNT and not layout.is_polishing
    second_aces = plan.rest.copies.twice & ACES if has_two_ends else 0
    longest = longest_suit(
        plan.rest.copies.once & homeless | (second_aces & homeless) << RANK_COUNT
    )
    # The sets can do no better than the commonest ranks.
    ranks = lanes.spread(ranks_of(plan.rest.copies.once & homeless))
    held = lanes.popcounts(lanes.both(lanes.load(plan.rest.more_than), ranks))
    in_sets = lanes.total(lanes.minimum(held, lanes.spread(sets_left)))
    return count_copies(plan.rest.copies, homeless) - runs_left * longest - in_sets


@part
def may_go_out(layout: Layout, plan: Plan, goal: ContractRecord, rules: RuleRecord) -> bool:
    """Whether the count by suits leaves this plan any hope of keeping within its budgets."""
    count, copies = layout.count, plan.rest.copies
    most_holes, most_left = layout.max_holes - plan.holes, layout.max_leftover - plan.leftover
    to_come = max(0, goal.run_count - plan.meld)
    while plan.choice < count.choice_count and plan.own_ranks & ~count.choices[plan.choice]:
        plan.choice += 1
    if plan.choice == count.choice_count or goal.run_count < plan.meld < goal.meld_count:
        return plan.choice < count.choice_count
    note_progress(count, plan.runs, to_come, plan.suits, goal, rules)
    if plan.meld == goal.meld_count:
        note_cards(count.sums, copies, plan.rest.more_than[0])
        add_up(count.sums, count.table_ranks | plan.own_ranks, 0, rules)
        return is_within(count.sums.total, most_holes, most_left)
    while plan.choice < count.choice_count:
        holes = price_choice(count, copies, count.choices[plan.choice], goal, to_come, rules)
        if is_within(count.sums.total, most_holes - holes, most_left):
            return True
        plan.choice += 1
    return False


@helper
def _leave(plan: Plan, cards: int) -> None:
    """Let every remaining copy of these cards stay in the hand."""
    copies: Copies = plan.rest.copies
    plan.leftover += count_copies(copies, cards)
    plan.leftover_cards |= copies.once & cards
    copies.once &= ~cards
    copies.twice &= ~cards
    copies.thrice &= ~cards
    copies.four_times &= ~cards


@helper
def is_built(
    layout: Layout, plan: Plan, hand: Hand, goal: ContractRecord, table: Table, rules: RuleRecord
) -> bool:
    """Whether the plan is complete and within budget. If a card is left to build, it is chosen."""
    _choose_card(layout, plan, table.set_ranks)
    if plan.card == NO_CARD and not layout.has_set:
        plan.leftover += _wilds_without_room(plan, hand, goal, rules)
    return plan.card == NO_CARD and plan.leftover <= layout.max_leftover


@helper
def _wilds_without_room(plan: Plan, hand: Hand, goal: ContractRecord, rules: RuleRecord) -> int:
    runs, room = plan.runs, 0
    for run in range(runs.count):
        places = rules.longest_run - runs.length[run]
        if goal.wilds_apart:
            wilds, top = plan.wild_places[run], runs.length[run] - 1
            below = room_below(runs, run, rules) > 0 and not wilds & 1
            above = room_above(runs, run, rules) > 0 and not wilds >> top & 1
            places = min(places, int(below) + int(above))
        room += places
    return max(0, hand.wilds - plan.holes - room)


@helper
def _choose_card(layout: Layout, plan: Plan, set_ranks: int) -> None:
    """Pick the next card to build, if any is left, and leave those that no run can reach."""
    homeless = plan.rest.copies.once & ~cards_of_ranks(set_ranks | plan.own_ranks)
    # The ranks of closed sets, if they have cards over that no other set takes.
    surplus = plan.own_ranks & ~plan.open_ranks & ~set_ranks & plan.rest.more_than[0]
    reach = within_reach(plan, layout.max_holes - plan.holes) if homeless | surplus else 0
    _leave(plan, homeless & ~reach)
    cards = homeless & reach
    if surplus:
        hopeful = plan.rest.copies.once & cards_of_ranks(surplus) & reach & ~plan.unbuilt
        _leave_surplus(plan, surplus & ~ranks_of(hopeful))
        cards |= hopeful
    plan.card = lowest_bit(cards) if cards else NO_CARD
    plan.run = 0


@helper
def _leave_surplus(plan: Plan, ranks: int) -> None:
    """Let the cards that are over of these ranks stay. Their suits are still the sets' to pick."""
    plan.leftover_cards |= plan.rest.copies.once & cards_of_ranks(ranks)
    while plan.rest.more_than[0] & ranks:
        take_rank(plan.rest, lowest_bit(plan.rest.more_than[0] & ranks), 1)
        plan.leftover += 1


@helper
def build_card(layout: Layout, plan: Plan, goal: ContractRecord, rules: RuleRecord) -> None:
    """Branch on the next run that could take the chosen card; after the last, let it stay."""
    card, runs = plan.card, plan.runs
    for run in range(plan.run, runs.count):
        if not (runs.low[run] ^ card) & SUIT_BITS:
            plan.run = run + 1
            steps = _ranks_between(card, next_below(runs, run)) + 1
            if steps <= room_below(runs, run, rules):
                _lengthen(layout, plan, goal, rules, run, card, steps, False)
            first = next_above(runs, run)
            steps = _ranks_between(first, card) + 1
            if steps <= room_above(runs, run, rules):
                _lengthen(layout, plan, goal, rules, run, first, steps, True)
            return
    if plan.own_ranks >> (card & RANK_BITS) & 1:
        plan.unbuilt |= 1 << card  # another suit of its rank may be the better one to build
        plan.card = NO_CARD
    elif (runs.below | runs.above) >> card & 1:
        drop(layout)  # a card that fits as it is never gains by staying
    else:
        _leave(plan, 1 << card)
        plan.card = NO_CARD


@helper
def _ranks_between(low: int, high: int) -> int:
    steps = (high & RANK_BITS) - (low & RANK_BITS)
    return steps + RANK_COUNT if steps < 0 else steps


@helper
def _lengthen(
    layout: Layout, plan: Plan, goal: ContractRecord, rules: RuleRecord, run: int, first: int,
    steps: int, upward: bool,
) -> None:  # fmt: skip
    places = run_cards(first, steps)
    taken = places & plan.rest.copies.once & cards_of_ranks(plan.rest.more_than[0])
    holes = plan.holes + steps - popcount(taken)
    if holes <= layout.max_holes and not places & plan.leftover_cards:
        child = layout.stack[branch(layout, plan)]
        child.holes = holes
        grow_run(child.runs, run, plan.runs.low[run] if upward else first, steps, rules)
        if goal.wilds_apart:
            _add_holes(child, goal, run, places_of(places & ~taken, first, steps), steps, upward)
            child.may_yield, child.lengthened = taken & ~(1 << plan.card), run
        take_run(child.rest, taken & ~child.may_yield)
        if child.excess > layout.max_excess:
            drop(layout)


@helper
def _add_holes(
    plan: Plan, goal: ContractRecord, run: int, added: int, steps: int, upward: bool
) -> None:
    """Note the holes among the places just added to a run, and those that no wild may fill."""
    low, before = plan.runs.low[run], plan.wild_places[run] << (0 if upward else steps)
    added <<= plan.runs.length[run] - steps if upward else 0
    plan.wild_places[run] = before | added
    plan.excess += crowding(before | added, low, goal) - crowding(before, low, goal)
    if added & places_of(goal.wild_ranks, low, RANK_COUNT + 1) & (before << 1 | before >> 1):
        plan.excess = NO_LIMIT  # no real card could keep these two apart


@part
def yield_or_build(layout: Layout, plan: Plan, goal: ContractRecord) -> None:
    """Decide one more card of the last stretch built: take it, or else let a wild stand in."""
    run, card = plan.lengthened, plan.may_yield & -plan.may_yield
    plan.may_yield ^= card
    low, holes = plan.runs.low[run], plan.wild_places[run]
    more_holes = holes | places_of(card, low, plan.runs.length[run])
    if crowding(more_holes, low, goal) > crowding(holes, low, goal):
        take_run(plan.rest, card)
        return
    take_run(layout.stack[branch(layout, plan)].rest, card)
    plan.wild_places[run] = more_holes
    plan.holes += 1
