"""What every player can see: the melds, the discards, and what is known of each hand."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper
from tresssim.tress.engine.boards import (
    ACES,
    ALL_CARDS,
    RANK_BITS,
    RANK_COUNT,
    card_above,
    cards_of_ranks,
    one_rank_down,
    one_rank_up,
)
from tresssim.tress.engine.hand import Copies
from tresssim.tress.engine.rule_record import NEVER, Pile, RuleRecord
from tresssim.tress.model.limits import MAX_CARDS, MAX_HAND, MAX_PLAYERS, MAX_TABLE_MELDS

MAX_RUNS = MAX_TABLE_MELDS
NO_RUN = -1

_Byte = Annotated[int, np.int8]


class Runs(Protocol):
    """The extent of some runs."""

    count: int
    below: int  # the cards that would lengthen some run downward
    above: int
    low: Annotated[list[int], np.int8, MAX_RUNS]  # the card that the lowest place stands for
    length: Annotated[list[int], np.int8, MAX_RUNS]


class MeldEntry(Protocol):
    """Where a meld's cards are kept."""

    owner: _Byte
    run: _Byte  # its index among the runs, or NO_RUN for a set
    rank: _Byte  # of a set


class Bought(Protocol):
    count: int
    cards: Annotated[list[int], np.int8, MAX_HAND]


class Seat(Protocol):
    contract: int  # an index into the ladder
    points: int
    cards: int
    buys: int  # in this round
    buys_left: int
    is_down: bool
    picked_up: int  # cards taken from the discards and not played since
    discarded: int
    kept: int  # its cards after its last turn; 0 before its first
    passed_over: int  # the cards that fitted a meld when it last had its chance to build
    bought: Bought  # in order
    taken: Annotated[list[int], np.uint8, 64]  # by card: how often it took one in place of a draw


class Table(Protocol):
    seats: Annotated[list[Seat], Seat, MAX_PLAYERS]
    turn: int
    circulating: int  # cards in the stock and the discards, between turns
    reshuffles: int
    discards: Pile  # from the bottom up
    seats_down: int  # a bit for each
    meld_count: int
    melds_to_come: int  # in the contracts of those who are not down
    melds: Annotated[list[MeldEntry], MeldEntry, MAX_TABLE_MELDS]
    set_cards: Pile  # of all the sets, as they came
    set_card_meld: Annotated[list[int], np.int8, MAX_CARDS]  # the number of the set of each
    set_ranks: int  # of the sets that take further cards
    set_meld: Annotated[list[int], np.int8, RANK_COUNT + 1]  # by rank: the number of a set of it
    runs: Runs
    run_meld: Annotated[list[int], np.int8, MAX_RUNS]
    run_cards: Annotated[list[list[int]], np.int8, MAX_RUNS, RANK_COUNT + 1]  # low to high
    face_up: Copies  # natural cards in the melds and the discards


@helper
def next_seat(seat: int, rules: RuleRecord) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


@helper
def every_seat(rules: RuleRecord) -> int:
    return (1 << rules.players) - 1


@helper
def top_discard(table: Table) -> int:
    return table.discards.cards[table.discards.count - 1]


@helper
def room_below(runs: Runs, run: int, rules: RuleRecord) -> int:
    if rules.runs_wrap:
        return RANK_COUNT - runs.length[run]
    return (runs.low[run] & RANK_BITS) - rules.lowest_place


@helper
def room_above(runs: Runs, run: int, rules: RuleRecord) -> int:
    if rules.runs_wrap:
        return RANK_COUNT - runs.length[run]
    return rules.place_limit - (runs.low[run] & RANK_BITS) - runs.length[run]


@helper
def next_below(runs: Runs, run: int) -> int:
    return card_above(runs.low[run], RANK_COUNT - 1)


@helper
def next_above(runs: Runs, run: int) -> int:
    return card_above(runs.low[run], runs.length[run])


@helper
def takes_wild(table: Table, run: int, upward: bool, rules: RuleRecord) -> bool:
    runs = table.runs
    room = room_above(runs, run, rules) if upward else room_below(runs, run, rules)
    end = table.run_cards[run][runs.length[run] - 1 if upward else 0]
    return room > 0 and (rules.adjacent_wilds or not rules.wild_cards >> end & 1)


@helper
def add_run(runs: Runs, low: int, length: int, rules: RuleRecord) -> None:
    run = runs.count
    runs.low[run], runs.length[run], runs.count = low, length, run + 1
    _note_ends(runs, run, rules)


@helper
def grow_run(runs: Runs, run: int, low: int, steps: int, rules: RuleRecord) -> None:
    """Add so many places to a run, whose lowest is then `low`."""
    runs.low[run] = low
    runs.length[run] += steps
    note_open_ends(runs, rules)


@helper
def note_open_ends(runs: Runs, rules: RuleRecord) -> None:
    runs.below = runs.above = 0
    _note_ends(runs, 0, rules)


@helper
def _note_ends(runs: Runs, first: int, rules: RuleRecord) -> None:
    """Add the cards that would lengthen the runs from `first` on."""
    lows = nexts = 0
    if rules.runs_wrap:
        for run in range(first, runs.count):
            has_room = runs.length[run] < RANK_COUNT
            lows |= has_room << runs.low[run]
            nexts |= has_room << next_above(runs, run)
    else:
        for run in range(first, runs.count):
            lows |= 1 << runs.low[run]
            nexts |= 1 << runs.low[run] + runs.length[run]
        lows &= ~(ACES << rules.lowest_place)
        nexts &= ~(ACES << rules.place_limit)
        nexts = nexts & ALL_CARDS | nexts >> RANK_COUNT & ACES
    runs.below |= one_rank_down(lows)
    runs.above |= nexts


@helper
def buildable(table: Table) -> int:
    """The natural cards that fit some meld as it lies."""
    return cards_of_ranks(table.set_ranks) | table.runs.below | table.runs.above


@helper
def nearly_buildable(table: Table) -> int:
    """The cards that one more card, or a wild, would join to a run."""
    return one_rank_down(table.runs.below) | one_rank_up(table.runs.above)


@helper
def fewest_cards_against(table: Table, seat: int, rules: RuleRecord) -> int:
    """The smallest hand among the opponents who are down; a full hand and more if none is."""
    fewest, others = rules.max_hand + 99, table.seats_down & ~(1 << seat)
    for other in range(rules.players):
        fewest = min(fewest, table.seats[other].cards + NEVER * (~others >> other & 1))
    return fewest
