"""The page on which readers try house rules, in a real browser."""

import os
import re
import shlex
import shutil
from html import escape
from io import BytesIO

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import tresssim as ts
from tresssim.tress.analysis.house_rules.sweep import RuleGrid

TITLE = "</script><img src=x onerror=alert(1)> {{ 1 + 1 }} æ"
STUDY = f"""
title = "{TITLE}"
games = 300
[rules]
ladder = ["3 tress", "2 flush", "4 tress"]
[explore]
players = "2..3"
hand_size = [5, 15]
max_buys = [0]
"""
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = tmp_path_factory.mktemp("explore") / "study.toml"
    path.write_text(STUDY, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def explorer(study):
    return ts.explore(study, out=study.parent / "page", workers=1)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, explorer):
    """At a phone's width. Nothing may be fetched, and nothing may go wrong."""
    page, faults = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.goto(explorer.path.as_uri())
    yield page
    page.close()
    assert faults == []


def choose(page, option, value):
    page.locator(f"input[name={option}][value='{value}']").click()


def shown(page, table, row):
    cell = page.locator(f"#{table} tbody tr").nth(row).locator("td").last
    return float(re.match(r"[\d.]+", cell.evaluate("cell => cell.firstChild.textContent"))[0])


def test_after_a_click_the_figures_are_those_of_python(page, explorer):
    before = shown(page, "length", 0)
    choose(page, "players", 2)
    choose(page, "max_buys", 0)
    rows = explorer.table.query("players == '2' and max_buys == '0' and hand_size == '15'")
    values = rows.set_index("metric")["b"]
    assert before != shown(page, "length", 0) == round(values["minutes_mean"])
    assert shown(page, "fairness", 2) == round(100 * values["shut_out"])
    assert shown(page, "contracts", 1) == round(100 * values["pass_rate:2 flush"])
    dot = (
        f"path[aria-label*='value: {round(values['pass_rate:2 flush'], 4)}'][aria-label*='side: b']"
    )
    expect(page.locator(dot)).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_command_on_the_page_gives_its_figures(page, explorer, cli, tmp_path):
    choose(page, "max_buys", 0)
    out = cli(*shlex.split(page.inner_text("#command"))[1:], "--format", "csv").out
    (tmp_path / "compared.csv").write_text(out, encoding="utf-8")
    compared = pd.read_csv(tmp_path / "compared.csv").set_index("metric")
    rows = explorer.table.query("players == '3' and max_buys == '0' and hand_size == '15'")
    assert list(compared["b"][rows["metric"]]) == pytest.approx(list(rows["b"]))


def test_the_address_holds_the_choice_the_language_and_the_theme(page):
    choose(page, "players", 2)
    page.click("#language")
    page.click("#theme")
    address, figures = page.url, page.inner_text("#fairness")
    page.goto("about:blank")
    page.goto(address)
    assert page.inner_text("#fairness") == figures
    assert "Dine regler" in figures
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 30)"
    page.goto(f"{address.partition('#')[0]}#players=99&lang=constructor")
    expect(page.locator("input[name=players][value='3']")).to_be_checked()


def test_it_works_by_keyboard_in_a_sandboxed_frame(page, explorer):
    text = escape(explorer.path.read_text(encoding="utf-8"))
    page.goto("about:blank")
    page.set_content(f'<iframe sandbox="allow-scripts" srcdoc="{text}"></iframe>')
    frame = page.frame_locator("iframe")
    frame.locator("input[name=players]:checked").focus()
    page.keyboard.press("ArrowLeft")
    expect(frame.locator("#command")).to_contain_text("--set players=2")
    expect(frame.locator("input[name=players][value='2']")).to_be_focused()


def test_rules_without_a_game_say_so(page):
    choose(page, "hand_size", 5)
    choose(page, "max_buys", 0)
    expect(page.locator("#unplayable")).to_contain_text("can never be held")
    expect(page.locator("#results")).to_be_hidden()


def test_a_users_title_stays_text(page, explorer):
    assert (page.inner_text("h1"), page.title(), page.locator("img").count()) == (TITLE, TITLE, 0)
    assert explorer.path.stat().st_size < 3_000_000


def test_a_stopped_grid_goes_on(study, explorer, tmp_path, monkeypatch):
    played, play = [], RuleGrid.play

    def play_until_stopped(grid, choice):
        played.append(choice)
        if len(played) == 4:
            raise KeyboardInterrupt
        return play(grid, choice)

    monkeypatch.setattr(RuleGrid, "play", play_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        ts.explore(study, out=tmp_path / "rules.html", workers=1)
    again = ts.explore(study, out=tmp_path / "rules.html", workers=1)
    assert len(played) == 8 + 1
    assert again.path.read_bytes() == explorer.path.read_bytes()


def test_the_page_carries_the_licences_of_its_libraries(explorer):
    notices = re.search("<!--(.*?)-->", explorer.path.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert all(name in notices for name in ("vega-lite", "vega-embed", "d3-array"))
    assert "University of Washington Interactive Data Lab" in notices
    assert "Redistributions of source code must retain" in notices


def test_a_quick_look_keeps_the_finished_grid(study, explorer, tmp_path):
    folder = shutil.copytree(explorer.path.parent, tmp_path / "page")
    finished = (folder / "data.json").read_bytes()
    ts.explore(study, games=2, out=folder)
    assert (folder / "earlier/1/data.json").read_bytes() == finished


def test_the_table_survives_parquet(explorer):
    assert pd.read_parquet(BytesIO(explorer.table.to_parquet())).shape == explorer.table.shape
