import threading
from _thread import interrupt_main

import pytest

from tests.runs.processes import stored_count, wait_until
from tests.runs.toy import Dice, Refusing, same
from tresssim import InputError
from tresssim.runs import progress
from tresssim.runs.context import run_job
from tresssim.runs.job import Interrupted
from tresssim.runs.pools import overlapped

ENDLESS = 10**12


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_order_also_when_nested(workers):
    def row(seed):
        return overlapped(lambda n: run_job(Dice(seed), n, workers=workers), [90, 1, 40], workers)

    for seed, totals in enumerate(overlapped(row, range(4), workers)):
        for count, total in zip([90, 1, 40], totals, strict=True):
            assert same(total, Dice(seed).play(0, count).tallies)


def test_jobs_overlap_on_no_more_threads_than_the_workers():
    together, threads = threading.Barrier(2, timeout=30), set()

    class Meeting(Dice):
        def play(self, first, count):
            threads.add(threading.current_thread())
            together.wait()
            return super().play(first, count)

    overlapped(lambda seed: run_job(Meeting(seed), 1, workers=2), range(8), 2)
    assert len(threads) == 2


def test_each_call_is_a_step_of_its_stage():
    with progress.stage("Analysis", steps=5):
        overlapped(lambda seed: run_job(Dice(seed), 10), range(5), 2)
        display, task = progress._open.get()
        assert (task.done, display.tasks) == (5, [task])


def test_an_error_stops_the_other_calls():
    with pytest.raises(InputError, match="an illegal move"):
        overlapped(lambda job: run_job(job, ENDLESS), [Dice(seconds=0.01), Refusing(), Dice()], 2)


def test_ctrl_c_stops_every_call_and_keeps_its_work(tmp_path):
    folders = [tmp_path / name for name in "abc"]

    def press_ctrl_c():
        wait_until(lambda: all(map(stored_count, folders[:2])))
        interrupt_main()

    threading.Thread(target=press_ctrl_c, daemon=True).start()
    with pytest.raises(Interrupted, match="are stored in"):
        overlapped(lambda out: run_job(Dice(seconds=0.01), ENDLESS, out=out), folders, 2)
    assert not folders[2].exists()
    assert run_job(Dice(), stored_count(folders[0]) + 1, out=folders[0])  # its lock is free
