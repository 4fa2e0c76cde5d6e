"""Playing batches on a Dask cluster, which plays a lost worker's batches again by itself."""

import json
import logging
import re
import sys
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from tresssim._version import __version__
from tresssim.inputs.errors import InputError, shown
from tresssim.runs.job import Job, RunError
from tresssim.runs.manifest import differences
from tresssim.runs.pools import WAIT_SECONDS, Timed, play_timed

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2.0  # workers come and go

_CLIENT_LOG = logging.getLogger("distributed.client")
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")


class Cluster:
    """A user's client, or one of our own for an address. `workers` caps the batches under way."""

    def __init__(self, scheduler: Any, workers: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "a scheduler needs Dask, the extra tresssim[cluster]: pip install distributed"
            ) from None
        self._dask = distributed
        self._is_ours = not isinstance(scheduler, distributed.Client)
        self._client: Any = self._connect(scheduler) if self._is_ours else scheduler
        if self._client.status != "running" or self._client.asynchronous:
            raise InputError("the Dask client must be open, and not asynchronous")
        self._workers = workers
        self._threads: int | None = None
        self._counted_at = 0.0
        self._under_way: set[Any] = set()
        self._is_lost = False
        if self._is_ours:
            _CLIENT_LOG.addFilter(self._hush)

    def threads(self) -> int:
        return max(min(self._count_threads(), self.capacity()), 1)

    def capacity(self) -> int:
        threads = self._count_threads()
        return self._workers or 3 * threads + 1

    def playing_for(self) -> float:
        return 0.0  # a batch may as well be waiting for a worker, or for its compiler

    def submit(self, job: Job, units: range) -> Any:
        with self._reaching_cluster():
            future = self._client.submit(play_remotely, job, units, _describe(job), pure=False)
        self._under_way.add(future)
        return future

    def collect(self, future: Any) -> Timed | None:
        with self._reaching_cluster():
            with suppress(TimeoutError):
                future.exception(timeout=WAIT_SECONDS)
            if not future.done():
                return None
            batch: Timed = future.result()
        self._under_way.remove(future)
        return batch

    def close(self) -> None:
        for future in self._under_way:
            future.release()
        if self._is_ours:
            with suppress(OSError):
                self._client.close(timeout=0.5)
            if not self._is_lost:  # or it may still be trying to reconnect
                _CLIENT_LOG.removeFilter(self._hush)

    def _hush(self, _record: logging.LogRecord) -> bool:
        """Dask logs a lost scheduler with tracebacks, where we have one message for it."""
        return False

    def _count_threads(self) -> int:
        if self._threads is None or time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            with self._reaching_cluster():
                threads = sum(self._client.nthreads().values())
            if threads == 0 and self._threads != 0:
                print("Waiting for a worker to join the cluster.", file=sys.stderr)
            self._threads, self._counted_at = threads, time.monotonic()
        return self._threads

    def _connect(self, address: object) -> Any:
        found = _ADDRESS.fullmatch(address.strip()) if isinstance(address, str) else None
        if not found or not 0 < int(found["port"]) < 2**16:
            raise InputError(
                "scheduler must be an address such as tcp://127.0.0.1:8786, or a Dask client, "
                f"not {shown(address)}"
            )
        try:
            return self._dask.Client(found[0], timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise InputError(f"no Dask scheduler answers at {found[0]}") from None
        except (TypeError, ValueError, RuntimeError) as error:  # such as TLS without certificates
            raise InputError(f"cannot connect to {found[0]}: {error}") from None

    @contextmanager
    def _reaching_cluster(self) -> Iterator[None]:
        again = "Run the same command again; a stored run goes on where it stopped"
        try:
            yield
        except self._dask.KilledWorker:
            raise RunError(
                "one batch was under way on several workers that died. "
                f"Check that each has tresssim {__version__} and enough memory. {again}"
            ) from None
        except Exception as error:
            lost = isinstance(error, CancelledError | self._dask.comm.CommClosedError)
            if lost or self._client.status != "running":
                self._is_lost = True
                raise RunError(f"the connection to the scheduler was lost. {again}") from None
            raise


def play_remotely(job: Job, units: range, expected: dict[str, Any]) -> Timed:
    """Runs on a worker, whose own copy of the package and the bots must match the client's."""
    for difference in differences(_describe(job), expected):
        raise InputError(f"a worker of the cluster would play other games: {difference}")
    return play_timed(job, units)


def _describe(job: Job) -> dict[str, Any]:
    return {"tresssim": __version__, **json.loads(json.dumps(job.identity()))}
