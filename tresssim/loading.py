"""Private: opening a stored run of either game."""

from typing import Any

from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.files import as_path
from tresssim.runs.batches import read_run
from tresssim.runs.context import Folder
from tresssim.runs.rows import StoredRows


@documented
def load(folder: Folder) -> Any:  # only the folder knows which game's `Run` it holds
    """Open a stored run of either game, as far as it has come.

    Every file is checked first. No game is played, so a run of any earlier release opens.

    Parameters
    ----------
    folder : path
        What `simulate` or `blitz.simulate` was given as `out`.

    Returns
    -------
    Run or blitz.Run
        The run, of whichever game was stored.

    Examples
    --------
    >>> run = ts.simulate(games=10, out="ten")
    >>> ts.load("ten").games
    10
    """
    path = as_path(folder, "a stored run")
    manifest, tallies = read_run(path)
    kind, rows = manifest.job["kind"], StoredRows(path.absolute(), manifest, manifest.count)
    if kind == "games":
        from tresssim.tress.analysis.games.run import Run

        return Run(manifest.setting, tallies, rows)
    if kind == "blitz":
        from tresssim.blitz.analysis.run import Run as BlitzRun

        return BlitzRun(manifest.setting, tallies, rows)
    raise InputError(
        f"{path} holds one part of an analysis ({shown(kind)}), not a run of simulate: "
        "run that analysis again with the same `out`, and it reads its parts"
    )
