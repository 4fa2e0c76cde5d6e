import os
import subprocess
import sys
from pathlib import Path

PLAY = """
import numba
from tests.blitz.tables import random_table
from tresssim import blitz

assert numba.config.BOUNDSCHECK
tables = [random_table(number) for number in range(100)]
blitz.replay(**tables[0])
print(sum(blitz.simulate(**table, games=2, workers=1).games for table in tables))
"""


def test_the_engine_stays_within_its_arrays():
    done = subprocess.run(
        [sys.executable, "-c", PLAY],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "200\n", done.stderr
