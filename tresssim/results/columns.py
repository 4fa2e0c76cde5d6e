"""Estimates as the columns of a tidy table, and back again."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from tresssim.inputs.options import Options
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


def frames_of(result: object) -> dict[str, pd.DataFrame]:
    """The tables among a result's attributes."""
    return {name: item for name, item in vars(result).items() if isinstance(item, pd.DataFrame)}


def attach(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The table with these `attrs`, as plain JSON so that Parquet can store them."""
    table.attrs.update(plain_json(values))
    return table


def provenance(
    rules: Options, bots: Iterable[object], seed: int, other: Options | None = None
) -> dict[str, Any]:
    """What was played, as plain data. `other` is the second side of a comparison."""
    played = {"rules": rules.to_dict(), "bots": [str(bot) for bot in bots], "seed": seed}
    return played | ({"other": other.to_dict()} if other else {})


def attach_provenance(
    table: pd.DataFrame,
    rules: Options,
    bots: Iterable[object],
    seed: int,
    other: Options | None = None,
) -> pd.DataFrame:
    """The table, marked with what was played, for the footer of its chart."""
    return attach(table, provenance=provenance(rules, bots, seed, other))


def with_sides(table: pd.DataFrame, **names: str) -> pd.DataFrame:
    """A comparison with its sides renamed, as in `a="free"`, their bounds and chances too."""
    ends = ("", "_low", "_high", "_chance")
    return table.rename(columns={a + end: b + end for a, b in names.items() for end in ends})
