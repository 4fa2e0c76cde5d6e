"""Batch sizes and the notice of a slow run. Times are given, not measured, where they can be."""

import threading
import time

import pytest
from numba.core.compiler_lock import global_compiler_lock

from tests.runs.toy import Dice, same
from tresssim.runs import feeding
from tresssim.runs.batches import read_run
from tresssim.runs.context import run_job
from tresssim.runs.feeding import Pace
from tresssim.runs.job import Batch
from tresssim.runs.pools import Timed
from tresssim.runs.progress import stage


class Explained(Dice):
    why_slow = "The dice are heavy."


def measured(units, seconds, cpu_seconds=None):
    known = Pace(Explained(batch_size=1000))
    known.note(units, Timed(Batch({}), seconds, seconds if cpu_seconds is None else cpu_seconds))
    return known


def test_a_batch_is_a_fraction_of_a_second():
    assert Pace(Dice()).batch_size(10**6, 2) == 1
    assert measured(100, 0.001).batch_size(10**6, 2) == 1000
    assert measured(100, 1.0).batch_size(10**6, 2) == 24
    assert measured(1, 30.0).batch_size(10**6, 2) == 1
    assert measured(1, 0.5, cpu_seconds=0.0).batch_size(10**6, 2) == 3  # a bot that waits


def test_the_end_of_a_job_is_shared_among_the_threads():
    quick = measured(1000, 0.2)
    assert [quick.batch_size(left, 2) for left in (8000, 1200, 80)] == [1000, 300, 249]
    assert quick.batch_size(800, 1) == 800


def test_a_slow_run_says_so_before_its_first_game_ends_and_after(capsys):
    slow = Pace(Explained())
    for playing_for in (1.0, 3.0, 4.0):
        slow.warn_if_slow(10_000, 2, playing_for)
    slow.note(1, Timed(Batch({}), 30.0, 30.0))
    for _ in range(2):
        slow.warn_if_slow(9_999, 2, 0.0)
    assert capsys.readouterr().err.splitlines() == [
        "This is slow: one game takes over 3 seconds, so expect over 4.2 hours for 10,000 games.",
        "The dice are heavy.",
        "This is slow: one game takes about 30 seconds, so expect about 42 hours for 9,999 games.",
    ]


@pytest.mark.parametrize(("units", "left"), [(10_000, 10**9), (4, 10)], ids=["quick", "short"])
def test_quick_games_and_short_runs_get_no_notice(capsys, units, left):
    measured(units, 4.0).warn_if_slow(left, 2, 0.1)
    assert capsys.readouterr().err == ""


@pytest.fixture
def impatient(monkeypatch):
    for name in ("JUDGE_AFTER_SECONDS", "SLOW_UNIT_SECONDS", "LONG_WAIT_SECONDS"):
        monkeypatch.setattr(feeding, name, 0.3)


@pytest.mark.usefixtures("impatient")
def test_an_analysis_of_slow_jobs_says_so_once(capsys):
    with stage("Analysis"):
        for _ in range(2):
            run_job(Explained(seconds=0.31), 2, workers=1)
    assert capsys.readouterr().err.count("The dice are heavy") == 1


def test_compiling_is_not_slowness(monkeypatch):
    seen, waited = [], threading.Event()

    def warn_if_slow(_self, _left, _threads, playing_for):
        seen.append(playing_for)
        waited.set()

    class Compiling(Dice):
        def play(self, first, count):
            with global_compiler_lock:
                waited.clear()
                waited.wait()
                while_compiling.append(seen[-1])
            return super().play(first, count)

    while_compiling = []
    monkeypatch.setattr(Pace, "warn_if_slow", warn_if_slow)
    run_job(Compiling(), 1, workers=1)
    assert while_compiling == [0.0]


def test_a_slow_stored_run_replays_only_a_few_games_as_its_check(tmp_path, monkeypatch):
    class Slow(Dice):
        def play(self, first, count):
            time.sleep(0.002)
            return super().play(first, count)

    monkeypatch.setattr(feeding, "SAMPLE_SECONDS", 0.001)
    run_job(Slow(batch_size=1000), 100, workers=1, out=tmp_path)
    assert read_run(tmp_path)[0].sample_count == 1
    assert same(run_job(Dice(), 200, out=tmp_path), Dice().play(0, 200).tallies)
