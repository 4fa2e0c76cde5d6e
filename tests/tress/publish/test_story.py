"""The prose follows the data, and every chart is legible, whatever the rules and the size."""

import re
from dataclasses import replace

import pytest

import tresssim as ts
from tests.tress.publish.studies import QUICK_RULES, assert_sound, gathered, prose, quick
from tresssim.plotting import chart_of
from tresssim.publish.figure import chart_figure
from tresssim.results.columns import attach
from tresssim.results.describe import figure
from tresssim.text.language import LANGUAGES
from tresssim.tress.publish.context import report_data
from tresssim.tress.publish.primer import primer
from tresssim.tress.publish.story import tell
from tresssim.tress.text import language


def page_of(saved, lang="en"):
    return tell(saved, lang)


def titles(saved):
    return {
        chart.name: chart.title.replace("\u00a0", " ")
        for chart in page_of(saved).all_charts.values()
    }


def altered(name, **columns):
    saved = quick()
    return replace(saved, tables=saved.tables | {name: saved.tables[name].assign(**columns)})


def test_the_family_report_has_every_chart_and_is_legible_in_both_languages():
    saved = gathered(games=100)
    assert set(page_of(saved).all_charts) == set(ts.charts.__all__) - {"draw"}
    assert_sound(saved, LANGUAGES)


def test_one_game_supports_no_finding_about_games():
    saved = gathered(rules={"ladder": ["7 par", "4 tress"]}, games=1, repeats="none")
    assert_sound(saved, ["en"])
    asked = {name for name, title in titles(saved).items() if title.endswith("?")}
    assert asked >= {"stuck", "buys", "seats", "forced", "skill", "halfway", "readings"}


def test_topics_that_the_rules_make_empty_are_left_out():
    rules = {"ladder": ["2 par"], "wild_rank": "none", "max_buys": 0, "players": 2, "hand_size": 5}
    saved = gathered(rules=rules, games=30, questions=["difficulty", "ladder", "fairness"])
    assert not {"wilds", "buys", "order", "bots", "rivals", "halfway"} & set(titles(saved))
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
    assert {"compare-1", "sweep-1"} <= {section.name for section in page_of(saved).sections}
    assert "The option max_buys may change nothing" in prose(page_of(saved))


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
    assert not re.findall(
        r"robot|\bbot(?:en)?\b|melding|\bfrø\b|nedlegging", prose(norwegian), re.IGNORECASE
    )


def test_it_says_how_the_game_goes_under_its_own_rules():
    page = page_of(quick())
    assert page.opening.name == "difficulty"
    assert [term.word for term in page.primer.blocks[1].terms] == ["par", "tress", "fems", "two"]
    assert "With three players, a fair share of the wins is 33%." in prose(page)
    other = ts.Rules(max_buys=0, wild_rank="none", winner="fewest_points", advance="everyone")
    told = str(primer(language(), other).blocks)
    assert not re.findall("buy|any card|try again|first to", told)
    assert "the fewest points win" in told


@pytest.mark.parametrize(
    ("chart", "claim"),
    [("buys", "buying"), ("buys", "choosy"), ("forced", "waiter_wins"), ("skill", "luck")],
)
def test_the_marks_show_the_figures_of_their_finding(chart, claim):
    saved = altered(
        "forced_rule/found" if chart == "forced" else "fairness/found", standing="holds"
    )
    drawn = page_of(saved).all_charts[chart]
    (finding,) = (each for each in drawn.findings if each.claim == claim)
    shares = [value for kind, value in finding.facts.values() if chart == "forced"] or [
        finding.value
    ]
    marks = {text.get_text() for text in chart_figure(drawn).axes[0].texts}
    assert {figure(language(), "share", share) for share in shares} <= marks


@pytest.mark.parametrize("name", ["buys", "halfway"])
def test_the_table_of_a_chart_is_drawn_again_with_the_same_rows(name):
    chart = page_of(altered("fairness/found", standing="holds")).all_charts[name]
    again = chart_of(attach(chart.table.copy(), table_kind=chart.kind), "en")
    before, after = (
        [text.get_text() for text in chart_figure(each).axes[0].texts[: 2 * len(chart.table)]]
        for each in (chart, again)
    )
    assert before == after


def test_a_chart_with_nothing_to_show_is_left_off_the_page():
    page = page_of(altered("difficulty/attempts", retries=0.0))
    assert "stuck" in page.all_charts.keys() - {chart.name for chart in page.charts}


def test_the_method_describes_only_the_bots_that_played():
    saved = gathered(rules=QUICK_RULES, games=30, bots="plain,casual,plain", questions=["fairness"])
    text = prose(page_of(saved))
    assert "they are plain (which plays by rote) and casual (which makes mistakes)." in text
    assert "plays to win" not in text


def test_sampled_odds_say_so():
    text = prose(page_of(altered("difficulty/odds", method="sampled", n=1000)))
    assert "n = 1,000 hands" in text
    assert "exact, over all hands" not in text
    assert "exact, over all hands" in prose(page_of(quick()))


def test_norwegian_has_decimal_commas():
    text = prose(page_of(quick(), "nb")).replace(ts.__version__, "")
    assert re.search(r"\d,\d", text)
    assert not re.findall(r".*\d\.\d.*", text)


def test_a_finding_about_other_bots_names_them():
    hoarders = {"title": "Hoarders", "bots": "steady:hoard=0"}
    free = {"variants": {"free": {"lay_down": "free"}}}
    assert "steady:hoard=0" in prose(page_of(gathered(games=60, compare=[hoarders | free])))


def test_a_chart_the_page_and_the_terminal_use_the_same_words():
    audit = ts.fairness(QUICK_RULES, games=6000)
    saved = gathered(rules=QUICK_RULES, games=6000, questions=["fairness"])
    text = ts.findings(audit).set_index("claim")["text"]["buying"]
    assert text.startswith(f"{titles(saved)['buys']}: ")
    assert text in " ".join(str(audit).split())
    assert text in prose(page_of(saved))


@pytest.mark.parametrize(
    ("standing", "title"),
    [
        ("holds", "Buying pays"),
        ("depends", "Whether buying pays depends on who plays"),
        ("unconfirmed", "Should I buy?"),
    ],
)
def test_a_title_follows_what_was_decided(standing, title):
    cause = "bots" if standing == "depends" else ""
    assert titles(altered("fairness/found", standing=standing, depends_on=cause))["buys"] == title


def test_a_small_report_says_what_a_large_one_does_or_nothing():
    small, large = (
        {
            each.claim: (each.subject, each.verdict)
            for each in report_data(saved, "en").findings
            if each.is_stated
        }
        for saved in (gathered(rules=QUICK_RULES, games=100, repeats="none"), quick())
    )
    assert small
    assert {claim: large.get(claim, said) for claim, said in small.items()} == small
