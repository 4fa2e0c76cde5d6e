"""Watching numba compile: to start a second process on it, and to keep it out of timings."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import event


class SecondCompiler(event.Listener):  # type: ignore[misc]
    """A second process that compiles kernels.

    It starts when this one first has to compile: numba compiles one thing at a time.
    """

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._script = f"from {warm_up.__module__} import {warm_up.__name__} as run; run()"
        self._is_tried = False
        self.process: subprocess.Popen[bytes] | None = None

    def on_start(self, compiling: Any) -> None:
        module = compiling.data["dispatcher"].py_func.__module__ or ""
        if self._is_tried or not module.startswith("tresssim."):  # a user's bot is never cached
            return
        self._is_tried = True
        path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with suppress(OSError):
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", self._script],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

    def on_end(self, _compiling: Any) -> None:
        pass


@contextmanager
def compiling_ahead(warm_up: Callable[[], object], cores: int) -> Iterator[SecondCompiler]:
    """If the block has to compile, a second process calls `warm_up` and so fills the cache.

    `warm_up` is a function at the top of its module. It should make a tiny call of each kernel
    that the block needs later on. Nothing depends on its success.
    """
    helper = SecondCompiler(warm_up)
    if cores == 1:
        yield helper
        return
    try:
        with event.install_listener("numba:compile", helper):
            yield helper
    finally:
        if helper.process:
            helper.process.kill()
            helper.process.wait()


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
