import pytest

import tresssim as ts
from tresssim.tress.model.bots import parse_bots
from tresssim.tress.model.idle_options import idle_options


def test_a_sweep_says_where_max_hand_masks_the_buys(short):
    table = ts.sweep("max_buys=0,3,4 players=2..3", short, games=100)
    turns = table[table.metric == "turns_mean"].set_index(["players", "max_buys"])
    assert list(turns.masked_by[3]) == ["", "", "max_hand"]
    assert turns.value[2, 0] != turns.value[2, 3] == turns.value[2, 4]
    assert turns.difference[3, 3] == 0


def test_a_dearer_buy_is_said_to_bring_fewer_buys(short):
    table = ts.sweep({"buy_penalty": [1, 3]}, short, games=10).drop_duplicates("variant")
    assert list(table.note) == [
        "",
        "The option max_buys may change nothing here: a hand of 25 has room for only 2 buys.",
    ]


def test_an_option_of_words_and_numbers_gives_a_column_of_one_type(short):
    assert set(ts.sweep("max_wilds=half,1", short, games=1).max_wilds) == {"half", "1"}


def test_verdicts_are_corrected_for_the_whole_sweep(short):
    one, three = (
        ts.sweep({"jokers": values}, short, games=100).iloc[0] for values in ([2], [2, 4, 6])
    )
    assert one.difference == three.difference
    assert one.high < three.high


def test_a_cell_that_cannot_be_played_is_named(short):
    with pytest.raises(ts.InputError, match="decks=1 players=4: "):
        ts.sweep("decks=1 players=2,4", short, games=10**9)


@pytest.mark.parametrize(
    ("settings", "option", "other"),
    [
        ({"max_buys": 5}, "max_buys", 3),
        ({"max_hand": 30}, "max_hand", 25),
        ({"max_buys": 0}, "buy_penalty", 5),
        ({"max_hand": 17}, "buy_priority", "turn_order"),
        ({"wild_rank": "none"}, "max_wilds", 1),
        ({"wild_rank": "none"}, "swap_wilds", True),
        ({"max_wilds": 4}, "max_wilds", "any"),
        ({"ladder": ["3 tress"]}, "ace", "low"),
        ({"ladder": ["tress, flush"]}, "distinct_sets", True),
        ({"ladder": ["tress, flush"]}, "distinct_run_suits", True),
        ({}, "last_discard", False),
        ({}, "lay_down", "free"),
    ],
)
def test_a_masked_option_really_changes_nothing(short, settings, option, other):
    rules = short.replace(**settings)
    assert option in [mask.option for mask in idle_options(rules, parse_bots("steady"))]
    bot = "plain" if option == "swap_wilds" else "adept"  # others then plan their builds again
    a, b = (ts.simulate(r, games=60, bots=bot) for r in (rules, rules.replace(**{option: other})))
    assert a.turns == b.turns


def test_nothing_masks_the_familys_rules_among_hoarders():
    assert not list(idle_options(ts.Rules(), parse_bots("steady:hoard=0")))
