import pytest

import tresssim as ts
from tresssim.runs import context
from tresssim.runs.context import RunContext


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
