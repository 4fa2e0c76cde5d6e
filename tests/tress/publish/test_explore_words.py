"""What the explorer's page says of every option, and of mixes that give no figures."""

import re
from typing import Literal, get_args, get_origin

import pytest

import tresssim as ts
from tresssim.runs.context import RunContext
from tresssim.text.language import LANGUAGES
from tresssim.tress.analysis.house_rules.grid import RuleGrid
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.sweeps import value_of
from tresssim.tress.publish.explore.content import page_content
from tresssim.tress.publish.explore.options import heading, settings_in_words, value_name
from tresssim.tress.text import language

CODE = re.compile(r"[_=`{]|\b(set|run)\d|\b(true|false|none)\b|points\.")
SHORT = {"ladder": "3 tress; 2 flush", "last_round": "contract_only"}
OTHER_VALUES = {
    "ladder": ["3 tress; set6, run7"],
    "hand_sizes": [[12] * 15],
    "wild_rank": ["none", "A", "10", "K"],
    "max_wilds": ["half", "minority", "all_but_one", 2],
    "max_buys": ["unlimited"],
    "buy_limits": [[1] * 15],
    "max_reshuffles": [1],
    "points": [{"A": 20}],
    "joker_points": [50],
    "head_start": [[1, 1, 4]],
    "dealt_wilds": [[0, 0, 2]],
    "turn_seconds": [7.5],
}


def values_of(option):
    field = ts.Rules.model_fields[option]
    if field.annotation is bool:
        return [True, False]
    if get_origin(field.annotation) is Literal:
        return get_args(field.annotation)
    return [value_of(ts.Rules(), option), *OTHER_VALUES.get(option, [])]


def words_of(explore, **options):
    """Play the mix that has the last value of each option, and give what the page says of it."""
    study = Study(games=2, explore=explore, **{"rules": SHORT} | options)
    grid = RuleGrid(RunContext(workers=1), study)
    choice = grid.choices[-1]
    return page_content(grid, {choice: grid.play(choice)})["cells"][0]["words"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_option_has_a_heading_and_values_in_plain_words(lang):
    say, rules = language(lang), ts.Rules()
    headings = [heading(say, option) for option in ts.Rules.model_fields]
    assert len(set(headings)) == len(headings)
    for option in ts.Rules.model_fields:
        values = [str(value_of(rules.replace(**{option: v}), option)) for v in values_of(option)]
        names = [value_name(say, rules, option, value) for value in values]
        clauses = [settings_in_words(say, rules, {option: value}) for value in values]
        assert len(set(names)) == len(set(clauses)) == len(values)
        assert not [*filter(CODE.search, [heading(say, option), *names, *clauses])]


def test_values_are_written_as_the_reader_would():
    say, rules = language("nb"), ts.Rules()
    assert heading(say, "points.a") == "Straffepoeng for ess"
    assert value_name(say, rules, "turn_seconds", "7.5") == "7,5"
    assert value_name(say, rules, "ladder", "set3 + set3; run7") == "2 tress · flush på 7"


@pytest.mark.parametrize(
    ("explore", "why"),
    [
        ({"decks": [1], "players": [4]}, "take 62 cards, and there are only 52"),
        ({"hand_size": [20], "max_hand": [18]}, "20 cards has no room for a draw"),
        ({"ladder": ["fems"], "decks": [1], "wild_rank": ["none"]}, "the cards for “fems”"),
        ({"hand_size": [6], "buys_carry_over": [True]}, "“3 tress” takes a buy"),
        ({"ladder": ["5 run3"], "distinct_run_suits": [True]}, "no room for 5 flushes"),
        ({"ladder": ["flush"], "last_round": ["whole_hand"]}, "only 14 cards"),
        ({"ladder": ["tress"], "head_start": ["1,1,2"]}, "begin on contract 2"),
        ({"ladder": ["tress"], "buy_limits": ["1,2"]}, "for 2 contracts, and the ladder has 1"),
        ({"players": [2], "dealt_wilds": ["0,0,1"]}, "for 3 players, and the table has 2"),
        ({"wild_rank": ["none"], "dealt_wilds": ["0,0,1"]}, "promised 1 wild, and the decks"),
        ({"hand_size": [5], "dealt_wilds": ["0,0,6"]}, "is dealt only 5 cards"),
        ({"ladder": ["par"], "last_round": ["whole_hand"], "wild_rank": ["none"]}, "on “par”"),
    ],
)
def test_a_mix_that_cannot_be_played_says_why(explore, why):
    words = words_of(explore)
    assert why in " ".join(words["en"]["verdict"].split())
    assert not any(CODE.search(each["verdict"]) for each in words.values())


def test_a_line_up_of_bots_fits_one_size_of_table():
    words = words_of({"players": [4]}, bots="adept,sharp,casual")
    assert "for a table of 3\u00a0players" in words["en"]["verdict"]


@pytest.mark.parametrize(
    ("explore", "why"),
    [({"ladder": ["7 par"]}, "no contract in common"), ({"dealt_wilds": ["0,0,2"]}, "dealt wilds")],
)
def test_contracts_that_cannot_be_compared_say_why(explore, why):
    words = words_of(explore)
    assert why in words["en"]["left_out"]
    assert not any(CODE.search(note) for each in words.values() for note in each["notes"])


def test_an_option_that_does_nothing_is_called_by_its_heading():
    words = words_of({"lay_down": ["free"]})
    assert "“Laying down” may change nothing" in words["en"]["notes"][0]
    assert not any(CODE.search(note) for each in words.values() for note in each["notes"])


def test_too_few_games_are_said_to_be_so_at_the_top():
    verdict = words_of({"decks": [4]})["en"]["verdict"]
    assert re.match("We found no change that we are sure of.*too few", verdict)


def test_one_number_for_all_contracts_is_a_change_from_a_list():
    rules = ts.Rules.load("shanghai")
    words = words_of({"max_buys": [rules.max_buys]}, rules=rules)["en"]
    assert words["old"].startswith("buys, contract by contract")
    assert f"compare shanghai shanghai --set max_buys={rules.max_buys} " in words["command"]
