import shutil
from pathlib import Path

import pytest


@pytest.fixture
def stored(tmp_path):
    """A copy of what commit 0cd1b37 stored: rule files, a study, runs, analyses and pages' data."""
    shutil.unpack_archive(Path(__file__).with_name("format1") / "0cd1b37.zip", tmp_path / "stored")
    return tmp_path / "stored"
