"""Tables with rows for each contract."""

import pandas as pd
from numpy.typing import ArrayLike

from tresssim.results.columns import Columns, frame
from tresssim.results.findings import MEASURED, Finding
from tresssim.tress.model.arguments import Chosen


def by_contract(chosen: Chosen, columns: Columns, *, n: ArrayLike, unit: str) -> pd.DataFrame:
    """The contracts' numbers and names, then the columns, with equally many rows for each."""
    table = frame(n, unit, **columns)
    each = len(table) // len(chosen)
    table.insert(0, "contract", [number for number, _ in chosen for _ in range(each)])
    table.insert(1, "name", [contract.name for _, contract in chosen for _ in range(each)])
    return table.astype({"contract": "Int64"}) if table["contract"].isna().any() else table


def rarest(odds: pd.DataFrame) -> list[Finding]:
    """Name the contract that is surely dealt least often. No bot has a part in it, nor any try."""
    ordered = odds.sort_values("probability").to_dict("records")
    if len(ordered) < 2 or odds["name"].duplicated().any():
        return []
    first, *others = ordered
    chance, low, high = first["probability"], first["low"], first["high"]
    if high >= min(row["low"] for row in others) or high - low >= chance:
        return []
    deals = float(f"{1 / chance:.{2 if low == high else 1}g}")
    where = {"value": chance, "low": low, "high": high, "n": first["n"], "unit": "hands"}
    return [
        Finding(
            "rarest", MEASURED, subject=first["name"], facts={"deals": ("whole", deals)}, **where
        )
    ]
