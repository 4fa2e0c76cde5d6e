import threading

import pytest

from tests.runs.toy import Dice, same
from tresssim import InputError
from tresssim.runs.context import run_job, subfolder
from tresssim.runs.job import Interrupted


@pytest.mark.parametrize(("workers", "batch_size"), [(1, 1), (2, 7), (5, 30), (None, 10**6)])
def test_the_sum_depends_on_neither_workers_nor_batches(workers, batch_size):
    total = run_job(Dice(batch_size=batch_size), "0.5k", workers=workers)
    assert same(total, Dice().play(0, 500).tallies)


def test_rows_are_handed_over_in_order():
    kept = []
    run_job(Dice(rows=True), 500, workers=3, keep=kept.append)
    assert [game for rows in kept for game in rows["games"]["game"]] == list(range(500))


def test_workers_play_side_by_side():
    together = threading.Barrier(3, timeout=30)

    class Meeting(Dice):
        def play(self, first, count):
            together.wait()
            return super().play(first, count)

    assert run_job(Meeting(batch_size=1), 90, workers=3)["faces"].sum() == 90


@pytest.mark.parametrize(
    ("problem", "raised"),
    [(ZeroDivisionError, ZeroDivisionError), (KeyboardInterrupt, Interrupted)],
)
def test_a_failure_arrives_and_few_batches_were_under_way(problem, raised):
    begun = []

    class Failing(Dice):
        def play(self, first, count):
            begun.append(first)
            if first == 0:
                Dice(seconds=0.1).play(0, 1)
                raise problem
            return super().play(first, count)

    with pytest.raises(raised):
        run_job(Failing(), 10**12, workers=2)
    assert len(begun) <= 5


@pytest.mark.parametrize(
    "bad", [{"workers": 0}, {"workers": True}, {"workers": 10**6}, {"out": ""}, {"out": 3}]
)
def test_bad_arguments(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        run_job(Dice(), 10, **bad)


def test_subfolders_are_distinct_and_stay_inside(tmp_path):
    names = ["a", "A", "a b", "a-b", "a/b", "..", "", "x" * 300, "x" * 301, "æ", "ø"]
    folders = [subfolder(tmp_path, name) for name in names]
    assert len({folder.name.lower() for folder in folders}) == len(names)
    for folder in folders:
        folder.mkdir()
        assert folder.resolve().parent == tmp_path
    assert subfolder(None, "a") is None
