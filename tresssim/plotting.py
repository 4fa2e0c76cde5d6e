"""A fitting chart for any result of either game."""

from os import W_OK, PathLike, access
from os.path import isdir
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes

from tresssim.blitz.publish import results as blitz_results
from tresssim.blitz.publish import story as blitz_story
from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.files import as_path
from tresssim.publish.chart import Chart
from tresssim.publish.driver import Document
from tresssim.publish.figure import FILE_KINDS, chart_figure, render
from tresssim.publish.showing import ChartAxes, show_chart
from tresssim.runs.disk import exists, save_file
from tresssim.text.language import parse_language
from tresssim.tress.publish import results as tress_results
from tresssim.tress.publish import story as tress_story


@documented
def plot(
    result: object,
    title: str | None = None,
    subtitle: str | None = None,
    theme: str | None = None,
    size: tuple[int, int] | None = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> ChartAxes:
    """Draw a chart that fits a result.

    Parameters
    ----------
    result : object
        A result of either game, or any of its tables, filtered or not.

    Returns
    -------
    matplotlib.axes.Axes
        The axes of the chart.

    Examples
    --------
    >>> ts.plot(ts.odds(hands=1000)).figure.savefig("odds.png")
    """
    chart = chart_of(result, lang)
    return show_chart(chart, ax, title=title, subtitle=subtitle, theme=theme, size=size)


def save_plot(result: object, path: str | PathLike[str], lang: str = "en") -> Path:
    """Write the chart of `plot` as the kind of file that the name ends in."""
    file = check_plot_file(path)
    save_file(file, render(chart_figure(chart_of(result, lang)), file.suffix[1:].lower()))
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


def chart_of(result: object, lang: str) -> Chart:
    lang = parse_language(lang)
    if isinstance(result, Document):
        tell = blitz_story.tell if result._saved.identity["kind"] == "blitz" else tress_story.tell
        return tell(result._saved, lang).charts[0]
    if isinstance(result, pd.DataFrame) and result.empty:
        raise InputError("there is nothing to plot: the table has no rows")
    chart = blitz_results.chart_of(result, lang) or tress_results.chart_of(result, lang)
    if chart:
        return chart
    if isinstance(result, pd.DataFrame):
        raise InputError(
            f"no chart fits this table, with the columns {shown(list(result))}: "
            "plot a whole result, "
            "or one of its tables with some of the rows"
        )
    raise InputError(
        "plot takes a result, such as that of odds, difficulty, simulate or compare, "
        f"not a {type(result).__name__}"
    )
