"""Counting the default ladder exactly, with nothing cached, on two threads."""

import subprocess
import tempfile

from benchmarks.timing import python_of

COUNT = """
import resource, time
import tresssim as ts
ts.dealt_odds(contracts=["set3 + run4"], cards=7, method="exact")  # compiles and imports
start = time.perf_counter()
ts.dealt_odds(method="exact", workers=2)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def measure(version):
    """Seconds and, on Linux, peak megabytes. A first process does the compiling."""
    with tempfile.TemporaryDirectory() as cache:
        for code in (COUNT.partition("start =")[0], COUNT):
            arguments = python_of(version, "-c", code, TRESSSIM_CACHE=cache)
            printed = subprocess.run(**arguments, check=True, capture_output=True).stdout
    return [float(number) for number in printed.split()]


def main():
    (then, memory_then), (now, memory) = measure("baseline"), measure("current")
    print("Exact odds of the default ladder, 15 cards")
    print(f"baseline {then:.1f} s, {memory_then:.0f} MB; now {now:.1f} s, {memory:.0f} MB")
    print(f"{now / then:.2f} times as long, in {memory / memory_then:.2f} times the memory")


if __name__ == "__main__":
    main()
