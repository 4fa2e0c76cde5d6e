"""Tables with rows for each contract."""

import pandas as pd
from numpy.typing import ArrayLike

from tresssim.results.columns import Columns, frame
from tresssim.tress.model.arguments import Chosen


def by_contract(chosen: Chosen, columns: Columns, *, n: ArrayLike, unit: str) -> pd.DataFrame:
    """The contracts' numbers and names, then the columns, with equally many rows for each."""
    table = frame(n, unit, **columns)
    each = len(table) // len(chosen)
    table.insert(0, "contract", [number for number, _ in chosen for _ in range(each)])
    table.insert(1, "name", [contract.name for _, contract in chosen for _ in range(each)])
    return table.astype({"contract": "Int64"}) if table["contract"].isna().any() else table
