"""The prose follows the data, and every chart is legible, whatever the rules and the size."""

import re
from dataclasses import replace

import pandas as pd
import pytest

import tresssim as ts
from tests.tress.publish.studies import assert_sound, gathered, prose, quick
from tresssim.publish.language import LANGUAGES
from tresssim.tress.publish.story import tell


def page_of(saved, lang="en"):
    return tell(saved, lang)


def titles(saved):
    return {chart.name: chart.title.replace("\u00a0", " ") for chart in page_of(saved).charts}


def altered(name, **columns):
    saved = quick()
    return replace(saved, tables=saved.tables | {name: saved.tables[name].assign(**columns)})


def test_the_family_report_has_every_chart_and_is_legible_in_both_languages():
    saved = gathered(games=100)
    assert {chart.name for chart in page_of(saved).charts} == set(ts.charts.__all__) - {"draw"}
    assert_sound(saved, LANGUAGES)
    assert "1 in 2.7 for “3 tress”" in prose(page_of(saved))


def test_one_game_supports_no_finding_about_games():
    saved = gathered(rules={"ladder": ["7 par", "4 tress"]}, games=1, repeats="none")
    assert_sound(saved, ["en"])
    asked = {name for name, title in titles(saved).items() if title.endswith("?")}
    assert asked >= {"stuck", "buys", "seats", "forced", "skill", "halfway", "bedtime", "readings"}


def test_topics_that_the_rules_make_empty_are_left_out():
    rules = {"ladder": ["2 par"], "wild_rank": "none", "max_buys": 0, "players": 2, "hand_size": 5}
    saved = gathered(rules=rules, games=30, questions=["difficulty", "ladder", "fairness"])
    assert not {"wilds", "buys", "order", "bots", "rivals", "halfway"} & set(titles(saved))
    assert "one round settles the game" in prose(page_of(saved))
    assert_sound(saved, ["nb"])
    assert "No buying" in prose(page_of(saved))
    assert "house rules (5 changes)" in page_of(saved).charts[0].footer


def test_comparisons_and_sweeps_get_sections():
    saved = gathered(
        rules={"ladder": ["3 tress", "2 fems"]},
        games=400,
        compare=[
            {"title": "Ours", "bots": "casual,plain,plain", "variants": {"$x^$": {"max_buys": 4}}}
        ],
        sweep=[{"options": {"players": [3, 6]}}],
    )
    assert_sound(saved, ["nb"])
    # Here a few long games raise the mean, and the median does not follow.
    assert titles(saved)["sweep-1-length"].endswith("?")
    assert "does not hold when measured in another way" in prose(page_of(saved))
    assert "player 1" in page_of(saved).charts[1].subtitle
    assert "With “$x^$”, the option max_hand" in prose(page_of(saved))


def test_plain_facts_are_found():
    found = titles(quick())
    assert found["difficulty"].startswith("The last contract, “4 tress”, is the slowest")
    assert found["order"].startswith("The ladder does not run") or "comes too" in found["order"]
    assert found["buys"].startswith("Buying pays")
    assert found["wilds"].startswith("Each two that you are dealt helps")
    assert found["distance"].startswith("“2 fems” starts furthest away")


@pytest.mark.parametrize(
    ("chart", "table", "columns", "title"),
    [
        ("seats", "fairness/seats", {"verdict": "higher"}, "Going first helps"),
        ("seats", "fairness/seats", {"verdict": "lower"}, "Going first is a handicap"),
        ("seats", "fairness/seats", {"verdict": "no real difference"}, "No seat has an edge"),
        ("seats", "fairness/seats", {"verdict": "inconclusive"}, "Does going first help?"),
        ("buys", "fairness/buys", {"gain_low": -0.2, "gain_high": -0.1}, "Buying backfires"),
        ("buys", "fairness/buys", {"gain_low": -0.1, "gain_high": 0.1}, "Should I buy?"),
        ("forced", "forced_rule/claim", {"verdict": "supported"}, "Forced laying down stops a "),
        ("forced", "forced_rule/claim", {"verdict": "refuted"}, "Forced laying down stops no "),
        ("tricks", "forced_rule/candidates", {"low": 0.1, "high": 0.2}, "Holding back can pay"),
        ("tricks", "forced_rule/candidates", {"low": -0.2, "high": -0.1}, "Always sitting on"),
        ("halfway", "fairness/statistics", {"low": 0.85, "high": 0.9}, "It is as good as over"),
        ("halfway", "fairness/statistics", {"low": 0.7, "high": 0.9}, "Is it over by halfway?"),
        ("wilds", "fairness/wild_worth", {"low": -0.01}, "What is a two worth?"),
        ("turns", "difficulty/turns", {"low": 0, "high": 99}, "How many turns does it take?"),
        ("bots", "ladder/agreement", {"low": 0.8, "high": 1}, "Weak or strong"),
        ("bots", "ladder/agreement", {"low": 0, "high": 0.5}, "The order of the contracts depends"),
    ],
)
def test_a_title_follows_the_data(chart, table, columns, title):
    assert titles(altered(table, **columns))[chart].startswith(title)


