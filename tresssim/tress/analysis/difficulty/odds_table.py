"""The table that `tresssim odds` asks for, and how people read it."""

from typing import Any

import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.results.rounding import estimate_text
from tresssim.results.tables import ResultTable
from tresssim.tress.analysis.difficulty.dealt import dealt_by_wilds, dealt_distances, dealt_odds
from tresssim.tress.analysis.difficulty.sampled_odds import odds
from tresssim.tress.model.rules import Rules

_TITLES = {
    None: "The chance that {cards} dealt cards hold the contract",
    "wilds": "The chance that {cards} dealt cards hold the contract, given their wilds",
    "distance": "The chance that {cards} dealt cards are so many short of the contract",
    "cards": "The chance that a hand of so many cards holds the contract",
}
_FOR_SAMPLING = ("hands", "seed", "scheduler", "out")


def odds_table(rules: Rules, *, exact: bool, by: str | None, **given: Any) -> pd.DataFrame:
    """`given` has only those arguments of `dealt_odds` that the user gave."""
    if not exact and by is None:
        return odds(rules, **given)
    # The far distances and the large hands are often beyond counting; the rest is not lost.
    method = "sampled" if not exact else "auto" if by in ("distance", "cards") else "exact"
    for name in _FOR_SAMPLING:
        if method == "exact" and name in given:
            raise InputError(f"--{name} is for sampling, and this table is all exact")
    if by == "cards":
        given.setdefault(
            "cards", range(min(rules.hand_sizes or [rules.hand_size]), rules.max_hand + 1)
        )
    tables: dict[str | None, Any] = {"wilds": dealt_by_wilds, "distance": dealt_distances}
    table: pd.DataFrame = tables.get(by, dealt_odds)(rules, method=method, **given)
    return table


def readable_odds(table: pd.DataFrame, by: str | None, *, stroke: str = "/") -> ResultTable:
    """`stroke` stands between the two numbers of a fraction."""
    if by is None and table["cards"].nunique() > 1:
        by = "cards"
    title, methods = _TITLES[by].format(cards=table["cards"].iloc[0]), set(table["method"])
    runs = " A flush or run is in one suit." * bool(table["melds"].str.contains("run").any())
    if "hits" in table:
        hide = ["melds", "method", "hits", *([] if by else ["cards"])]
        return ResultTable(
            table, title, f"Sampled, with 95% intervals.{runs}", ["probability"], hide=hide
        )
    notes = {"exact": "Exact values are rounded.", "sampled": "Sampled values have 95% intervals."}
    note = " ".join(notes[method] for method in sorted(methods))
    hide = [] if "sampled" in methods else ["n"]
    if by is None:
        note, hide = "Every fraction is exact.", [*hide, "method"]
    elif "exact" in methods:
        note += " --format csv gives the fractions."
    rows = [_readable(row, by, stroke) for row in ResultTable(table).records]
    return ResultTable(rows, title, note + runs, hide=hide)


def _readable(row: dict[str, Any], by: str | None, stroke: str) -> dict[str, Any]:
    chance, is_exact = row["probability"], row["method"] == "exact"
    shown = {"contract": row["contract"], "name": row["name"]}
    if by is None:
        shown["fraction"] = row["fraction"].replace("/", stroke)
    else:
        shown[by] = row[by]
    if is_exact:
        shown["percent"] = _digits(100 * chance) + "%"
        shown["1 in"] = _digits(1 / chance) if chance else ""
    else:
        shown["percent"] = estimate_text(chance, row["low"], row["high"], percent=True)
        shown["1 in"] = _digits(float(f"{1 / chance:.2g}"), 2) if chance > 0 else ""
    return shown | {"method": row["method"], "n": None if is_exact else row["n"]}


def _digits(number: float, digits: int = 5) -> str:
    """So many significant digits, and all of a whole part; never an exponent.

    >>> _digits(0.004708239), _digits(21239.36), _digits(1234567.8), _digits(0)
    ('0.0047082', '21,239', '1,234,568', '0')
    """
    exponent = int(f"{number:.{digits - 1}e}".partition("e")[2])
    return f"{number:,.{max(digits - 1 - exponent, 0)}f}" if number else "0"
