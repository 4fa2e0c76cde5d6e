"""Starting and watching real processes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 900  # seconds; a cold start compiles the kernels

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def environment(**changes):
    return {**os.environ, "PYTHONPATH": str(ROOT), **changes}


@contextmanager
def started(*arguments, prepare=lambda: None, **options):
    """A Python process, which is gone after the block."""

    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it as ignored
        prepare()

    defaults = {"env": environment(), "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        text=True,
        preexec_fn=as_from_a_terminal if os.name == "posix" else None,
        **defaults | options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(*arguments, **options):
    """The exit code, standard output and standard error of a Python process."""
    with started(*arguments, **options) as process:
        out, err = process.communicate(timeout=PATIENCE)
        return process.returncode, out, err


def wait_until(condition, process=None):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.05)


def stored_count(folder):
    manifest = folder / "manifest.json"
    return json.loads(manifest.read_text())["count"] if manifest.exists() else 0
