"""Output that is piped, closed or not Unicode, and an install that cannot be written to."""

import os
import shutil
from pathlib import Path

import pytest

from tests.runs.processes import ROOT, environment, finished, posix_only

SHOW = """
from tresssim.cli import app, main
app._invoke = lambda arguments: print("10♥ kløver på 1–2 ± é 東")
main()
"""


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("ascii", "10h kloever paa 1-2 +/- e \\u6771"), ("cp1252", "10h kløver på 1–2 ± é \\u6771")],
)
def test_what_a_console_lacks_is_spelt_more_plainly(encoding, shown):
    outcome = finished("-c", SHOW, env=environment(PYTHONIOENCODING=encoding), encoding=encoding)
    assert outcome == (0, f"{shown}\n", "")


@pytest.mark.parametrize(
    "arguments", [["--help"], ["rules"], ["hand", "5♥ 6♥ ruter 7"], ["blitz", "replay"]], ids=str
)
def test_piped_output_without_unicode_is_plain(arguments):
    ascii_only = environment(PYTHONIOENCODING="ascii")
    code, out, _ = finished("-m", "tresssim", *arguments, env=ascii_only)
    assert code == 0
    assert len(out) > 100
    assert "\\u" not in out
    assert "\x1b" not in out


@posix_only
def test_a_reader_that_leaves_early_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    outcome = finished("-m", "tresssim", "rules", stdout=writer)
    os.close(writer)
    assert outcome == (141, None, "")


@posix_only
def test_a_closed_output_is_no_error():
    assert finished("-m", "tresssim", "rules", prepare=lambda: os.close(1)) == (0, "", "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        code, _, err = finished("-m", "tresssim", "rules", stdout=full)
    assert (code, err) == (1, "Error: [Errno 28] No space left on device\n")


def test_an_error_cannot_steer_the_terminal(cli):
    code, _, err = cli("rules", "--rules", "\x1b[2J.toml")
    assert code == 2
    assert "\x1b" not in err


def test_a_read_only_install_with_nowhere_to_cache(tmp_path):
    install = tmp_path / "install"
    shutil.copytree(ROOT / "tresssim", install / "tresssim", ignore=lambda *_: ["__pycache__"])
    before = sorted(install.rglob("*"))
    (tmp_path / "file").touch()
    # Permissions do not bind root, so the cache lies under a file, and the install is compared.
    settings = environment(
        PYTHONPATH=str(install),
        PYTHONDONTWRITEBYTECODE="1",
        TRESSSIM_CACHE=str(tmp_path / "file" / "cache"),
    )
    try:
        for path in before:
            path.chmod(0o555)
        code, out, err = finished(
            "-m", "tresssim", "odds", "--hands=100", env=settings, cwd=install
        )
    finally:
        for path in before:
            path.chmod(0o755)
    assert (code, sorted(install.rglob("*"))) == (0, before), err
    assert "3 tress" in out
