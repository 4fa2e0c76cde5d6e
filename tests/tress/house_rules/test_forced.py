import json

import numpy as np
import pytest

import tresssim as ts
from tresssim.runs.context import RunContext
from tresssim.stats.grouped import share_of
from tresssim.stats.intervals import Estimate
from tresssim.tress.analysis.house_rules import forced_tricks
from tresssim.tress.analysis.house_rules.forced_tricks import (
    Setting,
    _false_alarms,
    claim_verdict,
    contenders,
    lead_of_best,
)
from tresssim.tress.model.bots import Bot

ONE_ROUND = ts.Rules(ladder=["3 tress"], last_round="contract_only")


@pytest.fixture(scope="module")
def experiment(short):
    return ts.forced_rule(short, games=2000, repeats="none")


def test_the_controls_pass(experiment):
    assert list(experiment.controls.result) == ["passed"] * 3


def test_hoarders_are_tried_only_where_they_may_and_the_rule_binds_them(experiment):
    tricks = experiment.candidates.groupby("lay_down").trick.agg(set)
    assert tricks["forced"] == {"prompt", "evade"}
    assert tricks["free"] == {"prompt", "evade", "hoard", "look_ahead"}
    assert experiment.candidates.chosen.sum() == 2
    assert experiment.claim.bound_low[0] > 0.1


def test_the_difference_is_that_of_the_gains(experiment):
    row = experiment.claim.iloc[0]
    assert row.difference == pytest.approx(row.gain_free - row.gain_forced)
    assert ts.findings(experiment).set_index("claim").standing["waiting_first_done"] == row.standing


def test_the_rule_stops_ambushes_and_shut_outs_among_hoarders(experiment):
    effects = experiment.effects.set_index(["hoarders", "metric"])
    assert effects.verdict[3, "ambush_rounds"] == effects.verdict[3, "shut_out"] == "lower"
    assert effects.free[3, "ambush_rounds"] > 0.95


def test_waiting_is_found_to_pay_where_points_decide():
    rules = ts.Rules(ladder=["3 tress", "2 flush"], last_round="contract_only", players=2)
    found = ts.forced_rule(
        rules.replace(winner="fewest_points", advance="everyone"), games=3000, repeats="none"
    )
    row = found.claim.iloc[0]
    assert (row.verdict, row.forbidden) == ("supported", True)


def test_the_controls_fail_if_training_finds_nothing(monkeypatch):
    monkeypatch.setattr(
        forced_tricks, "train", lambda context, setting, games: untrained(context, setting)
    )

    def untrained(context, setting):
        gain = setting.gains(context, [], 30)[setting.prompt]
        return dict.fromkeys([setting.prompt, *setting.tricks()], gain)

    found = ts.forced_rule(ONE_ROUND, games=30, repeats="none")
    assert "failed" in set(found.controls.result)
    assert "cannot be judged" in str(found)


def test_prompt_tables_play_identical_games_in_both_arms():
    a, b = (ts.simulate(ts.Rules(lay_down=rule), games=50) for rule in ("forced", "free"))
    assert a.turns == b.turns
    assert a.seats.equals(b.seats)


def test_identical_arms_on_other_seeds_raise_about_five_false_alarms_in_a_hundred():
    """200 experiments of 600 games an arm, so 10 alarms are expected, give or take 3."""
    setting = Setting(ONE_ROUND, Bot("steady"))
    rows = [_false_alarms(RunContext(seed, 1), setting, 12_000) for seed in range(10)]
    assert sum(row["n"] for row in rows) == 200
    assert 3 <= sum(row["value"] * row["n"] for row in rows) <= 18


def test_training_and_measuring_use_different_deals(tmp_path):
    ts.forced_rule(ONE_ROUND, games=30, repeats="none", out=tmp_path)
    seeds = {
        "training" in path.parts: json.loads(path.read_text())["job"]["seed"]
        for path in tmp_path.glob("players*/**/manifest.json")
    }
    assert seeds[True] != seeds[False] == 1


def test_every_table_is_repeated_and_a_tiny_run_settles_none():
    claim = ts.forced_rule(ONE_ROUND, games=5, bot="plain").claim
    assert len(claim.drop_duplicates(["players", "winner"])) == len(claim) == 8
    assert set(claim.verdict) == {"inconclusive"}
    assert list(claim.headline) == [True] + [False] * 7


def gains(random, games, **truths):
    """Win shares over a fair third. Independent experiments run along the second axis."""
    prompt = share_of(np.full((200, 400), games / 3), games)
    return {"prompt": prompt - prompt} | {
        name: share_of(random.binomial(games, 1 / 3 + gain, (200, 400)), games) - prompt
        for name, gain in truths.items()
    }


def test_a_trick_that_training_shows_to_lose_is_not_measured():
    trained = gains(np.random.default_rng(1), 50, close=-0.001, poor=-0.1)
    assert contenders({name: gain[0] for name, gain in trained.items()}, 0.95) == [
        "prompt",
        "close",
    ]


@pytest.mark.parametrize(("free", "forced"), [("hoard", "prompt"), ("evade", "evade")])
def test_the_interval_holds_even_if_training_chose_wrongly(free, forced):
    random = np.random.default_rng(2)
    arms = gains(random, 50, hoard=0.03, evade=-0.05), gains(random, 50, evade=-0.05)
    covered = []
    for at in range(400):
        measured = ({name: gain[at] for name, gain in arm.items()} for arm in arms)
        _, low, high = lead_of_best(*measured, free, forced, 0.95)
        covered.append(low < 0.03 < high)
    assert np.mean(covered) > 0.92


def test_the_claim_is_about_the_margin_not_zero():
    intervals = [(0.011, 0.03), (0.002, 0.009), (0.005, 0.02)]
    verdicts = [claim_verdict(Estimate(0, low, high), 0.01) for low, high in intervals]
    assert verdicts == ["supported", "refuted", "inconclusive"]
