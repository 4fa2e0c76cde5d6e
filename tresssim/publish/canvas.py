"""The marks that charts are made of: bars, dots and curves with their intervals, and labels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import isotonic_regression

from tresssim.publish.themes import Theme
from tresssim.publish.typesetting import SMALL, TEXT, height_of, text_width, wrap

ROW = 19  # points of height for a row that is named on one line
SQUEEZE = 0.8  # most charts still hold at this part of the height that they ask for
FOR_NUMBER = 23  # the width of a row's number
_FOR_NAMES, _MOST_FOR_NAMES = 0.46, 0.58  # parts of the width that names on the left may take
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
    left: float = 0  # the width that the names of the rows take
    least_interval: float = 12  # if all are shorter, they would look like flaws in their marks
    keys: list[tuple[str, str]] = field(default_factory=list)  # words, and their colour
    # What draws each set of intervals, its sign in the key, and where they reach.
    _intervals: list[tuple[Artist, str, Side, ArrayLike, ArrayLike]] = field(default_factory=list)

    def scale(self, side: Side, write: Callable[[float], str], *, whole: bool = False) -> None:
        """A few round ticks with a faint grid, written by `write`, such as `say.percent`."""
        axis = self.ax.xaxis if side == "x" else self.ax.yaxis
        ticks = 4 if side == "x" and self.width < 450 else 5
        axis.set_major_locator(
            MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2 - whole)
        )
        axis.set_major_formatter(FuncFormatter(lambda value, _: write(value)))
        self.grid(side)

    def grid(self, side: Side) -> None:
        self.ax.grid(True, axis=side, color=self.theme.faint, linewidth=0.8)

    def note(
        self, text: str, at: tuple[float, float], shift: tuple[float, float] = (0, 0), **look: Any
    ) -> None:
        """Text at a point of the data, shifted by some points."""
        look = {"va": "center", "annotation_clip": False, "color": self.theme.ink, **look}
        self.ax.annotate(text, at, xytext=shift, textcoords="offset points", **look)

    def beside(self, text: str, row: float, shift: tuple[float, float], **look: Any) -> None:
        """Text at the height of a row, so many points from the left edge of the plot."""
        self.note(text, (0, row), shift, xycoords=self.ax.get_yaxis_transform(), **look)

    @property
    def backing(self) -> dict[str, Any]:
        """The `bbox` of a note that stands on lines."""
        return {"facecolor": self.theme.paper, "edgecolor": "none", "pad": 0.8, "alpha": 0.9}

    def key(self, entries: Iterable[tuple[str, str]]) -> None:
        """Explain colours and signs, under the subtitle."""
        self.keys += entries

    def name_rows(
        self,
        labels: Sequence[str],
        row: float = ROW,
        numbers: Sequence[object] = (),
        *,
        part: float = _FOR_NAMES,
        size: float = TEXT,
    ) -> None:
        """Rows 0, 1, 2 … from the top, named on the left in at most `part` of the width."""
        numbered = FOR_NUMBER if len(numbers) else 0
        names = [wrap(label, part * self.width - numbered, size) for label in labels]
        if max(height_of(name, size) for name in names) * len(names) > self.tallest:
            size = SMALL
            names = [wrap(label, _MOST_FOR_NAMES * self.width - numbered, size) for label in labels]
        self.left = numbered + max(text_width(name, size) for name in names) + 8
        for at, name in enumerate(names):
            self.beside(name, at, (numbered - self.left, 0), size=size, linespacing=1.1)
        for at, number in enumerate(numbers):
            self.beside(str(number), at, (-self.left, 0), size=size, color=self.theme.muted)
        self.ax.set(yticks=[], ylim=(len(labels) - 0.45, -0.55))
        tallest = max(height_of(name, size) for name in names)
        self.height = max(row, tallest / SQUEEZE) * len(labels) + 2

    def bar_rows(
        self,
        labels: Sequence[str],
        estimates: Estimates,
        texts: Sequence[str],
        colour: Colours = "",
        bold: Iterable[object] = (),
    ) -> None:
        """A row for each estimate: its name, its bar and its figure."""
        is_long = len(labels) > 8  # so that names on one line are worth shorter bars
        self.name_rows(
            labels, ROW if is_long else 1.35 * ROW, part=_MOST_FOR_NAMES if is_long else _FOR_NAMES
        )
        self.bars(estimates, colour or self.theme.main, texts, bold)

    def bar_groups(
        self,
        labels: Sequence[str],
        series: Mapping[str, tuple[Estimates, Sequence[str]]],
        colours: Sequence[str],
    ) -> None:
        """In each row, a bar with its figure for every series. The key names the series."""
        count = len(series)
        self.name_rows(labels, 16 * count + 12)
        step = min(16 * len(labels) / self.height, 0.8 / count)
        at = np.add.outer(step * (np.arange(count) - (count - 1) / 2), range(len(labels))).ravel()
        value, low, high = np.hstack([np.array(each, dtype=float) for each, _ in series.values()])
        texts = [text for _, own in series.values() for text in own]
        fills = [colour for colour in colours[:count] for _ in labels]
        self.bars((value, low, high), fills, texts, at=at, thickness=0.88 * step)
        self.key((f"■ {name}", colour) for name, colour in zip(series, colours, strict=False))

    def bars(
        self,
        estimates: Estimates,
        colour: Colours,
        texts: Sequence[str] = (),
        bold: Iterable[object] = (),
        *,
        at: ArrayLike | None = None,
        thickness: float = 0,
    ) -> None:
        """A bar from zero in each row, with its figure at its end. Name the rows first."""
        ax, (value, low, high) = self.ax, _finite(estimates)
        rows = np.arange(len(value)) if at is None else np.asarray(at)
        thickness = thickness or min(15 * len(value) / self.height, 0.7)
        ax.barh(rows, np.nan_to_num(value), height=thickness, color=colour, linewidth=0)
        self._whiskers("x", rows, low, high, 0.22 * thickness)
        if not texts:
            return
        ends = np.nan_to_num(np.where(value < 0, np.fmin(value, low), np.fmax(value, high)))
        marked = [*bold] or [False] * len(texts)
        for text, end, row, is_bold in zip(texts, ends, rows, marked, strict=True):
            side, shift = ("right", -4) if end < 0 else ("left", 4)
            look = {"ha": side, "weight": "bold" if is_bold else "normal", "bbox": self.backing}
            self.note(text, (end, float(row)), (shift, 0), **look)
        # The figures replace the scale, and need room beyond the bars.
        room = min((max(text_width(t, bold=True) for t in texts) + 6) / self.plot_width, 0.4)
        least, most = (pick([0, *ends, *np.nan_to_num([*low, *high])]) for pick in (min, max))
        before, after = room * (ends < 0).any(), room * (ends >= 0).any()
        span = ((most - least) or 1) / (1 - before - after)
        ax.set(xticks=[], xlim=(least - before * span, least + (1 - before) * span))
        ax.spines["bottom"].set_visible(False)
        ax.axvline(0, color=self.theme.grey, linewidth=0.8, clip_on=False)

    @property
    def plot_width(self) -> float:
        return self.width - self.left

    def dots(self, at: ArrayLike, estimates: Estimates, colour: Colours, **look: Any) -> None:
        """A dot on its interval for each estimate, at heights `at`."""
        value, low, high = _finite(estimates)
        heights = np.asarray(at, dtype=float)
        bars = [[(a, y), (b, y)] for a, b, y in zip(low, high, heights, strict=True)]
        lines = LineCollection(bars, colors=colour, linewidths=1.3, zorder=3)
        self.ax.add_collection(lines, autolim=False)
        self._intervals.append((lines, "─", "x", low, high))
        self.ax.update_datalim([(x, 0) for x in (*low, *high) if x > -np.inf], updatey=False)
        look = {"s": 38, "linewidths": 0, "zorder": 4, "clip_on": False, **look}
        self.ax.scatter(value, heights, c=colour, **look)

    def pairs(
        self,
        both: Sequence[tuple[str, Estimates]],
        colours: Sequence[str],
        write: Callable[[float], str],
        bold: Iterable[object],
    ) -> None:
        """Two named shares in each row, joined by a line, with each figure on its outer side."""
        (_, one), (_, other) = both
        sides, rows = np.array([_finite(one), _finite(other)]), np.arange(np.size(one[0]))
        self.ax.hlines(rows, one[0], other[0], self.theme.faint, linewidth=6, zorder=2)
        self.dots(rows, one, colours[0], marker="s", s=36)
        self.dots(rows, other, colours[1], s=30)
        starts, ends = np.fmin(*sides[:, 1]), np.fmax(*sides[:, 2])
        for row, is_bold in enumerate(bold):
            first = int(sides[1, 0, row] < sides[0, 0, row])
            for side, x, shift in ((first, starts[row], -6), (1 - first, ends[row], 6)):
                look = {"color": colours[side], "ha": "left" if shift > 0 else "right"}
                look["weight"] = "bold" if is_bold else "normal"
                self.note(write(sides[side, 0, row]), (np.nan_to_num(x), row), (shift, 0), **look)
        least = min(np.nanmin([*starts, 0.5]), 0.5)
        room = (text_width(write(1), bold=True) + 8) / self.plot_width
        span = (1 - least) / (1 - 2 * min(room, 0.35))
        self.ax.set(xticks=[], xlim=(least - room * span, 1 + room * span))
        self.ax.spines["bottom"].set_visible(False)
        self.row_lines(len(rows))
        named = zip("■●", both, colours, strict=False)
        self.key((f"{sign} {name}", colour) for sign, (name, _), colour in named)

    def row_lines(self, rows: int) -> None:
        """Faint lines between the rows, which lead the eye from a name to its dots."""
        look: dict[str, Any] = {"transform": self.ax.get_yaxis_transform(), "zorder": 0}
        self.ax.hlines(np.arange(rows - 1) + 0.5, 0, 1, self.theme.faint, linewidth=0.6, **look)

    def curve(self, x: ArrayLike, estimates: Estimates, colour: str = "") -> None:
        """A line in the band of its interval, with dots where the points are few or lone."""
        (value, low, high), colour = np.array(estimates, dtype=float), colour or self.theme.main
        band = self.ax.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        self._intervals.append((band, "▒", "y", low, high))
        gaps = np.isnan([np.nan, *value, np.nan])
        dotted = ~gaps[1:-1] if len(value) <= 20 else gaps[:-2] & gaps[2:]
        self.ax.plot(x, value, "o-", color=colour, markersize=4.5, markevery=list(dotted))

    def columns(self, x: ArrayLike, estimates: Estimates, colour: str) -> None:
        """Upright bars from zero."""
        value, low, high = estimates
        self.ax.bar(x, value, color=colour, width=0.78, linewidth=0)
        self.upright_intervals(x, low, high)

    def upright_intervals(self, x: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
        self._whiskers("y", x, low, high, 0.12)

    def _whiskers(
        self, side: Side, at: ArrayLike, low: ArrayLike, high: ArrayLike, cap: float
    ) -> None:
        """Intervals with a cap at each end, lest one be read as the minus of a figure."""
        steps = np.array([-cap, cap, 0, 0, -cap, cap])
        ends = np.repeat(np.array([low, high], dtype=float).T, 3, axis=1)
        points = np.dstack([ends, np.add.outer(np.asarray(at, dtype=float), steps)])
        drawn = points[ends[:, -1] > ends[:, 0]][..., :: 1 if side == "x" else -1]
        lines = LineCollection(list(drawn), colors=self.theme.ink, linewidths=0.8, zorder=2.5)
        self._intervals.append((self.ax.add_collection(lines), "⊢⊣", side, low, high))

    def single_out(self, at: tuple[float, float], text: str, side: str = "right") -> None:
        """Mark a point of a curve, with a label above it that ends or starts there."""
        self.ax.scatter(*at, s=44, color=self.theme.ink, zorder=5, clip_on=False)
        shift = -7 if side == "right" else 7
        self.note(text, at, (shift, 4), ha=side, va="bottom", weight="bold", bbox=self.backing)

    def reference_line(self, side: Side, at: float, label: str = "") -> None:
        """A dashed line, such as the fair share, named at its top or right end."""
        ax, colour = self.ax, self.theme.muted
        look: dict[str, Any] = {"color": colour, "linewidth": 1, "dashes": (4, 3), "zorder": 2}
        text: dict[str, Any] = {"color": colour, "size": SMALL, "va": "bottom"}
        if side == "y":
            ax.axhline(at, **look)
            self.note(label, (1, at), (0, 2), xycoords=ax.get_yaxis_transform(), ha="right", **text)
            return
        start, end = ax.get_xlim()
        ax.set_xlim(start, max(end, at + 0.08 * (at - start)))
        ax.axvline(at, **look)
        # The label is centred on its line as far as the right edge lets it.
        beyond = self.plot_width * (1 - (at - start) / (ax.get_xlim()[1] - start))
        shift = min(beyond - text_width(label, SMALL) / 2, 0), 2
        self.note(label, (at, 1), shift, xycoords=ax.get_xaxis_transform(), ha="center", **text)

    def label_ends(
        self, labels: Sequence[str], heights: Sequence[float], colours: Sequence[str]
    ) -> None:
        """Name curves to the right of the plot, nudged apart. Set the y axis's limits first."""
        bottom, top = self.ax.get_ylim()
        names = [wrap(label, 0.27 * self.width) for label in labels]
        needed = max(map(height_of, names))
        self.height = max(self.height, needed * len(names) / self.squeeze)
        gap = abs(top - bottom) * needed / (self.squeeze * self.height)
        places = np.array(spread(heights, gap))
        places += max(bottom + gap / 2 - places.min(), 0) + min(top - gap / 2 - places.max(), 0)
        look = {"xycoords": self.ax.get_yaxis_transform(), "linespacing": 1.1}
        for name, place, colour in zip(names, places, colours, strict=False):
            self.note(name, (1, place), (5, 0), color=colour, **look)

    def explain_intervals(self, words: str) -> None:
        """Put the intervals in the key if any can be seen, and otherwise take them away."""
        to_parts, signs = self.ax.transScale + self.ax.transLimits, []
        self.ax.autoscale_view()
        for _, sign, side, *bounds in self._intervals:
            at, length = (0, self.plot_width) if side == "x" else (1, self.height)
            low, high = (
                to_parts.transform(np.column_stack([each, each]))[:, at]
                for each in np.array(bounds, dtype=float)
            )
            if (np.nan_to_num(abs(high - low)) * length > self.least_interval).any():
                signs.append(sign)
        if signs:
            self.key([(f"{' '.join(dict.fromkeys(signs))} {words}", self.theme.muted)])
            return
        for artist, *_ in self._intervals:
            artist.remove()


def _finite(estimates: Estimates) -> NDArray[np.float64]:
    """Give values, lows and highs as an array. A bound that is infinite lies beyond the others."""
    values = np.array(estimates, dtype=float)
    values[:, ~np.isfinite(values[0])] = np.nan
    far = 1.2 * np.abs(values[np.isfinite(values)]).max(initial=0) or 1
    return np.asarray(np.clip(values, -far, far))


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
