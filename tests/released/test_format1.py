"""Files as commits a3028a1 and 0cd1b37 stored them. Every later release must open them:
never remake them.
"""

import inspect
import json
import re
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import tresssim as ts
from tests.released.analyses import ANALYSES
from tests.runs.processes import finished
from tests.runs.toy import Dice
from tresssim.runs.context import RunContext, run_job
from tresssim.tress.analysis.study import Study

STORED = Path(__file__).with_name("format1")
MEANINGS = json.loads((STORED / "meanings.json").read_text(encoding="utf-8"))
MODELS = {"tress": ts.Rules, "blitz": ts.blitz.Rules, "study": Study}
# "tress-run" has the same format, but its bots are from before the release and play otherwise.
RELEASED_RUN = "tress-run-a3028a1"
CHARTS = [
    *("bedtime", "bots", "buys", "dealt", "distance", "forced", "halfway", "matchups", "order"),
    *("readings", "seats", "skill", "stuck", "tricks", "turns", "wilds"),
]

WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = None
import tresssim
print([len(tresssim.load(folder).seats) for folder in sys.argv[1:]])
"""


def narrowed(now, then):
    """What a file means now, less the options that were added after it was stored."""
    if isinstance(then, dict):
        return {name: narrowed(now[name], then[name]) for name in then}
    if isinstance(then, list):
        return [narrowed(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize(
    ("model", "name"), [(model, name) for model, files in MEANINGS.items() for name in files]
)
def test_a_file_keeps_its_meaning(model, name):
    meaning = MEANINGS[model][name]
    if name == "defaults.toml" and model == "study":  # it names no bots, so the default plays
        meaning = meaning | {"bots": ["adept"]}
    assert narrowed(MODELS[model].load(STORED / name).to_dict(), meaning) == meaning


def test_a_run_of_tress_og_flush():
    run = ts.load(STORED / "tress-run")
    assert (run.games, run.rounds, run.turns, run.seed) == (8, 131, 3105, 7)
    assert (run.rules, run.bots) == (ts.Rules(max_buys=2), ("plain", "steady", "casual"))
    assert run.seats.win_share.tolist() == [0.375, 0.375, 0.25]
    games = pd.read_parquet(STORED / "tress-run" / "games")
    assert (games.turns.sum(), games.win_2.sum()) == (3105, 2 * 840)


def test_a_run_of_dutch_blitz():
    run = ts.load(STORED / "blitz-run")
    assert (run.games, run.rounds, run.seed, run.rules) == (8, 86, 7, ts.blitz.Rules())
    assert run.seats[["speed", "win_share"]].to_numpy().tolist() == [[1, 0.5], [1.2, 0.5]]
    assert len(pd.read_parquet(STORED / "blitz-run" / "rounds")) == 2 * 86


@pytest.mark.parametrize("name", ["tress-run", "blitz-run"])
def test_every_table_of_an_old_run_can_be_shown(name):
    run = ts.load(STORED / name)
    tables = [table for _, table in inspect.getmembers(run) if isinstance(table, pd.DataFrame)]
    assert len(tables) >= 3
    assert not any(table.empty for table in tables)
    assert "seat" in repr(run)


def test_an_old_run_replays():
    run, rows = ts.load(STORED / RELEASED_RUN), pd.read_parquet(STORED / RELEASED_RUN / "games")
    for row in rows.itertuples():
        points = ts.replay(run=run, game=row.game).result["points"].tolist()
        assert points == [row.points_0, row.points_1, row.points_2]


def test_an_old_run_of_dutch_blitz_replays():
    rows = pd.read_parquet(STORED / "blitz-run" / "rounds")
    for game, stored in rows.groupby("game"):
        rounds = replayed_blitz(game)["rounds"]
        assert [points for each in rounds for points in each["points"]] == list(stored["points"])


def replayed_blitz(game):
    run = ts.load(STORED / "blitz-run")
    seats = {"bots": list(run.seats["bot"]), "speeds": list(run.seats["speed"])}
    return ts.blitz.replay(run.rules, game=game, seed=run.seed, **seats).to_dict()


@pytest.mark.parametrize(("name", "game"), [(RELEASED_RUN, ts), ("blitz-run", ts.blitz)])
def test_an_old_run_extends(name, game, tmp_path):
    folder, old = shutil.copytree(STORED / name, tmp_path / name), ts.load(STORED / name)
    same = {"bots": list(old.seats["bot"]), "seed": old.seed, "games": 30}
    same |= {"speeds": list(old.seats["speed"])} if game is ts.blitz else {}
    extended = game.simulate(old.rules, **same, rows=True, out=folder)
    for run in (extended, ts.load(folder)):
        pd.testing.assert_frame_equal(run.seats, game.simulate(old.rules, **same).seats)
    rows = pd.read_parquet(folder / "games")
    assert rows["game"].tolist() == list(range(30))
    assert list(rows) == list(pd.read_parquet(STORED / name / "games"))


def test_a_run_whose_bots_played_otherwise_is_not_extended(tmp_path):
    folder = shutil.copytree(STORED / "tress-run", tmp_path / "run")
    old = ts.load(folder)
    with pytest.raises(ts.InputError, match="now come out differently"):
        ts.simulate(old.rules, bots=old.bots, seed=old.seed, games=30, rows=True, out=folder)


def stored_counts(folder):
    return {path: json.loads(path.read_bytes())["count"] for path in folder.rglob("manifest.json")}


def left_unread(name, folder, monkeypatch):
    """Repeat an analysis, extend each stored part that it reads, and give those that it did not."""
    before, jobs, run = stored_counts(folder), {}, RunContext.run

    def noting(context, job, *arguments, **keywords):
        jobs[context.out and context.out / "manifest.json"] = job
        return run(context, job, *arguments, **keywords)

    monkeypatch.setattr(RunContext, "run", noting)
    ANALYSES[name](20, folder)
    for path in before.keys() & jobs.keys():
        run_job(jobs[path], before[path] + 1, out=path.parent)
        assert stored_counts(path.parent)[path] > before[path]
    return sorted(
        path.parent.relative_to(folder).as_posix() for path in before.keys() - jobs.keys()
    )


# The tries of 0cd1b37, which tries of bots crossed with readings have replaced.
RETIRED_TRIES = r"try-|tries/|other-bots-\w+/games-"
# The drafts of ladders, which the race of the search has replaced.
RETIRED_DRAFTS = ("drafts/", "length/")
# Parts of a3028a1's experiments that 0cd1b37 had already replaced.
RETIRED = {
    "fairness": "buys/buys=3",
    "forced_rule": ("controls/", "players=3-hoarders=0"),
    "ladder": ("confirm/ladder-f146f0bf-ce20d9e3/games", *RETIRED_DRAFTS),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_every_part_of_an_old_analysis_extends(name, tmp_path, monkeypatch):
    with zipfile.ZipFile(STORED / "analyses.zip") as stored:
        stored.extractall(tmp_path, [each for each in stored.namelist() if each.startswith(name)])
    unread = left_unread(name, tmp_path / name, monkeypatch)
    assert [part for part in unread if not part.startswith(RETIRED.get(name, ()))] == []


@pytest.mark.parametrize("name", ANALYSES)
def test_a_later_analysis_is_reread_by_the_same_call_and_extends(name, stored, monkeypatch):
    folder = stored / "analyses" / name
    unread = left_unread(name, folder, monkeypatch)
    kept = [part for part in unread if not part.startswith(RETIRED_DRAFTS)]
    assert [part for part in kept if not re.match(RETIRED_TRIES, part)] == []


def test_a_later_file_keeps_its_meaning(stored):
    for model, files in json.loads((stored / "meanings.json").read_bytes()).items():
        for name, meaning in files.items():
            meaning.pop("bots", None)  # this study names none, and so has today's default
            assert narrowed(MODELS[model].load(stored / name).to_dict(), meaning) == meaning


@pytest.mark.parametrize("name", ["default", "options", "expert", "own"])
def test_a_later_run_replays_and_extends(name, stored, monkeypatch):
    monkeypatch.syspath_prepend(stored / "bots")
    folder = stored / "runs" / name
    old = ts.load(folder)
    for row in old.game_rows.itertuples():
        points = ts.replay(run=old, game=row.game).result["points"].tolist()
        assert points == [row.points_0, row.points_1, row.points_2]
    same = {"bots": old.bots, "seed": old.seed, "games": old.games + 2}
    extended = ts.simulate(old.rules, **same, rows=True, out=folder)
    pd.testing.assert_frame_equal(extended.seats, ts.simulate(old.rules, **same).seats)


def test_a_folder_of_the_old_default_keeps_its_bots(stored, tmp_path):
    again = ts.simulate(games=12, seed=7, rows=True, out=stored / "runs" / "default")
    assert (again.bots, again.games) == (("steady",) * 3, 12)
    assert ts.simulate(games=2, out=tmp_path / "new").bots == ("adept",) * 3
    assert set(ts.solo(games=2, contracts=1, out=stored / "runs")["bot"]) == {"adept"}


@pytest.mark.parametrize("name", ["report", "family-report"])
def test_the_data_of_a_later_report_is_told_again(name, stored, tmp_path):
    assert ts.report(stored / name, out=tmp_path / "again").findings


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("report", lambda stored, out: ts.report(stored / "study.toml", out=out)),
        ("explore", lambda stored, out: ts.explore(stored / "study.toml", out=out)),
        ("blitz-report", lambda _, out: ts.blitz.report(games=50, out=out)),
    ],
)
def test_the_same_call_keeps_the_numbers_of_a_later_page(name, write, stored):
    before = json.loads((stored / name / "data.json").read_bytes())["tables"]
    write(stored, stored / name)
    after, kept = (
        json.loads((stored / name / folder / "data.json").read_bytes())["tables"]
        for folder in (".", "earlier/1")
    )
    assert kept == before
    now, then = unchanged_in_meaning(after), unchanged_in_meaning(before)
    both = {name: table for name, table in then.items() if name in now}
    assert both
    assert narrowed(now, both) == both


def unchanged_in_meaning(tables):
    """The numbers less those that the changelog gives a new definition, and less all wording."""
    metrics = r"seat_wins|shut_out|pass_rate|(rounds|turns)_mean"
    whole = r".*(/(seats|wilds|dealt|distances|pass_matrix)|speed)$"
    kept = {name: table for name, table in tables.items() if re.match(whole, name)}
    for name, table in tables.items():
        if (
            value := "metric" in table
            and "variant" not in table
            and table.get("a", table.get("value"))
        ):
            pairs = zip(table["metric"]["values"], value["values"], strict=True)
            kept[name] = {metric: x for metric, x in pairs if re.match(metrics, metric)}
    return kept


@pytest.mark.parametrize("lang", ["en", "nb"])
def test_the_data_of_an_old_report_is_told_again_with_every_chart(lang, tmp_path):
    shutil.unpack_archive(STORED / "reports.zip", tmp_path)
    report = ts.report(tmp_path / "tress-report", lang=lang, out=tmp_path / "again")
    assert report.findings
    assert set(report.tables) >= {*CHARTS, "compare-1-length", "sweep-1-length"}


def test_opening_needs_no_kernel_and_writes_nothing(tmp_path):
    copy = shutil.copytree(STORED, tmp_path / "copy")
    before = sorted(copy.rglob("*"))
    outcome = finished("-c", WITHOUT_NUMBA, copy / "tress-run", copy / "blitz-run")
    assert outcome == (0, "[3, 2]\n", "")
    assert sorted(copy.rglob("*")) == before


def test_what_load_does_not_open(tmp_path):
    run_job(Dice(), 10, out=tmp_path / "part")
    with pytest.raises(ts.InputError, match="one part of an analysis"):
        ts.load(tmp_path / "part")
    with pytest.raises(ts.InputError, match="is not a stored run"):
        ts.load(tmp_path / "absent")
