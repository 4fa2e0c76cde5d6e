"""A chart as a value, and how it is laid out, drawn and saved."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from tresssim.publish import style
from tresssim.publish.shrink import shrink_png, shrink_svg
from tresssim.publish.style import INK, LINE_SPACING, MUTED, SMALL, TEXT, TITLE, WIDTH

MARGIN = 8
PNG_DPI = 240  # 1,200 pixels wide


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str  # the finding, or the question where the data support none
    subtitle: str  # what is measured, in what unit
    footer: str  # n, rules, bots, seed and version
    caption: str  # how to read it
    alt: str  # what it shows, for those who cannot see it
    table: pd.DataFrame  # the numbers drawn
    draw: Callable[[Axes], None]  # draws all but the title, subtitle and footer
    height: float = 190  # of the plotting area, in points


def show_chart(chart: Chart, ax: Axes | None = None) -> Axes:
    """Draw in the caller's axes and nowhere else, or in a new pyplot figure."""
    with style.chart_style():
        if ax is None:
            import matplotlib.pyplot as plt

            return _fill_figure(chart, plt.figure(dpi=120))
        _draw(chart, ax)
        _label_axes(chart, ax)
    return ax


def chart_figure(chart: Chart) -> Figure:
    """The chart in a figure that pyplot does not know of."""
    with style.chart_style():
        figure = Figure(dpi=PNG_DPI)
        FigureCanvasAgg(figure)
        _fill_figure(chart, figure)
    return figure


def render(figure: Figure, kind: str) -> bytes:
    """A figure as `svg` or `png`, with no date in it: the same figure gives the same bytes."""
    metadata = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
    file = BytesIO()
    with style.chart_style():
        figure.savefig(file, format=kind, dpi=PNG_DPI, metadata=metadata)
    return (shrink_svg if kind == "svg" else shrink_png)(file.getvalue())


def _draw(chart: Chart, ax: Axes) -> None:
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(style.GREY)
    ax.set_axisbelow(True)
    ax.tick_params(length=0, pad=5, labelsize=TEXT, labelcolor=MUTED, labelfontfamily=style.FONT)
    chart.draw(ax)
    for label in (ax.xaxis.label, ax.yaxis.label):
        label.set(color=MUTED, size=TEXT, family=style.FONT, parse_math=False)


def _texts(chart: Chart, width: float) -> list[dict[str, Any]]:
    """The title, subtitle and footer, as arguments of a matplotlib text."""
    parts = (chart.title, TITLE, True), (chart.subtitle, TEXT, False), (chart.footer, SMALL, False)
    return [
        {
            "text": style.wrap(text, width, size, bold),
            "size": size,
            "weight": "bold" if bold else "normal",
            "color": INK if bold else MUTED,
            "linespacing": LINE_SPACING,
            "family": style.FONT,
            "parse_math": False,
        }
        for text, size, bold in parts
    ]


def _height(text: dict[str, Any]) -> float:
    return float((text["text"].count("\n") + 1) * text["size"] * LINE_SPACING)


def _overhang(ax: Axes) -> tuple[float, ...]:
    """How far the labels reach beyond the plotting area: left, below, right and above."""
    inner, outer = ax.bbox, ax.get_tightbbox() or ax.bbox
    reach = inner.x0 - outer.x0, inner.y0 - outer.y0, outer.x1 - inner.x1, outer.y1 - inner.y1
    return tuple(round(max(pixels, 0) * 72 / ax.figure.dpi, 1) for pixels in reach)


def _fill_figure(chart: Chart, figure: Figure) -> Axes:
    title, subtitle, footer = _texts(chart, WIDTH - 2 * MARGIN)
    head = MARGIN + _height(title) + 3 + _height(subtitle) + 10
    foot = MARGIN + _height(footer) + 10
    ax = figure.add_subplot()

    def place(left: float, below: float, right: float, above: float) -> float:
        height = head + above + chart.height + below + foot
        width = WIDTH - 2 * MARGIN - left - right
        figure.set_size_inches(WIDTH / 72, height / 72)
        corner = (MARGIN + left) / WIDTH, (foot + below) / height
        ax.set_position((*corner, width / WIDTH, chart.height / height))
        return height

    room: tuple[float, ...] = (0, 0, 0, 0)
    height = place(*room)
    _draw(chart, ax)
    # Labels that are tied to the data move as the area shrinks, so measure more than once.
    for _ in range(3):
        before, room = room, _overhang(ax)
        if room == before:
            break
        height = place(*room)
    tops = height - MARGIN, height - MARGIN - _height(title) - 3, foot - 10
    for text, top in zip((title, subtitle, footer), tops, strict=True):
        figure.text(MARGIN / WIDTH, top / height, text.pop("text"), va="top", **text)
    return ax


def _label_axes(chart: Chart, ax: Axes) -> None:
    """Hang the title and footer on the axes, so that the caller's layout makes room for them."""
    _, below, _, above = _overhang(ax)
    # The caller's layout may yet narrow the axes to make room for the row labels.
    title, subtitle, footer = _texts(chart, max(0.8 * ax.bbox.width * 72 / ax.figure.dpi, 150))
    pad = above + 8 + _height(subtitle) + 6
    ax.set_title(title.pop("text"), x=0, y=1, ha="left", pad=pad, **title)
    anchored: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
    ax.annotate(xy=(0, 1), xytext=(0, above + 8), va="bottom", **anchored, **subtitle)
    ax.annotate(xy=(0, 0), xytext=(0, -below - 10), va="top", **anchored, **footer)
