import pytest


@pytest.fixture(autouse=True)
def docstring_folder(request, monkeypatch):
    """A docstring's example writes its files in an empty folder, and opens no window."""
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))
        monkeypatch.setenv("MPLBACKEND", "agg")
