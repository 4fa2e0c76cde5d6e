import re
from functools import partial
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.figure import Figure

import tresssim as ts
from tests.tress.publish.studies import QUICK_RULES, quick
from tresssim.publish import driver
from tresssim.publish.folder import ReportFolder, load_tables, save_tables
from tresssim.runs.disk import sole_writer
from tresssim.runs.pools import Threads
from tresssim.tress.analysis import study_tables
from tresssim.tress.analysis.study import Study
from tresssim.tress.publish import report as reporting

# The study with the fewest charts to draw.
SMALL = Study(rules=QUICK_RULES, games=100, questions=["ladder"])


def files_of(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def played(monkeypatch):
    """The parts that are gathered from now on."""
    parts, play = [], study_tables.StudyTables.play
    monkeypatch.setattr(
        study_tables.StudyTables, "play", lambda self, part: parts.append(part) or play(self, part)
    )
    return parts


@pytest.fixture
def undrawn(monkeypatch):
    """Drawing is slow, and has tests of its own."""
    monkeypatch.setattr(driver, "write_page", lambda page, folder: folder.path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("quick")
    save_tables(ReportFolder(path), quick().identity | {"kind": reporting.KIND}, quick().tables)
    return path


def test_the_command_writes_a_page_that_stands_alone(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("study.toml").write_text(
        'title = "<b>Ours</b>"\nquestions = ["ladder"]\n[rules]\nladder = ["2 fems", "7 par"]'
    )
    code, out, _ = cli("report", "study.toml", "--games", "400", "--set", "max_buys=1", "--seed", 7)
    assert (code, "report-en.html" in out) == (0, True)
    html = Path("out/report/report-en.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Ours" in html
    assert all(link.startswith(("#", "data:")) for link in re.findall('(?:src|href)="(.*?)"', html))
    markdown = Path("out/report/report-en.md").read_text(encoding="utf-8")
    links = re.findall(r"\]\((charts-en/.*?)\)", markdown)
    assert len(links) == 6
    assert all(Path("out/report", link).is_file() for link in links)
    footer = pd.read_csv("out/report/charts-en/captions.csv")["footer"][0].replace("\u00a0", " ")
    assert footer == (
        "n = 20 deals a contract · family rules, but another ladder and one buy a round · "
        f"bots: adept · seed 7 · tresssim {ts.__version__}"
    )


def test_the_same_study_gives_the_same_files(tmp_path):
    report = ts.report(SMALL, out=tmp_path / "a", workers=1)
    ts.report(SMALL, out=tmp_path / "b", workers=2)
    assert files_of(tmp_path / "a") == files_of(tmp_path / "b")
    assert report._repr_html_().startswith("<iframe")
    assert list(report.tables) == ["order", "bots"]


@pytest.mark.usefixtures("undrawn")
def test_only_what_is_missing_is_played(tmp_path, played):
    first = ts.report(SMALL, out=tmp_path / "a")
    ts.report(SMALL.replace(title="Ny"), lang="nb", out=tmp_path / "a")
    ts.report(tmp_path / "a", lang="nb", out=tmp_path / "b")
    ts.report(first, out=tmp_path / "c")
    assert played == ["ladder"]
    ts.report(SMALL.replace(questions=["fairness", "ladder"]), out=tmp_path / "a")
    assert played == ["ladder", "fairness"]


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize(
    "change",
    [{"games": 120}, {"seed": 2}, {"bots": "plain"}, {"rules": QUICK_RULES.replace(jokers=1)}, {}],
    ids=str,
)
def test_other_settings_or_other_games_are_played_anew(tmp_path, played, monkeypatch, change):
    ts.report(SMALL, out=tmp_path)
    if not change:
        monkeypatch.setattr(study_tables, "GAME_VERSION", -1)
    ts.report(SMALL, out=tmp_path, **change)
    assert played == ["ladder", "ladder"]


@pytest.mark.usefixtures("undrawn")
def test_a_stopped_report_goes_on(tmp_path, played, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    study = SMALL.replace(questions=["ladder", "fairness"])
    with monkeypatch.context() as patch:
        patch.setattr(study_tables, "play_run", interrupt)
        with pytest.raises(KeyboardInterrupt, match="1 of 2 parts are saved"):
            ts.report(study, out=tmp_path, workers=1)
    with pytest.raises(ts.InputError, match="stopped halfway"):
        ts.charts.order(tmp_path)
    ts.report(study, out=tmp_path)
    assert played == ["ladder", "fairness", "fairness"]


@pytest.mark.usefixtures("undrawn")
def test_a_stored_run_gives_the_ordinary_games(tmp_path):
    bots = ["casual", "plain", "plain"]
    run = ts.simulate(QUICK_RULES, games=300, bots=bots, seed=5, out=tmp_path / "run")
    report = ts.report(tmp_path / "run", games=5, out=tmp_path / "report")
    assert set(report.tables["stuck"]["n"]) == {300}
    # The weak bot sits first in the run, so the seats are measured anew, with everyone in each.
    assert set(report.tables["seats"]["n"]) == {6}
    with pytest.raises(ts.InputError, match="a run brings its own seed"):
        ts.report(run, seed=2, out=tmp_path / "report")


@pytest.mark.usefixtures("undrawn")
def test_replaced_numbers_are_kept_once_and_never_played_again(tmp_path, played, capsys):
    first = ts.report(SMALL, out=tmp_path).tables
    ts.report(SMALL, games=40, out=tmp_path)
    assert f"kept in {tmp_path / 'earlier' / '1'}" in capsys.readouterr().err
    for games in (SMALL.games, 40, SMALL.games):
        ts.report(SMALL, games=games, out=tmp_path)
    assert played == ["ladder", "ladder"]
    assert sorted(path.name for path in (tmp_path / "earlier").iterdir()) == ["1", "2"]
    for folder in (tmp_path, tmp_path / "earlier" / "1"):
        assert ts.report(folder, out=tmp_path / "again").tables["order"].equals(first["order"])
    assert not (tmp_path / "again" / "earlier").exists()


@pytest.mark.usefixtures("undrawn")
def test_a_post_keeps_the_comparison_that_it_replaces(tmp_path):
    for buys in (0, 1):
        other = QUICK_RULES.replace(max_buys=buys)
        ts.report(ts.compare(QUICK_RULES, other, games=20, expert_games=0), out=tmp_path)
    kept = load_tables(ReportFolder(tmp_path / "earlier" / "1")).identity
    assert kept["study"]["compare"][0]["variants"]["b"]["max_buys"] == 0


@pytest.mark.parametrize(
    "command", ["report --out", "explore --out", "blitz report --out", "compare may-i --report"]
)
def test_a_folder_has_one_writer(cli, tmp_path, command):
    with sole_writer(tmp_path):
        code, out, err = cli(*command.split(), tmp_path)
    assert (code, out, "another process is writing" in err) == (2, "", True)


def test_ctrl_c_before_anything_is_saved_claims_nothing(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Threads, "submit", interrupt)
    for write in (partial(ts.report, SMALL), ts.blitz.report):
        with pytest.raises(KeyboardInterrupt, match="Nothing was stored"):
            write(out=tmp_path, workers=1)


@pytest.mark.usefixtures("undrawn")
def test_a_stored_run_keeps_its_pace_and_serves_at_any(tmp_path):
    def simulate(pace, games):
        return ts.simulate(QUICK_RULES.replace(turn_seconds=pace), games=games, out=tmp_path / "a")

    first = simulate(25, 10)
    again = simulate(40, 10)
    assert (again.rules.turn_seconds, again.turns) == (40, first.turns)
    assert ts.load(tmp_path / "a").rules == first.rules
    assert reporting.open_source(tmp_path / "a").rules.turn_seconds == 25
    simulate(30, 12)
    assert ts.load(tmp_path / "a").rules.turn_seconds == 30


def test_endless_games_are_not_played_unasked(cli, tmp_path):
    endless = ["--set", "ladder=2 tress; flush"]
    code, _, err = cli("simulate", *endless)
    assert (code, "do not end" in err, "--games" in err) == (2, True, True)
    with pytest.raises(ts.InputError, match="do not end"):
        ts.report(ts.Rules(ladder="2 tress; flush"), out=tmp_path)


def test_rules_alone_are_a_study():
    assert reporting.open_source(QUICK_RULES) == Study(rules=QUICK_RULES)
    with pytest.raises(ts.InputError, match="not a list"):
        ts.report([])


def test_a_file_in_the_way_is_named_before_any_game(tmp_path, played):
    (tmp_path / "report-en.md").write_text("mine")
    with pytest.raises(ts.InputError, match=r"report-en\.md was not written by a report"):
        ts.report(SMALL, out=tmp_path)
    assert (played, load_tables(ReportFolder(tmp_path))) == ([], None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--lang", "sv"], "unknown language"),
        (["--games", "0"], "games"),
        (["--workers", "many"], "workers"),
        (["--bots", "plain,plain"], "2 bots"),
        (["--set", "decks=1", "--set", "players=8"], "cards"),
        (["missing.toml"], "cannot read"),
        (["."], "run"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    code, out, err = cli("report", *arguments)
    assert (code, out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in err


@pytest.mark.parametrize("name", sorted(set(ts.charts.__all__) - {"draw"}))
def test_each_chart_draws_only_in_the_given_axes(folder, name):
    figure, settings = Figure(figsize=(12, 6)), dict(matplotlib.rcParams.copy())
    ax, other = figure.subplots(1, 2)
    assert getattr(ts.charts, name)(folder, lang="nb", ax=ax) is ax
    assert (ax.has_data(), bool(ax.get_title())) == (True, True)
    assert (figure.axes, figure.texts, other.has_data()) == ([ax, other], [], False)
    assert dict(matplotlib.rcParams.copy()) == settings


def test_a_chart_without_axes_gets_a_figure_of_its_own(folder):
    figure = ts.charts.halfway(folder).figure
    assert figure is plt.gcf()
    plt.close(figure)


def test_a_chart_names_what_it_lacks(folder):
    with pytest.raises(ts.InputError, match=r"no chart 'pie': it has .*dealt, "):
        ts.charts.draw(folder, "pie")
    with pytest.raises(ts.InputError, match="what `report` returns"):
        ts.charts.dealt(pd.DataFrame())
