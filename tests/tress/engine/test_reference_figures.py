"""Sampled figures against those of programs that share no code with this one."""

from itertools import combinations
from math import sqrt
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tresssim as ts
from tests.tress.oracle import brute_force as brute
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.difficulty.sampled_odds import distance_counts
from tresssim.tress.analysis.difficulty.turns import turn_histograms
from tresssim.tress.bridge.deals import count_distances, count_holding
from tresssim.tress.model.bots import Bot

DEALT = pd.read_csv(Path(__file__).parents[1] / "reference" / "dealt.csv")
REFERENCE_TRIALS = 100_000


def test_ten_million_deals_agree_with_the_exact_counts():
    hands = 10**7
    table = ts.odds(hands=hands, seed=1)
    assert list(table["melds"]) == list(DEALT["melds"])
    exact = DEALT["probability"]
    errors = (table["probability"] - exact) / np.sqrt(exact * (1 - exact) / hands)
    assert errors.abs().max() < 3.5


def test_the_quick_test_and_the_full_distance_agree_on_the_same_deals():
    rules = ts.Rules(max_wilds="half", jokers=4, distinct_sets=True, hand_size=19)
    at_distance_zero = distance_counts(RunContext(3), rules, 20_000)[:, 0]
    assert list(ts.odds(rules, hands=20_000, seed=3)["hits"]) == list(at_distance_zero)


@pytest.mark.parametrize(
    ("contract", "mean", "deviation"), [(1, 3.37, 3.57), (7, 16.86, 9.18), (14, 19.90, 8.39)]
)
def test_solo_turns_of_plain(contract, mean, deviation):
    trials = 50_000
    histogram = turn_histograms(
        RunContext(), ts.Rules(), [Bot("plain")], [contract], solo=True, deals=trials
    ).sum(axis=(0, 1))
    turns = np.repeat(np.arange(len(histogram)), histogram)
    error = deviation * sqrt(1 / trials + 1 / REFERENCE_TRIALS)
    assert turns.mean() == pytest.approx(mean, abs=3.5 * error + 0.005)
    assert turns.std() == pytest.approx(deviation, rel=0.03)
    assert turns.min() == 1


@pytest.mark.parametrize(("max_buys", "rounds", "turns"), [(3, 16, 370), (0, 22, 675)])
def test_rough_length_of_a_game_of_plain_bots(max_buys, rounds, turns):
    # Rough, because which melds plain lays is not fixed.
    run = ts.simulate(ts.Rules(max_buys=max_buys), games=500, bots="plain")
    assert run.rounds / run.games == pytest.approx(rounds, rel=0.1)
    assert run.turns / run.games == pytest.approx(turns, rel=0.1)


@pytest.mark.parametrize(("run_gap", "count"), [(0, 834), (1, 806)])
def test_the_hands_of_eight_cards_that_hold_two_runs(run_gap, count):
    rules = ts.Rules(decks=1, wild_rank="none", run_gap=run_gap)
    pairs = combinations(brute.targets("run", 4, rules.ace), 2)
    hands = {frozenset(one.places + other.places) for one, other in pairs}
    held = [ts.distance(sorted(hand), "2 run4", rules) == 0 for hand in hands if len(hand) == 8]
    assert sum(held) == count


@pytest.mark.parametrize(
    "option", [{"run_gap": 2}, {"adjacent_wilds": False}, {"max_wilds": "minority"}]
)
def test_a_missed_contract_rules_out_no_larger_one_that_is_held(option):
    contracts = ["2 run3", "run3 + run4", "2 run4", "set3 + 2 run4", "run4 + run5"]
    rules, ladder = ts.Rules(jokers=8, **option), tuple(map(ts.Rules().contract, contracts))
    deals = {"cards": 15, "seed": 3, "first": 0, "count": 20_000}
    held = count_holding(rules, ladder, **deals)
    assert list(held) == list(count_distances(rules, ladder, **deals)[:, :, 0].sum(axis=1))
    assert held.sum() < count_holding(ts.Rules(jokers=8), ladder, **deals).sum()
