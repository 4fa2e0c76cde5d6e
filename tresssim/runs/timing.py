"""Timing batches where they are played, without the time that goes to compiling."""

import time
from typing import Any, NamedTuple

from tresssim.runs.job import Batch, Job


class Timed(NamedTuple):
    batch: Batch
    seconds: float  # since it began or, if later, since the compiler was last at work
    cpu_seconds: float


def _compiler() -> Any:
    from tresssim.jit.compiling import compiler_watch  # opening a stored run needs no numba

    return compiler_watch()


def seconds_playing(since: float) -> float:
    """How long a batch that began at this `time.monotonic()` has surely been playing."""
    watch = _compiler()
    return 0.0 if watch.users else float(time.monotonic() - max(since, watch.last_used))


def play_timed(job: Job, units: range) -> Timed:
    _compiler()
    began, cpu_began = time.monotonic(), time.thread_time()
    batch = job.play(units.start, len(units))
    return Timed(batch, seconds_playing(began), time.thread_time() - cpu_began)
