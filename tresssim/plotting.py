"""A fitting chart for any result of either game, or for the caller's own numbers."""

from collections.abc import Sequence
from os import W_OK, PathLike, access
from os.path import isdir
from pathlib import Path
from typing import Literal

import pandas as pd
from matplotlib.axes import Axes

from tresssim.blitz.publish import results as blitz_results
from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.files import as_path
from tresssim.publish.chart import Chart
from tresssim.publish.driver import Document
from tresssim.publish.figure import FILE_KINDS, chart_figure, render
from tresssim.publish.own_numbers import own_chart
from tresssim.publish.own_words import NO_SIDES, parse_names, reworded
from tresssim.publish.showing import ChartAxes, show_chart
from tresssim.runs.disk import exists, save_file
from tresssim.text.language import Language, parse_language
from tresssim.tress.publish import report as tress_report
from tresssim.tress.publish import results as tress_results


@documented
def plot(
    result: object,
    title: str | None = None,
    subtitle: str | None = None,
    theme: str | None = None,
    size: tuple[int, int] | None = None,
    lang: str = "en",
    ax: Axes | None = None,
    *,
    names: tuple[str, str] | None = None,
    footer: str | None = None,
    kind: Literal["bar", "line"] | None = None,
) -> ChartAxes:
    """Draw a chart that fits a result, or your own numbers in the same style.

    Parameters
    ----------
    result : object
        A result of either game, or any of its tables, filtered or not. Or your own Series or
        DataFrame, which is drawn with intervals if it has the columns `low` and `high`.
    kind : {"bar", "line"}, optional
        For your own numbers. By default, lines along an index of numbers or dates, else bars.

    Returns
    -------
    matplotlib.axes.Axes
        The axes of the chart.

    Examples
    --------
    >>> ts.plot(ts.odds(hands=1000)).figure.savefig("odds.png")
    """
    chart = chart_of(result, lang, names, kind)
    return show_chart(
        chart, ax, title=title, subtitle=subtitle, footer=footer, theme=theme, size=size
    )


def save_plot(
    result: object,
    path: str | PathLike[str],
    lang: str = "en",
    names: tuple[str, str] | None = None,
    footer: str | None = None,
) -> Path:
    """Write the chart of `plot` as the kind of file that the name ends in."""
    file, chart = check_plot_file(path), reworded(chart_of(result, lang, names), footer=footer)
    save_file(file, render(chart_figure(chart), file.suffix[1:].lower()))
    return file


def check_plot_file(path: str | PathLike[str]) -> Path:
    """Refuse now, before any long work, a name that `save_plot` would refuse."""
    file = as_path(path, "a chart's file")
    if file.suffix[1:].lower() not in FILE_KINDS:
        kinds = ", ".join(f".{kind}" for kind in FILE_KINDS)
        raise InputError(f"a chart's file must end in one of {kinds}, not {shown(file.name)}")
    # The missing folders are made, so it is the nearest one that exists that must take the file.
    folder = next(filter(exists, file.absolute().parents))
    if isdir(file) or not (isdir(folder) and access(folder, W_OK)):  # noqa: PTH112 (is_dir may raise)
        raise InputError(
            f"cannot write {file}: it is a folder, or not in one that can be written to"
        )
    return file


def chart_of(result: object, lang: str, names: object = None, kind: str | None = None) -> Chart:
    lang, sides = parse_language(lang), parse_names(names)
    is_numbers = isinstance(result, pd.Series | pd.DataFrame)
    if kind is not None and not is_numbers:
        raise InputError(f"kind is for a Series or a table, not a {type(result).__name__}")
    if isinstance(result, pd.Series | pd.DataFrame) and not len(result):
        raise InputError("there is nothing to plot: the table has no rows")
    chart = None if kind is not None else _fitting(result, lang, sides)
    if chart is None and isinstance(result, pd.Series | pd.DataFrame):
        chart = own_chart(result, Language(lang), kind)
    if chart is None:
        raise InputError(
            "plot takes a result, such as that of odds, difficulty, simulate or compare, "
            f"or a pandas Series or DataFrame, not a {type(result).__name__}"
        )
    if sides and not chart.has_sides:
        raise InputError(NO_SIDES)
    return chart


def _fitting(result: object, lang: str, names: Sequence[str]) -> Chart | None:
    if not isinstance(result, Document):
        return blitz_results.chart_of(result, lang, names) or tress_results.chart_of(
            result, lang, names
        )
    opening = next(iter(result._tell(lang).all_charts.values()), None)
    if opening is None:
        raise InputError("there is nothing to plot: this report has no chart")
    if names and opening.has_sides:
        return tress_report.chart_of(result, opening.name, lang, names)
    return opening
