"""A chart of the caller's own Series or table, as bars or lines."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from math import floor, log10
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from numpy.typing import NDArray
from pandas.api.types import is_any_real_numeric_dtype as is_numeric

from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.values import parse_choice
from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.themes import LIGHT
from tresssim.publish.typesetting import wrap
from tresssim.text.language import Language

KINDS = ("bar", "line")
MOST_BARS = 60
_BOUNDS = ("low", "high")
# From years to seconds, in digits, which need no language.
_DATES = ["%Y", "%Y-%m", "%Y-%m-%d", "%H:%M", "%H:%M", "%H:%M:%S"]
Series = dict[str, NDArray[np.float64]]  # values, lows and highs, by name


def own_chart(numbers: "pd.Series[Any] | pd.DataFrame", say: Language, kind: str | None) -> Chart:
    """Draw lines along an index of numbers or dates, and otherwise a bar for each row."""
    is_one = isinstance(numbers, pd.Series)
    table = numbers.to_frame(_words(numbers.name)) if isinstance(numbers, pd.Series) else numbers
    table = table.set_axis([_words(name) for name in table.columns], axis=1).infer_objects()
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()][0]
        raise InputError(f"the table has two columns named {shown(twice)}: rename or drop one")
    series = _series(table)
    index = table.index if is_one else _row_names(table, series)
    along = _along(index)
    can_be_line = _is_scale(along)
    kind = parse_choice(kind, "kind", KINDS) if kind is not None else None
    if kind == "line" and not can_be_line and not _is_list_of_names(along):
        raise InputError("a line needs one row for each place along it, and none missing")
    if kind == "line" or (kind is None and can_be_line and len(index) > 1):
        marks = partial(_lines, say, along, series)
    elif len(index) * len(series) > MOST_BARS:
        raise InputError(
            f"{len(index) * len(series):,} bars are too many to read: keep at most {MOST_BARS}"
        )
    else:
        marks = partial(_bars, say, index, series)

    def draw(canvas: Canvas) -> None:
        canvas.least_interval = 0
        marks(canvas)

    title = next(iter(series)) if len(series) == 1 else ""
    return Chart("own", title, "", "", "", title, table, draw, interval=say("own_interval"))


def _words(label: Hashable) -> str:
    if isinstance(label, tuple):
        return ", ".join(filter(None, map(_words, label)))
    if isinstance(label, pd.Timestamp):
        return str(label.tz_localize(None)).removesuffix(" 00:00:00")
    return "" if label is None else "–" if pd.isna(label) is True else str(label)


def _series(table: pd.DataFrame) -> Series:
    names = [name for name in table.columns if is_numeric(table[name])]
    bounds = {name: [f"{name}_{end}" for end in _BOUNDS] for name in names}
    bounds = {name: ends for name, ends in bounds.items() if set(ends) <= set(names)}
    names = [name for name in names if not any(name in ends for ends in bounds.values())]
    if set(_BOUNDS) <= set(names) and len(names) > len(_BOUNDS):
        names = [name for name in names if name not in _BOUNDS]
        if len(names) > 1:
            raise InputError(
                f"low and high must belong to one column, but the table has {shown(names)}: "
                "keep one of them, and make any that names the rows the index"
            )
        bounds[names[0]] = list(_BOUNDS)
    if len(names) > len(LIGHT.series):
        raise InputError(
            f"{len(names)} columns of numbers are too many for one chart: "
            f"keep at most {len(LIGHT.series)}"
        )
    series = {
        name: table[[name, *bounds.get(name, [name] * 2)]].astype(float).to_numpy().T
        for name in names
    }
    if all(np.isnan(value).all() for value, _, _ in series.values()):
        raise InputError("there is nothing to plot: no column holds numbers")
    for name, (value, low, high) in series.items():
        if np.isinf(value).any():
            raise InputError(f"{shown(name or 'the Series')} holds an infinite value")
        if (low > high).any():
            raise InputError(f"a low of {shown(name)} lies above its high")
    return series


def _row_names(table: pd.DataFrame, series: Series) -> "pd.Index[Any]":
    """Take the index, or the columns without numbers if the index only counts the rows."""
    index = table.index
    if index.name is not None or not pd.api.types.is_integer_dtype(index):
        return index
    others = [name for name in table.columns if not is_numeric(table[name])]
    telling = [name for name in others if table[name].astype(str).nunique() > 1] or others[:1]
    if telling:
        return table.set_index(telling).index
    if len(series) > 1 and isinstance(index, pd.RangeIndex):
        raise InputError(
            f"say which column names the rows, as in table.set_index({next(iter(series))!r})"
        )
    return index


def _along(index: "pd.Index[Any]") -> "pd.Index[Any]":
    """Give dates of any sort as a DatetimeIndex, and several levels as one."""
    flat = index.to_flat_index().infer_objects()
    if isinstance(flat, pd.PeriodIndex):
        return flat.to_timestamp()
    return pd.DatetimeIndex(flat) if flat.inferred_type == "date" else flat


def _is_scale(index: "pd.Index[Any]") -> bool:
    is_finite = is_numeric(index) and np.isfinite(index.astype(float)).all()
    is_dated = isinstance(index, pd.DatetimeIndex) and not index.hasnans
    return bool(is_finite or is_dated) and index.is_unique


def _is_list_of_names(index: "pd.Index[Any]") -> bool:
    return index.is_unique and not (is_numeric(index) or isinstance(index, pd.DatetimeIndex))


def _writer(say: Language, values: Iterable[float]) -> Callable[[float], str]:
    """Give all figures the decimals that show three digits of the largest, or fewer if exact."""
    known = [abs(value) for value in values if np.isfinite(value) and value]
    places = max(2 - floor(log10(max(known, default=1))), 0)
    places = next((n for n in range(places) if all(round(v, n) == v for v in known)), places)

    def write(value: float) -> str:
        if np.isnan(value):
            return say("no_data")
        is_lost = value and not round(value, places)
        return say.significant(value, 1) if is_lost else say.number(value, places)

    return write


def _bars(say: Language, index: "pd.Index[Any]", series: Series, canvas: Canvas) -> None:
    labels = [_words(label) for label in index]
    write = _writer(say, np.ravel([value for value, _, _ in series.values()]))
    bars = {name: ((v, low, high), [*map(write, v)]) for name, (v, low, high) in series.items()}
    if len(bars) == 1:
        canvas.bar_rows(labels, *next(iter(bars.values())))
    else:
        canvas.bar_groups(labels, bars, canvas.theme.series)


def _lines(say: Language, index: "pd.Index[Any]", series: Series, canvas: Canvas) -> None:
    ax, is_scale = canvas.ax, _is_scale(index)
    order = index.argsort() if is_scale else np.arange(len(index))
    x: NDArray[Any]
    if isinstance(index, pd.DatetimeIndex):
        x = index.tz_localize(None).to_numpy()[order]
    else:
        x = index.to_numpy(float)[order] if is_scale else order
    series = {name: each[:, order] for name, each in series.items() if np.isfinite(each[0]).any()}
    for (value, low, high), colour in zip(series.values(), canvas.theme.series, strict=False):
        canvas.curve(x, (value, low, high), colour)
    if isinstance(index, pd.DatetimeIndex):
        dates = AutoDateLocator(minticks=2, maxticks=3 + int(canvas.width // 300))  # type: ignore[no-untyped-call]
        starts, whole = (
            ["%Y", *_DATES[1:3], "%Y-%m-%d", *_DATES[4:]],
            ["", "", "", *[_DATES[2]] * 3],
        )
        ax.xaxis.set_major_locator(dates)
        ax.xaxis.set_major_formatter(ConciseDateFormatter(dates, None, _DATES, whole, starts))  # type: ignore[no-untyped-call]
    elif is_scale:
        is_whole = bool((x.astype(float) % 1 == 0).all())
        might_be_years = is_whole and x[0] >= 0 and x[-1] < 10_000
        write = (lambda at: f"{at:z.0f}") if might_be_years else _tick_writer(say)
        canvas.scale("x", write, whole=is_whole)
    else:
        some = x[:: -(-len(x) * 60 // int(canvas.width - 60))]
        room = (canvas.width - 110) / len(some)
        ax.set_xticks(some, [wrap(_words(index[at]), room) for at in some], parse_math=False)
    ax.xaxis.grid(False)
    ax.set_xlabel(wrap(_words(tuple(index.names)), 0.7 * canvas.width))
    canvas.scale("y", _tick_writer(say))
    if len(series) > 1:
        ends = [value[np.isfinite(value)][-1] for value, _, _ in series.values()]
        canvas.label_ends(list(series), ends, canvas.theme.series)


def _tick_writer(say: Language) -> Callable[[float], str]:
    return lambda at: say.significant(at, 1) if 1e-15 < abs(at) < 1e-7 else say.short(at)
