"""The marks that charts are made of: dots with intervals, curves with bands, and direct labels."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from tresssim.publish import style
from tresssim.publish.style import BLUE, FAINT, INK, MUTED, SMALL, TEXT

ROW = 19  # points of height for each row of `dot_rows`
STACKED_ROW = 36  # and of `stacked_rows`
LABEL_WIDTH = 125
Colours = str | Sequence[str]


def scale(
    ax: Axes, which: Literal["x", "y"], write: Callable[[float], str], *, whole: bool = False
) -> None:
    """A few round ticks with a faint grid, written by `write`, such as `say.percent`."""
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(lambda value, _: write(value)))
    axis.grid(True, color=FAINT, linewidth=0.8)


def note(
    ax: Axes, text: str, at: tuple[float, float], shift: tuple[float, float] = (0, 0), **look: Any
) -> None:
    """Text at a point of the data, shifted by some points."""
    look = {"va": "center", "annotation_clip": False, **look}
    ax.annotate(text, at, xytext=shift, textcoords="offset points", **look)


def dots(
    ax: Axes,
    at: ArrayLike,
    value: ArrayLike,
    low: ArrayLike,
    high: ArrayLike,
    colour: Colours,
    **look: Any,
) -> None:
    """A dot on a bar for each estimate, at the heights `at`. An unknown bound runs off the plot."""
    heights, middle, *bounds = (np.asarray(each, dtype=float) for each in (at, value, low, high))
    everything = np.concatenate([middle, *bounds])
    known = everything[np.isfinite(everything)]
    far = 100 * (np.abs(known).max(initial=0) + 1)
    left, right = np.clip(np.where(np.isnan(middle), np.nan, bounds), -far, far)
    bars = [[(a, y), (b, y)] for a, b, y in zip(left, right, heights, strict=True)]
    ax.add_collection(LineCollection(bars, colors=colour, linewidths=2, zorder=3), autolim=False)
    ax.update_datalim([(x, 0) for x in known], updatey=False)
    look = {"s": 34, "linewidths": 0, "zorder": 4, "clip_on": False, **look}
    ax.scatter(np.where(np.isfinite(middle), middle, np.nan), heights, c=colour, **look)


def name_rows(ax: Axes, labels: Sequence[str]) -> None:
    """Rows 0, 1, 2 … from the top, named on the left."""
    names = [style.shorten(label, LABEL_WIDTH) for label in labels]
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.tick_params(axis="y", labelcolor=INK)
    ax.set_ylim(len(labels) - 0.4, -0.6)


def value_column(ax: Axes, texts: Sequence[str]) -> None:
    """A figure for each row, in a column on the right."""
    width = max(map(style.text_width, texts), default=0)
    for row, text in enumerate(texts):
        note(ax, text, (1, row), (width + 8, 0), xycoords=ax.get_yaxis_transform(), ha="right")


def dot_rows(
    ax: Axes,
    labels: Sequence[str],
    estimates: tuple[ArrayLike, ArrayLike, ArrayLike],
    texts: Sequence[str],
    colour: Colours = BLUE,
) -> None:
    """A row for each (value, low, high): a short name, a dot on its interval, and its figure."""
    dots(ax, range(len(labels)), *estimates, colour)
    name_rows(ax, labels)
    ax.yaxis.grid(True, color=FAINT, linewidth=0.8, linestyle=":")
    value_column(ax, texts)


def stacked_rows(
    ax: Axes,
    labels: Sequence[str],
    estimates: tuple[ArrayLike, ArrayLike, ArrayLike],
    texts: Sequence[str],
    colour: Colours = BLUE,
) -> None:
    """The same for long names, which stand above their dots."""
    dots(ax, range(len(labels)), *estimates, colour)
    ax.set_yticks([])
    ax.set_ylim(len(labels) - 0.72, -0.72)
    for row in range(len(labels) - 1):
        ax.axhline(row + 0.28, color=style.GREY, linewidth=0.5, zorder=1.5)
    look = {
        "xycoords": ax.get_yaxis_transform(),
        "bbox": {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.85},
    }
    room = style.WIDTH - 32 - max(map(style.text_width, texts), default=0)
    for row, label in enumerate(labels):
        note(ax, style.shorten(label, room), (0, row), (1, 13), **look)
    value_column(ax, texts)


def curve(
    ax: Axes, x: ArrayLike, value: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = BLUE
) -> None:
    """A line in the band of its interval, with dots where the points are few."""
    ax.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
    ax.plot(x, value, color=colour, marker="o" if np.size(x) <= 20 else "", markersize=4.5)


def reference_line(ax: Axes, which: Literal["x", "y"], at: float, label: str) -> None:
    """A dashed line, such as the fair share, named at its top or right end."""
    look: dict[str, Any] = {"color": MUTED, "linewidth": 1, "linestyle": (0, (4, 3)), "zorder": 2}
    text: dict[str, Any] = {"color": MUTED, "size": SMALL, "va": "bottom"}
    if which == "x":
        ax.axvline(at, **look)
        note(ax, label, (at, 1), (0, 2), xycoords=ax.get_xaxis_transform(), ha="center", **text)
    else:
        ax.axhline(at, **look)
        note(ax, label, (1, at), (0, 2), xycoords=ax.get_yaxis_transform(), ha="right", **text)


def margin_band(ax: Axes, centre: float, margin: float) -> None:
    """Shade the values that are too near `centre` to matter."""
    ax.axvspan(centre - margin, centre + margin, color=FAINT, linewidth=0, zorder=0)


def key(ax: Axes, entries: Sequence[tuple[str, str]]) -> None:
    """Coloured names in a line above the plot, for series that have no room for direct labels."""
    right = 0.0
    for before, (text, colour) in reversed(list(enumerate(entries))):
        label = style.shorten(text, style.WIDTH - 24 - right - 60 * before)
        look = {"xycoords": "axes fraction", "ha": "right", "va": "bottom", "color": colour}
        note(ax, label, (1, 1), (-right, 5), **look)
        right += style.text_width(label) + 8


def label_ends(
    ax: Axes, labels: Sequence[str], heights: Sequence[float], colours: Sequence[str]
) -> None:
    """Name curves to the right of the plot, nudged apart. Set the limits of the y axis first."""
    bottom, top = ax.get_ylim()
    lines = max(label.count("\n") for label in labels) + 1
    gap = (top - bottom) * lines * TEXT * 1.2 / (ax.bbox.height * 72 / ax.figure.dpi)
    for label, height, colour in zip(labels, spread(heights, gap), colours, strict=True):
        note(ax, label, (1, height), (5, 0), xycoords=ax.get_yaxis_transform(), color=colour)


def spread(positions: Sequence[float], gap: float) -> list[float]:
    """The nearest positions that keep their order and are at least `gap` apart.

    >>> spread([5, 0, 5], gap=2)
    [4.0, 0.0, 6.0]
    """
    order = np.argsort(positions, kind="stable")
    steps = gap * np.arange(len(order))
    moved = np.empty(len(order))
    moved[order] = isotonic_regression(np.asarray(positions)[order] - steps).x + steps
    return [float(position) for position in moved]
