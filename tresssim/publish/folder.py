"""The folder of a report: its saved numbers, and files that are replaced only if it wrote them."""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.runs.disk import exists, save_file
from tresssim.runs.manifest import is_first_release

# For each file that was written here, the digests that it may have if nobody has edited it.
LEDGER = ".tresssim-report.json"


class ReportFolder:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)

    def check(self, names: Iterable[str]) -> None:
        """Refuse now what `write` would refuse later, before any long work."""
        self._record(self._ledger_if_ours(dict.fromkeys(names)))

    def refuse_edited(self, name: str) -> None:
        """Refuse a file of ours that has changed since it was written."""
        if name in self._ledger():
            self._ledger_if_ours({name: None})

    def write(self, files: Mapping[str, bytes], *, tidy: str | None = None) -> None:
        """Write files by name, and remove our other, unedited files in the subfolder `tidy`."""
        ledger = self._ledger_if_ours(files)
        digests = {name: [_digest(content)] for name, content in files.items()}
        # Both the old and the new content count as ours until all is written, in case of Ctrl-C.
        self._record(ledger | {name: ledger.get(name, []) + new for name, new in digests.items()})
        for name, content in files.items():
            save_file(self.path / name, content)
        for path in sorted((self.path / tidy).glob("*")) if tidy else []:
            name = f"{tidy}/{path.name}"
            if name not in files and self._digest_of(name) in ledger.pop(name, []):
                path.unlink()
        self._record(ledger | digests)

    def _ledger_if_ours(self, files: Mapping[str, bytes | None]) -> dict[str, list[str]]:
        ledger = self._ledger()
        for name, content in files.items():
            found = self._digest_of(name)
            harmless = [None, *ledger.get(name, []), content and _digest(content)]
            if found not in harmless:
                cause = "has been edited" if name in ledger else "was not written by a report"
                raise InputError(f"{self.path / name} {cause}: move it, or choose another folder")
        return ledger

    def _ledger(self) -> dict[str, list[str]]:
        try:
            listed = json.loads((self.path / LEDGER).read_bytes())
            return {name: list(digests) for name, digests in listed.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def _record(self, ledger: dict[str, list[str]]) -> None:
        save_file(self.path / LEDGER, json.dumps(ledger, indent=0, sort_keys=True).encode())

    def _digest_of(self, name: str) -> str | None:
        try:
            return _digest((self.path / name).read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return "unreadable"


def _digest(content: bytes) -> str:
    # Git may change the line ends of a published report; that is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


DATA = "data.json"
EARLIER = "earlier"  # numbers that others have replaced are kept in its subfolders 1, 2, ...
FORMAT = 1


@dataclass(frozen=True)
class Saved:
    identity: dict[str, Any]  # plain data: all that decides the numbers
    tables: dict[str, pd.DataFrame]

    def is_of(self, identity: dict[str, Any]) -> bool:
        """Whether all that decides the numbers is the same: the "sizes", or else everything."""
        return bool(self.identity.get("sizes", self.identity) == identity.get("sizes", identity))

    def holds(self, other: "Saved") -> bool:
        """Whether this has all of the other's numbers."""
        return self.is_of(other.identity) and all(
            name in self.tables and _columns(self.tables[name]) == _columns(table)
            for name, table in other.tables.items()
        )


def save_tables(
    folder: ReportFolder, identity: dict[str, Any], tables: Mapping[str, pd.DataFrame]
) -> Saved:
    """Returns the tables as they will be read back, so a first report equals the later ones."""
    stored = {name: _columns(table) for name, table in tables.items()}
    text = json.dumps({"format": FORMAT, "identity": identity, "tables": stored}, allow_nan=False)
    folder.write({DATA: f"{text}\n".encode()})
    return _saved(json.loads(text))


def load_tables(folder: ReportFolder) -> Saved | None:
    """None if there is nothing whole to read."""
    path = folder.path / DATA
    try:
        stored = json.loads(path.read_bytes())
        newer = stored["format"] > FORMAT
        saved = None if newer else _saved(stored)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    if newer:
        raise InputError(f"{path} was written by a newer tresssim: upgrade to read it")
    folder.refuse_edited(DATA)
    return saved


def earlier_tables(folder: ReportFolder) -> dict[Path, Saved]:
    """The numbers that `keep_tables` has set aside here, by their folder."""
    found = {}
    for path in sorted(folder.path.glob(f"{EARLIER}/*/{DATA}")):
        with suppress(InputError):  # edited or too new: of no use, and in nobody's way
            if saved := load_tables(ReportFolder(path.parent)):
                found[path.parent] = saved
    return found


def bots_of_old_page(folder: ReportFolder) -> frozenset[str]:
    """List the bots behind the numbers that release 0.1 saved here."""
    bots: set[str] = set()
    for saved in filter(None, [load_tables(folder), *earlier_tables(folder).values()]):
        sizes = saved.identity.get("sizes", saved.identity)
        if is_first_release(sizes.get("version") or sizes.get("versions", {}).get("package", "")):
            bots.update(sizes.get("bots", ()))
    return frozenset(bots)


def keep_tables(folder: ReportFolder, saved: Saved) -> Path:
    """Set numbers aside before others replace them, unless that is done, and say where."""
    for path, kept in earlier_tables(folder).items():
        if kept.holds(saved):
            return path
    paths = (folder.path / EARLIER / str(number) for number in count(1))
    free = next(path for path in paths if not exists(path))
    save_tables(ReportFolder(free), saved.identity, saved.tables)
    return free


def _columns(table: pd.DataFrame) -> dict[str, Any]:
    def cell(value: object) -> object:
        # JSON has no NaN or infinity, but NumPy reads them back from text.
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    return {
        str(name): {
            "type": {"f": "float64", "i": "int64", "u": "int64", "b": "bool"}.get(
                column.dtype.kind
            ),
            "values": [cell(value) for value in column.tolist()],
        }
        for name, column in table.items()
    }


def _saved(stored: dict[str, Any]) -> Saved:
    def table(columns: dict[str, Any]) -> pd.DataFrame:
        arrays = {name: np.array(c["values"], c["type"] or object) for name, c in columns.items()}
        return pd.DataFrame(arrays)

    tables = {name: table(columns) for name, columns in stored["tables"].items()}
    return Saved(dict(stored["identity"]), tables)
