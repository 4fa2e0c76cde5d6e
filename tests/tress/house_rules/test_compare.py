import json

import pytest

import tresssim as ts
from tresssim.tress.model.ready_rules import ready_rules


def compared(a, b, **options):
    return ts.compare(a, b, **{"games": 300, **options}).set_index("metric")


def test_equal_rules_differ_in_nothing_yet_claim_no_certainty(short):
    table = compared(short, short)
    assert (table.difference == 0).all()
    assert (table.high > 0).all()
    assert set(table.verdict) == {"no real difference", "inconclusive"}


def test_no_buying_makes_games_longer(short):
    table = compared(short, short.replace(max_buys=0))
    assert table.verdict["turns_mean"] == "higher"
    assert table.b["buys"] == 0
    assert table.b["minutes_mean"] > table.a["minutes_mean"]


def test_an_arm_plays_the_games_and_rounds_of_the_other_commands(short):
    table, run = compared(short, short.replace(jokers=2)), ts.simulate(short, games=300)
    assert table.a["turns_mean"] == pytest.approx(run.turns / 300)
    assert table.a["seat_wins:1"] == pytest.approx(run.seats.win_share[1])
    assert list(table.unit[["turns_mean", "pass_rate:2 flush"]]) == ["games", "rounds"]


def test_pairing_narrows_the_interval(short):
    row = compared(short, short.replace(distinct_sets=True), games=600).loc["turns_mean"]
    assert row.high - row.low < row.a_high - row.a_low


def test_a_head_start_follows_its_bot_through_the_seats(short):
    table = compared(short, short.replace(head_start=[1, 3, 1]), games=299)
    assert table.a["player_wins:1"] == pytest.approx(1 / 3)
    assert table.b["player_wins:1"] > 0.9
    assert table.b["seat_wins:1"] == pytest.approx(1 / 3, abs=0.05)


def test_games_counts_the_seatings(short):
    table = compared(short, short, bots="casual,steady,steady", games=100)
    assert table.n["turns_mean"] == 102


def test_other_player_counts_and_ladders_are_compared_on_what_they_share(short):
    table = compared(short, short.replace(players=5, ladder=["2 flush", "7 par", "2 flush"]))
    assert list(table.index[table.meaning == "contracts"]) == ["pass_rate:2 flush"]
    assert list(table.index[table.meaning == "seats"]) == ["first_seat_edge"]
    assert abs(table.difference["first_seat_edge"]) < 0.08


def test_precision_picks_the_games(short):
    table = ts.compare(short, short.replace(max_buys=1), precision="4%")
    shares = table[(table.kind == "share") & ~table.meaning.isin(["others", "tricks"])]
    assert ((shares.high - shares.low) / 2).max() == pytest.approx(0.04, rel=0.2)


def test_margins_decide_the_verdict(short):
    table = compared(short, short.replace(max_buys=0), margin=0.9, mean_margin=0.9)
    assert set(table.verdict[["turns_mean", "shut_out"]]) == {"no real difference"}


def test_workers_and_stored_work_change_nothing(short, tmp_path):
    rules = short, short.replace(jokers=4)
    compared(*rules, games=100, out=tmp_path)
    assert compared(*rules, workers=1).equals(compared(*rules, workers=3, out=tmp_path))


@pytest.mark.parametrize("name", ready_rules())
def test_one_game_of_any_ready_rules_settles_nothing(short, name):
    assert set(compared(short, name, games=1).verdict) == {"inconclusive"}


def test_a_rule_that_these_bots_never_meet_is_pointed_out(short):
    table = compared(short, short.replace(lay_down="free"), games=30)
    assert table.attrs["summary"].count("lay_down may change nothing here") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 10, "precision": 0.1}, "either games or precision"),
        ({"games": 0}, "games must be"),
        ({"margin": 5}, "margin must lie"),
        ({"bots": "plain,plain"}, "a: 2 bots"),
    ],
)
def test_bad_options_are_refused(short, options, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.compare(short, short, **options)


def test_the_six_questions_are_answered_in_order_after_the_summary():
    table = ts.compare(ts.Rules(), ts.Rules(max_buys=0), games=2000)
    summary, *lines = table.attrs["summary"].splitlines()
    assert "games get longer" in summary
    assert [line.partition("?")[0] for line in lines[:6]] == [
        *("Does a seat gain", "Does a weaker player keep a chance", "Does a new trick pay"),
        *("Can you catch up", "Does everyone get to play", "How long does it take"),
    ]
    json.dumps(table.attrs, allow_nan=False)


def test_a_rule_that_rewards_a_habit_is_found_out():
    """Planted: players who never buy could do better once the rules allow it."""
    rules = ts.Rules(ladder=[7, 8, 12], last_round="contract_only")
    table = compared(rules.replace(max_buys=0), rules, bots="steady:buys=0", games=2000)
    assert table.a["tuned_gain"] < table.b["tuned_gain"]
