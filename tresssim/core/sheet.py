"""The rules as one record. They are data to the kernels, so a house rule compiles nothing."""

from collections.abc import Sequence
from typing import Annotated, Protocol

import numpy as np

from tresssim.core.boards import RANK_COUNT
from tresssim.core.demand import Demand, write_demand
from tresssim.jit.records import new_record
from tresssim.model.cards import RANKS, rank_of
from tresssim.model.contracts import Contract
from tresssim.model.limits import (
    MAX_CONTRACTS,
    MAX_DECKS,
    MAX_JOKERS,
    MAX_PLAYERS,
    MAX_ROUNDS,
)
from tresssim.model.rules import Rules, full_deck, is_wild, run_bounds

MAX_CARDS = 52 * MAX_DECKS + MAX_JOKERS
ROTATE, LAST_OUT, FIXED = range(3)


class Pile(Protocol):
    count: int
    cards: Annotated[list[int], np.int8, MAX_CARDS]


class Sheet(Protocol):
    players: int
    decks: int
    deck: Pile
    hand_size: int
    all_cards: int
    wild_cards: int
    points: Annotated[list[int], np.int16, 64]  # by card
    cost_tiers: int
    cards_by_cost: Annotated[list[int], np.int64, RANK_COUNT + 1]  # costliest first
    lowest_place: int
    place_limit: int
    longest_run: int
    runs_wrap: bool
    max_buys: int
    buy_penalty: int
    max_hand: int
    buy_by_lot: bool
    free_discard: bool
    forced: bool
    build_same_turn: bool
    swap_wilds: bool
    whole_hand: bool
    last_discard: bool
    everyone_advances: bool
    points_decide: bool
    starter: int
    first_contract: Annotated[list[int], np.int8, MAX_PLAYERS]  # an index into the ladder
    contract_count: int
    ladder: Annotated[list[Demand], Demand, MAX_CONTRACTS]
    # The experiment, where it is not a whole game:
    max_rounds: int
    until_all_down: bool  # nobody builds or goes out
    stacked: bool  # the deck is drawn from its end, unshuffled


def make_sheet(rules: Rules, ladder: Sequence[Contract]) -> Sheet:
    sheet: Sheet = new_record(Sheet)
    _write_cards(sheet, rules)
    sheet.players = rules.players
    sheet.hand_size = rules.hand_size
    sheet.lowest_place, sheet.place_limit = run_bounds(rules)
    sheet.longest_run = RANK_COUNT + (rules.ace == "both")
    sheet.runs_wrap = rules.ace == "wrap"
    sheet.max_buys = rules.max_buys
    sheet.buy_penalty = rules.buy_penalty
    sheet.max_hand = rules.max_hand
    sheet.buy_by_lot = rules.buy_priority == "first_to_ask"
    sheet.free_discard = rules.free_discard
    sheet.forced = rules.lay_down == "forced"
    sheet.build_same_turn = rules.build_same_turn
    sheet.swap_wilds = rules.swap_wilds
    sheet.whole_hand = rules.last_round == "whole_hand"
    sheet.last_discard = rules.last_discard
    sheet.everyone_advances = rules.advance == "everyone"
    sheet.points_decide = rules.winner == "fewest_points"
    sheet.starter = {"rotate": ROTATE, "last_out": LAST_OUT, "fixed": FIXED}[rules.starter]
    for seat, number in enumerate(rules.head_start):
        sheet.first_contract[seat] = number - 1
    sheet.contract_count = len(ladder)
    for index, contract in enumerate(ladder):
        write_demand(sheet.ladder[index], contract, rules)
    sheet.max_rounds = MAX_ROUNDS
    return sheet


def _write_cards(sheet: Sheet, rules: Rules) -> None:
    deck = full_deck(rules)
    points = {
        card: rules.points["wild" if is_wild(card, rules) else RANKS[rank_of(card)]]
        for card in set(deck)
    }
    sheet.decks = rules.decks
    sheet.deck.count = len(deck)
    sheet.deck.cards[: len(deck)] = deck
    sheet.all_cards = sum(1 << card for card in set(deck))
    sheet.wild_cards = sum(1 << card for card in set(deck) if is_wild(card, rules))
    sheet.points[:] = [points.get(card, 0) for card in range(64)]
    costs = sorted(set(points.values()), reverse=True)
    sheet.cost_tiers = len(costs)
    for tier, cost in enumerate(costs):
        sheet.cards_by_cost[tier] = sum(1 << card for card in points if points[card] == cost)
