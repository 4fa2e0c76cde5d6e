"""The charts of a report on Tress og Flush, one function each.

Each takes what `tresssim.report` returns, or a report's folder, and simulates nothing. It takes the
keywords of `tresssim.plot` too, and returns the axes.
"""

import re as _re
from collections.abc import Callable as _Callable
from os import PathLike as _PathLike

from matplotlib.axes import Axes as _Axes

from tresssim.inputs.docstrings import documented as _documented
from tresssim.publish.showing import ChartAxes as _ChartAxes
from tresssim.publish.showing import show_chart as _show_chart
from tresssim.tress.publish import report as _report

__all__ = [
    "bedtime",
    "bots",
    "buys",
    "course",
    "dealt",
    "difficulty",
    "distance",
    "draw",
    "forced",
    "halfway",
    "matchups",
    "order",
    "readings",
    "rivals",
    "seats",
    "skill",
    "stuck",
    "tricks",
    "turns",
    "waiting",
    "wilds",
]

_Source = _report.Report | str | _PathLike[str]


@_documented
def draw(
    report: _Source,
    name: str,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    theme: str | None = None,
    size: tuple[int, int] | None = None,
    lang: str = "en",
    ax: _Axes | None = None,
    names: tuple[str, str] | None = None,
    footer: str | None = None,
) -> _ChartAxes:
    """Draw any chart of a report on Tress og Flush. Nothing is simulated.

    Parameters
    ----------
    report : Report or path
        What `report` returned, or its folder.
    name : str
        The name of the chart's files, such as "sweep-1-length".

    Returns
    -------
    matplotlib.axes.Axes
        The axes of the chart.

    Examples
    --------
    >>> changes = ts.compare("family", "no-buying", games=30)
    >>> report = ts.report(changes, out="buying")
    >>> axes = ts.charts.draw(report, "compare-1-changes")
    """
    chart = _report.chart_of(report, name, lang, names)
    return _show_chart(
        chart, ax, title=title, subtitle=subtitle, footer=footer, theme=theme, size=size
    )


def _named(name: str, question: str) -> _Callable[..., _ChartAxes]:
    def chart(
        report: _Source,
        *,
        title: str | None = None,
        subtitle: str | None = None,
        theme: str | None = None,
        size: tuple[int, int] | None = None,
        lang: str = "en",
        ax: _Axes | None = None,
        footer: str | None = None,
    ) -> _ChartAxes:
        drawn = _report.chart_of(report, name, lang)
        return _show_chart(
            drawn, ax, title=title, subtitle=subtitle, footer=footer, theme=theme, size=size
        )

    chart.__name__ = chart.__qualname__ = name
    # The docstring of `draw`, with this question and without `name`, `names` or the example.
    rest = _re.sub(r"names? : .*\n.*\n", "", (draw.__doc__ or "").partition("\n")[2])
    chart.__doc__ = f"{question}\n{rest.partition('Examples')[0]}"
    return chart


difficulty = _named("difficulty", "How hard is each contract? The ladder as cards, with the turns.")
rivals = _named("rivals", "Who lays down in time, I or my rivals?")
dealt = _named("dealt", "How often is each contract dealt? On a log scale.")
distance = _named("distance", "How many cards short of each contract is a deal?")
turns = _named("turns", "How many turns does each contract take? Small cumulative curves.")
matchups = _named("matchups", "Will I make my contract against theirs? A heat map.")
stuck = _named("stuck", "How often is each contract played again in whole games?")
order = _named("order", "Is the printed order right? A slope chart.")
wilds = _named("wilds", "What is a dealt wild worth?")
buys = _named("buys", "Does buying pay?")
seats = _named("seats", "Does going first help?")
tricks = _named("tricks", "Does it pay to hold back when laying down is free?")
forced = _named("forced", "Is forced laying down fairer?")
waiting = _named("waiting", "Does waiting ever pay?")
course = _named("course", "When is the game decided? Round by round.")
skill = _named("skill", "Is it skill or luck that wins?")
halfway = _named("halfway", "Is it over by halfway?")
bedtime = _named("bedtime", "How long does a game take?")
bots = _named("bots", "Do other bots put the contracts in the same order?")
readings = _named("readings", "How long is a game under other readings of the rules?")
