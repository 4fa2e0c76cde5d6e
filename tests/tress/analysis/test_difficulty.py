"""Odds, turns, pass rates and their rankings."""

from math import comb

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau

import tresssim as ts
from tresssim.tress.analysis.difficulty.round_jobs import NEVER
from tresssim.tress.analysis.difficulty.turns import mean_turns, turn_curves, turn_summary
from tresssim.tress.bridge.games import play_rounds
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.bots import Bot

RULES = ts.Rules(
    ladder=["par", "2 tress", "2 flush", "tress, 2 par"], hand_size=8, last_round="contract_only"
)


@pytest.fixture(scope="module")
def found():
    return ts.difficulty(RULES, games=600, bots="plain,steady")


def test_the_interval_of_odds_covers_a_known_chance_in_19_samples_of_20():
    rules = ts.Rules(decks=1, wild_rank="none")
    truth = 1 - comb(13, 5) * 4**5 / comb(52, 5)  # some rank twice among five cards
    rows = pd.concat(
        ts.odds(rules, hands=500, cards=5, contracts="par", seed=seed, workers=1)
        for seed in range(300)
    )
    assert 0.92 < ((rows["low"] <= truth) & (truth <= rows["high"])).mean() < 0.98


def test_what_is_never_dealt_has_an_upper_bound():
    [row] = ts.odds(hands=1000, cards=5, contracts=15).to_dict("records")
    assert (row["contract"], row["probability"], row["low"]) == (15, 0, 0)
    assert row["high"] == pytest.approx(3.83 / 1000, rel=0.01)


def test_a_contract_off_the_ladder_has_no_number():
    table = ts.solo(trials=50, bot="plain", contracts=["run5", "3 tress"])
    assert table["contract"].isna().tolist() == [True, False]
    assert table["mean_turns"][1] == ts.solo(trials=50, bot="plain", contracts=1)["mean_turns"][0]


def test_those_who_never_get_down_are_not_dropped():
    histograms = np.zeros((200, 1, NEVER + 1), int)
    histograms[:150, 0, 4] = histograms[150:, 0, NEVER] = 1
    chosen = choose_contracts(RULES, 1)
    [row] = turn_summary(chosen, histograms, 200).to_dict("records")
    assert (row["mean_turns"], row["never_down"]) == (0.75 * 4 + 0.25 * 200, 0.25)
    assert row["median"] == pytest.approx(3.5 + 0.5 / 0.75)
    assert np.isnan(row["p90"])
    assert list(turn_curves(chosen, histograms, 200)["share"]) == [0, 0, 0, 0.75]


def test_a_contract_that_needs_a_buy_is_measured_too():
    turns = ts.difficulty(RULES.replace(ladder=["3 tress", "par"], hand_size=7), games=20).turns
    never = turns.query("contract == 1").set_index("setting")["never_down"]
    assert never["solo"] == 1
    assert never["table"] < 0.5


def test_every_estimate_lies_in_its_interval_and_has_its_n(found):
    for name, table in found._data().items():
        rows = table.rows
        assert (rows["n"] > 0).all(), name
        if "low" in rows:
            value = rows.iloc[:, rows.columns.get_loc("low") - 1]
            assert value.between(rows["low"] - 1e-12, rows["high"] + 1e-12).all(), name


def test_the_spread_of_distances_matches_its_mean(found):
    spread = found.distances.assign(part=lambda rows: rows["share"] * rows["distance"])
    sums = spread.groupby("contract")[["share", "part"]].sum()
    assert list(sums["share"]) == pytest.approx([1] * 4)
    assert list(sums["part"]) == pytest.approx(list(found.dealt["mean_distance"]))


def test_a_curve_of_turns_matches_its_mean(found):
    waiting = 1 - found.turn_curves.set_index(["bot", "setting", "contract"])["share"]
    means = found.turns.set_index(["bot", "setting", "contract"])["mean_turns"]
    assert dict(1 + waiting.groupby(level=[0, 1, 2]).sum()) == pytest.approx(dict(means))


def test_buying_shortens_the_wait(found):
    turns = found.turns.query("bot == 'plain' and contract == 3").set_index("setting")
    assert turns["high"]["table"] < turns["low"]["solo"]


def test_the_pass_matrix_has_mine_against_theirs(found):
    rates = found.pass_matrix.query("bot == 'plain'").set_index(["contract", "theirs"])["pass_rate"]
    assert rates[1, 3] > 0.95
    assert rates[3, 4] < rates[3, 3] - 0.2
    averages = found.pass_rates.query("bot == 'plain'")["pass_rate"]
    assert list(averages) == pytest.approx(list(rates.groupby("contract").mean()))


def test_every_measure_ranks_the_easiest_first(found):
    ranks = found.ranking.pivot(index=["bot", "measure"], columns="contract", values="rank")
    assert len(ranks) == 1 + 2 * 4
    assert (ranks[1] == 1).all()
    assert (ranks[3] == 4).all()


def test_rankings_are_compared_with_the_printed_order_and_between_bots(found):
    dealt = kendalltau(-found.dealt["probability"], found.dealt["contract"]).statistic
    taus = found.agreement.set_index(["bot", "measure", "against"])["tau"]
    assert taus["", "dealt", "printed"] == pytest.approx(dealt)
    assert taus["plain", "solo_turns", "steady"] > 0.6


def test_a_stored_run_brings_its_games(tmp_path):
    run = ts.simulate(RULES, games=40, bots="plain", seed=4, out=tmp_path / "run")
    from_run = ts.difficulty(run=ts.load(tmp_path / "run"))
    fresh = ts.difficulty(RULES, games=40, bots="plain", seed=4, workers=1, out=tmp_path / "all")
    assert from_run.games == run.games
    for name, table in fresh._data().items():
        pd.testing.assert_frame_equal(table.rows, getattr(from_run, name))


def test_one_game_of_one_contract_can_be_shown():
    tiny = ts.difficulty(RULES.replace(ladder=["2 tress"]), games=1)
    assert "Kendall" in repr(tiny.details)
    assert "<table>" in tiny._repr_html_()


def test_mean_turns_cover_the_truth_where_a_few_players_never_get_down():
    rules, steady = ts.Rules(players=5), (Bot("steady"),) * 5
    down = play_rounds(rules, steady, [14] * 5, race=False, seed=1, first=0, count=40_000)
    turns = np.where(down["down_turn"] > 0, down["down_turn"], NEVER).reshape(-1, 5)
    samples = turns[np.random.default_rng(1).integers(len(turns), size=(200, 500))]
    histograms = (samples[..., None] == np.arange(NEVER + 1)).sum(axis=2)
    _, low, high = mean_turns(histograms).estimate()
    truth = np.minimum(turns, NEVER - 1).mean()
    assert np.mean((low <= truth) & (truth <= high)) > 0.935
