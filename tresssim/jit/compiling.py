"""Watching numba compile: to start other processes on it, and to keep it out of timings."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import event

WarmUp = Callable[[], object]


class _OtherCompilers(event.Listener):  # type: ignore[misc]
    """Processes that start when this one first has to compile, as numba does one thing at once."""

    def __init__(self, warm_ups: Sequence[WarmUp]) -> None:
        self._waiting = list(warm_ups)
        self.processes: list[subprocess.Popen[bytes]] = []

    def on_start(self, compiling: Any) -> None:
        module = compiling.data["dispatcher"].py_func.__module__ or ""
        while self._waiting and module.startswith("tresssim."):  # a user's bot is never cached
            with suppress(OSError):
                self.processes.append(_start(self._waiting.pop()))

    def on_end(self, _compiling: Any) -> None:
        pass


def _start(warm_up: WarmUp) -> subprocess.Popen[bytes]:
    script = f"from {warm_up.__module__} import {warm_up.__name__} as run; run()"
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        [sys.executable, "-P", "-c", script],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


@contextmanager
def compiling_ahead(*warm_ups: WarmUp, cores: int) -> Iterator[None]:
    """If the block has to compile, each of `warm_ups` fills the cache from a process of its own.

    Each is a function at the top of its module, and compiles what the block needs later on.
    Nothing depends on its success.
    """
    others = _OtherCompilers(warm_ups if cores > 1 else ())
    try:
        with event.install_listener("numba:compile", others):
            yield
    finally:
        for process in others.processes:
            process.kill()
            process.wait()


class CompilerWatch(event.Listener):  # type: ignore[misc]
    """Follows the lock that numba holds while any thread compiles or loads a kernel."""

    def __init__(self) -> None:
        self.users: list[int] = []  # a thread for each hold on the lock, or wait for it
        self.last_used = 0.0

    def on_start(self, _event: Any) -> None:
        self.users.append(threading.get_ident())

    def on_end(self, _event: Any) -> None:
        self.last_used = time.monotonic()
        if threading.get_ident() in self.users:  # it may have begun before the watch did
            self.users.remove(threading.get_ident())


@cache
def compiler_watch() -> CompilerWatch:
    watch = CompilerWatch()
    event.register("numba:compiler_lock", watch)
    return watch
