"""Each statistic, counted again from the public rows as a reader of its label would count it."""

import numpy as np
import pytest

import tresssim as ts

GAMES = 400
RULES = {
    "family": ts.Rules(max_buys=2),
    "points": ts.Rules(ladder=[1, 2, 7, 11], winner="fewest_points", last_round="contract_only"),
    "free": ts.Rules(ladder=[1, "3 run4", 11, 13], lay_down="free", max_buys=1),
}


@pytest.fixture(scope="module", params=RULES)
def run(request):
    return ts.simulate(RULES[request.param], games=GAMES, rows=True)


@pytest.fixture(scope="module")
def told(run):
    return ts.fairness(run=run, games=3).statistics.set_index("metric")["value"]


def standings(run):
    """The rows, with how far ahead each player is after the round on what decides the game."""
    rows = run.round_rows
    by_points = run.rules.winner == "fewest_points"
    rows["ahead"] = -rows["points"] if by_points else rows["contract"] + rows["is_down"]
    if not by_points:  # the last contract is passed only by going out
        is_last = rows["contract"] == len(run.rules.ladder)
        rows.loc[is_last, "ahead"] = rows["contract"] + rows["went_out"]
    rounds = rows.groupby(["game", "round"])["ahead"]
    rows["is_alone"] = ~rows.duplicated(["game", "round", "ahead"], keep=False)
    rows["leads"] = rows["is_alone"] & (rows["ahead"] == rounds.transform("max"))
    rows["trails"] = rows["is_alone"] & (rows["ahead"] == rounds.transform("min"))
    return rows


def test_a_lead_is_held_alone_and_on_what_decides_the_game(run, told):
    rows = standings(run)
    halfway = rows[rows["round"] == rows.groupby("game")["round"].transform("max") // 2]
    leaders = rows[rows["leads"]].groupby("game")["seat"]
    counted = {
        "halfway_leader_wins": halfway["win"][halfway["leads"]].mean(),
        "halfway_last_wins": halfway["win"][halfway["trails"]].mean(),
        "level_at_halfway": (halfway.groupby("game")["ahead"].nunique() == 1).mean(),
        "lead_changes": (leaders.diff().fillna(0) != 0).sum() / GAMES,
    }
    assert dict(told[list(counted)]) == pytest.approx(counted)


def test_a_miss_is_a_round_in_which_someone_does_not_lay_down(run, told):
    all_down = run.round_rows.groupby(["game", "round"])["is_down"].all()
    assert told["rounds_with_a_miss"] == pytest.approx(1 - all_down.mean())


def test_a_retry_is_a_round_on_a_contract_after_the_first(run):
    rounds = run.round_rows.groupby(["contract", "game", "seat"]).size()
    assert run.contracts["retries"].tolist() == pytest.approx(
        (rounds - 1).groupby("contract").mean().tolist()
    )


def test_the_course_of_a_game_is_told_round_by_round(run):
    rounds = standings(run).groupby(["round", "game"])
    counted = {"miss": ~rounds["is_down"].all(), "level": rounds["ahead"].nunique() == 1}
    for outcome, told in run.course.groupby("outcome"):
        shares = counted[outcome].groupby("round")
        assert told["value"].tolist() == pytest.approx(shares.mean().tolist())
        assert told["n"].tolist() == shares.size().tolist()


def test_rivals_are_those_on_another_contract_in_the_same_round(run):
    rows, told = run.round_rows, run.contracts.set_index("contract")
    for number in told.index:
        has_it = rows["contract"] == number
        is_rival = has_it.groupby([rows["game"], rows["round"]]).transform("any") & ~has_it
        counted = [rows["is_down"][who].mean() for who in (has_it, is_rival)]
        shares = told.loc[number, ["pass_rate", "rivals_pass_rate"]].tolist()
        assert shares == pytest.approx(counted, nan_ok=True)


def test_going_out_is_no_ambush_where_the_rules_demand_it(run, told):
    rows = run.round_rows
    out = rows[rows["ambush"] & rows["went_out"]]
    sizes = np.array([contract.size for contract in run.rules.ladder])
    has_spare = (sizes[out["contract"] - 1] < run.rules.hand_size) | (out["buys"] > 0)
    must = (out["contract"] == len(sizes)) & (run.rules.last_round == "whole_hand")
    assert told["ambush_rounds"] * run.rounds == pytest.approx((has_spare & ~must).sum())
    assert told["ambush_rounds"] * run.rounds <= len(out)


def test_minutes_count_turns_and_deals(run, told):
    rows = run.round_rows
    games = rows.assign(live=rows["turns"] - rows["dead_turns"]).groupby("game")
    minutes = (games["live"].sum() * 20 + games["round"].nunique() * 120) / 60
    assert told["minutes_mean"] == pytest.approx(minutes.mean())
    assert told["minutes_median"] == pytest.approx(minutes.median(), rel=0.03)


def test_the_rows_end_as_the_games_do(run):
    last = run.round_rows.groupby(["game", "seat"]).last().groupby("seat")
    assert last["win"].mean().tolist() == pytest.approx(run.seats["win_share"].tolist())
    assert last["points"].mean().tolist() == pytest.approx(run.seats["mean_points"].tolist())


def test_another_pace_plays_nothing_again(tmp_path):
    first = ts.simulate(games=20, out=tmp_path)
    slower = ts.simulate(ts.Rules(deal_seconds=240), games=20, out=tmp_path)
    before, after = (ts.findings(each)["value"][0] for each in (first, slower))
    assert after - before == pytest.approx(2 * first.rounds / 20)
