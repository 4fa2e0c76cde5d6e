"""What a player with a good memory knows from the cards that everyone has seen."""

from tresssim.jit import helper
from tresssim.jit.intrinsics import popcount
from tresssim.jit.records import copy_record
from tresssim.tress.engine.boards import cards_of_ranks, neighbours, ranks_of
from tresssim.tress.engine.hand import add_copies, count_copies
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.table import Table


@helper
def note_seen(me: Player, table: Table, rules: RuleRecord) -> None:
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
def live_copies(me: Player, rules: RuleRecord, cards: int) -> int:
    """After `note_seen`: the unseen copies of the natural cards among these."""
    cards &= ~rules.wild_cards
    return rules.decks * popcount(cards) - count_copies(me.seen, cards)


@helper
def read_opponents(me: Player, table: Table, rules: RuleRecord) -> tuple[int, int]:
    """The cards that opponents who are not down seem to collect, and those they have let go."""
    collected = unwanted = 0
    for seat in range(rules.players):
        public = table.seats[seat]
        if seat == me.seat or public.is_down:
            continue
        goal = rules.ladder[public.contract]
        if goal.set_places:
            collected |= cards_of_ranks(ranks_of(public.picked_up))
            unwanted |= cards_of_ranks(ranks_of(public.discarded))
        if goal.run_count:
            collected |= neighbours(public.picked_up)
            unwanted |= public.discarded
    return collected, unwanted


@helper
def could_end_suddenly(me: Player, table: Table, rules: RuleRecord) -> bool:
    """Whether an opponent who is not down would have few cards left on laying down."""
    for seat in range(rules.players):
        public = table.seats[seat]
        is_last = public.contract == rules.contract_count - 1
        surplus = public.cards - rules.ladder[public.contract].size
        if seat != me.seat and not public.is_down and not is_last and surplus <= 3:
            return True
    return False
