"""A full disk is a failure of the system, and leaves nothing in the way of another try."""

import errno
import os

import pytest

REPORT = ["--games", "2", "--out", "report"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["rules", "--out", "house.toml"],
        ["blitz", "rules", "--out", "house.toml"],
        ["report", *REPORT],
        ["blitz", "report", *REPORT],
    ],
    ids=" ".join,
)
def test_a_full_disk_exits_with_1_and_leaves_no_file(cli, tmp_path, monkeypatch, arguments):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    code, _, err = cli(*arguments)
    assert (code, "No space left" in err) == (1, True)
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} <= {".lock"}


def test_a_path_that_cannot_be_is_bad_input(cli, tmp_path):
    (tmp_path / "file").touch()
    assert cli("rules", "--out", tmp_path / "file" / "house.toml").code == 2
