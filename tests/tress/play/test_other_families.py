"""Known answers under the options that other families' rules need."""

import pytest

import tresssim as ts

CLOSED = ts.Rules(build_on_pairs=False)


def test_may_i_refuses_runs_that_overlap():
    hand, rules = "4d 5d 6d 7d JK 8d 9d 10d", ts.Rules.load("may-i")
    assert ts.distance(hand, "2 runs", rules.replace(run_overlap=True)) == 0
    assert ts.distance(hand, "2 runs", rules) == 2


def test_the_low_and_the_high_ace_are_two_places():
    hand, rules = "As 2s 3s 4s Js Qs Ks As", ts.Rules(run_overlap=False, wild_rank="none")
    assert [ts.distance(hand, 2, rules.replace(ace=ace)) for ace in ("both", "wrap")] == [0, 1]


@pytest.mark.parametrize("ask", [lambda *given: ts.distance("5h", *given), ts.exact_odds])
def test_runs_that_four_suits_cannot_hold_are_refused(ask):
    with pytest.raises(ts.InputError, match="no room for them with run_overlap=false"):
        ask("5 run7", ts.Rules(run_overlap=False, ace="low"))


def test_runs_that_just_fit_are_found():
    assert ts.distance("5h", "8 run7", ts.Rules(run_overlap=False)) == 55


def test_kalooki_for_eight_has_ten_jokers():
    rules = ts.Rules.load("kalooki").replace(players=8, decks=4, jokers=10)
    assert ts.distance("JK " * 10, "2 threes", rules) == 4


@pytest.mark.parametrize(
    ("hand", "table", "goes_out"),
    [
        ("8s 8h 8d Kc", [], False),
        ("8s 8h 2d Kc", [], False),
        ("8s 8h 9d Kc", ["9s 9h"], False),
        ("8s 8h 9d Kc", ["9s 9h 9c"], True),
        ("8s 8h 8d 9d Kc", ["4s 5s 6s 7s", "4d 5d 6d 7d"], True),
        ("8s 8h 8d 8c Kc", ["4s 5s 6s 7s"], False),
    ],
)
def test_a_closed_par_takes_no_card(hand, table, goes_out):
    assert ts.can_go_out(hand, "par", table=table)
    assert ts.can_go_out(hand, "par", CLOSED, table=table) is goes_out
    assert ts.best_melds(hand, "par", CLOSED, table=table).goes_out is goes_out


def test_a_named_build_on_a_closed_par_is_refused():
    game = ts.Game.from_position(
        "9d 5c 4h Kc", "par", CLOSED, down=True, table=["9s 9h", "5s 5h 5d"]
    )
    with pytest.raises(ts.InputError, match="it is a par, and build_on_pairs=false"):
        game.play("build 9d on 0")


def test_a_last_contract_of_closed_pairs_that_cannot_empty_the_hand_is_refused():
    with pytest.raises(ts.InputError, match="at most 14 cards with build_on_pairs=false"):
        ts.simulate(CLOSED.replace(ladder=["7 par"]), games=1)
