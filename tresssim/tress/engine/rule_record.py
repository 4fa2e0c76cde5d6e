"""The rules as one record. They are data to the kernels, so a house rule compiles nothing."""

from collections.abc import Sequence
from typing import Annotated, Protocol

import numpy as np

from tresssim.jit.records import new_record
from tresssim.tress.engine.boards import RANK_COUNT
from tresssim.tress.engine.bots.view import ShownRules, write_shown_rules
from tresssim.tress.engine.contract_record import (
    ContractRecord,
    ExtraMeldGoals,
    write_contract,
    write_extra_meld_goals,
)
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import (
    MAX_CARDS,
    MAX_CONTRACTS,
    MAX_PLAYERS,
    MAX_ROUNDS,
)
from tresssim.tress.model.rules import (
    Rules,
    buy_limit,
    card_points,
    cards_dealt,
    full_deck,
    is_wild,
    run_bounds,
)

ROTATE, LAST_OUT, FIXED = range(3)
NEVER = 1 << 30  # a count that no round reaches

_ByContract = Annotated[list[int], np.int8, MAX_CONTRACTS]


class Pile(Protocol):
    count: int
    cards: Annotated[list[int], np.int8, MAX_CARDS]


class RuleRecord(Protocol):
    players: int
    decks: int
    deck: Pile
    hand_size: int  # of a hand that is dealt outside a game
    hand_sizes: _ByContract
    dealt_wilds: Annotated[list[int], np.int8, MAX_PLAYERS]
    max_reshuffles: int
    all_cards: int
    wild_cards: int
    points: Annotated[list[int], np.int16, 64]  # by card
    cost_tiers: int
    cards_by_cost: Annotated[list[int], np.int64, RANK_COUNT + 2]  # costliest first
    out_at_once_bonus: int
    lowest_place: int
    place_limit: int
    longest_run: int
    runs_wrap: bool
    adjacent_wilds: bool
    buy_limits: _ByContract
    buys_carry_over: bool
    buy_when_down: bool
    buy_penalty: int
    max_hand: int
    buy_by_lot: bool
    free_discard: bool
    free_discard_when_down: bool
    forced: bool
    build_same_turn: bool
    build_on_pairs: bool
    swap_wilds: bool
    new_melds: bool
    whole_hand: bool
    last_discard: bool
    everyone_advances: bool
    points_decide: bool
    starter: int
    first_contract: Annotated[list[int], np.int8, MAX_PLAYERS]  # an index into the ladder
    contract_count: int
    ladder: Annotated[list[ContractRecord], ContractRecord, MAX_CONTRACTS]
    # Under `new_melds`:
    extra_melds: ExtraMeldGoals  # new melds alone
    ways_out: ExtraMeldGoals  # the last contract with new melds
    shown: ShownRules  # to a user's own bot
    # The experiment, where it is not a whole game:
    max_rounds: int
    until_all_down: bool  # nobody builds or goes out
    stacked: bool  # the deck is drawn from its end, unshuffled


def make_rule_record(rules: Rules, ladder: Sequence[Contract]) -> RuleRecord:
    record: RuleRecord = new_record(RuleRecord)
    _write_cards(record, rules)
    record.players = rules.players
    record.hand_size = rules.hand_size
    record.lowest_place, record.place_limit = run_bounds(rules)
    record.longest_run = RANK_COUNT + (rules.ace == "both")
    record.runs_wrap = rules.ace == "wrap"
    record.max_reshuffles = NEVER if rules.max_reshuffles is None else rules.max_reshuffles
    record.out_at_once_bonus = rules.out_at_once_bonus
    record.adjacent_wilds = rules.adjacent_wilds
    record.buys_carry_over = rules.buys_carry_over
    record.buy_when_down = rules.buy_when_down
    record.free_discard_when_down = rules.free_discard_when_down
    record.buy_penalty = rules.buy_penalty
    record.max_hand = rules.max_hand
    record.buy_by_lot = rules.buy_priority == "first_to_ask"
    record.free_discard = rules.free_discard
    record.forced = rules.lay_down == "forced"
    record.build_same_turn = rules.build_same_turn
    record.build_on_pairs = rules.build_on_pairs
    record.swap_wilds = rules.swap_wilds
    record.whole_hand = rules.last_round == "whole_hand"
    record.last_discard = rules.last_discard
    record.everyone_advances = rules.advance == "everyone"
    record.points_decide = rules.winner == "fewest_points"
    record.starter = {"rotate": ROTATE, "last_out": LAST_OUT, "fixed": FIXED}[rules.starter]
    for seat, number in enumerate(rules.head_start):
        record.first_contract[seat] = number - 1
    record.dealt_wilds[: len(rules.dealt_wilds)] = rules.dealt_wilds
    record.contract_count = len(ladder)
    for index, contract in enumerate(ladder):
        write_contract(record.ladder[index], contract, rules)
        which = index + 1 if tuple(ladder) == rules.ladder else contract
        record.hand_sizes[index] = cards_dealt(rules, which)
        record.buy_limits[index] = buy_limit(rules, which)
    record.new_melds = rules.new_melds
    if rules.new_melds:
        write_extra_meld_goals(record.extra_melds, (), rules)
        write_extra_meld_goals(record.ways_out, ladder[-1].melds, rules)
    write_shown_rules(record.shown, rules)
    record.max_rounds = MAX_ROUNDS
    return record


def _write_cards(record: RuleRecord, rules: Rules) -> None:
    deck = full_deck(rules)
    points = {card: card_points(card, rules) for card in set(deck)}
    record.decks = rules.decks
    record.deck.count = len(deck)
    record.deck.cards[: len(deck)] = deck
    record.all_cards = sum(1 << card for card in set(deck))
    record.wild_cards = sum(1 << card for card in set(deck) if is_wild(card, rules))
    record.points[:] = [points.get(card, 0) for card in range(64)]
    costs = sorted(set(points.values()), reverse=True)
    record.cost_tiers = len(costs)
    for tier, cost in enumerate(costs):
        record.cards_by_cost[tier] = sum(1 << card for card in points if points[card] == cost)
