import os
import shlex
import signal
import threading

import pytest

from tests.tress.exact.enumeration import question_for
from tresssim import InputError, Rules, exact_odds
from tresssim.tress.exact import counting, limits
from tresssim.tress.exact.limits import Meter, TooLargeError, Watch

pytestmark = pytest.mark.usefixtures("empty_cache")


def test_a_large_request_is_refused_after_a_hundredth_of_the_limit():
    question = question_for("9", Rules(), 25, depth=0)
    meter = Meter(limits.work_limit(question), Watch())
    with pytest.raises(TooLargeError, match="2,500,000,000 steps"):
        counting.count(question, meter)
    assert meter.work <= 25_000_000


def test_the_refusal_gives_a_command_that_samples_the_same_thing(cli, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WORK_FOR_LARGE_HANDS", 10_000)
    rules = ["--set", "ace=wrap", "--set", "wild_rank=K", "--set", "distinct_sets=true"]
    asked = ["odds", "--contract", "3", "--cards", "18", *rules]
    code, out, err = cli(*asked, "--exact")
    assert (code, out) == (2, "")
    assert "limit of 10,000 steps" in err
    offered = shlex.split(err.partition("instead: tresssim ")[2])
    assert cli(*offered, "--hands", "2k")[:2] == cli(*asked, "--hands", "2k")[:2]


@pytest.mark.parametrize("limit", ["MOST_STATES", "MOST_ENTRIES", "MOST_LIMBS", "MOST_IN_STATE"])
def test_a_full_table_is_a_refusal(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3 if limit == "MOST_IN_STATE" else 200)
    with pytest.raises(InputError, match="memory"):
        exact_odds("set3 + run4", cards=9)


def test_a_hand_too_small_for_the_contract_needs_no_count():
    assert exact_odds("set8 + set8 + run13 + run13", cards=40) == 0


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_stops_a_count_early_and_stores_nothing(empty_cache, monkeypatch):
    meters = []

    class Interrupted(Meter):
        def enter_rank(self, rank):
            if rank == 2 and not meters:
                meters.append(self)
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            super().enter_rank(rank)

    monkeypatch.setattr(counting, "Meter", Interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            exact_odds(9)
    finally:
        signal.signal(signal.SIGINT, before)
    assert meters[0].work < 100_000_000  # a quarter of the whole count
    assert not list(empty_cache.iterdir())


def test_a_walk_in_which_every_plan_dies_gives_zero():
    assert exact_odds("set5 + run3", Rules(decks=1, wild_rank="none"), cards=9) == 0
