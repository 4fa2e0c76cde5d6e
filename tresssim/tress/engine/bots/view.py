"""What a user's compiled bot is shown: a copy of what its player could see, and the rules."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit.records import dtype_of
from tresssim.tress.model.contracts import MeldShape
from tresssim.tress.model.limits import (
    MAX_CARDS,
    MAX_CONTRACTS,
    MAX_HAND,
    MAX_MELDS,
    MAX_PLAYERS,
    MAX_TABLE_MELDS,
)
from tresssim.tress.model.rules import Rules, buy_limit, cards_dealt, wild_limit

# A contract is looked up by its number, so row 0 is empty.
_ByContract = Annotated[list[int], np.int8, MAX_CONTRACTS + 1]
_SizesByContract = Annotated[list[list[int]], np.int8, MAX_CONTRACTS + 1, MAX_MELDS]
_Handicaps = Annotated[list[int], np.int8, MAX_PLAYERS]
_LONGEST_MELD = 13


class ShownRules(Protocol):
    # As in `Rules`:
    decks: int
    jokers: int
    buy_penalty: int
    max_hand: int
    run_gap: int
    out_at_once_bonus: int
    distinct_sets: bool
    distinct_run_suits: bool
    run_overlap: bool
    adjacent_wilds: bool
    buys_carry_over: bool
    buy_when_down: bool
    free_discard: bool
    free_discard_when_down: bool
    build_same_turn: bool
    build_on_pairs: bool
    swap_wilds: bool
    new_melds: bool
    last_discard: bool
    # Turned into numbers:
    contracts: int
    max_reshuffles: int  # -1 for no limit
    sets: _SizesByContract  # the sizes of each contract's sets, and then zeros
    runs: _SizesByContract
    hand_sizes: _ByContract
    buy_limits: _ByContract
    max_wilds: Annotated[list[int], np.int8, _LONGEST_MELD + 1]  # by the size of the meld
    head_start: _Handicaps
    dealt_wilds: _Handicaps
    # True where an option has this value:
    ace_low: bool  # or `both`, or `wrap`
    ace_high: bool  # the same
    ace_wrap: bool
    first_to_ask: bool
    forced: bool
    whole_hand: bool
    advance_everyone: bool
    fewest_points: bool
    starter_last_out: bool
    starter_fixed: bool


def write_shown_rules(shown: ShownRules, rules: Rules) -> None:
    names = dtype_of(ShownRules).names or ()
    for name in names[: names.index("contracts")]:
        setattr(shown, name, getattr(rules, name))
    shown.contracts = len(rules.ladder)
    shown.max_reshuffles = -1 if rules.max_reshuffles is None else rules.max_reshuffles
    for number, contract in enumerate(rules.ladder, 1):
        shown.sets[number][: len(contract.sets)] = contract.sets
        shown.runs[number][: len(contract.runs)] = contract.runs
        shown.hand_sizes[number] = cards_dealt(rules, number)
        shown.buy_limits[number] = buy_limit(rules, number)
    for size in range(2, _LONGEST_MELD + 1):
        shown.max_wilds[size] = wild_limit(MeldShape("set" if size == 2 else "run", size), rules)
    shown.head_start[: rules.players] = rules.head_start or [1] * rules.players
    shown.dealt_wilds[: len(rules.dealt_wilds)] = rules.dealt_wilds
    shown.ace_low, shown.ace_high = rules.ace != "high", rules.ace != "low"
    shown.ace_wrap = rules.ace == "wrap"
    shown.first_to_ask = rules.buy_priority == "first_to_ask"
    shown.forced = rules.lay_down == "forced"
    shown.whole_hand = rules.last_round == "whole_hand"
    shown.advance_everyone = rules.advance == "everyone"
    shown.fewest_points = rules.winner == "fewest_points"
    shown.starter_last_out = rules.starter == "last_out"
    shown.starter_fixed = rules.starter == "fixed"


_ByCard = Annotated[list[int], np.int8, 64]
_BySeat = Annotated[list[int], np.int64, MAX_PLAYERS]
_ByMeld = Annotated[list[int], np.int8, MAX_TABLE_MELDS]

# The parts that take time to fill in, as bits. HELPS_OFFERED is `helps` for the card on offer.
HAND, HELPS, HELPS_OFFERED, SPARE, WILD, BUILDABLE = 1, 2, 4, 8, 16, 32
POINTS, SEEN, MELDS, DISCARDS, PICKUPS, RULES = 64, 128, 256, 512, 1024, 2048
EVERYTHING = -1
PART_OF_FIELD = {
    "hand": HAND,
    "helps": HELPS,
    "spare": SPARE,
    "wild": WILD,
    "buildable": BUILDABLE,
    "points": POINTS,
    "seen": SEEN,
    **dict.fromkeys(["meld_owner", "meld_is_run", "meld_start", "meld_size", "meld_cards"], MELDS),
    "discards": DISCARDS,
    "seat_bought": PICKUPS,
    "seat_taken": PICKUPS,
    "rules": RULES,
}


class View(Protocol):
    """The game as one player sees it. A card is a number below 64, and indexes the card tables."""

    hand: Annotated[list[int], np.int64, MAX_HAND]  # the first `cards` entries are the hand
    cards: int
    distance: int  # 0 once down
    contract: int  # its number on the ladder
    whole_hand: bool  # the contract must be laid down and built away in one turn
    is_down: bool
    is_free: bool  # the card on offer may be taken in place of a draw, with no penalty
    buys_left: int
    turn: int  # of the round, counting every player's
    random: float  # from 0 up to 1, fresh for each question and fixed by the seed
    helps: _ByCard  # one more of it lowers the distance
    spare: _ByCard  # it is held, and one can go without raising the distance
    wild: _ByCard
    buildable: _ByCard  # it fits a meld on the table
    points: Annotated[list[int], np.int64, 64]
    seen: Annotated[list[int], np.int64, 64]  # copies of a natural card in melds and discards
    seat: int
    players: int
    seat_cards: _BySeat
    seat_contract: _BySeat
    seat_points: _BySeat
    seat_is_down: Annotated[list[int], np.int8, MAX_PLAYERS]
    seat_buys: _BySeat  # in this round
    seat_buys_left: _BySeat
    seat_bought: Annotated[list[list[int]], np.int8, MAX_PLAYERS, MAX_HAND]  # in order
    seat_taken: Annotated[list[list[int]], np.int16, MAX_PLAYERS, 64]  # free discards, by card
    melds: int  # on the table
    meld_owner: _ByMeld
    meld_is_run: _ByMeld
    meld_start: _ByMeld  # the card that a run's lowest place stands for; a card of a set's rank
    meld_size: _ByMeld
    meld_cards: Annotated[list[list[int]], np.int8, MAX_TABLE_MELDS, MAX_HAND]  # low to high
    discard_count: int
    discards: Annotated[list[int], np.int8, MAX_CARDS]  # from the bottom up
    reshuffles: int  # in this round
    rules: ShownRules
