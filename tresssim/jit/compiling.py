"""Watching numba compile: to start other processes on it, and to keep it out of timings."""

import atexit
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import event

WarmUp = Callable[[], object]


def compile_ahead(*warm_ups: WarmUp, cores: int) -> None:
    """Should this process have to compile, let each of `warm_ups` fill the cache from another.

    Each is a function at the top of its module, and compiles what will be needed later on. It is
    started at most once, and nothing depends on its success.
    """
    _other_compilers().wanted = warm_ups if cores > 1 else ()


class _OtherCompilers(event.Listener):  # type: ignore[misc]
    """They are processes, since numba compiles one thing at a time in each."""

    def __init__(self) -> None:
        self.wanted: Sequence[WarmUp] = ()
        self._started: set[WarmUp] = set()

    def on_start(self, compiling: Any) -> None:
        module = compiling.data["dispatcher"].py_func.__module__ or ""
        if module.startswith("tresssim."):  # a user's bot is never cached
            for warm_up in set(self.wanted) - self._started:
                self._started.add(warm_up)
                with suppress(OSError):
                    atexit.register(_stop, _start(warm_up))

    def on_end(self, _compiling: Any) -> None:
        pass


@cache
def _other_compilers() -> _OtherCompilers:
    others = _OtherCompilers()
    event.register("numba:compile", others)
    return others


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


def _stop(process: subprocess.Popen[bytes]) -> None:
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
