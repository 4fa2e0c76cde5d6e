"""Counting the default ladder exactly, with nothing cached, on two threads."""

import subprocess
import tempfile

from benchmarks.timing import python_of, verdict

LEAST_SPEED_UP, MOST_MEMORY = 3, 0.5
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
    gain, share = then / now, memory / memory_then
    print("Exact odds of the default ladder, 15 cards")
    print(f"baseline {then:.1f} s, {memory_then:.0f} MB; now {now:.1f} s, {memory:.0f} MB")
    print(f"{gain:.1f} times faster (target {LEAST_SPEED_UP}: {verdict(gain >= LEAST_SPEED_UP)})")
    print(f"{share:.2f} of the memory (target {MOST_MEMORY}: {verdict(share <= MOST_MEMORY)})")


if __name__ == "__main__":
    main()
