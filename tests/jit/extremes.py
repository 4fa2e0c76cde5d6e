"""Drives every engine to the edge of its capacities. test_bounds.py runs this with checks on."""

import random
from collections import Counter
from contextlib import suppress
from typing import Annotated, Protocol

import numba
import numpy as np

from tresssim import InputError, Rules, blitz
from tresssim.blitz.model import cards as blitz_limits
from tresssim.jit import helper
from tresssim.jit.records import new_record
from tresssim.tress.bridge.deals import count_distances, count_holding
from tresssim.tress.bridge.games import log_game, play_games, play_rounds, play_solo
from tresssim.tress.bridge.hands import solve_going_out, solve_hand
from tresssim.tress.model.bots import DEFAULTS, parse_bots
from tresssim.tress.model.card_text import parse_cards
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.limits import MAX_JOKERS
from tresssim.tress.model.melds import Meld
from tresssim.tress.model.rules import full_deck

LARGEST = {"decks": 4, "jokers": MAX_JOKERS, "max_hand": 40, "max_buys": 40}
CORNERS = [
    {},
    {**LARGEST, "players": 8, "hand_size": 26, "buy_penalty": 0, "ladder": ["8 par", "8 run3"] * 2},
    {**LARGEST, "players": 8, "hand_size": 25, "ladder": ["8 run3"] * 2, "swap_wilds": True},
    {**LARGEST, "players": 2, "hand_size": 39, "ladder": ["3 run13", "4 set8"], "ace": "wrap"},
    {**LARGEST, "players": 2, "hand_size": 2, "buy_penalty": 35, "ladder": ["par", "run3"]},
    {**LARGEST, "players": 8, "hand_size": 3, "ladder": ["par"] * 30, "free_discard": True},
    {"players": 2, "decks": 1, "hand_size": 24, "wild_rank": "none", "ladder": ["run13", "firs"]},
    {"players": 8, "decks": 1, "hand_size": 6, "wild_rank": "A", "ladder": ["tress", "flush"]},
    {**LARGEST, "players": 2, "hand_size": 30, "dealt_wilds": [28, 0], "ladder": ["8 par", "par"]},
    {**LARGEST, "hand_size": 12, "ladder": ["2 run13", "3 par + 2 run3"], "run_overlap": False},
    {"hand_size": 1, "max_hand": 2, "ladder": ["par"], "points": {"A": 1000, "wild": 1000}},
]
CHOICES = {
    "wild_rank": ["A", "7", "K", "none"],
    "ace": ["both", "low", "high", "wrap"],
    "max_wilds": ["any", "half", "all_but_one", 1],
    "lay_down": ["forced", "free"],
    "last_round": ["whole_hand", "contract_only"],
    "advance": ["made", "everyone"],
    "starter": ["rotate", "last_out"],
    **{
        name: [False, True]
        for name in ("distinct_sets", "swap_wilds", "free_discard", "build_on_pairs")
    },
}
BOTS = parse_bots([*DEFAULTS, "sharp:hoard=0:evade=200", "casual:mistakes=1", "steady:hold_back=1"])
BLITZ_CORNERS = [
    {"players": players, "post_piles": posts, "blitz_pile": pile, "target": 1000, **more}
    for players in (2, blitz_limits.MAX_PLAYERS)
    for posts in (1, blitz_limits.MAX_POST_PILES)
    for pile in (1, blitz_limits.MAX_BLITZ_PILE)
    for more in ({}, {"move_whole_piles": True, "short_turn": "carry", "misplay_rate": 0.5})
]


class Drawer(Protocol):
    cards: Annotated[list[int], np.int8, 4]


class Chest(Protocol):
    drawers: Annotated[list[Drawer], Drawer, 2]
    spare: Annotated[list[int], np.int8, 64]  # an unchecked overrun lands here


@helper
def _put(chest, drawer, place):
    chest.drawers[drawer].cards[place] = 1


def overruns_caught():
    """The checks must reach a helper, and the arrays inside a record, or they prove nothing."""
    put = numba.njit(lambda chest, drawer, place: _put(chest, drawer, place))
    caught = 0
    for drawer, place in ((1, 3), (0, 4), (2, 0), (0, -1)):
        try:
            put(new_record(Chest), drawer, place)
        except IndexError:
            caught += 1
    return caught


def play_whole_games(rules, chance):
    bots = chance.choices(BOTS, k=rules.players)
    play_games(rules, bots, seed=2**63 - 1, first=10**12, count=2)
    log_game(rules, bots, seed=0, game=0)


def play_single_rounds(rules, chance):
    bots = chance.choices(BOTS, k=rules.players)
    contracts = [chance.randint(1, len(rules.ladder)) for _ in bots]
    is_quick = rules.hand_size < 5
    for race in (False, True):
        play_rounds(rules, bots, contracts, race=race, seed=1, first=0, count=2 + 50 * is_quick)
    play_solo(rules, bots[0], contracts[0], seed=1, first=0, count=2)


def solve_hands(rules, chance):
    deck = full_deck(rules)
    table = [Meld(parse_cards("3h 4h 5h 6h"), 2, 1), Meld(parse_cards("9s 9d 9c"), 8, None)]
    same_ranks = sorted(deck, key=card_name)
    for hand in ([], deck[:40], deck[-40:], same_ranks[-40:], chance.sample(deck, 40)):
        for contract in set(rules.ladder):
            solve_hand(hand, contract, rules)
            solve_going_out(hand[: contract.size + 2], contract, rules, table)
    for cards in (1, 40):
        count_holding(rules, rules.ladder, cards=cards, seed=1, first=0, count=5)
        count_distances(rules, rules.ladder, cards=cards, seed=1, first=0, count=5)


def main():
    done = Counter(overruns_caught=overruns_caught())
    chance = random.Random(1)
    for corner in CORNERS:
        drawn = [{name: chance.choice(CHOICES[name]) for name in CHOICES} for _ in range(2)]
        for options in ({}, *drawn):
            for work in (play_whole_games, play_single_rounds, solve_hands):
                with suppress(InputError):  # rules that cannot be played
                    work(Rules(**corner | options), chance)
                    done[work.__name__] += 1
    for corner in BLITZ_CORNERS:
        bots = chance.choices(["centre", "blitz_first", "careful"], k=corner["players"])
        done["blitz"] += blitz.simulate(blitz.Rules(**corner), bots=bots, games=1).games
        blitz.replay(blitz.Rules(**corner | {"target": 10}), bots=bots, game=0)
    return done
