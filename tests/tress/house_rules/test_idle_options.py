import pytest

import tresssim as ts
from tresssim.tress.model.bots import parse_bots
from tresssim.tress.model.idle_options import idle_options, possible_buys


def idle(rules):
    return {each.option for each in idle_options(rules, parse_bots("steady"))}


@pytest.mark.parametrize(
    ("settings", "option", "other"),
    [
        ({"free_discard_when_down": False}, "free_discard_when_down", True),
        ({"joker_points": 500}, "joker_points", None),
        ({"max_buys": 0}, "buys_carry_over", True),
        ({"buy_limits": [0, 0, 0]}, "buy_when_down", True),
        ({"buy_limits": [4, 3, 3]}, "buy_limits", [3, 3, 3]),
        ({"ladder": ["3 tress"]}, "adjacent_wilds", False),
        ({"ladder": ["tress, flush"]}, "run_gap", 2),
        ({"distinct_run_suits": True}, "run_gap", 2),
        ({"distinct_run_suits": True}, "run_overlap", False),
        ({"ladder": ["tress, flush"]}, "build_on_pairs", False),
        ({"build_same_turn": False}, "out_at_once_bonus", 100),
        ({"wild_rank": "none", "jokers": 4, "joker_points": 1, "points.wild": 9}, "points", {}),
        ({"wild_rank": "none", "points.wild": 90}, "points", {}),
    ],
)
def test_an_option_that_is_called_idle_changes_nothing(short, settings, option, other):
    rules = short.replace(**settings)
    assert option in idle(rules)
    a, b = (ts.simulate(each, games=40) for each in (rules, rules.replace(**{option: other})))
    assert a.seats.equals(b.seats)


def test_new_melds_give_the_options_for_runs_something_to_do():
    sets = ts.Rules(ladder=["3 tress"])
    assert "ace" in idle(sets) - idle(sets.replace(new_melds=True))


def test_buys_are_counted_contract_by_contract():
    assert possible_buys(ts.Rules(ladder=[1, 2], hand_sizes=[20, 9], buy_limits=[9, 4])) == 4


def test_the_wild_ranks_points_are_idle(short):
    with pytest.warns(UserWarning, match="points.wild"):
        rules = short.with_settings(["points.2=50"])
    assert "points" in idle(rules) - idle(short)


@pytest.mark.parametrize("bot", ["plain", "casual"])
def test_bots_that_only_draw_once_down_leave_two_options_idle(short, bot):
    usual = short.replace(free_discard=True)
    rules = usual.replace(buy_when_down=True, free_discard_when_down=False)
    by_bots = {each.option for each in idle_options(rules, parse_bots(bot)) if each.by == "bots"}
    assert by_bots >= {"buy_when_down", "free_discard_when_down"}
    a, b = (ts.simulate(each, bots=bot, games=40) for each in (usual, rules))
    assert a.turns == b.turns
