"""The kernel cache, in real processes, on a copy of `jit/` with a toy kernel beside it."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tresssim
from tresssim.jit.decorators import NEWEST_TESTED, OLDEST_TESTED

CALLEE = """
from tresssim.jit import helper
from tresssim.jit.intrinsics import popcount

@helper
def answer(number):
    return popcount(number) * {}
"""
KERNEL = """
from tresssim.jit import kernel
from tresssim.toy.callee import answer

@kernel
def ask():
    return answer(4)
"""
SCRIPT = """
import numba, sys
if sys.argv[1]:
    numba.version_info = numba.version_info._replace(short=(0, int(sys.argv[1])))
from tresssim.toy.entry import ask
print(ask(), len(ask._cache_misses))
"""
LATER = """
from tresssim.jit import kernel

@kernel
def later():
    return 5
"""
AHEAD = """
import time
from tresssim.jit.compiling import compile_ahead
from tresssim.jit.cache import cache_folder
from tresssim.toy.entry import ask
from tresssim.toy.later import later

compile_ahead(later, cores=2)
ask()
for _ in range(3000):
    time.sleep(0.1 * (not any(cache_folder().rglob("toy.later*.kernel"))))
print(later(), len(later._cache_misses))
"""
PARTED = """
from tresssim.jit import kernel, part

@part
def doubled(number: int, refuses: bool) -> int:
    if refuses:
        raise ValueError("refused")
    return 2 * number

@kernel
def ask(number, refuses):
    return doubled(number, refuses) if number else 0
"""
CALLS = """
from tresssim.jit.cache import cache_folder
from tresssim.toy.entry import ask

for number in (0, 21):
    print(ask(number, False), len(list(cache_folder().rglob("*.kernel"))))
ask(1, True)
"""
INTERRUPTED = """
from unittest.mock import patch
from tresssim.jit.parts import Part
from tresssim.toy.entry import ask

try:
    with patch.object(Part, "load", side_effect=KeyboardInterrupt):
        ask(1, False)
except KeyboardInterrupt:
    print(ask(1, False))
"""


class Toy:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        for part in ("jit", "inputs"):
            shutil.copytree(Path(tresssim.__file__).with_name(part), folder / "tresssim" / part)
        (folder / "tresssim" / "__init__.py").touch()
        (folder / "tresssim" / "toy").mkdir()
        self.write("entry", KERNEL)
        self.write("callee", CALLEE.format(1))

    def write(self, module, source):
        (self.folder / "tresssim" / "toy" / f"{module}.py").write_text(source)

    def run(self, numba_minor="", script=SCRIPT, **variables):
        return subprocess.run(
            [sys.executable, "-B", "-c", script, numba_minor],
            cwd=self.folder,
            env=os.environ | {"TRESSSIM_CACHE": str(self.cache), **variables},
            capture_output=True,
            text=True,
        )

    def ask(self):
        """What the kernel gives, and whether it was compiled anew."""
        done = self.run()
        assert done.returncode == 0, done.stderr
        answer, compiled = done.stdout.split()
        return int(answer), compiled == "1"


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


def test_a_changed_callee_is_noticed_and_a_changed_neighbour_is_not(toy):
    assert "Compiling" in toy.run().stderr
    toy.write("neighbour", "")
    assert toy.ask() == (1, False)
    toy.write("callee", CALLEE.format(2))
    assert toy.ask() == (2, True)


def test_a_damaged_cache_is_mended(toy):
    toy.ask()
    (path,) = toy.cache.rglob("*.kernel")
    sound = path.read_bytes()
    middle = len(sound) // 2
    for damaged in (sound[:40], sound[: middle - 2048] + bytes(4096) + sound[middle + 2048 :]):
        path.write_bytes(damaged)
        assert toy.ask() == (1, True)
    assert toy.ask() == (1, False)


def test_two_processes_compile_a_kernel_once(toy):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(Toy.ask, [toy, toy])) == [(1, False), (1, True)]


def test_a_second_process_compiles_what_comes_later(toy):
    toy.write("later", LATER)
    assert toy.run(script=AHEAD).stdout.split() == ["5", "0"]


def test_a_part_is_compiled_when_first_called_and_a_cached_kernel_finds_it(toy):
    toy.write("entry", PARTED)
    cold, warm = toy.run(script=CALLS), toy.run(script=CALLS)
    assert cold.stdout.splitlines() == ["0 1", "42 2"]
    assert warm.stdout.splitlines() == ["0 2", "42 2"]
    assert "Compiling" not in warm.stderr
    assert warm.stderr.splitlines()[-1] == "ValueError: refused"


def test_ctrl_c_while_a_part_is_compiled_reaches_the_caller_who_can_try_again(toy):
    toy.write("entry", PARTED)
    assert toy.run(script=INTERRUPTED).stdout.split() == ["2"]


def test_with_nowhere_to_write_it_runs_uncached(toy):
    toy.cache.touch()
    assert toy.ask() == (1, True)


@pytest.mark.parametrize("minor", [OLDEST_TESTED[1] - 1, NEWEST_TESTED[1] + 1])
def test_an_untested_numba_is_refused_with_the_command_that_mends_it(toy, minor):
    last_line = toy.run(str(minor)).stderr.splitlines()[-1]
    assert "InputError" in last_line
    assert f'pip install "numba==0.{NEWEST_TESTED[1]}.*"' in last_line
    assert not toy.cache.exists()


def test_an_install_takes_only_a_tested_numba():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    [wanted] = [each for each in project["project"]["dependencies"] if each.startswith("numba")]
    assert wanted.startswith(f"numba>=0.{OLDEST_TESTED[1]}")
    assert wanted.endswith(f",<0.{NEWEST_TESTED[1] + 1}")


def test_switching_off_the_compiler_gets_a_message(toy):
    last_line = toy.run(NUMBA_DISABLE_JIT="1").stderr.splitlines()[-1]
    assert "InputError" in last_line
    assert "unset NUMBA_DISABLE_JIT" in last_line
