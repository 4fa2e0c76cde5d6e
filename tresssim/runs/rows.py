"""Handing over a run's rows as DataFrames, from memory or from its folder."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.runs.context import RunContext
from tresssim.runs.job import Array, Job, Rows, Tallies
from tresssim.runs.manifest import Manifest, batch_path, read_manifest


class KeptRows:
    """The rows of each batch, in memory."""

    def __init__(self) -> None:
        self._parts: dict[str, list[Array]] = defaultdict(list)

    def add(self, rows: Rows) -> None:
        for name, part in rows.items():
            self._parts[name].append(part)

    def joined(self) -> Rows:
        for parts in self._parts.values():
            if len(parts) > 1:
                parts[:] = [np.concatenate(parts)]
        return {name: parts[0] for name, parts in self._parts.items()}

    def frame(self, table: str) -> pd.DataFrame | None:
        from tresssim.runs.batches import rows_table  # pyarrow is slow to import

        rows = self.joined().get(table)
        return None if rows is None else pd.DataFrame(rows_table(rows).to_pandas())


@dataclass(frozen=True)
class StoredRows:
    """The rows of the first `games` in a folder, which are read when they are asked for."""

    folder: Path
    manifest: Manifest
    games: int

    def frame(self, table: str) -> pd.DataFrame | None:
        from tresssim.runs.batches import check_batches  # as above

        batches = [batch for batch in self.manifest.batches if batch.first < self.games]
        if table not in batches[0].sha256:
            return None
        check_batches(self.folder, self.manifest, batches)
        parts = []
        for batch in batches:
            with batch_path(self.folder, table, batch.first).open("rb") as stream:
                parts.append(pd.read_parquet(stream, filters=[("game", "<", self.games)]))
        return pd.concat(parts, ignore_index=True)


RowSource = KeptRows | StoredRows | None


def run_with_rows(context: RunContext, job: Job, games: Count) -> tuple[Tallies, RowSource]:
    kept = KeptRows()
    tallies = context.run(job, games, keep=kept.add)
    if context.out is None:
        return tallies, kept
    folder = context.out.absolute()
    return tallies, StoredRows(folder, read_manifest(folder), parse_count(games, job.unit))


class WithRows:
    _rows: RowSource

    @property
    def game_rows(self) -> pd.DataFrame:
        """A row for each game, if the run was made with `rows=True`."""
        return self._frame("games")

    @property
    def round_rows(self) -> pd.DataFrame:
        """A row for each player in each round, if the run was made with `rows=True`."""
        return self._frame("rounds")

    def _frame(self, table: str) -> pd.DataFrame:
        frame = None if self._rows is None else self._rows.frame(table)
        if frame is None:
            raise InputError("this run kept no rows: simulate it with rows=True")
        return frame
