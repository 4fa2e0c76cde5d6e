"""Estimates as the columns of a tidy table, and back again."""

from typing import Any

import numpy as np
import pandas as pd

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


def frames_of(result: object) -> dict[str, pd.DataFrame]:
    """The tables among a result's attributes."""
    return {name: item for name, item in vars(result).items() if isinstance(item, pd.DataFrame)}


def attach_provenance(table: pd.DataFrame, rules: object, bots: Any, seed: int) -> pd.DataFrame:
    """The table, marked with what was played, for the footer of its chart."""
    table.attrs["about"] = {"rules": rules, "bots": [str(bot) for bot in bots], "seed": seed}
    return table


def with_sides(table: pd.DataFrame, **names: str) -> pd.DataFrame:
    """A comparison with its sides renamed, as in `a="free"`, their bounds and chances too."""
    ends = ("", "_low", "_high", "_chance")
    return table.rename(columns={a + end: b + end for a, b in names.items() for end in ends})
