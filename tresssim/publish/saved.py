"""A report's tables, saved beside it so that restyling or translating simulates nothing."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.publish.folder import ReportFolder

DATA = "data.json"
FORMAT = 1


@dataclass(frozen=True)
class Saved:
    identity: dict[str, Any]  # plain data: all that decides the numbers
    tables: dict[str, pd.DataFrame]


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
