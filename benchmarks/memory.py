"""Peak memory of a stored run with rows, at two sizes: `python -m benchmarks.memory [GAMES]`.

The larger size is ten times GAMES. Each run is a process of its own, with the kernels compiled.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tresssim.inputs.counts import parse_count

COMMANDS = {"Tress og Flush": ["simulate"], "Dutch Blitz": ["blitz", "simulate"]}


def peak_megabytes(command, games):
    with tempfile.TemporaryDirectory() as folder:
        options = ["--games", str(games), "--rows", "--out", str(Path(folder) / "run")]
        arguments = [sys.executable, "-m", "tresssim", *command, *options]
        process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main(games=100_000):
    if not hasattr(os, "wait4"):
        print("Peak memory is measured on Linux and macOS only.")
        return
    print("Peak memory")
    for game, command in COMMANDS.items():
        peak_megabytes(command, 1)  # compiles the kernels, if need be
        small, large = (peak_megabytes(command, size) for size in (games, 10 * games))
        print(
            f"{game}: {small:.0f} MB at {games:,} games, {large:.0f} MB at {10 * games:,}: "
            f"{large / small:.2f} times"
        )


if __name__ == "__main__":
    main(*(parse_count(games, "games") for games in sys.argv[1:2]))
