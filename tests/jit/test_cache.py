"""The kernel cache, in real processes, on a copy of the package with a toy kernel added."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tresssim

CALLEE = "from tresssim.jit import helper\n@helper\ndef answer(): return {}\n"
KERNEL = (
    "from tresssim.jit import kernel\nfrom tresssim.toy.callee import answer\n"
    "@kernel\ndef ask(): return answer()\n"
)


@pytest.fixture
def toy(tmp_path):
    package = tmp_path / "tresssim"
    shutil.copytree(Path(tresssim.__file__).parent, package, ignore=shutil.ignore_patterns("*.pyc"))
    (package / "toy").mkdir()
    (package / "toy" / "entry.py").write_text(KERNEL)

    def ask(answer, cache=tmp_path / "cache"):
        """What the kernel gives, and whether it was compiled anew."""
        (package / "toy" / "callee.py").write_text(CALLEE.format(answer))
        done = subprocess.run(
            [sys.executable, "-B", "-c", "from tresssim.toy.entry import ask; print(ask())"],
            cwd=tmp_path,
            env=os.environ | {"TRESSSIM_CACHE": str(cache)},
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), "Compiling" in done.stderr

    return ask


def test_a_changed_callee_in_another_file_is_noticed(toy):
    assert [toy(1), toy(1), toy(2)] == [(1, True), (1, False), (2, True)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_mended(toy, tmp_path, suffix):
    toy(1)
    (damaged,) = (tmp_path / "cache").rglob(f"*.{suffix}")
    damaged.write_bytes(damaged.read_bytes()[:40])
    assert [toy(1), toy(1)] == [(1, True), (1, False)]


def test_with_nowhere_to_write_it_runs_uncached(toy, tmp_path):
    (tmp_path / "file").touch()
    assert toy(1, cache=tmp_path / "file" / "cache") == (1, True)
