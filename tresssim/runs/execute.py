"""Playing a job's batches and adding up their tallies."""

import os
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import Any

from tresssim.inputs.counts import Count, parse_count
from tresssim.runs.job import Batch, Job, Tallies, add_tallies
from tresssim.runs.progress import progress

MAX_WORKERS = 1024

Folder = str | PathLike[str]
Scheduler = Any  # an address, or a `distributed.Client`


def run_job(
    job: Job,
    count: Count,
    *,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    label: str = "",
) -> Tallies:
    """The tallies of the job's first `count` units. `workers` defaults to one for each core."""
    count = parse_count(count, job.unit)
    threads = parse_workers(workers)
    if scheduler is not None or out is not None:
        raise NotImplementedError("stored runs and clusters")
    total: Tallies = {}
    with (
        progress(label or "Playing", count, job.unit) as advance,
        closing(_play(job, count, threads)) as batches,
    ):
        for units, batch in batches:
            add_tallies(total, batch.tallies)
            advance(units)
    return total


def subfolder(out: Folder | None, name: str) -> Path | None:
    """Where an analysis of several jobs stores the one with this name, if it stores any."""
    return None if out is None else Path(out) / re.sub(r"[^\w=+-]+", "-", name)


def parse_workers(workers: Count | None) -> int:
    if workers is not None:
        return parse_count(workers, "workers", most=MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play(job: Job, count: int, threads: int) -> Any:
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Any] = deque()

    def finished(keep: int) -> Iterator[tuple[int, Batch]]:
        while len(waiting) > keep:
            units, future = waiting.popleft()
            yield units, future.result()

    try:
        for first in range(0, count, job.batch_size):
            units = min(job.batch_size, count - first)
            waiting.append((units, pool.submit(job.play, first, units)))
            yield from finished(keep=2 * threads)
        yield from finished(keep=0)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
