"""Cases that other rummy programs got wrong, played on the engine from a stacked deck."""

import pytest

import tresssim as ts
from tests.tress.engine.stacked import play_stacked, stacked_events
from tresssim.tress.bridge.games import run_engine
from tresssim.tress.engine.rule_record import make_rule_record
from tresssim.tress.model.bots import parse_bots
from tresssim.tress.model.card_text import parse_cards
from tresssim.tress.model.codes import Action

BOTS = ["plain", "casual:mistakes=0", "steady", "sharp"]


def small(hand_size, **options):
    """Seat 0 needs a flush, and seat 1 a tress."""
    usual = {"ladder": ["run4", "set3", "set8"], "head_start": [1, 2], "max_buys": 0}
    return ts.Rules(**usual | options, players=2, hand_size=hand_size, last_round="contract_only")


def built(moves):
    return [move.split(maxsplit=1)[1] for move in moves if "build" in move]


@pytest.mark.parametrize("bot", BOTS)
def test_a_wild_bridges_to_a_card_beyond_the_end_of_a_run(bot):
    hands = ["9s 10s Js Qs 3c 5d", "4c 4d 4h 2h 7s 9d"]
    turns = play_stacked(small(6), hands, "Ah", "Kd 6h", bots=bot)
    assert built(turns[2]) == ["build_low 2h", "build_low 7s"]
    assert ts.can_go_out(
        "4c 4d 4h 2h 7s", "set3", ts.Rules(last_discard=False), table=["9s 10s Js Qs"]
    )


@pytest.mark.parametrize("bot", BOTS)
def test_a_run_takes_card_after_card_but_no_second_copy(bot):
    hands = ["6d 7d 8d 9d 3c Qh Ks", "Jc Jd Jh 4d 5d 5d 8s"]
    turns = play_stacked(small(7), hands, "Ah", "Kh Ac", bots=bot)
    assert built(turns[2]) == ["build_low 5d", "build_low 4d"]
    no_discard = ts.Rules(last_discard=False)
    assert ts.can_go_out("Jc Jd Jh 4d 5d", "set3", no_discard, table=["6d 7d 8d 9d"])
    assert not ts.can_go_out("Jc Jd Jh 4d 5d 5d", "set3", no_discard, table=["6d 7d 8d 9d"])


def test_a_two_an_ace_a_ten_and_a_nine_cost_fifty():
    rules = small(4)
    order = parse_cards("3h 4h 5h 6h  2c As 10d 9c  Kd  Qc")
    events = stacked_events(make_rule_record(rules, rules.ladder), "plain", order)
    assert list(events[events["action"] == Action.SCORE]["value"]) == [0, 50]


def test_the_only_discard_can_be_bought():
    hands = ["3h 7c 9d Ks", "Jc Jd 4s 8h"]
    turns = play_stacked(small(4, max_buys=1), hands, "Jh", "Qd 5c 6d")
    assert turns[1][:4] == ["0 draw Qd", "1 buy Jh", "1 penalty 5c", "1 penalty 6d"]
    assert turns[1][4].startswith("0 discard")


def test_a_buy_from_an_empty_stock_is_supplied_by_the_discards_under_it():
    rules = small(2, ladder=["set3", "set8"], head_start=[1, 1], max_buys=1)
    turns = play_stacked(rules, ["5h 5s", "Jc Jd"], "Kd", "8c 9c Jh Qs", whole_deck=False)
    assert turns[3] == ["0 draw Jh", "0 discard Jh"]
    assert turns[4][:2] == ["1 draw Qs", "1 buy Jh"]
    assert sorted(turns[4][2:5]) == ["-1 reshuffle 8c", "-1 reshuffle 9c", "-1 reshuffle Kd"]
    assert [move.split()[1] for move in turns[4][5:7]] == ["penalty", "penalty"]


def test_a_buy_that_cannot_be_supplied_is_refused():
    rules = small(2, ladder=["set3", "set8"], head_start=[1, 1], max_buys=1)
    turns = play_stacked(rules, ["5h 5s", "Jc Jd"], "Kd", "Jh Qs", whole_deck=False)
    assert turns[2] == ["1 draw Qs", "1 discard Qs"]


@pytest.mark.parametrize("max_wilds", ["any", "half"])
def test_a_run_from_ace_to_ace_goes_out(max_wilds):
    hand = "9d 10d Jd Qd Kd Ac Ac 3c 4c 5c 6c 7c 8c 9c 10c Qc 2s 2h 2h"
    rules = ts.Rules(last_discard=False, max_wilds=max_wilds)
    assert ts.can_go_out(hand, "2 run4", rules)
    assert ts.best_melds(hand, "2 run4", rules).left == ()
    assert not ts.can_go_out(hand, "2 run4", rules.replace(ace="low"))


@pytest.mark.parametrize("options", [{"free_discard": True}, {"buy_penalty": 0}])
def test_nobody_takes_a_discard_that_is_not_there(options):
    """Where nobody ends the round, a hand that is laid down whole can leave the pile empty."""
    rules = ts.Rules(ladder=["2 par", "set8"], hand_size=3, last_round="contract_only", **options)
    record = make_rule_record(rules, rules.ladder)
    record.max_rounds, record.until_all_down = 1, True
    events = run_engine(rules, record, parse_bots(["steady"] * 3), 1, 0, 2000, logged=True)[2]
    pile = drawn_beside_none = 0
    for action in events["action"].tolist():
        pile = 1 if action == Action.TURN_UP else pile + (action == Action.DISCARD)
        pile -= action in (Action.TAKE, Action.BUY, Action.RESHUFFLE)
        assert pile >= 0
        drawn_beside_none += action == Action.DRAW and pile == 0
    assert drawn_beside_none > 20
