import json
from collections import Counter
from itertools import permutations

import pandas as pd
import pytest

import tresssim as ts
from tests.publish.checks import layout_faults
from tests.tress.publish.studies import gathered
from tresssim.publish.chart import Chart
from tresssim.runs.context import RunContext
from tresssim.text.language import LANGUAGES
from tresssim.tress.analysis.ladders.search import Goal, Pool, pool_for, search
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.publish.better_ladder import better_ladder
from tresssim.tress.publish.context import report_data

MUDDLED = ts.Rules(
    ladder=["3 flush", "3 tress", "2 tress, flush", "2 tress", "tress, 2 flush"],
    last_round="contract_only",
)
SMALL_POOL = ts.Rules(ladder=[1, 11, 13, 5, 12], last_round="contract_only", buys_carry_over=True)


def played(rules, bots="steady", games=1000):
    """Each round and each game on deals of their own, counted from the public rows."""
    run = ts.simulate(rules, bots=bots, games=games, seed=77, rows=True)
    rounds, games = run.round_rows, run.game_rows
    seconds = (games.turns - games.dead_turns) * rules.turn_seconds
    halfway = rounds[rounds["round"] == rounds.groupby("game")["round"].transform("max") // 2]
    return pd.Series(
        {
            "tense": 1 - rounds.groupby(["game", "round"]).is_down.all().mean(),
            "gentle": rounds.query("seat == 0").is_down.mean(),
            "minutes": ((seconds + games.rounds * rules.deal_seconds) / 60).quantile(0.8),
            "comebacks": halfway.win[halfway.place == rules.players].mean(),
        }
    )


def claims(found):
    return ts.findings(found).set_index("claim")


@pytest.mark.parametrize(
    ("aim", "bots", "minutes"), [("gentle", "casual,steady,steady", 24), ("tense", "steady", None)]
)
def test_the_search_comes_within_the_margin_of_trying_every_ladder(aim, bots, minutes):
    ladders = [Pool(SMALL_POOL).rules_of(each) for each in permutations(range(1, 6), 3)]
    every = pd.DataFrame([played(each, bots) for each in ladders])
    least = min(1 / 9, played(SMALL_POOL, bots).comebacks) if aim == "tense" else 0
    allowed = every[(every.minutes <= (minutes or 999)) & (every.comebacks >= least)]
    goal = Goal(aim, rungs=3, minutes=minutes)
    found = every.iloc[
        ladders.index(search(RunContext(), SMALL_POOL, seat_bots(bots, 3), goal, 1000).rules)
    ]
    assert 1 < len(allowed) < len(every)
    assert allowed[aim].max() - allowed[aim].median() > 0.05
    assert found[aim] >= allowed[aim].max() - 0.01
    assert found.minutes <= 1.02 * (minutes or 999)
    assert found.comebacks >= least - 0.02


@pytest.fixture(scope="module")
def ladders():
    return ts.ladder(MUDDLED, rounds=3, games=300, bots="steady,plain")


def test_the_order_is_measured_for_each_bot(ladders):
    for _, rows in ladders.order.groupby("bot"):
        assert list(rows.contract) == [4, 2, 3, 5, 1]
    taus = ladders.agreement.set_index(["bot", "against"]).tau
    assert (taus["steady", "plain"], taus["steady", "printed"]) == (1, -0.2)


def test_without_an_aim_there_is_an_even_ladder_and_a_short_one(ladders):
    checks = ladders.checks.set_index("ladder")
    assert list(checks.rises) == ["no", "yes", "yes"]
    assert list(checks.passed) == [None, True, True]
    assert ladders.even.ladder == tuple(MUDDLED.contract(n) for n in (4, 2, 3, 5, 1))
    assert ladders.best == ladders.short
    assert checks.rounds["short"] == pytest.approx(3, abs=0.5)
    assert "even" not in repr(ladders)


def test_a_tense_ladder_is_what_it_is_said_to_be():
    rules = ts.Rules(ladder=[1, 3, 5, 10, 11, 12, 13, 15])
    found = ts.ladder(rules, aim="Tense", minutes=45, games=400, bots="steady")
    before, after = played(rules), played(found.best)
    assert set(found.best.ladder) < set(rules.ladder)
    assert 0.8 * 45 < after.minutes < 1.05 * 45
    said = claims(found)
    assert said.value["tense"] == pytest.approx(after.tense - before.tense, abs=0.03)
    assert said.verdict["tense"] == "higher"
    assert {"in_time", "weaker_table", "shut_out", "minutes_mean"} <= set(said.index)
    assert list(found.checks.ladder) == ["printed", "tense"]
    (best,) = found.tried[found.tried.best].itertuples()
    assert best.contracts == "; ".join(each.name for each in found.best.ladder)
    assert (best.n, found.tried.present.sum()) == (400, 1)
    assert found.short == found.best
    assert Counter(found.even.ladder) == Counter(rules.ladder)


def test_a_ladder_that_nothing_beats_is_kept(ladders):
    found = ts.ladder(ladders.even, aim="rising", games=100, bots="steady")
    assert found.best == ladders.even
    assert repr(found).startswith("Keep your ladder")
    assert list(found.tried.best) == list(found.tried.present)


def test_limits_that_nothing_fits_are_not_promised():
    found = ts.ladder(MUDDLED, rungs=4, minutes=10, games=20, bots="steady")
    assert repr(found).startswith("No ladder that we tried fits the limits: the nearest has 4")
    assert (found.checks.passed[1], found.tried.fits.any()) == (False, False)
    assert MUDDLED.contract(1) not in found.best.ladder


def test_the_average_game_is_held_to_the_minutes_only_where_most_games_cannot_be():
    table = seat_bots("steady", 3)
    rules = SMALL_POOL.replace(turn_seconds=600)
    mean = search(RunContext(), rules, table, Goal("tense", rungs=5), 200).tried.minutes.median()
    for factor, limited in ((1.02, "mean"), (1.4, "most")):
        goal = Goal("tense", rungs=5, minutes=round(factor * mean))
        best = search(RunContext(), rules, table, goal, 200).tried.iloc[0]
        assert (best.minutes_of, best.fits) == (limited, True)


def test_contracts_are_invented_only_on_request():
    pool = pool_for(ts.Rules(), Goal("tense", invent=True))
    assert len(set(map(pool.contract, pool.numbers))) == len(pool.numbers) > 50
    assert {contract.size for contract in pool.invented} == set(range(8, 16))
    assert pool_for(ts.Rules(), Goal("tense")).invented == ()
    rules = ts.Rules(ladder=["2 tress", "tress, 2 flush"])
    found = search(RunContext(), rules, seat_bots("steady", 3), Goal("rising", 4, invent=True), 20)
    assert len(set(found.rules.ladder)) == 4


def test_a_whole_hand_contract_comes_last_or_not_at_all():
    rules = ts.Rules(ladder=[1, 3, 5, 15])
    tried = search(RunContext(), rules, seat_bots("steady", 3), Goal("gentle", 2), 20).tried
    assert not tried.contracts.str.contains("3 flush;").any()
    assert [Pool(rules).rules_of(each).last_round for each in ((1, 4), (3, 1))] == [
        "whole_hand",
        "contract_only",
    ]


def test_each_rung_keeps_its_deal_and_its_buys_and_the_work_is_stored(tmp_path):
    rules = ts.Rules(
        ladder=[13, 1, 11, 1],
        hand_sizes=[15, 14, 16, 12],
        buy_limits=[1, 2, 3, 0],
        last_round="contract_only",
        players=2,
    )
    asked = {"reorder": True, "rounds": 2, "games": 12, "bots": "steady"}
    found = ts.ladder(rules, **asked, out=tmp_path)
    rungs = [
        Counter(zip(each.ladder, each.hand_sizes, each.buy_limits, strict=True))
        for each in (rules, found.even, found.short)
    ]
    assert rungs[0] == rungs[1] > rungs[2]
    assert list(found.checks.ladder) == ["printed", "reordered", "short"]
    kinds = {json.loads(p.read_bytes())["job"]["kind"] for p in tmp_path.rglob("manifest.json")}
    assert "ladders" in kinds
    pd.testing.assert_frame_equal(ts.ladder(rules, **asked, workers=1).tried, found.tried)


def test_a_ladder_of_one_contract_and_one_game():
    ladders = ts.ladder(ts.Rules(ladder=["3 tress"]), rounds=1, games=1, bots="plain")
    assert len(ladders.even.ladder) == len(ladders.short.ladder) == 1
    assert repr(ladders).startswith("The question is empty")
    assert not ladders.checks.passed.any()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"aim": "tens"}, "did you mean 'tense'"),
        ({"rungs": 16}, "to choose from are 15: ask for fewer, or use invent"),
        ({"rungs": 0}, "rungs must be"),
        ({"reorder": True, "rungs": 4}, "leave out it or rungs"),
        ({"reorder": True, "invent": True}, "leave out it or invent"),
        ({"rules": "kalooki", "invent": True}, "no deal of its own"),
        ({"bots": []}, "bot"),
    ],
)
def test_a_request_that_cannot_be_meant_is_refused(asked, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.ladder(**asked)


def test_a_study_that_asks_for_a_better_ladder_has_its_section():
    assert "better_ladder" not in Study().questions
    saved = gathered(games=300, bots="steady", questions=["better_ladder"])
    for lang in LANGUAGES:
        data = report_data(saved, lang)
        (topic,) = better_ladder(data)
        charts = [block for block in topic.blocks if isinstance(block, Chart)]
        assert [layout_faults(chart) for chart in charts] == [[], []]
        assert data.findings == ()
    assert 40 < saved.tables["better_ladder/tried"].minutes[0] <= 60
