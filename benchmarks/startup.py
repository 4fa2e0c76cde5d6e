"""How long the command takes to start, and to give its first answer from an empty cache."""

import subprocess
import tempfile
from statistics import median
from time import perf_counter

from benchmarks.timing import python_of

HAND = ("hand", "5h 6h 2c 8h Ks Ks Kd 9c 9d 3s 4s Jh Qh 7c Ad")
FIRST_ANSWERS = {"hand": HAND, "difficulty --games 1000": ("difficulty", "--games", "1000")}
TARGET = 0.5  # of the baseline's time, at most


def seconds(version, arguments, **environment):
    command = python_of(version, "-m", "tresssim", *arguments, **environment)
    start = perf_counter()
    subprocess.run(**command, check=True, capture_output=True)
    return perf_counter() - start


def cold_seconds(version, arguments):
    with tempfile.TemporaryDirectory() as cache:
        return seconds(version, arguments, TRESSSIM_CACHE=cache)


def main():
    for what, arguments in (("--help", ["--help"]), ("hand, warm", HAND)):
        print(f"{what:<32}{median(seconds('current', arguments) for _ in range(7)):>6.2f} s")
    seconds("baseline", ["--help"])  # Python compiles its sources
    for what, arguments in FIRST_ANSWERS.items():
        then, now = (cold_seconds(version, arguments) for version in ("baseline", "current"))
        print(
            f"{what + ', cold':<32}{now:>6.2f} s, {now / then:.2f} of the baseline's {then:.1f} s "
            f"(target {TARGET})"
        )


if __name__ == "__main__":
    main()
