"""Real processes, stopped in every way, end with the result of an unbroken run."""

import signal

import pandas as pd
import pytest

import tresssim as ts
from tests.runs.processes import PATIENCE, finished, posix_only, started, stored_count, wait_until
from tests.runs.toy import same

pytestmark = posix_only

# The command, but storing after every batch, so that a short run has many to be stopped between.
EAGER = """
from tresssim.runs import stored
stored.SHORTEST_BATCH_SECONDS = stored.LONGEST_BATCH_SECONDS = 0
from tresssim.cli import main
main()
"""
# Neither thread returns to Python, as when a kernel compiles.
STUCK = """
import hashlib, threading
from tresssim.cli import app, main
def toil():
    print("busy", flush=True)
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
app._invoke = lambda arguments: {work}
main()
"""


def small_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))


@pytest.mark.parametrize(
    ("command", "games"), [(["simulate"], 6000), (["blitz", "simulate"], 12_000)], ids=str
)
def test_the_same_command_outlives_ctrl_c_kill_and_a_full_disk(cli, tmp_path, command, games):
    command = [*command, "--games", games, "--rows", "--workers", 1, "--format", "json", "--out"]
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    unbroken = cli(*command, whole)

    with started("-c", EAGER, *command, broken) as process:
        wait_until(lambda: stored_count(broken), process)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out) == (130, "")
    assert "the same command" in err
    assert "Traceback" not in err
    at_ctrl_c = ts.load(broken).games

    with started("-c", EAGER, *command, broken) as process:
        wait_until(lambda: stored_count(broken) > at_ctrl_c, process)
        process.send_signal(signal.SIGSTOP)
        second = cli(*command, broken)
        process.kill()
    assert second.code == 2
    assert "another process is writing" in second.err
    at_kill = ts.load(broken).games
    assert at_ctrl_c < at_kill < games

    code, out, err = finished("-m", "tresssim", *command, broken, prepare=small_disk)
    assert (code, out, ts.load(broken).games) == (1, "", at_kill)
    assert err.splitlines()[-1].startswith(f"Error: cannot write to {broken}: File too large")
    assert "Traceback" not in err

    resumed = cli(*command, broken)
    assert f"Going on from {at_kill:,} games" in resumed.err
    assert (resumed.code, resumed.out) == (0, unbroken.out)
    assert same(ts.load(broken)._tallies, ts.load(whole)._tallies)
    for table in ("games", "rounds"):
        assert pd.read_parquet(broken / table).equals(pd.read_parquet(whole / table))


@pytest.mark.parametrize(
    "work", ["toil()", "(thread := threading.Thread(target=toil)).start() or thread.join()"]
)
def test_ctrl_c_ends_a_process_that_is_deep_in_compiled_code(work):
    with started("-c", STUCK.format(work=work)) as process:
        assert process.stdout.readline() == "busy\n"
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert process.returncode == 130
    assert err.startswith("Stopped.")
