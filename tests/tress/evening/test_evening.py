import re
from typing import get_args

import pandas as pd
import pytest

import tresssim as ts
from tresssim.tress.analysis.evening.company import parse_company
from tresssim.tress.model.option_types import BY_PLAYER, PACE
from tresssim.tress.publish.evening import evening
from tresssim.tress.text import language
from tresssim.tress.text.sheet import how_to_play

RULES = ts.Rules(ladder=[1, 2, 3, 11, 5, 9, 15])
FAMILY = "Mor, Far, <b>Ola, Åse, Ida"


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    out = tmp_path_factory.mktemp("evening")
    return evening(RULES, minutes=30, players=FAMILY, children="ida", lang="nb", games=800, out=out)


def test_the_plan_holds_when_its_file_is_played_by_other_means(planned, tmp_path):
    rules = ts.Rules.load(planned.rules_path)
    assert rules == planned.rules
    assert set(rules.ladder) < set(RULES.ladder)
    ts.simulate(rules, bots="casual" + ",adept" * 4, games=400, seed=9, rows=True, out=tmp_path)
    games, rounds = (pd.read_parquet(tmp_path / name) for name in ("games", "rounds"))
    claimed, unhelped = planned.checks.itertuples()
    minutes = games.turns / 3 + games.rounds * 2
    assert (minutes <= 30).mean() == pytest.approx(claimed.in_time, abs=0.07)
    assert minutes.median() == pytest.approx(claimed.minutes, abs=1.5)
    down = rounds.query("seat == 0").down_turn > 0
    assert down.mean() == pytest.approx(claimed.down_share, abs=0.06)
    assert claimed.in_time > 0.75
    assert claimed.down_share > 0.6
    assert unhelped.win_share < 0.12 < claimed.win_share < 0.3


def test_the_page_has_the_ladder_the_help_and_a_column_for_each_player(planned):
    page = planned.path.read_text(encoding="utf-8")
    assert '<html lang="nb">' in page
    assert re.findall('class="name">(.*?)<', page) == [each.name for each in planned.rules.ladder]
    columns = re.findall('class="player" colspan="2">(.*?)<', page)
    assert columns == ["Mor", "Far", "&lt;b&gt;Ola", "Åse", "Ida"]
    assert re.search("Gi Ida|Ida begynner", page)
    assert page.count('<svg class="cards"') == len(planned.rules.ladder)
    assert "vinner den som har færrest poeng til sammen" in page
    assert re.search(r"Ida \d+\W%; Mor, Far, &lt;b&gt;Ola og Åse \d+\W% hver", page)
    assert "Lå Ida langt bak" in page
    assert "Siste serie er som de andre" in page


def test_two_children_are_helped_until_the_one_adult_too_is_near_even(tmp_path):
    rules = ts.Rules(ladder=[1, 3, 5, 6], last_round="contract_only")
    plan = evening(
        rules, minutes=90, players="Mor, Ida, Ola", children="Ida, Ola", games=1500, out=tmp_path
    )
    chances = plan.chances.set_index("name").win_share
    assert (chances.sum(), chances["Ida"]) == (pytest.approx(1), chances["Ola"])
    assert chances["Mor"] == pytest.approx(1 / 3, rel=0.25)
    again = ts.tournament(plan.rules, bots="casual,casual,adept", games=1500, seed=5)
    assert again.set_index("bot").win_share["adept"] == pytest.approx(chances["Mor"], abs=0.05)
    (now, more), (_, less) = re.findall(r"(\d+)% → (\d+)%", plan.summary)
    assert int(less) < int(now) < int(more)


OTHER_VALUES = {
    **{"decks": 2, "hand_size": 14, "hand_sizes": [14] * 15, "wild_rank": "3", "jokers": 3},
    **{"max_wilds": 1, "run_gap": 1, "max_buys": 2, "buy_limits": [2] * 15, "buy_penalty": 1},
    **{"max_hand": 24, "max_reshuffles": 1, "points": {"A": 1}, "joker_points": 7},
    "out_at_once_bonus": 9,
}


@pytest.mark.parametrize("lang", ["en", "nb"])
def test_every_rule_of_play_shows_on_the_sheet(lang):
    rules, say = ts.Rules(jokers=2, free_discard=True), language(lang)
    for name, field in ts.Rules.model_fields.items():
        if name in ("ladder", "players", *PACE, *BY_PLAYER):
            continue
        values = [True, False] if field.annotation is bool else get_args(field.annotation)
        values = [getattr(rules, name), OTHER_VALUES[name]] if name in OTHER_VALUES else values
        sheets = {str(how_to_play(say, rules.replace(**{name: value}))) for value in values}
        assert len(sheets) == len(values) > 1, name


def test_the_sheet_leaves_out_what_a_game_does_not_have():
    rules = ts.Rules(ladder=["2 tress"], wild_rank="none", max_buys=0)
    assert not re.search(r"wild|buy|\bace\b|move on", str(how_to_play(language(), rules)))


def test_with_time_to_spare_and_no_children_the_game_is_left_alone(tmp_path):
    (tmp_path / "evening.toml").write_text("# mine")
    plan = evening("knakk", minutes=300, games=40, out=tmp_path)
    assert plan.rules == ts.Rules.load("knakk")
    assert (tmp_path / "evening.toml").read_text() == "# mine"
    page = plan.path.read_text(encoding="utf-8")
    assert "<h1>Knakk</h1>" in page
    assert "evening-2.toml" in page
    assert not re.search("Tonight|child", page)


def test_a_time_that_nothing_fits_is_not_promised(tmp_path):
    plan = evening(ts.Rules(ladder=[2, 7]), minutes=2, games=40, out=tmp_path)
    assert repr(plan).startswith("No ladder fitted")
    assert "Expect to run over" in plan.path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("players", "children", "cause"),
    [
        (9, 0, "players must be a whole number from 2 to 8"),
        ("five", 0, "a number, or at least two names"),
        (3, 3, r"children \(3\) must be fewer than players"),
        (3, "Ida", "players must be too"),
        ("Per, Ida", "Idda", "did you mean 'Ida'"),
        ("Per, per", 0, "the same name twice"),
        ("Per,, Ida", 0, "up to 8 names"),
        (["Per", 3], 0, "up to 8 names"),
        (3, True, "children must be a whole number"),
    ],
)
def test_a_company_that_cannot_be_meant_is_refused(players, children, cause):
    with pytest.raises(ts.InputError, match=cause):
        parse_company(players, children)
