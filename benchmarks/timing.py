"""Timing that holds up on a machine whose speed drifts."""

import os
import platform
from pathlib import Path
from statistics import median
from time import perf_counter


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


def verdict(is_met):
    return "met" if is_met else "MISSED"


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor())
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
