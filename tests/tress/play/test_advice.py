"""Advice that anyone at the table could check."""

import json

import pytest

import tresssim as ts
from tresssim.tress.play.ranking import NEAR_TIE

ONE_SHORT = "9s 9d Kh Kd Kc 5h 5s 5c 3d 4s Jc Qd 8h 10s As"
OUT = ("Kh Kd Kc 8s 7s 4d", "tress")


def test_the_card_that_completes_the_contract_is_bought_when_the_round_is_about_to_end():
    rivals = [{"down": True, "cards": 1}] * 2
    table = ["4c 4d 4h", "6c 6d 6h", "7c 7d 7h", "10c 10d 10h", "Qs Qh Qc", "3s 3h 3c"]
    advice = ts.advise(ONE_SHORT, 1, offer="9h", rivals=rivals, table=table, deals=600)
    assert list(advice.move) == ["buy", "pass"]
    assert advice.pass_rate_low[0] > advice.pass_rate_high[1]
    assert advice.low[0] > 0
    assert "completes the contract" in advice.reason[0]


def test_a_needed_card_is_not_thrown():
    advice = ts.advise("5h 6h 7h 8h 9c 10c Jc Kd 3s 3d 7d Qs As 4c 6d Ks", 2, deals=400)
    assert advice.move[0].split()[-1] not in {"5h", "6h", "7h", "8h", "9c", "10c", "Jc"}
    assert (advice.low <= advice.gain).all()
    assert (advice.gain <= advice.high).all()
    assert (advice.gain[1:] < NEAR_TIE).all()


def test_moves_that_are_alike_are_said_to_be():
    advice = ts.advise("Kh Kd Kc 5h 5s 5c 9s 9d 3d 4s 6h 7c 8h 10s Jc Qd", 1)
    assert "as good" in set(advice.verdict)
    assert "As good" in advice.attrs["advice"]


def test_a_way_out_is_shown_with_its_builds(cli):
    advice = ts.advise(*OUT, table=["9s 10s 2h Qs"])
    assert (advice.out_rate[0], advice.move[0].endswith("discard 4d")) == (1, True)
    _, out, _ = cli("advise", OUT[0], "--contract", OUT[1], "--table", "9s 10s 2h Qs")
    assert "Build 8♠ 7♠ on 9♠–Q♠" in out


def test_cards_that_going_out_needs_are_not_spare():
    assert ts.best_melds(*OUT, table=["9s 10s 2h Qs"]).spare == ("4d",)


def test_the_seed_fixes_the_advice():
    first, again, other = (ts.advise(ONE_SHORT, 1, offer="9h", deals=50, seed=s) for s in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_what_the_player_knows_counts():
    def chance(**known):
        advice = ts.advise(ONE_SHORT, 1, offer="Kh", deals=600, **known)
        return advice.set_index("move").pass_rate["pass"]

    assert chance(rivals=["contract=11"] * 2) < chance(rivals=["contract=14"] * 2) - 0.05


def test_the_command_speaks_norwegian_and_json(cli):
    command = ["advise", ONE_SHORT, "--contract", "1", "--offer", "9h", "--deals", "40"]
    assert "kjøp" in cli(*command, "--lang", "nb").out
    assert {row["move"] for row in json.loads(cli(*command, "--format", "json").out)} == {
        "buy",
        "pass",
    }


@pytest.mark.parametrize(
    ("known", "cause"),
    [
        ({"offer": "9h", "buys_left": 0}, "buy"),
        ({"offer": "zz"}, "zz"),
        ({"offer": "9h", "seen": "Kh Kh Kh"}, "4 copies of Kh"),
        ({}, "Add the card that you drew"),
        ({"rivals": [{"contrakt": 2}]}, "contract"),
    ],
)
def test_an_impossible_position_is_refused(known, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.advise(ONE_SHORT, 1, **known)


SETS = ["4c 4d 4h", "6c 6d 6h", "7c 7d 7h", "10c 10d 10h", "Qs Qh Qc", "3s 3h 3c"]
FINISHER = {"contract": 15, "holds": "5h 6h 8h 9d 10d Jd Qd 4c 5c 6c 7c As Ah Ad 3c"}


@pytest.mark.parametrize("seed", range(4))
def test_the_card_that_a_rival_needs_to_win_is_kept(seed):
    table = ["3s 3h 3d", "9s 9h 9c", "8s 8d 8c", "Js Jh Jc", "Qs Qh Qc"]
    advice = ts.advise("7h Kc 4d 10s", 13, down=True, table=table, rivals=[FINISHER], seed=seed)
    best, *_, worst = advice.itertuples()
    assert (worst.move, worst.verdict) == ("discard 7h", "worse")
    assert worst.rival_1_pass_rate > best.rival_1_pass_rate + 0.1
    assert "Rival 1 makes the last contract" in worst.reason


@pytest.mark.parametrize("seed", range(4))
def test_near_ties_go_to_the_fewest_points(seed):
    hopeless = "As 3h 5d 7c 9s Jh Kd 4s 6h 8d 10c Qs Ah 3d 5c"
    rivals = [{"cards": 1}] * 2
    advice = ts.advise(hopeless, 14, offer="Kh", table=SETS, rivals=rivals, seed=seed)
    assert advice.move[0] == "pass"
    assert ts.distance(f"{hopeless} Kh", 14) < ts.distance(hopeless, 14) == 8
    assert "K♥" not in advice.reason[0], "that the card helps is no reason to pass"
    advice = ts.advise("Ah 4d", 1, down=True, table=SETS[1:], rivals=rivals[:1], seed=seed)
    assert advice.move.tolist() == ["discard Ah", "discard 4d"]


def test_the_standings_set_the_chance_to_win():
    def chance(rules=None, **known):
        return ts.advise(ONE_SHORT, 1, rules, offer="9h", deals=100, **known).win_chance[0]

    assert chance(rivals=["contract=4"]) < 0.15 < 0.3 < chance() < 0.4
    assert chance("on-points", points=500) < 0.1
    assert chance("on-points", rivals=["points=500"] * 2) > 0.8


def test_each_copy_that_a_rival_is_known_to_hold_counts():
    rival = {"contract": 1, "holds": "9h 9h 9h Kd Kd Ks 4c 4c 4c"}
    advice = ts.advise(f"{ONE_SHORT} 3c", 1, rivals=[rival], turn=2, deals=200)
    assert advice.rival_1_pass_rate[0] == 1
    assert "holds 4♣ 4♣ 4♣ 9♥ 9♥ 9♥" in advice.attrs["assumed"]


def test_the_advice_says_when_it_ends_the_game_and_when_it_keeps_a_wild():
    last = ts.advise("5s 5h 5d 3h 4h 5h 6h 8c 9c 10c Jd Qd Kd 2s 7s Jc", 15, deals=2)
    assert "ends the game" in last.reason[0]
    table = ["9s 9h 9d", "4c 4d 4h", "5h 6h 7h 8h"]
    assert "Keep your wild" in ts.advise("Kh 7c 7d 2s As", 3, down=True, table=table).reason[0]
