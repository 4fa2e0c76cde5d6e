"""Running jobs, with the settings that those of one question share: seed, workers and folder."""

import hashlib
import os
import pickle
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any, Self

from tresssim.inputs.counts import MAX_SEED, Count, parse_count, parse_seed
from tresssim.inputs.errors import InputError
from tresssim.inputs.files import as_path
from tresssim.runs.cluster import Cluster, Connection
from tresssim.runs.disk import exists
from tresssim.runs.feeding import Feeder, Keep
from tresssim.runs.job import Interrupted, Job, Tallies
from tresssim.runs.manifest import MANIFEST, TALLIES, bots_of_first_release
from tresssim.runs.pools import Item, Pool, Result, Threads, overlapped
from tresssim.runs.progress import progress

MAX_WORKERS = 1024
_REUSED_JOBS = 512  # enough for a few comparisons, and it keeps memory flat

Folder = str | PathLike[str]
Scheduler = Any  # an address, or a `distributed.Client`

_reused: ContextVar[Callable[..., bytes] | None] = ContextVar("reused jobs", default=None)


@dataclass(frozen=True)
class RunContext:
    """The seed, workers, scheduler and folder that an analysis runs with.

    Stored work is found by these names and seeds, so no formula here may ever change.
    """

    seed: int = 1
    workers: int | None = None  # None leaves it to the machine or the cluster
    scheduler: Connection | None = None
    out: Path | None = None
    # The whole games of each job so far. Every context made from this one adds to the same list.
    games_played: list[int] = field(default_factory=list)
    old_bots: frozenset[str] = frozenset()  # that release 0.1 stored in the question's folder

    @classmethod
    def of(
        cls, seed: Count | None, workers: Count | None, scheduler: Scheduler, out: Folder | None
    ) -> Self:
        """Make a context from the arguments of a public function, and check them."""
        folder = None if out is None else as_path(out, "out")
        return cls(
            parse_seed(1 if seed is None else seed),
            None if workers is None else parse_workers(workers),
            _connection(scheduler),
            folder,
            old_bots=bots_of_first_release(folder) if folder else frozenset(),
        )

    @property
    def threads(self) -> int:
        """The number of threads for work that stays on this machine."""
        return parse_workers(self.workers)

    def within(self, name: str) -> Self:
        """Give a context with the same deals, stored apart."""
        return replace(self, out=subfolder(self.out, name))

    def fresh(self, purpose: str) -> Self:
        """Give a context with other deals, stored apart, to measure what was chosen on these."""
        digest = sha256(f"{self.seed} {purpose}".encode()).digest()
        return replace(self.within(purpose), seed=int.from_bytes(digest) % MAX_SEED)

    def next_seed(self) -> Self:
        """Give a context with other deals in the same folder, as Dutch Blitz picks them."""
        return replace(self, seed=(self.seed + 1) % (MAX_SEED + 1))

    def run(self, job: Job, count: Count, label: str = "", keep: Keep = None) -> Tallies:
        """The tallies of the job's first `count` units, stored in this very folder."""
        if (reused := _reused.get()) and not (self.out or keep):
            how = {"workers": self.workers, "scheduler": self.scheduler, "label": label}
            return dict(pickle.loads(zlib.decompress(reused(job, count, **how))))
        return run_job(
            job,
            count,
            workers=self.workers,
            scheduler=self.scheduler,
            out=self.out,
            label=label,
            keep=keep,
        )

    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Call the function on each item, overlapped so that no core waits between jobs.

        The calls run on threads. They must not depend on each other, nor store in one folder.
        """
        return overlapped(function, items, self.threads)


def run_job(
    job: Job,
    count: Count,
    *,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    label: str = "",
    keep: Keep = None,
) -> Tallies:
    """The tallies of the job's first `count` units. `workers` defaults to one for each core.

    Where there is no folder to store them in, `keep` is given each batch's rows, in order.
    """
    count = parse_count(count, job.unit)
    folder = None if out is None else as_path(out, "out")
    label = label or "Playing"
    try:
        with closing(_pool(workers, scheduler)) as pool:
            if folder is not None:
                from tresssim.runs.stored import run_stored  # pyarrow is slow to import

                return run_stored(Feeder(job, pool), count, folder, label)
            with progress(label, count, job.unit) as advance:
                return Feeder(job, pool).sum(range(count), advance, keep)
    except Interrupted:
        raise
    except KeyboardInterrupt:
        hint = "Run the same command to go on." if folder else "Nothing was stored."
        raise Interrupted(f"Stopped. {hint}") from None


@contextmanager
def reusing_jobs() -> Iterator[None]:
    """Let analyses inside the block share their equal jobs, unless they store them or keep rows."""

    @lru_cache(_REUSED_JOBS)
    def packed(job: Job, count: Count, **how: Any) -> bytes:
        # A job's histograms can be megabytes of zeros.
        return zlib.compress(pickle.dumps(run_job(job, count, **how)), 1)

    token = _reused.set(packed)
    try:
        yield
    finally:
        _reused.reset(token)


def subfolder(out: Folder | None, name: str) -> Path | None:
    """Give the folder of one named job in an analysis, if the analysis is stored.

    >>> subfolder("runs", "max_buys=2").name, subfolder("runs", "../Odd name").name
    ('max_buys=2', 'odd-name-3386115b')
    """
    if out is None:
        return None
    folder = as_path(out, "out")
    if exists(folder / MANIFEST) and exists(folder / TALLIES):
        raise InputError(f"{folder} holds a single run, not this analysis: use another folder")
    safe = re.sub(r"[^a-z0-9_=+-]+", "-", name.lower()).strip("-")[:60]
    if safe != name or not name:  # two names must never share a folder
        safe += "-" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return folder / safe


def parse_workers(workers: Count | None) -> int:
    if workers is not None:
        return parse_count(workers, "workers", most=MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _connection(scheduler: Scheduler) -> Connection | None:
    return scheduler if isinstance(scheduler, Connection | None) else Connection(scheduler)


def _pool(workers: Count | None, scheduler: Scheduler) -> Pool:
    connection = _connection(scheduler)
    if connection is None:
        return Threads(parse_workers(workers))
    return Cluster(connection, None if workers is None else parse_workers(workers))
