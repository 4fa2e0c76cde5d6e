"""The turns of a player who may keep every card."""

from fractions import Fraction

import pytest

import tresssim as ts
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.difficulty.floor import FloorJob, exact_floor, floor_turns
from tresssim.tress.bridge.games import play_solo
from tresssim.tress.model.bots import Bot


def floors(rules, numbers, trials=20_000):
    return floor_turns(RunContext.of(1, 1, None, None), rules, numbers, trials)


def test_known_floors():
    table = floors(ts.Rules(), [1, 3, 11], 100_000)
    assert list(table["floor_method"]) == ["exact", "sampled", "exact"]
    assert list(table["floor"]) == pytest.approx([2.70, 3.79, 3.11], abs=0.02)
    assert list(table["floor_low"] < table["floor_high"]) == [False, True, False]


def test_a_pair_from_one_card_is_the_birthday_problem():
    rules = ts.Rules(decks=1, wild_rank="none", hand_size=1, ladder="set2")
    expected, all_differ = Fraction(1), Fraction(1)
    for held in range(1, 14):
        all_differ *= Fraction(4 * (13 - held), 52 - held)
        expected += all_differ
    assert exact_floor(rules, rules.contract(1), 1) == expected


@pytest.mark.parametrize(
    "options",
    [
        {"ladder": "2 flush", "max_wilds": 1, "ace": "wrap", "distinct_run_suits": True},
        {"ladder": "run13", "wild_rank": "none"},  # hands far past 40 cards
        {"ladder": "2 tress", "jokers": 3, "hand_size": 4},
    ],
)
def test_counting_and_sampling_agree(options):
    rules = ts.Rules(**options)
    draws = FloorJob(rules, rules.contract(1), rules.hand_size, 1).draws(0, 20_000)
    exact = exact_floor(rules, rules.contract(1), rules.hand_size)
    assert abs(draws.mean() - exact) < 3.5 * draws.std() / len(draws) ** 0.5


@pytest.mark.parametrize("number", [2, 4, 12])
def test_no_bot_beats_the_floor_on_any_deal(number):
    rules = ts.Rules(max_wilds="half")
    draws = FloorJob(rules, rules.contract(number), 15, 5).draws(0, 1000)
    turns = play_solo(rules, Bot("sharp"), number, seed=5, first=0, count=1000)["down_turn"]
    assert (draws <= turns).all()
    assert (draws == turns).mean() > 0.2


def test_each_contract_has_its_own_hand_size():
    table = floors(ts.Rules(ladder=["tress + flush"] * 2, hand_sizes=[7, 12]), [1, 2])
    alone = floors(ts.Rules(ladder="tress + flush", hand_size=7), [1])
    assert table["floor"][0] == alone["floor"][0] > table["floor"][1] + 3


def test_a_contract_that_the_cards_cannot_make_counts_as_never():
    table = floors(ts.Rules(decks=1, wild_rank="none", ladder="fems + flush"), [1])
    assert table.iloc[0].tolist() == [200, 200, 200, "exact"]