def test_a_failed_control_keeps_the_verdict_out_of_the_opening():
    saved = altered("forced_rule/claim", verdict="supported")
    assert "forced" in [finding.section for finding in page_of(saved).findings]
    saved.tables["forced_rule/controls"] = saved.tables["forced_rule/controls"].assign(
        result="failed"
    )
    assert "forced" not in [finding.section for finding in page_of(saved).findings]


def test_another_table_is_named_only_if_its_rivals_are_the_same_under_both_rules():
    saved = altered("forced_rule/claim", verdict="refuted")
    own = saved.tables["forced_rule/claim"]
    other = own.assign(headline=False, winner="fewest_points", verdict="supported")
    hoarding = own.assign(headline=False, hoarders=1, verdict="supported", difference=0.9)
    saved.tables["forced_rule/claim"] = pd.concat([own, other, hoarding], ignore_index=True).fillna(
        {"hoarders": 0}
    )
    assert titles(saved)["forced"].startswith("Waiting pays when the fewest points win")
    assert "Waiting does pay at another table (fewest points wins)" in prose(page_of(saved))


@pytest.mark.parametrize(
    ("way", "outcome", "title"),
    [
        ("bots", "held", "Buying pays"),
        ("bots", "failed", "Buying pays, at least for our bots"),
        ("bots", "unclear", "Buying pays, at least for our bots"),
        ("measure", "failed", "Should I buy?"),
    ],
)
def test_a_finding_is_stated_narrowed_or_dropped_as_its_tries_went(way, outcome, title):
    assert titles(altered("fairness/tries", way=way, outcome=outcome))["buys"] == title


def test_the_headlines_that_belong_to_a_place_or_a_bot_say_so():
    saved = gathered(games=2400, questions=["difficulty", "fairness"])
    found = {finding.section: finding.headline for finding in page_of(saved).findings}
    assert found["stuck"] == "Where players get stuck depends on the place on the ladder."
    assert found["edge"] == "“7 par” is the best contract to be on."
    assert found["bedtime"].endswith("depending on who plays.")
    assert "“7 par” comes too late" not in prose(page_of(saved))


@pytest.mark.parametrize("name", ["shanghai", "knakk"])
def test_another_game_is_told_under_its_own_name(name):
    page = page_of(saved := gathered(rules=name, games=40, repeats="none"))
    assert page.title == f"{name.capitalize()} by the numbers"
    assert not re.findall(r".*(?:Tress og Flush|family).*", prose(page))
    assert "200 draws" not in prose(page)
    assert_sound(saved, [])


def test_the_main_text_has_no_code_names_or_misleading_words():
    english, norwegian = (page_of(quick(), lang) for lang in LANGUAGES)
    told = [
        block for each in english.sections[:-1] for block in each.blocks if isinstance(block, str)
    ]
    assert not re.findall(r"\b(?:steady|sharp|casual|Kendall)\b", " ".join(told))
    assert not re.findall(r"dataspiller|\bfrø\b|nedlegging", prose(norwegian), re.IGNORECASE)


def test_sampled_odds_say_so():
    text = prose(page_of(altered("difficulty/odds", method="sampled", n=1000)))
    assert "estimated from 1,000 hands" in text
    assert "These chances are exact" not in text
    assert "These chances are exact" in prose(page_of(quick()))


def test_norwegian_has_decimal_commas():
    text = prose(page_of(quick(), "nb")).replace(ts.__version__, "")
    assert re.search(r"\d,\d", text)
    assert not re.findall(r".*\d\.\d.*", text)


def test_a_finding_about_other_bots_names_them():
    hoarders = {"title": "Hoarders", "bots": "steady:hoard=0"}
    free = {"variants": {"free": {"lay_down": "free"}}}
    finding = page_of(gathered(games=60, compare=[hoarders | free])).findings[0]
    assert finding.headline.startswith("Hoarders: ")
    assert "The players here are steady:hoard=0." in finding.detail
