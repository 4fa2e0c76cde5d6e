"""Every result has a chart, and no text of it clips or overlaps, however it is asked for."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from itertools import combinations

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

import tresssim as ts
from tests.publish.checks import figure_faults
from tresssim import plotting
from tresssim.plotting import chart_of
from tresssim.publish.figure import chart_figure
from tresssim.publish.themes import LIGHT
from tresssim.tress.publish.charts.hand import Hand
from tresssim.tress.text import language

SHORT = ts.Rules(
    ladder=["3 tress", "2 flush", "7 par", "2 fems, flush"], last_round="contract_only"
)
MAKERS = {
    "odds": lambda: ts.odds(hands=20_000),
    "by wilds": lambda: ts.dealt_by_wilds(SHORT, method="sampled", hands=20_000),
    "solo": lambda: ts.solo(trials=200),
    "difficulty": lambda: ts.difficulty(games=200),
    "rivals": lambda: result("difficulty").pass_rates,
    "run": lambda: ts.simulate(games=100),
    "course": lambda: result("run").course,
    "unequal run": lambda: ts.simulate(SHORT, games=100, bots="casual,steady,sharp"),
    "tournament": lambda: ts.tournament(SHORT, games=60),
    "compare": lambda: ts.compare(ts.Rules(), ts.Rules(max_buys=0), games=300),
    "by contract": lambda: result("compare").query("meaning == 'contracts'"),
    "sweep": lambda: ts.sweep("max_buys=0..3", SHORT, games=100),
    "two sweeps": lambda: ts.sweep("players=2..4 ace=low,both", SHORT, games=40),
    "fairness": lambda: ts.fairness(SHORT, games=200),
    "forced": lambda: ts.forced_rule(SHORT, games=100, repeats="few"),
    "handicap": lambda: ts.handicap(SHORT, games=200),
    "ladder": lambda: ts.ladder(SHORT, games=60, rounds=3, bots="plain"),
    "replay": lambda: ts.replay(bots="casual,steady,sharp"),
    "blitz run": lambda: ts.blitz.simulate(games=200, speeds=[1, 1.2]),
    "blitz compare": lambda: ts.blitz.compare(
        ts.blitz.Rules(), ts.blitz.Rules(post_piles=3), games=200
    ),
    "blitz replay": lambda: ts.blitz.replay(),
}
# The other public functions that give tables. `folder` is for those that write pages.
TABLE_MAKERS = {
    "dealt_odds": lambda _: ts.dealt_odds(contracts=[1, "2 par"], method="sampled", hands=500),
    "dealt_distances": lambda _: ts.dealt_distances(SHORT, method="sampled", hands=500),
    "distances": lambda _: ts.distances(["5h 5d 6c"]),
    "advise": lambda _: ts.advise("5h 5d 6c 7c 9s", "tress", ts.Rules(hand_size=4), deals=2),
    "events": lambda _: ts.events(SHORT, games=2),
    "load": lambda folder: ts.simulate(SHORT, games=3, rows=True, out=folder) and ts.load(folder),
    "mixed sweep": lambda _: ts.sweep("max_wilds=half,1 max_reshuffles=none,1", SHORT, games=10),
    "evening": lambda folder: ts.evening(SHORT, games=40, children=1, out=folder),
    "report": lambda folder: ts.report(result("compare"), out=folder).tables,
    "blitz rows": lambda _: ts.blitz.simulate(games=3, rows=True),
}
LOOKS = [
    {"lang": "en", "theme": "light", "size": (1200, 630)},
    {"lang": "nb", "theme": "dark", "size": (375, 667)},
    {"lang": "nb", "theme": "light", "size": (1200, 630), "title": "En lang overskrift " * 5},
    {"lang": "en", "theme": "dark"},
]


@cache
def result(name):
    return MAKERS[name]()


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    plt.close("all")


def texts_of(ax):
    return " ".join(text.get_text().replace("\n", " ") for text in [ax.title, *ax.texts])


@pytest.mark.parametrize("name", MAKERS)
def test_every_result_has_a_legible_chart(name):
    for look in LOOKS:
        ax = ts.plot(result(name), **look)
        assert ax.has_data()
        assert figure_faults(ax.figure) == [], look


def tables_of(found):
    if isinstance(found, pd.DataFrame):
        return [found]
    if isinstance(found, Mapping):
        return list(found.values())
    held = []
    for name in dir(found):
        with suppress(ts.InputError):  # rows that were not kept
            held.append(getattr(found, name))
    return [each for each in held if isinstance(each, pd.DataFrame)]


def words_of_chart(table):
    """What `plot` would say of the table, or why it has no chart."""
    try:
        chart = chart_of(table, "en")
    except ts.InputError as error:
        return str(error)
    return [value for value in vars(chart).values() if isinstance(value, str)]


@pytest.mark.parametrize("name", MAKERS | TABLE_MAKERS)
def test_every_table_survives_parquet_and_keeps_its_chart(name, tmp_path):
    tables = tables_of(result(name) if name in MAKERS else TABLE_MAKERS[name](tmp_path / "out"))
    assert tables
    for table in tables:
        assert json.loads(json.dumps(table.attrs, allow_nan=False)) == table.attrs
        table.to_parquet(tmp_path / "table.parquet")
        back = pd.read_parquet(tmp_path / "table.parquet")
        assert (back.shape, back.attrs) == (table.shape, table.attrs)
        assert words_of_chart(back) == words_of_chart(table)


def test_a_comparison_from_parquet_has_its_rules_its_tries_and_its_post(tmp_path):
    result("compare").to_parquet(tmp_path / "table.parquet")
    back = pd.read_parquet(tmp_path / "table.parquet")
    assert texts_of(ts.plot(back)) == texts_of(ts.plot(result("compare")))
    assert "minutes_mean" in set(pd.DataFrame(back.attrs["tries"])["finding"])
    assert ts.report(back, out=tmp_path / "post").findings


def test_the_words_and_the_size_are_the_callers():
    ax = ts.plot(result("odds"), title="$5 <b>", subtitle="Mine", size=(1200, 630))
    assert ax.get_title().replace("\\", "") == "$5 <b>"
    assert "Mine" in texts_of(ax)
    assert ax.figure.canvas.get_width_height() == (1200, 630)


def test_a_house_rule_is_the_six_questions_in_words_and_in_their_own_units():
    table = result("compare")
    text, minutes = texts_of(ts.plot(table)), table.set_index("metric").loc["minutes_mean"]
    asked = (
        language().template(f"finding.{claim}.question") for claim in ts.findings(table)["claim"]
    )
    assert {text.count(question) for question in asked if question} == {1}
    assert text.count("?") >= 6
    assert all(f"{minutes[side]:.0f}\u00a0min" in text for side in "ab")
    assert "New: No buying" in text
    assert "max_buys" not in text


@pytest.mark.parametrize("name", ["compare", "by contract", "blitz compare"])
def test_two_rule_sets_take_the_callers_names_and_keep_their_colours(name):
    ax = ts.plot(result(name), names=("Bestemors $x^$", "Våre"), footer="min-blogg.no")
    colours = {text.get_text().partition(": ")[2]: text.get_color() for text in ax.texts}
    assert (colours["Bestemors $x^$"], colours["Våre"]) == LIGHT.sides
    assert "min-blogg.no" in texts_of(ax)
    assert "tresssim" not in texts_of(ax)
    assert "_piles" not in texts_of(ts.plot(result(name)))


def test_a_filtered_comparison_shows_the_rows_that_were_kept():
    kept = result("compare").query("metric in ('buys', 'rounds_mean')")
    assert set(chart_of(kept, "en").table["metric"]) == {"buys", "rounds_mean"}
    assert chart_of(kept, "en").title.endswith("?")


def test_a_sweep_names_its_variants_in_words():
    chart = chart_of(result("sweep"), "en")
    assert chart.findings
    assert "=" not in chart.title


def test_a_contract_that_is_never_reached_has_no_figure():
    ax = ts.plot(ts.solo(ts.Rules(hand_size=5), contracts=["tress", "3 tress"], trials=20))
    assert "never" in texts_of(ax)
    assert ax.patches[1].get_width() == 0


def test_no_name_is_cut():
    rules = ts.Rules(ladder=["2 run5", "set6 + set7 + run3"], hand_size=18)
    found = ts.difficulty(rules, games=20, bots="plain")
    for table in (
        found.overview,
        found.pass_rates,
        found.pass_matrix,
        found.turn_curves,
        found.dealt,
    ):
        ax = ts.plot(table)
        assert "2 runs of 5 (each in one suit)" in texts_of(ax)
        assert figure_faults(ax.figure) == []
        assert "2 flush på 5" in texts_of(ts.plot(table, lang="nb"))


def test_the_course_has_the_misses_as_bars_and_the_level_games_as_a_line():
    ax, table = ts.plot(result("course")), chart_of(result("course"), "en").table
    misses, level = (list(table["value"][table["outcome"] == each]) for each in ("miss", "level"))
    assert [bar.get_height() for bar in ax.patches] == misses
    assert list(ax.lines[0].get_ydata()) == level


def test_a_hand_is_drawn_with_what_it_lacks(cli, tmp_path):
    cards = "5h 6h 2c 8h Ks Ks"
    code, out, _ = cli("hand", cards, "--contract", "tress, flush", "--plot", tmp_path / "a.svg")
    assert (code, "a.svg" in out) == (0, True)
    ax = ts.plot(Hand(cards, None, ts.Rules()))
    assert [bar.get_width() for bar in ax.patches] == list(ts.distances([cards]).iloc[0])
    assert figure_faults(ax.figure) == []


def test_a_title_set_afterwards_does_not_print_over_the_subtitle():
    ax = ts.plot(result("solo"))
    ax.set_title("My own")
    assert figure_faults(ax.figure) == []


@pytest.mark.parametrize("theme", [None, "matplotlib"])
def test_a_dark_style_gets_light_text(theme):
    with plt.style.context("dark_background"):
        ax = ts.plot(result("solo"), theme=theme)
        assert sum(to_rgb(ax.title.get_color())) > 2 > sum(ax.figure.get_facecolor()[:3])
        assert figure_faults(ax.figure) == []


def test_it_draws_only_in_the_given_axes():
    ax, other = Figure(figsize=(12, 6)).subplots(1, 2)
    assert ts.plot(result("compare"), ax=ax) is ax
    assert not other.has_data()


def test_charts_in_a_grid_keep_to_their_own_cells():
    figure = Figure(figsize=(12, 9), layout="constrained")
    for ax, name in zip(
        figure.subplots(2, 2).flat, ("compare", "solo", "course", "run"), strict=True
    ):
        ts.plot(result(name), ax=ax)
    figure.draw_without_rendering()
    boxes = [ax.get_tightbbox() for ax in figure.axes]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_a_sweep_of_lengths_is_a_line_in_minutes():
    ax = ts.plot(result("sweep"))
    minutes = result("sweep").query("metric == 'minutes_mean'")["value"]
    assert any(list(line.get_ydata()) == list(minutes) for line in ax.lines)


@pytest.mark.parametrize(
    ("given", "look", "cause"),
    [
        ([1, 2], {}, "not a list"),
        ("odds", {"names": ("a", "b")}, "no such pair"),
        ("compare", {"names": "ab"}, "two pieces of text"),
        ("compare", {"names": ("a", " ")}, "two pieces of text"),
        ("compare", {"footer": 3}, "footer must be text"),
        ("run", {"kind": "bar"}, "kind is for a Series or a table"),
        (pd.DataFrame(), {}, "no rows"),
        ("odds", {"theme": "drak"}, "did you mean 'dark'"),
        ("odds", {"size": (12, 6)}, "in pixels"),
    ],
)
def test_bad_input_is_named(given, look, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.plot(result(given) if isinstance(given, str) else given, **look)


@pytest.mark.parametrize(
    "command",
    [
        "odds --hands 1000",
        "solo --trials 20",
        "difficulty --games 20",
        "simulate --games 5",
        "replay",
        "tournament --games 6",
        "compare --set jokers=2 --games 20",
        "sweep jokers=0,2 --games 20",
        "fairness --games 20 --repeats none",
        "fairness --games 20 --only forced --repeats none",
        "handicap --games 20",
        "ladder --games 20 --bots plain --rounds 2",
    ],
)
def test_a_command_draws_its_result(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SHORT.to_toml(), encoding="utf-8")
    code, out, err = cli(*command.split(), "--rules", "short.toml", "--plot", "chart.png")
    assert (code, "Wrote chart.png" in out) == (0, True), err
    assert Image.open("chart.png").width == 1200


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulate --footer x", "add --plot FILE"),
        ("blitz compare --set target=9 --names a b", "add --plot FILE"),
        ("compare no-buying --names a b", "or --report DIR"),
        ("compare no-buying --url https://a.no", "add --report DIR"),
        ("compare no-buying --url a.no --report post", "whole address"),
        ("report --url a.no", "whole address"),
    ],
)
def test_words_that_would_stand_nowhere_are_refused_before_any_game(
    cli, tmp_path, monkeypatch, command, cause
):
    monkeypatch.chdir(tmp_path)
    code, out, err = cli(*command.split(), "--games", "1e9")
    assert (code, out, cause in err) == (2, "", True), err


def test_a_command_takes_names_and_a_footer(cli, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(plotting, "chart_figure", lambda chart: drawn.append(chart) or Figure())
    words = ["--names", "Hers", "Ours", "--footer", "a.no", "--plot", tmp_path / "a.svg"]
    assert cli("blitz", "compare", "--set", "target=9", "--games", "20", *words).code == 0
    text = texts_of(chart_figure(drawn[0]).axes[0])
    assert all(word in text for word in ("Old: Hers", "New: Ours", "a.no"))


def test_a_bad_file_name_is_refused_before_any_game(cli, tmp_path):
    code, out, err = cli("simulate", "--games", "1e9", "--plot", tmp_path / "chart.docx")
    assert (code, out, ".png" in err) == (2, "", True)
