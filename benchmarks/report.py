"""The commands that people wait for, at their default sizes and on every core."""

import subprocess
import tempfile
from time import perf_counter

from benchmarks.timing import python_of

WARM = [["difficulty"], ["compare", "--set", "max_buys=1"]]


def seconds(version, folder, *command):
    arguments = python_of(version, "-m", "tresssim", *command, TRESSSIM_CACHE=folder)
    start = perf_counter()
    subprocess.run(**arguments, check=True, capture_output=True)
    return perf_counter() - start


def tell(what, then, now):
    print(f"{what}: baseline {then:.0f} s, now {now:.0f} s, {now / then:.2f} times (target: 1)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        sides = {"baseline": old, "current": new}.items()
        tell("report, cold", *(seconds(*side, "report", "--out", f"{side[1]}/o") for side in sides))
        for command in WARM:
            for side in sides:  # compile what the report did not
                seconds(*side, *command, "--games", "10")
            tell(f"{command[0]}, warm", *(seconds(*side, *command) for side in sides))
