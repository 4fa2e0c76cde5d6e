"""Run every benchmark, or those named: `python -m benchmarks games solver`."""

import argparse
import os
import subprocess
import sys

from benchmarks.timing import BASELINE, machine

NAMES = ["games", "cliffs", "distances", "events", "stepping", "solver", "exact"]
NAMES += ["blitz", "memory", "startup", "report"]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(NAMES)}")
parser.add_argument("--against", default=BASELINE, metavar="REVISION", help="the baseline in git")
given = parser.parse_args()
if not set(given.parts) <= set(NAMES):
    parser.error(f"choose from: {', '.join(NAMES)}")
os.environ["TRESSSIM_BASELINE"] = given.against
print(f"{machine()}; the baseline is {given.against}")
for name in given.parts or NAMES:
    print(flush=True)
    # A process each, or one benchmark's peak memory would be counted in the next one's.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
