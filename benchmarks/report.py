"""The default report from an empty cache, on every core."""

import subprocess
import tempfile
from time import perf_counter

from benchmarks.timing import python_of


def seconds(version):
    with tempfile.TemporaryDirectory() as folder:
        command = ["-m", "tresssim", "report", "--out", f"{folder}/report"]
        arguments, start = python_of(version, *command, TRESSSIM_CACHE=folder), perf_counter()
        subprocess.run(**arguments, check=True, capture_output=True)
        return perf_counter() - start


if __name__ == "__main__":
    then, now = seconds("baseline"), seconds("current")
    print(f"The report from cold: baseline {then:.0f} s, now {now:.0f} s")
    print(f"{now / then:.2f} times as long")
