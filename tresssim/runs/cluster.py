"""Playing batches on a Dask cluster, which plays a lost worker's batches again by itself."""

import json
import logging
import re
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from tresssim._version import __version__
from tresssim.inputs.errors import InputError, shown
from tresssim.runs.disk import RunError
from tresssim.runs.job import Job
from tresssim.runs.manifest import differences
from tresssim.runs.pools import WAIT_SECONDS, Timed, play_timed

CONNECT_SECONDS = 10
CLOSE_SECONDS = 2
RECOUNT_SECONDS = 2.0  # workers come and go

_CLIENT_LOG = logging.getLogger("distributed.client")
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")


class Connection:
    """The way to a scheduler, which all jobs of one question share.

    For an address, the first job opens a client, which is closed with the last use of this object.
    """

    def __init__(self, scheduler: Any) -> None:
        self.scheduler = scheduler  # an address, or the user's own client
        self._client: Any = None
        self._opening = threading.Lock()

    def client(self) -> Any:
        dask = _dask()
        with self._opening:
            if isinstance(self.scheduler, dask.Client):
                return self.scheduler
            if self._client is None:
                self._client, hush = _connect(self.scheduler), _Hush()
                _CLIENT_LOG.addFilter(hush)
                weakref.finalize(self, _disconnect, self._client, hush)
            return self._client


class _Hush(logging.Filter):
    """A filter for Dask's log.

    Dask logs a lost scheduler with tracebacks, where we have one message for it.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        return False


def _dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "a scheduler needs Dask, the extra tresssim[cluster]: pip install distributed"
        ) from None
    return distributed


def _connect(address: object) -> Any:
    found = _ADDRESS.fullmatch(address.strip()) if isinstance(address, str) else None
    if not found or not 0 < int(found["port"]) < 2**16:
        raise InputError(
            "scheduler must be an address such as tcp://127.0.0.1:8786, or a Dask client, "
            f"not {shown(address)}"
        )
    try:
        return _dask().Client(found[0], timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"no Dask scheduler answers at {found[0]}") from None
    except (TypeError, ValueError, RuntimeError) as error:  # such as TLS without certificates
        raise InputError(f"cannot connect to {found[0]}: {error}") from None


def _disconnect(client: Any, hush: _Hush) -> None:
    is_lost = client.status != "running"
    with suppress(OSError):
        client.close(timeout=CLOSE_SECONDS)
        if not is_lost:  # or it may still be trying to reconnect
            _CLIENT_LOG.removeFilter(hush)


class Cluster:
    """One job's batches on a cluster. `workers` caps those under way."""

    def __init__(self, connection: Connection, workers: int | None) -> None:
        self._connection = connection  # holding it keeps the client open
        self._client = connection.client()
        if self._client is connection.scheduler and (
            self._client.status != "running" or self._client.asynchronous
        ):
            raise InputError("the Dask client must be open, and not asynchronous")
        self._workers = workers
        self._threads: int | None = None
        self._counted_at = 0.0
        self._under_way: set[Any] = set()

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

    def _count_threads(self) -> int:
        if self._threads is None or time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            with self._reaching_cluster():
                threads = sum(self._client.nthreads().values())
            if threads == 0 and self._threads != 0:
                print("Waiting for a worker to join the cluster.", file=sys.stderr)
            self._threads, self._counted_at = threads, time.monotonic()
        return self._threads

    @contextmanager
    def _reaching_cluster(self) -> Iterator[None]:
        again = "Run the same command again; a stored run goes on where it stopped"
        try:
            yield
        except _dask().KilledWorker:
            raise RunError(
                "one batch was under way on several workers that died. "
                f"Check that each has tresssim {__version__} and enough memory. {again}"
            ) from None
        except Exception as error:
            lost = isinstance(error, CancelledError | _dask().comm.CommClosedError)
            if lost or self._client.status != "running":
                raise RunError(f"the connection to the scheduler was lost. {again}") from None
            raise


def play_remotely(job: Job, units: range, expected: dict[str, Any]) -> Timed:
    """Play one batch for a cluster.

    This runs on a worker, whose own copy of the package and the bots must match the client's.
    """
    for difference in differences(_describe(job), expected):
        raise InputError(f"a worker of the cluster would play other games: {difference}")
    return play_timed(job, units)


def _describe(job: Job) -> dict[str, Any]:
    return {"tresssim": __version__, **json.loads(json.dumps(job.identity()))}
