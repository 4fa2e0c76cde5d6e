"""The marks that charts are made of: dots with intervals, curves with bands, and direct labels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from tresssim.publish.themes import Theme
from tresssim.publish.typesetting import SMALL, TEXT, shorten, text_width

ROW = 19  # points of height for a row that is named on its left
STACKED_ROW = 36  # and for one that is named above
SQUEEZE = 0.8  # most charts still hold at this part of the height that it asks for
_FOR_NAMES = 0.37  # the most of the width that names on the left may take
Colours = str | Sequence[str]
Estimates = tuple[ArrayLike, ArrayLike, ArrayLike]  # values, with their lows and their highs
Side = Literal["x", "y"]


@dataclass
class Canvas:
    """The axes that a chart draws in, with its colours and the room that it has."""

    ax: Axes
    theme: Theme
    width: float  # in points, for the plotting area and its labels
    height: float = 190  # that the plotting area asks for; marks with rows set it
    squeeze: float = SQUEEZE  # the part of that height at which it still holds
    tallest: float = np.inf  # the height that there is, in axes that the caller made

    def scale(self, side: Side, write: Callable[[float], str], *, whole: bool = False) -> None:
        """A few round ticks with a faint grid, written by `write`, such as `say.percent`."""
        axis = self.ax.xaxis if side == "x" else self.ax.yaxis
        ticks = 4 if side == "x" and self.width < 450 else 5
        axis.set_major_locator(
            MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2 - whole)
        )
        axis.set_major_formatter(FuncFormatter(lambda value, _: write(value)))
        self.grid(side)

    def grid(self, side: Side, style: str = "-") -> None:
        self.ax.grid(True, axis=side, color=self.theme.faint, linewidth=0.8, linestyle=style)

    def note(
        self, text: str, at: tuple[float, float], shift: tuple[float, float] = (0, 0), **look: Any
    ) -> None:
        """Text at a point of the data, shifted by some points."""
        look = {"va": "center", "annotation_clip": False, "color": self.theme.ink, **look}
        self.ax.annotate(text, at, xytext=shift, textcoords="offset points", **look)

    @property
    def backing(self) -> dict[str, Any]:
        """The `bbox` of a note that stands on grid lines."""
        return {"facecolor": self.theme.paper, "edgecolor": "none", "pad": 0.5, "alpha": 0.85}

    def dots(self, at: ArrayLike, estimates: Estimates, colour: Colours, **look: Any) -> None:
        """A dot on a bar for each estimate, at heights `at`. An unknown bound runs off the plot."""
        heights, middle, *bounds = (np.asarray(each, dtype=float) for each in (at, *estimates))
        everything = np.concatenate([middle, *bounds])
        known = everything[np.isfinite(everything)]
        far = 100 * (np.abs(known).max(initial=0) + 1)
        left, right = np.clip(np.where(np.isnan(middle), np.nan, bounds), -far, far)
        bars = [[(a, y), (b, y)] for a, b, y in zip(left, right, heights, strict=True)]
        lines = LineCollection(bars, colors=colour, linewidths=2, zorder=3)
        self.ax.add_collection(lines, autolim=False)
        self.ax.update_datalim([(x, 0) for x in known], updatey=False)
        look = {"s": 34, "linewidths": 0, "zorder": 4, "clip_on": False, **look}
        self.ax.scatter(np.where(np.isfinite(middle), middle, np.nan), heights, c=colour, **look)

    def bars(self, estimates: Estimates, colour: Colours) -> None:
        """A bar from zero in each row, with a thin line for its interval. Name the rows first."""
        value, low, high = (np.asarray(each, dtype=float) for each in estimates)
        at, thickness = np.arange(len(value)), min(13 * len(value) / self.height, 0.62)
        self.ax.barh(at, np.nan_to_num(value, posinf=0), height=thickness, color=colour)
        self.ax.hlines(at, low, high, self.theme.ink, linewidth=1)

    def pairs(self, both: Mapping[str, Estimates], above: float) -> None:
        """Two named dots in each row, joined by a line. The second is the one of interest."""
        (first, one), (second, other) = both.items()
        theme, at = self.theme, np.arange(np.size(one[0]))
        self.ax.hlines(at, one[0], other[0], theme.faint, linewidth=9, zorder=2)
        self.dots(at - 0.12, one, theme.accent, marker="s", s=24)
        self.dots(at + 0.12, other, theme.main)
        self.key([(f"■ {first}", theme.accent), (f"● {second}", theme.main)], above)

    def name_rows(self, labels: Sequence[str], row: float = ROW) -> None:
        """Rows 0, 1, 2 … from the top, named on the left."""
        names = [shorten(label, _FOR_NAMES * self.width) for label in labels]
        self.ax.set_yticks(range(len(names)), names, parse_math=False)
        self.ax.tick_params(axis="y", labelcolor=self.theme.ink)
        self.ax.set_ylim(len(labels) - 0.4, -0.6)
        self.height = row * len(labels) + 4

    def label_rows(self, labels: Sequence[str], texts: Sequence[str]) -> None:
        """Rows with a name and a figure each. Names that are long stand above their rows."""
        self.value_column(texts)
        if max(map(text_width, labels)) <= _FOR_NAMES * self.width:
            self.name_rows(labels, ROW if len(labels) > 5 else 1.4 * ROW)
            self.grid("y", ":")
            return
        self.ax.set(yticks=[], ylim=(len(labels) - 0.72, -0.72))
        self.height = STACKED_ROW * len(labels) + 4
        room = self.width - 16 - max(map(text_width, texts))
        look = {"xycoords": self.ax.get_yaxis_transform(), "bbox": self.backing}
        for row, label in enumerate(labels):
            self.note(shorten(label, room), (0, row), (1, 13), **look)
            if row:
                self.ax.axhline(row - 0.72, color=self.theme.grey, linewidth=0.5, zorder=1.5)

    def dot_rows(
        self,
        labels: Sequence[str],
        estimates: Estimates,
        texts: Sequence[str],
        colour: Colours = "",
    ) -> None:
        """A row for each estimate: its name, a dot on its interval, and its figure."""
        self.dots(range(len(labels)), estimates, colour or self.theme.main)
        self.label_rows(labels, texts)

    def value_column(self, texts: Sequence[str], heading: str = "") -> None:
        """A figure for each row, in a column on the right."""
        shift = max(map(text_width, texts), default=0) + 8
        for row, text in enumerate(texts):
            place = self.ax.get_yaxis_transform()
            self.note(text, (1, row), (shift, 0), xycoords=place, ha="right")
        if heading:
            look = {"xycoords": "axes fraction", "ha": "right", "va": "bottom", "size": SMALL}
            self.note(heading, (1, 1), (shift, 0), color=self.theme.muted, **look)

    def curve(self, x: ArrayLike, estimates: Estimates, colour: str = "") -> None:
        """A line in the band of its interval, with dots where the points are few."""
        (value, low, high), colour = estimates, colour or self.theme.main
        self.ax.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        self.ax.plot(x, value, color=colour, marker="o" if np.size(x) <= 20 else "", markersize=4.5)

    def single_out(self, at: tuple[float, float], text: str) -> None:
        """Mark a point of a rising curve, with a label in the free space above and left of it."""
        self.ax.scatter(*at, s=50, color=self.theme.accent, zorder=5, clip_on=False)
        self.note(text, at, (-7, 5), ha="right", va="bottom", weight="bold")

    def reference_line(self, side: Side, at: float, label: str = "") -> None:
        """A dashed line, such as the fair share, named at its top or right end."""
        ax, colour = self.ax, self.theme.muted
        look: dict[str, Any] = {"color": colour, "linewidth": 1, "dashes": (4, 3), "zorder": 2}
        text: dict[str, Any] = {"color": colour, "size": SMALL, "va": "bottom"}
        if side == "x":
            ax.axvline(at, **look)
            self.note(
                label, (at, 1), (0, 2), xycoords=ax.get_xaxis_transform(), ha="center", **text
            )
        else:
            ax.axhline(at, **look)
            self.note(label, (1, at), (0, 2), xycoords=ax.get_yaxis_transform(), ha="right", **text)

    def margin_band(self, centre: float, margin: float) -> None:
        """Shade the values that are too near `centre` to matter."""
        look: dict[str, Any] = {"color": self.theme.faint, "linewidth": 0, "zorder": 0}
        self.ax.axvspan(centre - margin, centre + margin, **look)

    def widen(self, low: float, high: float, *, least: float, most: float = np.inf) -> None:
        """Show at least `low` to `high` along the bottom, so that trifles do not look large."""
        left, right = self.ax.get_xlim()
        self.ax.set_xlim(max(min(left, low), least), min(max(right, high), most))

    def key(self, entries: Sequence[tuple[str, str]], above: float = 5) -> None:
        """Coloured names above the plot, for series that have no room for direct labels."""
        room = self.width - 50
        lines: list[list[tuple[str, str]]] = [[]]
        for text, colour in entries:
            label = shorten(text, room)
            if (
                lines[-1]
                and sum(text_width(t) + 10 for t, _ in lines[-1]) + text_width(label) > room
            ):
                lines.append([])
            lines[-1].append((label, colour))
        look = {"xycoords": "axes fraction", "ha": "right", "va": "bottom"}
        for level, line in enumerate(reversed(lines)):
            right = 0.0
            for label, colour in reversed(line):
                self.note(label, (1, 1), (-right, above + 14 * level), color=colour, **look)
                right += text_width(label) + 10

    def label_ends(
        self, labels: Sequence[str], heights: Sequence[float], colours: Sequence[str]
    ) -> None:
        """Name curves to the right of the plot, nudged apart. Set the y axis's limits first."""
        bottom, top = self.ax.get_ylim()
        lines = max(label.count("\n") for label in labels) + 1
        gap = abs(top - bottom) * lines * TEXT * 1.15 / (self.squeeze * self.height)
        place = self.ax.get_yaxis_transform()
        for label, height, colour in zip(labels, spread(heights, gap), colours, strict=False):
            self.note(label, (1, height), (5, 0), xycoords=place, color=colour)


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
