"""One comparison as a post of its own."""

import pandas as pd
import pytest

import tresssim as ts
from tests.tress.publish.studies import assert_sound, gathered, prose
from tresssim.publish.figure import chart_figure
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.ready_rules import ready_rules
from tresssim.tress.publish.report import KIND, chart_of, saved_comparison
from tresssim.tress.publish.story import tell


@pytest.fixture(scope="module")
def compared():
    return ts.compare(ts.Rules(), ts.Rules(max_buys=0), games=1500)


def test_it_says_whose_rules_are_whose(compared):
    saved = saved_comparison(compared, KIND)
    page = tell(saved, "en")
    assert page.title == "No buying against the family’s rules"
    assert tell(saved, "nb").title == "Ingen kjøp mot familiens regler"
    assert page.findings[0].headline == "The new rules are less fair:"
    assert "No buying (instead of: Up to 3 buys a round)" in prose(page)
    assert "No variant" not in prose(page)
    assert_sound(saved, ["en", "nb"])


def test_it_takes_the_callers_names_and_footer(compared, tmp_path):
    post = ts.report(compared, out=tmp_path, names=("<b>Hers", "Ours"), footer="blog.no")
    html = post.path.read_text("utf-8")
    assert "<h1>Ours against &lt;b&gt;Hers</h1>" in html
    assert "max_buys" not in (tmp_path / "report-en.md").read_text("utf-8")
    assert set(pd.read_csv(tmp_path / "charts-en" / "captions.csv")["footer"]) == {"blog.no"}
    for chart in (
        chart_of(post, "compare-1-changes", "nb"),
        chart_of(post, "compare-1-length", "en"),
    ):
        texts = " ".join(text.get_text() for text in chart_figure(chart).axes[0].texts)
        assert all(words in texts for words in ("<b>Hers", "Ours", "blog.no"))


def test_it_draws_each_figure_once(compared):
    page = tell(saved_comparison(compared, KIND), "en")
    assert [chart.name for chart in page.charts] == ["compare-1-changes", "compare-1-contracts"]


def test_names_without_two_rule_sets_are_refused_before_any_game(tmp_path):
    with pytest.raises(ts.InputError, match="no such pair"):
        ts.report(games=10**9, out=tmp_path, names=("a", "b"))


def test_the_command_writes_it_beside_the_numbers(cli, tmp_path):
    code, out, _ = cli("compare", "jokers", "--games", "30", "--report", tmp_path, "--lang", "nb")
    assert (code, "report-nb.html" in out) == (0, True)
    assert ts.report(tmp_path, out=tmp_path).path.name == "report-en.html"


@pytest.mark.parametrize("name", ready_rules())
def test_the_post_knows_the_other_rules_whole(compared, name):
    table, other = compared.copy(), ts.Rules.load(name)
    table.attrs["provenance"] = compared.attrs["provenance"] | {"other": other.to_dict()}
    study = Study(**saved_comparison(table, KIND).identity["study"])
    assert study.compare[0].rule_sets(study.rules) == {"b": other}


def test_another_table_is_refused():
    with pytest.raises(ts.InputError, match="whole result of `compare`"):
        ts.report(pd.DataFrame({"metric": ["buys"]}))


def test_variants_are_named_in_both_languages_and_a_name_plays_nothing_anew():
    def study(title):
        variants = {"a": {"jokers": 2, "title": title}, "b": {"jokers": 4}}
        return gathered(
            rules={"ladder": ["3 tress", "7 par"]}, games=20, compare=[{"variants": variants}]
        )

    saved = study({"en": "Grandma’s", "nb": "Bestemors"})
    for lang, name in (("en", "Grandma’s"), ("nb", "Bestemors")):
        assert list(tell(saved, lang).charts[0].table["variant"]) == [name, "b"]
    assert saved.identity["sizes"] == study("Other").identity["sizes"]


def test_a_lead_among_fewer_players_is_held_against_chance():
    saved = gathered(games=1500, sweep=[{"options": {"players": [2]}}])
    text = prose(tell(saved, "en"))
    assert "omebacks are commoner" not in text
    assert "stay level for longer" not in text


def test_six_players_lengthen_the_game_by_its_live_turns_alone():
    page = tell(gathered(games=1000, sweep=[{"options": {"players": [6]}}]), "en")
    lengths = page.charts[0].table.iloc[0]
    assert 1 < lengths["value"] / lengths["baseline"] < 1.6


def test_common_stalls_are_said_on_the_page():
    saved = gathered(games=100, sweep=[{"options": {"players": [3, 8]}}], rules={"decks": 3})
    assert "Stalls are common (8 players)" in prose(tell(saved, "en"))


def test_it_tells_what_the_terminal_tells(compared):
    text = prose(tell(saved_comparison(compared, KIND), "en"))
    assert [line for line in compared.attrs["summary"].splitlines() if line not in text] == []
