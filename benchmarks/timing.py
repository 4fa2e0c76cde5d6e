"""Timing that holds up on a machine whose speed drifts, and a baseline to time beside the code."""

import atexit
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter

# The revision to compare with: the first release, unless `--against` has set this variable.
BASELINE = os.environ.get("TRESSSIM_BASELINE", "0cd1b37")
ROOT = Path(__file__).resolve().parents[1]


def rates(contenders, repeats=7):
    """The median work a second of each function, which returns the work it did.

    They take turns, so that a slow spell of the machine falls on all of them alike.
    """
    measured = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, work in contenders.items():
            start = perf_counter()
            measured[name].append(work() / (perf_counter() - start))
    return {name: median(values) for name, values in measured.items()}


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor())
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


@cache
def _baseline_folder():
    """The baseline's source, unpacked from this repository's history for as long as Python runs."""
    folder = tempfile.mkdtemp(prefix="tresssim-baseline-")
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.run(
        ["git", "archive", BASELINE, "tresssim"], cwd=ROOT, check=True, stdout=subprocess.PIPE
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)


def python_of(version, *arguments, **environment):
    """Arguments for `subprocess` that start Python on the "baseline" or the "current" package."""
    folder = {"baseline": _baseline_folder, "current": lambda: ROOT}[version]()
    paths = os.pathsep.join(map(str, (folder, ROOT)))  # both find `benchmarks`
    return {
        "args": [sys.executable, *arguments],
        "cwd": folder,
        "env": os.environ | {"PYTHONPATH": paths} | environment,
        "text": True,
    }


@contextmanager
def running(version, module):
    """A function that evaluates an expression in a module of `benchmarks`, under one version.

    It gives the value, a number, so it can be a contender of `rates`. The process stays warm from
    one call to the next. The module may use only what the baseline has too.
    """
    serve = f"from {module} import *\nfor line in open(0): print(eval(line), flush=True)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(**python_of(version, "-c", serve), **pipes) as process:

        def evaluate(expression):
            print(expression, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield evaluate
