"""Where batches are played, and the one loop that feeds them."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from typing import Any, Protocol

from tresssim.runs.job import Batch, Job, Tallies, add_tallies

# Waiting is done in steps, since Ctrl-C cannot break an endless wait on every system.
WAIT_SECONDS = 0.2

Played = Generator[tuple[range, Batch], None, None]


class Pool(Protocol):
    def capacity(self) -> int:
        """How many batches may be under way. This bound is what keeps memory flat."""

    def submit(self, job: Job, units: range) -> Any:
        """Start a batch, and give its future."""

    def collect(self, future: Any) -> Batch | None:
        """The batch, or None if it is not done within `WAIT_SECONDS`."""

    def close(self) -> None:
        """Drop the batches that have not begun, without waiting for the others."""


class Threads:
    """Threads of this process. Kernels release the GIL, so they run side by side."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._executor = ThreadPoolExecutor(workers, thread_name_prefix="tresssim")

    def capacity(self) -> int:
        return 2 * self._workers + 1

    def submit(self, job: Job, units: range) -> Future[Batch]:
        return self._executor.submit(job.play, units.start, len(units))

    def collect(self, future: Future[Batch]) -> Batch | None:
        return future.result() if wait([future], WAIT_SECONDS).done else None

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def play_batches(
    job: Job, units: range, pool: Pool, advance: Callable[[int], None] = lambda units: None
) -> Played:
    """These units in batches, in order."""
    size = job.batch_size
    under_way: deque[tuple[range, Any]] = deque()
    while units or under_way:
        while units and len(under_way) < pool.capacity():
            under_way.append((units[:size], pool.submit(job, units[:size])))
            units = units[size:]
        batch = pool.collect(under_way[0][1])
        if batch is None:
            advance(0)
        else:
            played, _ = under_way.popleft()
            advance(len(played))
            yield played, batch


def play_sum(
    job: Job, units: range, pool: Pool, advance: Callable[[int], None] = lambda units: None
) -> Tallies:
    total: Tallies = {}
    with closing(play_batches(job, units, pool, advance)) as batches:
        for _, batch in batches:
            add_tallies(total, batch.tallies)
    return total
