"""A real Dask cluster: a scheduler on loopback, with no dashboard, and two worker processes."""

import logging
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tresssim as ts
from tests.runs.processes import ROOT, stored_count, wait_until
from tests.runs.toy import Dice, Local, Refusing, same
from tresssim import InputError
from tresssim.runs import cluster as cluster_module
from tresssim.runs.context import run_job
from tresssim.runs.disk import RunError

distributed = pytest.importorskip("distributed")


def local_cluster(**options):
    return distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        threads_per_worker=1,
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",  # older workers would serve on every address
        # The scheduler serves a health page even so: give it a free port on loopback.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **options,
    )


@pytest.fixture(scope="module")
def client():
    with (
        local_cluster(n_workers=2, env={"PYTHONPATH": str(ROOT)}) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_the_cluster_listens_on_loopback_alone(client):
    psutil = pytest.importorskip("psutil")
    processes = [psutil.Process(pid) for pid in (os.getpid(), *client.run(os.getpid).values())]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_client_and_an_address_give_the_local_result(client):
    for scheduler in (client, client.scheduler.address, client.scheduler.address[len("tcp://") :]):
        assert same(run_job(Dice(), 500, scheduler=scheduler), Dice().play(0, 500).tallies)
    assert client.status == "running"


@pytest.mark.parametrize("game", [ts, ts.blitz], ids=["tress", "blitz"])
def test_real_games_come_out_the_same(client, game):
    here = game.simulate(games=700, seed=3)
    assert same(game.simulate(games=700, seed=3, scheduler=client)._tallies, here._tallies)


def test_an_analysis_of_many_jobs_connects_once_and_leaves(client, caplog):
    scheduler = client.cluster.scheduler
    before, joined = set(scheduler.clients), []

    class Counting(distributed.SchedulerPlugin):
        def add_client(self, scheduler, client):
            joined.append(client)

    scheduler.add_plugin(Counting(), name="counting")
    rules = ts.Rules(ladder="2 tress")
    how = {"games": 20, "expert_games": 0, "workers": 2, "scheduler": scheduler.address}
    table = ts.compare(rules, rules.replace(max_buys=1), **how)
    scheduler.remove_plugin("counting")
    assert (len(joined), table.empty) == (1, False)
    wait_until(lambda: set(scheduler.clients) <= before)
    assert not [record for record in caplog.records if record.exc_info]


def test_a_killed_worker_changes_nothing(client, tmp_path):
    job, count = Dice(rows=True, seconds=0.05), 4500
    victim = min(client.run(os.getpid).values())
    with ThreadPoolExecutor(1) as background:
        running = background.submit(run_job, job, count, scheduler=client, out=tmp_path)
        wait_until(lambda: stored_count(tmp_path) or running.done())
        os.kill(victim, 9)
        assert stored_count(tmp_path) < count
        assert same(running.result(), Dice().play(0, count).tallies)
    assert victim not in client.run(os.getpid).values()
    assert same(run_job(job, count + 10, out=tmp_path), Dice().play(0, count + 10).tallies)


def test_a_worker_with_other_code_is_refused(client):
    with pytest.raises(InputError, match=r"worker .* would play other games: game_version"):
        run_job(Local(), 100, scheduler=client)


def test_a_jobs_error_arrives(client):
    with pytest.raises(InputError, match="an illegal move"):
        run_job(Refusing(), 100, scheduler=client)


def test_a_lost_scheduler_is_named_and_nothing_else_is_logged(capsys, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [caplog.handler])
    with ThreadPoolExecutor(1) as background:
        with local_cluster(n_workers=0) as cluster:
            running = background.submit(run_job, Dice(), 100, scheduler=cluster.scheduler_address)
            wait_until(lambda: cluster.scheduler.tasks or running.done())
        with pytest.raises(RunError, match="connection to the scheduler was lost"):
            running.result(timeout=120)
    assert "Waiting for a worker" in capsys.readouterr().err
    assert not [record for record in caplog.records if record.name == "distributed.client"]


def test_an_address_where_nothing_answers(monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            run_job(Dice(), 10, scheduler=f"127.0.0.1:{ours.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "two words", "tcp://", "127.0.0.1:99999", 8786, True])
def test_what_is_not_an_address(address):
    with pytest.raises(InputError, match="scheduler must be an address"):
        run_job(Dice(), 10, scheduler=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"tresssim\[cluster\]"):
        run_job(Dice(), 10, scheduler="unused")
