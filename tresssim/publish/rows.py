"""Reading the rows of a tidy table."""

from types import SimpleNamespace
from typing import Any

import pandas as pd

Row = Any  # one row of a table, with its columns as attributes


def rows(table: pd.DataFrame) -> list[Row]:
    columns = [str(name) for name in table]
    return [
        SimpleNamespace(**dict(zip(columns, row, strict=True))) for row in table.to_numpy(object)
    ]


def where(table: pd.DataFrame, /, **values: object) -> pd.DataFrame:
    """The rows that have these values."""
    for column, value in values.items():
        table = table[table[column] == value]
    return table.reset_index(drop=True)


def distinct(table: pd.DataFrame, column: str) -> list[Any]:
    """A column's values, in the order in which they first come."""
    return list(dict.fromkeys(table[column]))


def ends(table: pd.DataFrame, column: str) -> tuple[Row, Row]:
    """The rows with the least and the greatest value."""
    ordered = rows(table.dropna(subset=column).sort_values(column, kind="stable"))
    return ordered[0], ordered[-1]
