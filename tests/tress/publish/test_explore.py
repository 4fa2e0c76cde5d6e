"""The page on which readers try house rules, in a real browser."""

import os
import re
import shlex
import shutil
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from playwright.sync_api import expect, sync_playwright

import tresssim as ts
from tresssim.publish.themes import DARK, LIGHT
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.house_rules.grid import RuleGrid
from tresssim.tress.analysis.study import Study

TITLE = "</script><img src=x onerror=alert(1)> {{ 1 + 1 }} æ"
STUDY = f"""
title = "{TITLE}"
games = 600
[rules]
ladder = ["3 tress", "2 flush", "4 tress"]
last_round = "contract_only"
[explore]
hand_size = [5, 15]
max_buys = [0]
ladder = ["3 tress; 7 par"]
"""
TINY = Study(rules={"ladder": [1]}, games=2, explore={"decks": [2, 4]})
OTHER_LADDER = str(ts.Rules().contract(1)) + "; " + str(ts.Rules().contract("7 par"))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 375, "height": 560}
DOCS = Path(__file__).parents[3] / "docs/how-to/explore.md"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = tmp_path_factory.mktemp("explore") / "study.toml"
    path.write_text(STUDY, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def explorer(study):
    return ts.explore(study, out=study.parent / "page", workers=2)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, explorer):
    """At a phone's width. Nothing may be fetched, and nothing may go wrong."""
    page, faults = browser.new_page(viewport=PHONE), []
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.goto(explorer.path.as_uri())
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def blog(browser, explorer):
    """A post with the manual's embed code, and the page on another site. Both are mocks."""
    code = re.search("```html(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    code = code.replace('src="', 'src="https://files.test/')
    sites = {
        "https://blog.test/": "<p>The front page</p>",
        "https://blog.test/post": f"<!doctype html><textarea></textarea>{code}",
        "https://files.test/explore.html": explorer.path.read_text(encoding="utf-8"),
    }
    page = browser.new_page(viewport=PHONE)
    page.route("**/*", lambda r: r.fulfill(body=sites[r.request.url], content_type="text/html"))
    page.goto("https://blog.test/")
    page.goto("https://blog.test/post")
    yield page
    page.close()


def choose(page, option, value):
    page.locator(f"input[name={option}][value='{value}']").click()


def plain(text):
    return " ".join(text.split())


def colour(page, selector, of="color"):
    return page.locator(selector).first.evaluate(f"each => getComputedStyle(each).{of}")


def rgb(colour):
    return "rgb({}, {}, {})".format(*(round(255 * part) for part in to_rgb(colour)))


def bar_labels(page):
    expect(page.locator(".bars:not(:has(svg))")).to_have_count(0)
    return [
        [*map(plain, row.locator("text").all_text_contents())]
        for row in page.locator(".bars").all()
    ]


def test_it_opens_with_what_changed_in_view_and_the_buttons_stay_put(page):
    expect(page.locator("#opening")).to_contain_text("Our rules: 15 cards dealt to each; up to 3")
    place = page.locator("#choices").bounding_box()
    choose(page, "max_buys", 0)
    verdict, old, new = page.locator("#opening p").all_inner_texts()
    assert verdict.startswith("The new rules ")
    assert (old, new) == ("Our rules: up to 3 buys a round.", "The new rules: no buying.")
    assert page.locator("#choices").bounding_box() == place
    expect(page.locator("#opening")).to_be_in_viewport(ratio=1)
    page.locator("fieldset").last.evaluate("each => each.scrollIntoView({block: 'center'})")
    expect(page.locator("#opening")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_it_tells_the_rules_that_it_starts_from(page):
    expect(page.locator("#rules")).to_contain_text("flush is four in a row")
    expect(page.locator("#basics")).to_contain_text("Twos are wild")
    page.click("summary")
    assert "We assumed" in page.inner_text("#groups")


@pytest.mark.parametrize("address", ["max_buys=0", "max_buys=0&lang=nb", f"ladder={OTHER_LADDER}"])
def test_the_command_on_the_page_prints_its_lines_and_figures(page, address, cli):
    page.goto(f"{page.url}#{address.replace('+', '%2B')}")
    expect(page.locator("#command")).to_contain_text("--set")
    out = cli(*shlex.split(page.text_content("#command"))[1:]).out
    lines = [plain(line) for line in page.locator("#answers div").all_inner_texts()]
    assert len(lines) == out.count("?") > 0
    assert " ".join([plain(page.inner_text("#opening .verdict")), *lines]) in plain(out)
    names = page.locator(".contract > span:first-child").all_inner_texts()
    assert names
    for name, (old, new) in zip(names, bar_labels(page), strict=True):
        assert re.search(rf"[“«]{name}[”»][^%]*? {old} \(.*?\) {new} \(", plain(out))


def test_the_command_of_the_unchanged_rules_prints_their_figures(page, cli):
    out = plain(cli(*shlex.split(page.text_content("#command"))[1:]).out)
    figures = page.locator("#answers .old").all_inner_texts()
    assert figures
    assert all(f"{each} → {each}" in out for each in figures)
    assert all(f" {label} (" in out for (label,) in bar_labels(page))


def test_after_a_click_the_bars_are_those_of_python_beside_their_cards(page, explorer):
    choose(page, "max_buys", 0)
    rows = explorer.table.query("max_buys == '0' and hand_size == '15'")
    row = rows.set_index("metric").loc["pass_rate:2 flush"]
    bar_labels(page)
    item = page.locator("#contracts li").nth(1)
    old, new = (bar.bounding_box()["width"] for bar in item.locator(".mark-rect path").all())
    assert new / old == pytest.approx(row["b"] / row["a"], abs=0.01)
    assert item.locator(".cards rect").count() == 8


@pytest.mark.parametrize(
    ("theme", "media", "shown"),
    [("light", "screen", LIGHT), ("dark", "screen", DARK), ("dark", "print", LIGHT)],
)
def test_the_rule_sets_have_the_colours_of_the_charts(page, theme, media, shown):
    page.emulate_media(color_scheme=theme)
    choose(page, "max_buys", 0)
    bar_labels(page)
    page.emulate_media(media=media)
    assert (colour(page, "body"), colour(page, "html", "backgroundColor")) == (
        rgb(shown.ink),
        rgb(shown.paper),
    )
    sides = [*map(rgb, shown.sides)]
    for part in ("#opening", "#answers", ".key"):
        assert [colour(page, f"{part} .{side}") for side in ("old", "new")] == sides
    assert [colour(page, f".mark-rect path:nth-child({n})", "fill") for n in (1, 2)] == sides
    assert page.locator("nav").is_visible() == (media == "screen")


def test_the_address_holds_the_choice_the_language_and_the_theme(page):
    choose(page, "max_buys", 0)
    page.click("#language")
    page.click("#theme")
    address, text = page.url, page.inner_text("header") + page.inner_text("#fairness")
    page.goto("about:blank")
    page.goto(address)
    assert page.inner_text("header") + page.inner_text("#fairness") == text
    assert "De nye reglene: ingen kjøp" in text
    assert colour(page, "body", "backgroundColor") == rgb(DARK.paper)
    page.goto(f"{address.partition('#')[0]}#max_buys=99&lang=constructor")
    expect(page.locator("input[name=max_buys][value='3']")).to_be_checked()


def test_a_link_is_copied_from_a_frame_of_another_site(blog):
    frame = blog.frame_locator("iframe")
    choose(frame, "max_buys", 0)
    frame.locator("#copy").click()
    expect(frame.locator("#copied")).to_have_text("Kopiert:")
    blog.click("textarea")
    blog.keyboard.press("ControlOrMeta+v")
    link = "https://files.test/explore.html#players=4&lang=nb&max_buys=0"
    expect(blog.locator("textarea")).to_have_value(link)


def test_one_press_of_back_leaves_the_post(blog):
    frame = blog.frame_locator("iframe")
    choose(frame, "max_buys", 0)
    for button in ("#language", "#theme", "#reset"):
        frame.locator(button).click()
    blog.go_back()
    assert blog.url == "https://blog.test/"


def test_the_frame_is_as_tall_as_the_page(blog):
    def fitted():
        inner = blog.frames[1]
        inner.wait_for_function("Math.abs(document.body.offsetHeight - innerHeight) <= 1")
        return inner.evaluate("innerHeight")

    on_a_phone = fitted()
    blog.set_viewport_size({"width": 1280, "height": 800})
    blog.frames[1].wait_for_function("innerWidth > 1000")
    wide = fitted()
    choose(blog.frames[1], "hand_size", 5)
    choose(blog.frames[1], "max_buys", 0)
    assert fitted() < wide < on_a_phone


def test_it_works_by_keyboard_in_a_notebook(page, explorer):
    page.goto("about:blank")
    page.set_content(explorer._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("input[name=max_buys]:checked").focus()
    page.keyboard.press("ArrowRight")
    expect(frame.locator("#command")).to_contain_text("--set max_buys=0")
    expect(frame.locator("input[name=max_buys][value='0']")).to_be_focused()
    expect(frame.locator("#copy")).to_be_hidden()


def test_rules_without_a_game_say_why(page):
    choose(page, "hand_size", 5)
    choose(page, "max_buys", 0)
    assert plain(page.inner_text("#opening .verdict")) == (
        "These rules cannot be played. "
        "The contract “3 tress” takes 9 cards, and a hand never has more than 6."
    )
    expect(page.locator("#fairness")).to_be_hidden()


def test_another_ladder_is_named_and_compared_on_what_is_shared(page):
    page.get_by_label("3 tress · 7 par").click()
    assert page.locator(".contract > span:first-child").all_inner_texts() == ["3 tress"]
    expect(page.locator("#left-out")).to_contain_text("on both ladders")
    expect(page.locator("#opening")).to_contain_text("The new rules: another ladder, of 2")
    assert "set3" not in page.inner_text("body")


def test_a_users_title_stays_text(page, explorer):
    assert (page.inner_text("h1"), page.title(), page.locator("img").count()) == (TITLE, TITLE, 0)
    assert explorer.path.stat().st_size < 3_000_000


def test_a_stopped_grid_goes_on(tmp_path, monkeypatch):
    whole = ts.explore(TINY, out=tmp_path / "whole", workers=2)
    played, play = [], RuleGrid.play

    def play_until_stopped(grid, choice):
        played.append(choice)
        if len(played) == 2:
            raise KeyboardInterrupt
        return play(grid, choice)

    monkeypatch.setattr(RuleGrid, "play", play_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        ts.explore(TINY, out=tmp_path / "rules.html", workers=1)
    again = ts.explore(TINY, out=tmp_path / "rules.html", workers=1)
    assert len(played) == 3 + 1
    assert again.path.read_bytes() == whole.path.read_bytes()


def test_the_games_of_the_unchanged_rules_are_played_once(tmp_path, monkeypatch):
    firsts, play = [], GameJob.play

    def noting(job, first, count):
        firsts.extend([] if first else [job])
        return play(job, first, count)

    monkeypatch.setattr(GameJob, "play", noting)
    ts.explore(TINY, out=tmp_path / "page", workers=1)
    assert [job.rules.decks for job in firsts if job.detailed and job.seed == 1] == [3, 2, 4]


def test_the_page_carries_the_licences_of_its_libraries(explorer):
    notices = re.search("<!--(.*?)-->", explorer.path.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert all(name in notices for name in ("vega-lite", "vega-embed", "d3-array"))
    assert "University of Washington Interactive Data Lab" in notices
    assert "Redistributions of source code must retain" in notices


def test_a_quick_look_keeps_the_finished_grid(tmp_path):
    folder = ts.explore(TINY, out=tmp_path / "page").path.parent
    finished = (folder / "data.json").read_bytes()
    ts.explore(TINY, games=1, out=folder)
    assert (folder / "earlier/1/data.json").read_bytes() == finished


def test_the_table_survives_parquet(explorer):
    assert pd.read_parquet(BytesIO(explorer.table.to_parquet())).shape == explorer.table.shape
