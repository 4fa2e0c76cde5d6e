"""Files as release 0.1.0 stored them. Every later release must open them, so never remake them."""

import inspect
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import tresssim as ts
from tests.runs.processes import finished
from tests.runs.toy import Dice
from tresssim.analysis.study import Study
from tresssim.runs.execute import run_job

STORED = Path(__file__).with_name("format1")
MEANINGS = json.loads((STORED / "meanings.json").read_text(encoding="utf-8"))
MODELS = {"tress": ts.Rules, "blitz": ts.blitz.Rules, "study": Study}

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
