"""The threads on which batches are played and timed, and which independent jobs can share."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, NamedTuple, Protocol, TypeVar

from tresssim.runs.job import Batch, Interrupted, Job
from tresssim.runs.progress import keep_alive, stoppable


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


# Waiting is done in steps, since Ctrl-C cannot break an endless wait on every system.
WAIT_SECONDS = 0.2

_shared: ContextVar[ThreadPoolExecutor | None] = ContextVar("shared threads", default=None)


class Pool(Protocol):
    def threads(self) -> int:
        """How many batches are played at once; at least 1."""

    def capacity(self) -> int:
        """How many batches may be under way. This bound is what keeps memory flat."""

    def submit(self, job: Job, units: range) -> Any:
        """Start a batch, and give its future."""

    def collect(self, future: Any) -> Timed | None:
        """Give the batch, or None if it is not done within `WAIT_SECONDS`."""

    def playing_for(self) -> float:
        """Seconds that the oldest unfinished batch is known to have been playing."""

    def close(self) -> None:
        """Drop the batches that have not begun, without waiting for the others."""


class Threads:
    """Threads of this process. Kernels release the GIL, so they run side by side."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._executor = _shared.get() or _executor(workers)
        self._under_way: set[Future[Timed]] = set()
        self._began: dict[range, float] = {}

    def threads(self) -> int:
        return self._workers

    def capacity(self) -> int:
        return 2 * self._workers + 1

    def submit(self, job: Job, units: range) -> Future[Timed]:
        future = self._executor.submit(self._play, job, units)
        self._under_way.add(future)
        return future

    def collect(self, future: Future[Timed]) -> Timed | None:
        if not wait([future], WAIT_SECONDS).done:
            return None
        self._under_way.remove(future)
        return future.result()

    def playing_for(self) -> float:
        return max(map(seconds_playing, self._began.copy().values()), default=0.0)

    def close(self) -> None:
        for future in self._under_way:
            future.cancel()
        if self._executor is not _shared.get():
            self._executor.shutdown(wait=False)

    def _play(self, job: Job, units: range) -> Timed:
        self._began[units] = time.monotonic()
        try:
            return play_timed(job, units)
        finally:
            del self._began[units]


@contextmanager
def sharing_threads(workers: int) -> Iterator[None]:
    """Let all jobs inside the block take turns on the same threads."""
    executor = _shared.get() or _executor(workers)
    token = _shared.set(executor)
    try:
        yield
    finally:
        _shared.reset(token)
        if _shared.get() is None:
            executor.shutdown(wait=False, cancel_futures=True)


def _executor(workers: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(workers, thread_name_prefix="tresssim")


Item = TypeVar("Item")
Result = TypeVar("Result")

AT_ONCE = 2  # each job can fill every core, so one more is enough to fill the gaps


def overlapped(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> list[Result]:
    """Call the function on each item, several at once. An error or Ctrl-C stops the other calls."""
    items = list(items)
    if workers == 1 or len(items) < 2:
        return [function(item) for item in items]
    lanes = ThreadPoolExecutor(AT_ONCE, thread_name_prefix="tresssim-analysis")
    with sharing_threads(workers), stoppable() as stop:
        futures = []
        try:
            for item in items:
                futures.append(lanes.submit(copy_context().run, function, item))
            running = set(futures)
            while running:
                done, running = wait(running, WAIT_SECONDS, FIRST_EXCEPTION)
                for future in sorted(done, key=futures.index):
                    future.result()
                keep_alive()
        except BaseException as problem:
            lanes.shutdown(wait=False, cancel_futures=True)
            stop.set()
            lanes.shutdown()  # the calls under way store what they have
            if isinstance(problem, KeyboardInterrupt):
                stopped = (future.exception() for future in futures if not future.cancelled())
                hints = (each for each in stopped if isinstance(each, Interrupted))
                raise next(hints, problem) from None
            raise
    lanes.shutdown()
    return [future.result() for future in futures]
