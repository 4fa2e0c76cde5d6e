"""The table of a paired comparison, and the number of games that it needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil, nan
from typing import Any, Generic, NamedTuple, TypeVar

import pandas as pd

from tresssim.inputs.counts import MAX_COUNT, Count, parse_count, parse_fraction
from tresssim.inputs.errors import InputError
from tresssim.results.columns import columns
from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import simultaneous
from tresssim.stats.verdicts import Margins, verdict

PILOT = {"games": 2000, "rounds": 20_000}
Metrics = Mapping[str, Statistic]
Played = TypeVar("Played")


@dataclass(frozen=True)
class Metric(Generic[Played]):
    """A statistic of a game. Its kind sets its margin, and its name is the key of its label."""

    meaning: str  # which sense of fairness it speaks to
    statistic: Callable[[Played], Statistic]
    tallies: Callable[[Any], Mapping[str, Any]] | None = None  # that it needs, for each game
    is_win_share: bool = False


class Measured(NamedTuple):
    """A metric in one set of games."""

    meaning: str
    statistic: Statistic
    n: int
    chance: float = nan  # for a win share, what chance alone would give
    applies: bool = True  # false where the rules leave nothing to ask
    unit: str = "games"


def comparison_table(
    a: Metrics,
    b: Metrics,
    *,
    n: int | list[int],
    unit: str | list[str],
    margins: Margins,
    claims: int | None = None,
    by_chance: Mapping[str, float] | None = None,
) -> pd.DataFrame:
    """A row for each metric that both arms have.

    `difference` is b minus a, less what a metric would differ `by_chance` alone.

    Each arm's own interval is a plain 95% one. `low` and `high`, and so the verdicts, hold all at
    once with 95% confidence, over `claims` differences: by default the rows of this table.
    """
    names = [name for name in a if name in b]
    level = simultaneous(claims or len(names))
    shifts = by_chance or {}
    rows = [
        {"metric": name, **compared(a[name], b[name], margins, level, shifts.get(name, 0))}
        for name in names
    ]
    return pd.DataFrame(rows).assign(n=n, unit=unit)


def compared(
    a: Statistic, b: Statistic, margins: Margins, level: float, by_chance: float = 0
) -> dict[str, float | str]:
    difference, low, high = map(float, less(b - a, by_chance).estimate(level))
    # Any part of 0 is 0, and no interval fits in that. The part is then taken of 1.
    margin = margins.around(a.kind, float(a.value) or 1)
    return {
        "kind": a.kind,
        **columns("a", a.estimate(), named=True),
        **columns("b", b.estimate(), named=True),
        "difference": difference,
        "low": low,
        "high": high,
        "margin": margin,
        "verdict": verdict(low, high, margin),
    }


def less(statistic: Statistic, amount: float) -> Statistic:
    """The statistic less a known amount, such as a win share less a fair one."""
    return replace(statistic, value=statistic.value - amount, signed=True)


def choose_sizes(
    games: Count | None,
    precision: float | str | None,
    default: int,
    pilot: Callable[[], pd.DataFrame],
) -> dict[str, int]:
    """The size of each arm by its unit: the `games` asked for, or what a `precision` takes.

    `pilot` plays a comparison table on other deals, with the PILOT size of each unit.
    """
    if precision is None:
        return {"games": parse_count(default if games is None else games, "games")}
    if games is not None:
        raise InputError("give either games or precision, since precision picks the games")
    wanted = parse_fraction(precision, "precision")
    sizes = {
        str(unit): size_for_precision(rows, PILOT[str(unit)], max(wanted, 1 / MAX_COUNT))
        for unit, rows in pilot().dropna(subset="difference").groupby("unit")
    }
    if max(sizes.values()) > MAX_COUNT:
        raise InputError(f"a precision of {wanted:g} would take over {MAX_COUNT:,} games")
    return sizes


def size_for_precision(pilot: pd.DataFrame, size: int, precision: float) -> int:
    """The size at which every share's difference is known to ± `precision`.

    `pilot` is a comparison table of `size` trials on another seed, to be thrown away afterwards.
    """
    shares = pilot[(pilot["kind"] == "share")]
    widest = float(((shares["high"] - shares["low"]) / 2).max())
    # An interval narrows with the root of the size, or with the size itself if nothing differs.
    return ceil(size * max(widest / precision, (widest / precision) ** 2))
