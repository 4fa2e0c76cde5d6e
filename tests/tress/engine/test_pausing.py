"""A game that is paused at every decision is the game that the engine plays by itself."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import numpy as np
import pytest

import tresssim as ts
from tests.tress.play.stepping import random_rules
from tresssim.tress.bridge.games import log_game, log_games, play_rounds, play_solo, start_game
from tresssim.tress.bridge.live import PythonPlayer
from tresssim.tress.model.bots import parse_bot, seat_bots
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, Action
from tresssim.tress.model.melds import IllegalMoveError
from tresssim.tress.model.moves import Kind, Move, check_move

SHORT = {"ladder": "2 set3; set3 + run4; 2 set3 + run4", "hand_size": 10}
RULE_SETS = [
    SHORT,
    SHORT | {"lay_down": "free", "max_wilds": "half", "jokers": 4, "last_discard": False},
    SHORT | {"swap_wilds": True, "free_discard": True, "buy_priority": "turn_order"},
    SHORT | {"build_same_turn": False, "buy_when_down": True, "new_melds": True},
]
LINE_UPS = ["casual,plain,steady", "sharp:hoard=0,steady:evade=2,casual:hold_back=1"]


def same(one, other):
    return one.tolist() == other.tolist()


@pytest.mark.parametrize("options", RULE_SETS)
@pytest.mark.parametrize("line_up", LINE_UPS)
def test_suggested_moves_give_the_bots_own_game_through_any_copies(line_up, options):
    rules, bots = ts.Rules(**options), seat_bots(line_up, 3)
    for number in range(3):
        row, rounds, events = log_game(rules, bots, seed=5, game=number)
        live = start_game(rules, seed=5, game=number)
        while not live.is_over:
            live.legal_moves()
            move = live.suggest(bots[live.seat])
            live.check(Move(move.kind, move.card, move.meld, move.melds))
            live = live.copy()
            live.play(move)
        assert same(live.events(), events)
        assert same(live.rounds(), rounds)
        assert live.row() == row


def test_a_suggestion_names_what_the_bot_then_does():
    rules, bot = ts.Rules(**RULE_SETS[2] | {"lay_down": "free"}), parse_bot("steady:hoard=2")
    live, kinds = start_game(rules, seed=2, game=0), set()
    while not live.is_over:
        move = live.suggest(bot)
        if move.kind != Kind.BUILD_ALL:
            spelt_out = Move(move.kind, move.card, move.meld, move.melds)
            assert same(*(live.preview(each).round_events() for each in (spelt_out, move)))
        kinds.add(move.kind)
        live.play(move)
    assert kinds == {Kind.TAKE, Kind.BUY, Kind.PASS, Kind.LAY_DOWN, Kind.BUILD_ALL, Kind.DISCARD}


def test_python_may_take_a_seat_in_games_rounds_and_solo():
    rules, plain, asked = ts.Rules(**SHORT), parse_bot("plain"), []

    def as_bot(live):
        asked.append((live.seat, live.step))
        return Move(Kind.AS_BOT)

    guest = PythonPlayer(as_bot, plain, BUY | DISCARD)
    batch = {"seed": 3, "first": 4, "count": 3}
    expected = log_games(rules, [plain] * 3, **batch)
    played = log_games(rules, [plain, guest, plain], **batch)
    assert all(map(np.array_equal, played, expected))
    assert set(asked) == {(1, BUY), (1, DISCARD)}
    assert same(
        play_rounds(rules, [guest, plain], [1, 3], race=False, **batch),
        play_rounds(rules, [plain, plain], [1, 3], race=False, **batch),
    )
    assert same(play_solo(rules, guest, 2, **batch), play_solo(rules, plain, 2, **batch))


def test_games_too_long_for_the_first_rows_are_logged_as_they_are_alone():
    rules = ts.Rules(ladder=["set4"] * 30, hand_size=4, max_buys=0, wild_rank="none", players=2)
    bots = seat_bots("plain", 2)
    _, rounds, events, numbers = log_games(rules, bots, seed=1, first=7, count=3)
    assert len(rounds) > 3 * 30 * 2
    for number in (7, 8, 9):
        assert same(events[numbers == number], log_game(rules, bots, seed=1, game=number)[2])


@pytest.mark.parametrize("options", RULE_SETS)
def test_the_table_shows_what_the_log_tells(options):
    rules, random = ts.Rules(**options), Random(1)
    live, steady = start_game(rules, seed=1, game=0), parse_bot("steady")
    while not live.is_over:
        moves = live.legal_moves()
        live.play(random.choice(moves) if random.random() < 0.4 else live.suggest(steady))
        events = live.round_events()
        if live.is_over or live.step != DISCARD:
            continue
        for number, meld in enumerate(live.table.melds()):
            on_it = events[events["meld"] == number]
            left = on_it["action"] == Action.SWAP_OUT
            came = sorted(on_it["card"][~left])
            assert sorted([*meld.cards, *on_it["card"][left]]) == came
            assert meld.owner == on_it["seat"][0]
        for seat in range(rules.players):
            public, own = live.state.table.seats[seat], events[events["seat"] == seat]
            bought, taken = (own["card"][own["action"] == a] for a in (Action.BUY, Action.TAKE))
            assert same(public.bought.cards[: public.bought.count], bought)
            assert same(public.taken, np.bincount(taken, minlength=64))


@pytest.mark.parametrize("seed", range(2))
def test_the_engine_lists_just_the_cards_that_the_rules_accept(seed):
    random, seen = Random(seed), Counter()
    while seen[Kind.SWAP] < 3 or seen[Kind.BUILD_LOW] < 30:
        live = start_game(random_rules(random), seed=seed, game=0)
        for _ in range(100):
            if live.is_over:
                break
            if live.step in (BUILD, DISCARD):
                question = live.question()
                listed = question.builds if live.step == BUILD else live.legal_moves()
                assert sorted(listed) == sorted(accepted_cards(question))
                seen.update(move.kind for move in listed)
            live.play(random.choice([*live.legal_moves(), live.suggest(parse_bot("plain"))]))


def accepted_cards(question):
    on_melds = (Kind.BUILD_SET, Kind.BUILD_LOW, Kind.BUILD_HIGH, Kind.SWAP)
    places = [(Kind.DISCARD, -1), *product(on_melds, range(len(question.melds)))]
    for card, (kind, meld) in product(set(question.hand), places):
        with suppress(IllegalMoveError):
            check_move(Move(kind, card, meld), question)
            yield Move(kind, card, meld)


def test_dead_turns_are_those_of_a_stalled_round_after_its_last_melded_card():
    rules = ts.Rules(ladder=["set3"], hand_size=9, last_round="contract_only", wild_rank="none")
    games, rounds, events, numbers = log_games(
        rules, seat_bots("steady", 3), seed=1, first=0, count=30
    )
    assert 0 < games["stalled_rounds"].sum() < 30
    for row in rounds:
        log = events[numbers == row["game"]]
        last = max(log["turn"][log["meld"] >= 0], default=0)
        later = log[(log["action"] == Action.DRAW) & (log["seat"] == row["seat"])]["turn"] > last
        assert row["dead_turns"] == row["stalled"] * later.sum()
    assert same(games["dead_turns"], rounds["dead_turns"].reshape(-1, 3).sum(axis=1))
