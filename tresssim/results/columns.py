"""Estimates as the columns of a tidy table, and back again."""

from typing import Any

import numpy as np
import pandas as pd

from tresssim.results.tables import plain_json
from tresssim.stats.intervals import Estimate

Columns = dict[str, Any]


def columns(name: str, estimate: Estimate, *, named: bool = False) -> Columns:
    """`name`, `low` and `high`; or `name_low` and `name_high`, beside a table's main estimate.

    >>> columns("share", Estimate(0.5, 0.4, 0.6), named=True)
    {'share': 0.5, 'share_low': 0.4, 'share_high': 0.6}
    """
    names = (name, f"{name}_low", f"{name}_high") if named else (name, "low", "high")
    values = (np.ravel(each) if np.ndim(each) else float(each) for each in estimate)
    return dict(zip(names, values, strict=True))


def estimate_of(row: Any, name: str = "value") -> tuple[Any, Any, Any]:
    """A column's value with its bounds, from a table, a dict, or a row with attributes."""
    cells = row if hasattr(row, "keys") else vars(row)
    prefix = f"{name}_" if f"{name}_low" in cells else ""
    return cells[name], cells[f"{prefix}low"], cells[f"{prefix}high"]


def frame(n: Any, unit: str = "games", /, **values: Any) -> pd.DataFrame:
    """A table of these columns, which ends with its n and the unit of n."""
    return pd.DataFrame({**values, "n": n, "unit": unit})


def attach(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The table with these `attrs`, as plain JSON so that Parquet can store them."""
    table.attrs.update(plain_json(values))
    return table


def with_sides(table: pd.DataFrame, **names: str) -> pd.DataFrame:
    """A comparison with its sides renamed, as in `a="free"`, their bounds and chances too."""
    ends = ("", "_low", "_high", "_chance")
    return table.rename(columns={a + end: b + end for a, b in names.items() for end in ends})
