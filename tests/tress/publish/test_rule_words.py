import re
from typing import get_args

import pytest

import tresssim as ts
from tresssim.text.language import LANGUAGES, Language
from tresssim.tress.text import WORDING
from tresssim.tress.text.rules import (
    rule_groups,
    rules_in_brief,
    setting_words,
    variant_words,
)


@pytest.mark.parametrize(
    ("variant", "words"),
    [("max_buys=0 players=2", "No buying, 2 players"), ("Ours", "Ours"), ("mine=2", "mine=2")],
)
def test_only_settings_are_put_into_words(variant, words):
    assert variant_words(Language("en", WORDING), variant) == words


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rule_has_words(lang):
    say = Language(lang, WORDING)
    for option, field in ts.Rules.model_fields.items():
        choices = [value for value in get_args(field.annotation) if isinstance(value, str)]
        for value in ["true", "false"] if field.annotation is bool else choices or [7]:
            assert setting_words(say, option, value), (option, value)


def told(rules, lang="en"):
    return rule_groups(Language(lang, WORDING), rules)


def test_the_second_readings_are_among_the_assumptions():
    assert set(told(ts.Rules())["We assumed"]) >= {
        "Each round brings new buys",
        "No buying after laying down",
        "No melds beyond the contract",
    }


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["knakk", "kalooki", "carioca", "shanghai"])
def test_another_game_is_told_by_its_name_and_not_as_the_familys(name, lang):
    rules = ts.Rules.load(name)
    text = f"{told(rules, lang)} {rules_in_brief(Language(lang, WORDING), rules)}"
    assert text.count(name.title()) == 2
    assert not re.search(r"\bfamil|Tress og Flush|=", text)


def test_rules_that_do_not_apply_are_not_listed():
    lists = told(ts.Rules.load("kalooki").replace(max_buys=0))
    assert lists["Changed for this study"] == ["No buying"]
    played = "\n".join(lists["How we played Kalooki"])
    assert "contract by contract: 9, 10, 11" in played
    assert "(wild: 50; A: 15; J, Q, K: 10; others: their number)" in played
    assert not re.search("buy|16 cards dealt", played)
