"""Private: opening a stored run of either game."""

from typing import TYPE_CHECKING

from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.files import as_path
from tresssim.runs.batches import read_run
from tresssim.runs.context import Folder
from tresssim.runs.rows import StoredRows

if TYPE_CHECKING:
    from tresssim.blitz.analysis.run import Run as BlitzRun
    from tresssim.tress.analysis.games.run import Run


def load(folder: Folder) -> "Run | BlitzRun":
    """The run that `simulate` or `blitz.simulate` stored here, as far as it has come.

    Every file is checked first. No game is played, so a run of any earlier release opens.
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
