import io
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tresssim.cli.app import run

# No deadline: the first example may have to compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the tests that press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `tresssim` with these arguments, in this process, with nothing typed."""
    monkeypatch.setattr("sys.stdin", io.StringIO())

    def call(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return call


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """No exact counts are cached; the kernels still are."""
    monkeypatch.setattr("tresssim.tress.exact.counting.cache_folder", lambda: tmp_path / "cache")
    (tmp_path / "cache").mkdir()
    return tmp_path / "cache"
