import itertools
import json
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
import pytest

from tests.runs.toy import Dice, same
from tresssim import InputError, __version__
from tresssim.runs import batches, disk, stored
from tresssim.runs.batches import read_run
from tresssim.runs.context import run_job, subfolder
from tresssim.runs.disk import RunError
from tresssim.runs.job import Interrupted

JOB = Dice(rows=True)


@dataclass(frozen=True)
class Watched(Dice):
    played: list = field(default_factory=list)

    def play(self, first, count):
        self.played.extend(range(first, first + count))
        return super().play(first, count)


@pytest.fixture
def run(tmp_path):
    """A run of 300 games in three stored batches."""
    for count in (100, 200, 300):
        run_job(JOB, count, out=tmp_path / "run")
    return tmp_path / "run"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in files}


def assert_whole(folder, count):
    unbroken = JOB.play(0, count)
    assert same(read_run(folder)[1], unbroken.tallies)
    games = pd.read_parquet(folder / "games")
    assert games.game.tolist() == list(range(count))
    assert games.dice_1.tolist() == unbroken.rows["games"]["dice"][:, 1].tolist()
    assert not list(folder.rglob("*.part"))


def test_plain_pandas_reads_a_run(run):
    assert_whole(run, 300)
    tallies = pd.read_parquet(run / "tallies")
    faces = tallies[tallies.tally == "faces"].groupby("axis1").value.sum()
    assert faces.tolist() == JOB.play(0, 300).tallies["faces"].sum(axis=(0, 2)).tolist()
    manifest = json.loads((run / "manifest.json").read_text())
    assert (manifest["format"], manifest["package_version"]) == (1, __version__)
    assert (manifest["count"], manifest["job"]["seed"]) == (300, 1)


@pytest.mark.parametrize(
    ("count", "needed"), [(350, range(300, 350)), (300, []), (200, []), (130, range(100, 130))]
)
def test_only_what_is_lacking_is_played(run, count, needed):
    job = Watched(rows=True)
    assert same(run_job(job, count, out=run), JOB.play(0, count).tallies)
    sample = range(read_run(run)[0].sample_count)
    assert sorted(job.played) == [*sample, *needed]
    assert_whole(run, max(count, 300))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "another run: seed is 1 there and 2 here"),
        ({"sides": 8}, "rules.sides is 6 there and 8 here"),
        ({"rows": False}, "rows is True there and False here"),
        ({"game_version": 2}, "behaviour has changed.*game_version is 1 there and 2 here"),
        ({"loaded": 1}, "behaviour has changed.*first 15 games now come out differently"),
    ],
)
@pytest.mark.parametrize("count", [300, 400])
def test_another_job_is_named_and_nothing_is_touched(run, change, cause, count):
    before = contents(run)
    with pytest.raises(InputError, match=cause):
        run_job(Dice(**{"rows": True, **change}), count, out=run)
    assert contents(run) == before


@pytest.mark.parametrize("table", ["tallies", "games"])
@pytest.mark.parametrize("damage", ["flipped", "cut", "swapped"])
def test_a_damaged_batch_is_named_and_can_be_restored(run, table, damage, capsys):
    file = run / table / "000000000100.parquet"
    data, other = file.read_bytes(), (run / table / "000000000200.parquet").read_bytes()
    flipped = data[:40] + bytes([data[40] ^ 1]) + data[41:]
    file.write_bytes({"flipped": flipped, "cut": data[:-1], "swapped": other}[damage])
    before = contents(run)
    for use in (lambda: read_run(run), lambda: run_job(JOB, 400, out=run)):
        with pytest.raises(InputError, match=r"100\.parquet is damaged \(games 100 to 199\)"):
            use()
    assert contents(run) == before
    file.unlink()
    with pytest.raises(InputError, match=r"100\.parquet is missing"):
        read_run(run)
    run_job(JOB, 300, out=run)
    assert "Restoring the missing games 100 to 199" in capsys.readouterr().err
    assert_whole(run, 300)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2, which is newer"),
        (lambda text: text.replace('"seed": 1', '"seed": 2'), "damaged or was edited"),
        (lambda text: text[:50], "damaged or was edited"),
        (lambda text: '{"name": "a web app"}', "not the manifest of a stored run"),
    ],
)
def test_a_manifest_that_cannot_be_trusted(run, edit, cause):
    (run / "manifest.json").write_text(edit((run / "manifest.json").read_text()))
    before = contents(run)
    for use in (lambda: read_run(run), lambda: run_job(JOB, 400, out=run)):
        with pytest.raises(InputError, match=cause):
            use()
    assert contents(run) == before


def test_a_bot_named_more_fully_extends_and_is_held_to_that(run):
    def named(bot):
        class Named(Dice):
            def identity(self):
                return super().identity() | {"bots": [bot, "b"]}

        return Named(rows=True)

    run_job(named("a+1"), 400, out=run)
    with pytest.raises(InputError, match="another run: bots"):
        run_job(named("a+2"), 500, out=run)


def test_a_manifest_survives_windows_line_ends(run):
    manifest = run / "manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    assert_whole(run, 300)


def deny(monkeypatch, method, answers):
    """As Windows does while another process has the file open."""
    real = getattr(Path, method)

    def denied_at_times(*arguments):
        if next(answers):
            raise PermissionError(13, "Access is denied")
        return real(*arguments)

    monkeypatch.setattr(Path, method, denied_at_times)


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_writer_and_a_reader_wait_for_each_other_on_windows(run, monkeypatch, method):
    monkeypatch.setattr(disk, "BUSY_SECONDS", 60)
    deny(monkeypatch, method, itertools.cycle([True, True, False]))
    run_job(JOB, 400, out=run)
    assert_whole(run, 400)


def test_a_file_that_stays_busy_is_named(run, monkeypatch):
    monkeypatch.setattr(disk, "BUSY_SECONDS", 0.05)
    deny(monkeypatch, "replace", itertools.repeat(True))
    with pytest.raises(RunError, match="Access is denied"):
        run_job(JOB, 400, out=run)
    assert_whole(run, 300)


def test_other_folders_are_left_alone(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    for out in (tmp_path, tmp_path / "notes.txt", tmp_path / "notes.txt" / "run", "x" * 300):
        with pytest.raises(InputError, match=r"new or empty folder|cannot store"):
            run_job(JOB, 10, out=out)
    with pytest.raises(InputError, match="holds a single run"):
        subfolder(run, "games")
    with pytest.raises(InputError, match=r"the runs of an analysis \(run\)"):
        read_run(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("step", ["add_tallies", "rows_table", "tallies_table", "write_manifest"])
@pytest.mark.parametrize(
    ("problem", "raised"),
    [(KeyboardInterrupt(), Interrupted), (OSError(28, "No space left on device"), RunError)],
)
def test_a_stop_at_any_step_of_writing_loses_nothing(run, monkeypatch, step, problem, raised):
    real, calls = getattr(batches, step), []

    def failing(*arguments):
        calls.append(step)
        if len(calls) == 3:
            raise problem
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(stored, "SHORTEST_BATCH_SECONDS", 0)
        patch.setattr(stored, "LONGEST_BATCH_SECONDS", 0)
        patch.setattr(batches, step, failing)
        with pytest.raises(raised, match="the same command to go on"):
            run_job(JOB, 600, out=run)
    assert 300 < read_run(run)[0].count < 600
    run_job(Dice(rows=True, batch_size=47), 600, out=run)
    assert_whole(run, 600)
