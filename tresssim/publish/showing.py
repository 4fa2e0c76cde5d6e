"""A chart as its caller wants it: with their words, theme and size, in a figure or their axes."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, cast

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from tresssim.inputs.errors import InputError, shown, unknown
from tresssim.publish.chart import Chart
from tresssim.publish.figure import Size, chart_figure, draw_in
from tresssim.publish.own_words import reworded
from tresssim.publish.themes import THEMES, Theme, theme_of_style, theme_on
from tresssim.publish.typesetting import FONT, font_in_force

OWN_STYLE = "matplotlib"
SMALLEST, LARGEST = 200, 5000  # pixels along a side
_SCREEN_DPI = 120


class ChartAxes(Axes):
    """Axes as type checkers should see ours: `figure` is a whole figure, which has `savefig`."""

    figure: Figure


def show_chart(
    chart: Chart,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    theme: str | None = None,
    size: Size | None = None,
    footer: str | None = None,
) -> ChartAxes:
    """Draw in the caller's axes, or in a new pyplot figure."""
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not a {type(ax).__name__}")
    if ax is not None and size is not None:
        raise InputError("axes bring their own size: give `ax` or `size`, not both")
    chart = reworded(chart, title=title, subtitle=subtitle, footer=footer)
    colours, font = _look(theme, ax)
    if ax is not None:
        return cast(ChartAxes, draw_in(ax, chart, colours, font))
    pixels = None if size is None else _pixels(size)
    new = _pyplot_figures()
    figure = chart_figure(chart, colours, pixels, font=font, dpi=_SCREEN_DPI, new=new)
    return cast(ChartAxes, figure.axes[0])


def _pyplot_figures() -> Callable[[float], Figure]:
    import matplotlib.pyplot as plt  # it chooses a window system, which files do not need

    # This loads the backend. A notebook's changes settings, which a chart's style would undo.
    plt.draw_if_interactive()  # type: ignore[no-untyped-call]
    return lambda dpi: plt.figure(dpi=dpi)


def _look(theme: object, ax: Axes | None) -> tuple[Theme, str]:
    """The colours and the font."""
    if theme is None:
        return theme_on(_paper(ax)), FONT
    if theme == OWN_STYLE:
        return theme_of_style(_paper(ax)), font_in_force()
    if isinstance(theme, str) and theme in THEMES:
        return THEMES[theme], FONT
    if theme not in matplotlib.style.available:
        raise unknown("theme", str(theme), [*THEMES, OWN_STYLE])
    with matplotlib.style.context(["default", str(theme)]):
        return theme_of_style(_paper(None)), font_in_force()


def _paper(ax: Axes | None) -> tuple[float, float, float]:
    """The nearest background that is not see-through."""
    own = [ax.get_facecolor(), ax.figure.get_facecolor()] if ax else []
    styled = [matplotlib.rcParams[f"{part}.facecolor"] for part in ("axes", "figure")]  # type: ignore[index]
    return next(rgba[:3] for rgba in map(to_rgba, [*own, *styled, "white"]) if rgba[3] > 0.5)


def _pixels(size: Any) -> Size:
    is_pair = isinstance(size, tuple | list) and len(size) == 2
    if is_pair and all(isinstance(n, Integral) and SMALLEST <= int(n) <= LARGEST for n in size):
        return cast(Size, tuple(map(int, size)))
    raise InputError(
        f"size is a width and a height in pixels, each from {SMALLEST} to {LARGEST}, "
        f"such as (1200, 630), not {shown(size)}"
    )
