import pytest

import tresssim as ts
from tests.runs.toy import Dice
from tresssim.runs import context
from tresssim.runs.context import RunContext, reusing_jobs


def test_fresh_seeds_are_those_that_stored_work_has():
    assert RunContext(1).fresh("pilot").seed == 6563071538269572289
    assert (RunContext(1).next_seed().seed, RunContext(2**63 - 1).next_seed().seed) == (2, 0)


@pytest.mark.parametrize(
    "ask",
    [
        lambda **how: ts.compare(ts.Rules(), ts.Rules(decks=4), **how),
        lambda **how: ts.sweep("max_buys=1", **how),
        ts.fairness,
        ts.handicap,
        ts.simulate,
    ],
)
def test_a_cluster_is_not_held_to_the_cores_of_its_client(ask, monkeypatch):
    class AskedError(Exception):
        pass

    def run_job(*_, workers, scheduler, **__):
        raise AskedError(workers, scheduler.scheduler)

    monkeypatch.setattr(context, "run_job", run_job)
    with pytest.raises(AskedError) as asked:
        ask(scheduler="tcp://127.0.0.1:8786")
    assert asked.value.args == (None, "tcp://127.0.0.1:8786")


def test_equal_jobs_are_played_once_while_they_are_reused(monkeypatch):
    played, play = [], Dice.play
    monkeypatch.setattr(Dice, "play", lambda job, *units: played.append(job) or play(job, *units))

    def lists(tallies):
        return {name: values.tolist() for name, values in tallies.items()}

    here = RunContext(workers=1)
    with reusing_jobs():
        for values in here.run(Dice(), 1).values():
            values += 1  # what one caller does to its tallies is not seen by the next
        again = here.run(Dice(), 1)
        here.run(Dice(seed=2), 1)
    assert lists(again) == lists(here.run(Dice(), 1))
    assert played == [Dice(), Dice(seed=2), Dice()]
