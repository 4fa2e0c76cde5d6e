"""Figures that are right, and would mislead if they were read in the obvious way."""

import pandas as pd
import pytest

import tresssim as ts

ONE_CONTRACT = ts.Rules(ladder=["3 tress"], last_round="contract_only")


def test_dead_turns_are_no_part_of_a_games_length():
    run = ts.simulate(ts.Rules(players=6), games=300)
    length = run.summary.set_index("metric").value["turns_mean"]
    assert run.stalled_rounds > 0
    assert (
        run.turns - 1200 * run.stalled_rounds <= length * 300 < run.turns - 600 * run.stalled_rounds
    )


def test_a_lead_is_compared_as_its_edge_over_chance():
    table = ts.compare(ts.Rules(), ts.Rules(players=2), games=1500).set_index("metric")
    row = table.loc["halfway_leader_wins"]
    assert row.b > row.a
    assert row.difference == pytest.approx((row.b - 1 / 2) - (row.a - 1 / 3))


def test_one_contract_has_no_halfway():
    audit = ts.fairness(ONE_CONTRACT, games=200)
    assert not {"lead", "level"} & set(audit.findings.finding)
    table = ts.compare(ONE_CONTRACT, ONE_CONTRACT.replace(jokers=4), games=100)
    assert set(table[table.meaning == "closeness"].verdict) == {"does not apply"}


@pytest.mark.parametrize(
    ("rules", "bots"),
    [({"ladder": "2 tress; flush"}, "steady"), ({"ladder": "3 run4", "hand_size": 10}, "plain")],
)
def test_games_that_cannot_end_get_their_cause_and_no_finding(rules, bots):
    with pytest.warns(UserWarning, match="games do not end.*last_round"):
        run = ts.simulate(ts.Rules(**rules), bots=bots, games=1)
    assert "nothing is concluded" in str(run)
    with pytest.raises(ts.InputError, match="last_round"):
        ts.fairness(ts.Rules(**rules), bots=bots)


def test_a_run_of_unequal_bots_does_not_blame_the_seats(short):
    run = ts.simulate(short, games=1500, bots="casual,sharp,sharp")
    assert run.seats.high[0] < 0.3
    assert "lower" not in set(ts.fairness(run=run, games=1500).seats.verdict)


def test_a_mean_place_stays_among_the_places():
    for table in (ts.simulate(games=2).seats, ts.tournament(bots="casual,plain,sharp", games=7)):
        assert table.mean_place_low.min() >= 1
        assert table.mean_place_high.max() <= 3


def test_what_never_happens_in_either_arm_is_no_difference(short):
    idle = short.replace(max_buys=0)
    table = ts.compare(idle, idle.replace(buy_penalty=1), games=500).set_index("metric")
    assert table.verdict["buys"] == "no real difference"


def test_a_true_effect_comes_through_its_tries():
    table = ts.compare(ts.Rules(), ts.Rules(max_buys=0), games=1500)
    assert table.set_index("metric").standing["rounds_mean"] == "holds"
    tries = pd.DataFrame(table.attrs["tries"])
    assert {"bots", "reading"} <= set(tries.way)
    assert ((tries.bot != "") & (tries.reading != "")).any()


def test_an_effect_that_belongs_to_one_bot_is_narrowed():
    """`casual` does not buy toward a contract that must empty the hand."""
    rules = ts.Rules(ladder=["3 tress", "tress, 3 flush"])
    table = ts.compare(rules, rules.replace(buy_limits=[3, 0]), games=3000, bots="sharp")
    row = table.set_index("metric").loc["pass_rate:tress, 3 flush"]
    assert (row.verdict, row.depends_on) == ("lower", "bots")


def test_the_length_of_a_game_is_told_as_a_range():
    length = ts.findings(ts.fairness(games=1500)).set_index("claim").loc["length"]
    assert length.least <= length.value < 0.8 * length.most
    assert "it is about" in length.text
