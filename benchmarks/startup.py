"""How long the command takes to start, and to compile every kernel from an empty cache."""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

HAND = "5h 6h 2c 8h Ks Ks Kd 9c 9d 3s 4s Jh Qh 7c Ad"
EVERY_KERNEL = """
import tresssim as ts
ts.distance("5h", 1)
ts.odds(hands=1)
ts.dealt_distances(contracts=[1], method="sampled", hands=1)
ts.exact_odds("set3 + run4", cards=7)
ts.simulate(games=1)
ts.blitz.simulate(games=1)
"""


def seconds(*arguments, **environment):
    start = perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return perf_counter() - start


def show(what, taken):
    print(f"{what:<32}{taken:>6.2f} s")


def main():
    for what, arguments in (("--help", ["--help"]), ("hand, warm", ["hand", HAND])):
        show(what, median(seconds("-m", "tresssim", *arguments) for _ in range(7)))
    with tempfile.TemporaryDirectory() as cache:
        show("compiling everything from cold", seconds("-c", EVERY_KERNEL, TRESSSIM_CACHE=cache))


if __name__ == "__main__":
    main()
