"""Every option changes play, and in the way that the rules say.

Games played under an option must satisfy the referee. The same games must fail a referee who has
not been told of it, or else games played without it must fail one who has.
"""

import json

import pytest

import tresssim as ts
from tests.tress.oracle.plain_watcher import PlainWatcher, keen_buyers
from tests.tress.oracle.referee import Referee
from tests.tress.oracle.round_referee import FoulError, Watcher

BASE = ts.Rules(ladder=["set3 + set2", "run3 + run3", "set3 + run4"], hand_size=7, decks=2)
GAMES = 60

CHANGES = [
    {"ladder": ["set4", "run5", "run4 + set3"]},
    {"players": 5},
    {"decks": 1},
    {"hand_size": 6},
    {"wild_rank": "8"},
    {"wild_rank": "none"},
    {"jokers": 4},
    *({"ace": ace} for ace in ("low", "high", "wrap")),
    *({"max_wilds": limit} for limit in ("half", "minority", "all_but_one", 1)),
    {"distinct_sets": True},
    {"distinct_run_suits": True},
    {"max_buys": 1},
    {"buy_penalty": 1},
    {"max_hand": 11},
    {"buy_priority": "turn_order"},
    {"free_discard": True},
    {"lay_down": "free"},
    {"build_same_turn": False},
    {"swap_wilds": True},
    {"last_round": "contract_only"},
    {"last_discard": False},
    {"advance": "everyone"},
    {"winner": "fewest_points"},
    *({"starter": starter} for starter in ("last_out", "fixed")),
    {"points": {"5": 7}},
    {"points": {"wild": 50}},
    {"head_start": [1, 3, 2]},
    {"hand_sizes": [6, 8, 7]},
    {"buy_limits": [3, 0, 1]},
    {"buys_carry_over": True},
    {"buy_when_down": True},
    {"new_melds": True},
    {"free_discard_when_down": False},
    *({"run_gap": gap} for gap in (1, 2)),
    {"run_overlap": False},
    {"build_on_pairs": False},
    {"adjacent_wilds": False},
    {"joker_points": 50},
    {"out_at_once_bonus": 25},
    *({"max_reshuffles": most} for most in (0, 1)),
    {"dealt_wilds": [0, 2, 1]},
]
# Where an option seldom matters, a setting in which it often does.
SETTINGS = {
    "all_but_one": {"jokers": 8, "decks": 1, "hand_size": 3, "ladder": ["set2 + set2"] * 3},
    "winner": {"head_start": [1, 1, 3], "last_round": "contract_only"},
    "max_wilds": {"jokers": 8, "decks": 1, "ladder": ["set2 + set2 + set3", "set3 + run4"]},
    "distinct_sets": {"decks": 4, "ladder": ["set2 + set2 + set2", "set2 + set2 + set3"]},
    "free_discard_when_down": {"free_discard": True},
    "buys_carry_over": {
        "max_buys": 1,
        "ladder": ["set4 + set4"] * 3,
        "last_round": "contract_only",
    },
    "buy_when_down": {
        "buy_penalty": 0,
        "ladder": ["run3 + run3"] * 3,
        "last_round": "contract_only",
    },
    "new_melds": {"hand_size": 12},
    "run_gap": {"ladder": ["run3 + run3 + run3"] * 2, "hand_size": 9},
    "run_overlap": {"ladder": ["run3 + run3 + run3"] * 2, "hand_size": 9},
    "joker_points": {"jokers": 8},
    "max_reshuffles": {"decks": 1, "players": 5},
    "'ace'": {"ladder": ["run3 + run3", "run3 + run4"]},
}
# A game that ignores one of these breaks no rule, so they must be seen to be used.
ONLY_ALLOW_MORE = {"lay_down", "jokers", "buy_when_down", "new_melds"}
BOTS = {
    "lay_down": "steady:hoard=0",
    **dict.fromkeys(("buy_when_down", "free_discard_when_down", "new_melds"), "steady"),
    "buys_carry_over": "steady",
}


def log_of(rules, bots, game):
    return json.loads(ts.replay(rules, game=game, bots=bots).to_json())


def is_foul(log, rules):
    try:
        Referee(log | {"rules": rules.to_dict()}, PlainWatcher()).check()
    except FoulError:
        return True
    return False


def test_every_option_is_tried():
    tried = {name for change in CHANGES for name in change}
    assert tried == set(ts.Rules.model_fields) - {"turn_seconds", "deal_seconds"}


def test_the_pace_of_a_turn_changes_no_game():
    logs = [log_of(BASE.replace(turn_seconds=pace), "sharp", 0) for pace in (5, 60)]
    assert logs[0]["events"] == logs[1]["events"]


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_an_ignored_option_would_be_caught(change):
    base = BASE.replace(
        **next((setting for key, setting in SETTINGS.items() if key in str(change)), {})
    )
    rules = base.replace(**change)
    bots = BOTS.get(*change, "plain")
    for game in range(GAMES):
        played = log_of(rules, bots, game)
        Referee(played, PlainWatcher()).check()
        # An engine that ignored the option would have played the second of these.
        if ONLY_ALLOW_MORE & set(change):
            if is_foul(played, base):
                return
        elif is_foul(log_of(base, bots, game) | {"bots": played["bots"]}, rules):
            return
    pytest.fail(f"no game of {GAMES} shows {change}")


def test_first_to_ask_is_a_fair_lot():
    lots = []  # the winner's place in turn order among those who asked, and their number

    class Lots(Watcher):
        def buying(self, game, eligible, buyer):
            if len(keen := keen_buyers(game, eligible)) > 1:
                lots.append((keen.index(buyer), len(keen)))

    rules = ts.Rules(ladder=["set5"], hand_size=5, players=8, last_round="contract_only")
    for game in range(40):
        Referee(log_of(rules, "plain", game), Lots()).check()
    lean = sum(place - (askers - 1) / 2 for place, askers in lots)
    variance = sum((askers**2 - 1) / 12 for _, askers in lots)
    assert len(lots) > 100
    assert abs(lean) < 3.5 * variance**0.5
