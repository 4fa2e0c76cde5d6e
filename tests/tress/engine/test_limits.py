import random
from itertools import combinations_with_replacement

import pytest

import tresssim as ts
from tresssim.tress.bridge.games import play_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.engine.contract_record import MAX_GROUPINGS, groupings
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.rules import full_deck


def test_every_contract_has_room_for_its_groupings():
    eight_sets = combinations_with_replacement(range(2, 9), 8)
    assert 800 < max(len(groupings(sets, may_share=True)) for sets in eight_sets) <= MAX_GROUPINGS


def test_sixteen_of_a_rank_make_two_sets_of_eight():
    rules = ts.Rules(decks=4)
    assert ts.distance("9s 9h 9d 9c " * 4, "set8 + set8", rules) == 0
    assert ts.distance("9s 9h 9d 9c " * 4, "set8 + set8", rules.replace(distinct_sets=True)) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"decks": 1, "players": 4}, "too few cards"),
        ({"decks": 1, "wild_rank": "none", "players": 2}, r"contract 4 .* cards do not exist"),
        ({"hand_size": 7, "max_buys": 1}, r"contract 4 .* at most 11"),
        ({"hand_size": 10, "max_hand": 13}, r"contract 4 .* at most 11"),
        ({"ladder": ["run4"]}, "nobody can go out"),
        ({"ladder": ["5 run3"], "distinct_run_suits": True}, "four at most"),
    ],
)
def test_a_game_that_could_never_end_is_refused(options, cause):
    with pytest.raises(ts.InputError, match=cause):
        check_playable(ts.Rules(**options))


def test_a_search_that_would_not_end_is_refused():
    rules = ts.Rules(decks=4, jokers=8, max_hand=40, max_wilds="half")
    cards = random.Random(2).sample(full_deck(rules), 40)
    hand = [card_name(card) for card in cards]
    with pytest.raises(ts.InputError, match="too many layouts"):
        ts.distance(hand, " + ".join(f"run{size}" for size in range(4, 12)), rules)


def test_long_games_outgrow_the_first_rows_and_lose_none():
    rules = ts.Rules(ladder=["set2"] * 30, hand_size=1, last_round="contract_only")
    games, rounds = play_games(rules, seat_bots("plain", 3), seed=1, first=0, count=50)
    assert games["rounds"].mean() > 40
    assert len(rounds) == 3 * games["rounds"].sum()
    assert (games["game"] == range(50)).all()
