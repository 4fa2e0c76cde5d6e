"""The stored batches of a run: Parquet files that are written whole, and checked when read."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from tresssim._version import __version__
from tresssim.inputs.errors import InputError
from tresssim.runs.disk import Draft, exists, file_digest, writing_to
from tresssim.runs.job import Batch, Tallies, add_tallies
from tresssim.runs.manifest import (
    MANIFEST,
    TALLIES,
    Manifest,
    StoredBatch,
    batch_path,
    read_manifest,
    write_manifest,
)


def read_run(folder: Path) -> tuple[Manifest, Tallies]:
    """Read all that a run holds so far, with every file checked."""
    if not exists(folder / MANIFEST):
        raise _no_run(folder)
    manifest = read_manifest(folder)
    if not manifest.batches:
        raise InputError(f"{folder} holds no {manifest.unit} yet: run its command again")
    check_batches(folder, manifest, manifest.batches)
    return manifest, sum_batches(folder, manifest, manifest.batches)


def check_batches(folder: Path, manifest: Manifest, batches: Iterable[StoredBatch]) -> None:
    """Raise an error for a file that is missing or damaged."""
    for batch in batches:
        for path in missing_files(folder, manifest, batch):
            raise InputError(
                f"{path} is missing ({span(manifest, batch)}): "
                "run the command that made the run again, and it is restored"
            )


def missing_files(folder: Path, manifest: Manifest, batch: StoredBatch) -> list[Path]:
    """The files of this batch that are gone. One that is there but damaged is an error."""
    missing = []
    for table, digest in batch.sha256.items():
        path = batch_path(folder, table, batch.first)
        try:
            if file_digest(path) != digest:
                raise InputError(
                    f"{path} is damaged ({span(manifest, batch)}): delete that file and run "
                    "the command that made the run again, and it is restored"
                )
        except FileNotFoundError:
            missing.append(path)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
    return missing


def sum_batches(folder: Path, manifest: Manifest, batches: Iterable[StoredBatch]) -> Tallies:
    total: Tallies = {}
    for batch in batches:
        add_tallies(total, read_tallies(batch_path(folder, TALLIES, batch.first), manifest.shapes))
    return total


def span(manifest: Manifest, batch: StoredBatch) -> str:
    return f"{manifest.unit} {batch.first:,} to {batch.units[-1]:,}"


def _no_run(folder: Path) -> InputError:
    try:
        parts = sorted(path.parent.name for path in folder.glob(f"*/{MANIFEST}"))
    except OSError:
        parts = []
    if parts:
        return InputError(
            f"{folder} holds the runs of an analysis ({', '.join(parts[:4])}"
            f"{', ...' if len(parts) > 4 else ''}): run that analysis again with this folder as "
            "`out`, and it reads them"
        )
    return InputError(f"{folder} is not a stored run: it has no {MANIFEST}")


class RunWriter:
    """Gathers what is played into one stored batch at a time. The manifest is written last."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.manifest = manifest
        self._folder = folder
        self._units = range(0)
        self._tallies: Tallies = {}
        self._tables: dict[str, TableWriter] = {}
        self._columns: dict[str, list[str]] = {}
        self._half_done = False

    def begin(self) -> None:
        with writing_to(self._folder):
            write_manifest(self._folder, self.manifest)

    def add(self, units: range, batch: Batch) -> None:
        with self._step():
            self._units = range((self._units or units).start, units.stop)
            add_tallies(self._tallies, self.manifest.kept(batch.tallies))
            for name, rows in batch.rows.items():
                self._write(name, self._as_begun(name, rows_table(rows)))

    def commit(self) -> None:
        """Store what was added, unless an interruption left it half counted."""
        if self._half_done or not self._units:
            return
        with self._step():
            self._write(TALLIES, tallies_table(self._tallies))
            first, digests = self._units.start, {}
            for name, table in self._tables.items():
                table.publish()
                digests[name] = file_digest(batch_path(self._folder, name, first))
            batches = {batch.first: batch for batch in self.manifest.batches}
            batches[first] = StoredBatch(first, len(self._units), __version__, digests)
            manifest = replace(self.manifest, batches=tuple(batches.values()))
            write_manifest(self._folder, manifest)
            self.manifest = manifest
            self._units, self._tallies, self._tables = range(0), {}, {}

    def close(self) -> None:
        for table in self._tables.values():
            table.discard()

    def _as_begun(self, name: str, rows: Any) -> Any:
        """Drop the columns that a later release added: a table's files must all be alike."""
        if name not in self._columns:
            stored = next(iter(sorted((self._folder / name).glob("[0-9]*.parquet"))), None)
            self._columns[name] = read_columns(stored) if stored else rows.column_names
        return rows.select(self._columns[name])

    def _write(self, name: str, table: Any) -> None:
        if name not in self._tables:
            path = batch_path(self._folder, name, self._units.start)
            self._tables[name] = TableWriter(path, table.schema)
        self._tables[name].write(table)

    @contextmanager
    def _step(self) -> Iterator[None]:
        self._half_done = True
        with writing_to(self._folder):
            yield
        self._half_done = False


class TableWriter:
    """Streams tables with the same columns into one file."""

    def __init__(self, path: Path, schema: Any) -> None:
        self._draft = Draft(path)
        self._writer = pq.ParquetWriter(self._draft.stream, schema, compression="zstd")

    def write(self, table: Any) -> None:
        self._writer.write_table(table)

    def publish(self) -> None:
        self._writer.close()
        self._draft.publish()

    def discard(self) -> None:
        with suppress(OSError, ValueError):
            self._writer.close()
        self._writer.is_open = False  # or pyarrow tries again when the writer is collected
        self._draft.discard()


def rows_table(rows: NDArray[Any]) -> Any:
    """Turn rows of records into a table.

    Each field is a column. An array field such as `points` gives `points_0`, `points_1`...
    """
    columns = {}
    for name in rows.dtype.names or ():
        for index in np.ndindex(rows[name].shape[1:]):
            column = np.ascontiguousarray(rows[name][:, *index])
            columns["_".join(map(str, (name, *index)))] = column
    return pa.table(columns)


def tallies_table(tallies: Tallies) -> Any:
    """Turn tallies into a table.

    Each cell that is not zero is a row: the tally's name, its index on each axis, its value.
    """
    axes = max(values.ndim for values in tallies.values())
    tables = []
    for name, values in tallies.items():
        cells = np.argwhere(values)
        columns = {"tally": pa.repeat(name, len(cells))}
        for axis in range(axes):
            index = cells[:, axis] if axis < values.ndim else pa.nulls(len(cells))
            columns[f"axis{axis}"] = pa.array(index).cast(pa.int32())
        tables.append(pa.table(columns | {"value": values[values != 0]}))
    return pa.concat_tables(tables)


def read_columns(path: Path) -> list[str]:
    with path.open("rb") as stream:
        return list(pq.read_schema(stream).names)


def read_tallies(path: Path, shapes: Mapping[str, Sequence[int]]) -> Tallies:
    with path.open("rb") as stream:
        table = pq.ParquetFile(stream, read_dictionary=["tally"]).read(use_threads=False)
    tallies = {}
    for name, shape in shapes.items():
        cells = table.filter(pc.equal(table["tally"], name))
        place = np.zeros(len(cells), np.int64)
        for axis, length in enumerate(shape):
            place = place * length + cells[f"axis{axis}"].to_numpy()
        values = np.zeros(math.prod(shape), np.int64)
        values[place] = cells["value"].to_numpy()
        tallies[name] = values.reshape(shape)
    return tallies
