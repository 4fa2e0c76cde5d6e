"""What surrounds a chart's plotting area: its title, subtitle, key and footer, and their room."""

import operator
from collections.abc import Callable
from math import inf
from typing import Any, Self

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox, IdentityTransform, offset_copy

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.publish.themes import Theme, is_dark
from tresssim.publish.typesetting import (
    LINE_SPACING,
    SMALL,
    TEXT,
    TITLE,
    chart_style,
    height_of,
    text_width,
    wrap,
)

MARGIN = 8  # points, as are the other lengths here
_GAP = 10  # between the plot's labels and the texts above and below
_KEY = TEXT - 0.5
_FOR_TEXTS = 130  # about what the title, subtitle, scale and footer take of the height
_HINTED = 0.97  # text comes out a little wider where the caller's settings fit it to the pixels
Sides = tuple[float, float, float, float]  # left, below, right and above


class Frame:
    """Draws a chart, and hangs its texts on the axes, so that they move with them."""

    def __init__(
        self, chart: Chart, ax: Axes, theme: Theme, width: float, height: float = inf
    ) -> None:
        self.ax, self._width, self._margin = ax, width, max(MARGIN, width / 45)
        self._fonts = list(matplotlib.rcParams["font.family"])
        self.canvas = Canvas(ax, theme, width - 2 * self._margin, tallest=height - _FOR_TEXTS)
        self._arrange: Callable[[], object] = self._hang_texts
        self._draw(chart)
        self._key_height, self._key = self._set_key()
        self._title = ax.title
        self._subtitle, self._footer = (ax.text(0, 0, "", color=theme.muted) for _ in range(2))
        # A fixed y keeps matplotlib from moving the title.
        Axes.set_title(ax, "", y=1, color=theme.ink, size=TITLE, weight="bold")
        self._subtitle.set(size=TEXT, y=1)
        self._footer.set(size=SMALL)
        texts = self._title, self._subtitle, self._footer
        for text, words in zip(texts, (chart.title, chart.subtitle, chart.footer), strict=True):
            look = {"family": self._fonts, "linespacing": LINE_SPACING, "parse_math": False}
            text.set(x=0, ha="left", va="top", **look)
            self._write(text, words)
        # Matplotlib's own method would put the title straight above the plot, on the subtitle.
        ax.set_title = self._set_title  # type: ignore[method-assign]

    @classmethod
    def in_callers_axes(cls, chart: Chart, ax: Axes, theme: Theme) -> Self:
        figure, cell = ax.figure, _cell(ax)
        across, up = (pixels * 72 / figure.dpi for pixels in figure.bbox.size)
        frame = cls(chart, ax, theme, cell.width * across, cell.height * up)
        if is_dark(figure.get_facecolor()) != is_dark(theme.paper):
            if figure.axes == [ax]:
                figure.set_facecolor(theme.paper)
            else:
                ax.add_artist(_Backdrop(theme.paper))
        frame._hang_texts()
        spec, is_laid_out = ax.get_subplotspec(), figure.figure.get_layout_engine() is not None
        # A layout engine lines up the axes of a column, whatever room their names take.
        if spec and not (is_laid_out and spec.get_gridspec().nrows == 1):
            given = cell if is_laid_out else ax.get_position()
            frame._arrange = lambda: frame._settle(lambda room: frame._shrink(given, cell, room))
            frame._arrange()
        return frame

    def fill_figure(self, height: float | None) -> float:
        """Take the whole figure, at this height or at the one that the chart asks for."""

        def place(room: Sides) -> None:
            left, below, right, above = room
            whole = height or below + self.canvas.height + above
            # A hair more, lest the size in pixels be rounded down.
            inches = self._width / 72 + 1e-9, whole / 72 + 1e-9
            self.ax.figure.figure.set_size_inches(inches)
            corners = left / self._width, below / whole, 1 - right / self._width, 1 - above / whole
            self.ax.set_position(Bbox.from_extents(*corners))

        self._arrange = lambda: self._settle(place)
        place((self._width / 4, 0, 0, 0))
        self._arrange()
        return float(self.ax.figure.bbox.height * 72 / self.ax.figure.dpi)

    def _draw(self, chart: Chart) -> None:
        ax, theme = self.ax, self.canvas.theme
        ax.set(facecolor=theme.paper, axisbelow=True)
        ax.grid(False)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.spines["bottom"].set_color(theme.grey)
        ticks: dict[str, Any] = {"labelcolor": theme.muted, "labelfontfamily": self._fonts}
        ax.tick_params(which="both", length=0, pad=5, labelsize=TEXT, **ticks)
        chart.draw(self.canvas)
        self.canvas.explain_intervals(chart.interval)
        for label in (ax.xaxis.label, ax.yaxis.label):
            label.set(color=theme.muted, size=TEXT, family=self._fonts, parse_math=False)

    def _set_key(self) -> tuple[float, dict[Text, tuple[float, float]]]:
        """Set the key in lines. Returns its height, and how far right and down each entry is."""
        places, room = {}, _HINTED * self.canvas.width
        right = down = height = 0.0
        for words, colour in self.canvas.keys:
            entry = wrap(words, room, _KEY)
            if right and right + text_width(entry, _KEY) > room:
                right, down = 0, height
            look: dict[str, Any] = {"color": colour, "size": _KEY, "linespacing": LINE_SPACING}
            places[self.ax.text(0, 1, entry, va="top", **look)] = right, down
            right, height = right + text_width(entry, _KEY) + 14, down + height_of(entry, _KEY) + 1
        return height and height + 4, places

    def _write(self, text: Text, words: str) -> None:
        size, is_bold = float(text.get_fontsize()), text.get_fontweight() == "bold"
        text.set_text(wrap(words, _HINTED * self.canvas.width, size, is_bold))

    def _set_title(
        self,
        label: str,
        fontdict: dict[str, Any] | None = None,
        loc: object = None,
        pad: object = None,
        *,
        y: object = None,
        **look: Any,
    ) -> Text:
        """Replace the title where it stands. The frame decides its place."""
        with chart_style(self._fonts[0]):
            self._title.set(**(fontdict or {}), **look)
            self._write(self._title, str(label))
            self._arrange()
        return self._title

    def _settle(self, place: Callable[[Sides], None]) -> None:
        # Labels that are tied to the data move as the area shrinks, so measure more than once.
        room = None
        for _ in range(4):
            before, room = room, self._hang_texts()
            if room == before:
                break
            place(room)

    def _shrink(self, given: Bbox, cell: Bbox, room: Sides) -> None:
        """Give up as much of the axes as keeps their texts within their cell."""
        across, up = (pixels * 72 / self.ax.figure.dpi for pixels in self.ax.figure.bbox.size)
        inward = room[0] / across, room[1] / up, -room[2] / across, -room[3] / up
        left, bottom, right, top = map(operator.add, cell.extents, inward)
        corners = left, max(bottom, given.y0), min(right, given.x1), min(top, given.y1)
        if corners[0] < corners[2] and corners[1] < corners[3]:
            self.ax.set_position(Bbox.from_extents(*corners))
            # A later `tight_layout` may still move them.
            self.ax.set_in_layout(self.ax.figure.figure.get_layout_engine() is None)

    def _hang_texts(self) -> Sides:
        """Set the texts flush with the plot's labels. Returns the room that all of them take."""
        left, below, right, above = self._overhang()
        key = above + _GAP + self._key_height
        subtitle = key + _height(self._subtitle)
        title = subtitle + 3 + _height(self._title)
        places = {text: (shift, key - 4 - down) for text, (shift, down) in self._key.items()}
        places |= {self._title: (0, title), self._subtitle: (0, subtitle)}
        places[self._footer] = 0, -below - _GAP
        for text, (shift, rise) in places.items():
            figure: Any = self.ax.figure.figure
            text.set_transform(offset_copy(self.ax.transAxes, figure, shift - left, rise, "points"))
        margin, foot = self._margin, below + _GAP + _height(self._footer)
        return left + margin, foot + margin, right + margin, title + margin

    def _overhang(self) -> tuple[float, ...]:
        """How far the labels reach beyond the plotting area."""
        texts = self._title, self._subtitle, self._footer, *self._key
        for text in texts:
            text.set_visible(False)
        inner, outer = self.ax.bbox, self.ax.get_tightbbox() or self.ax.bbox
        for text in texts:
            text.set_visible(True)
        reach = inner.x0 - outer.x0, inner.y0 - outer.y0, outer.x1 - inner.x1, outer.y1 - inner.y1
        return tuple(round(max(pixels, 0) * 72 / self.ax.figure.dpi, 1) for pixels in reach)


class _Backdrop(Rectangle):
    """Paper behind a chart and its texts, in a figure of another shade."""

    def __init__(self, colour: str) -> None:
        super().__init__((0, 0), 0, 0, color=colour, zorder=-1, clip_on=False)
        self.set(transform=IdentityTransform(), in_layout=False)

    def draw(self, renderer: RendererBase) -> None:
        if self.axes and (box := self.axes.get_tightbbox(renderer)):
            self.set_bounds(*box.padded(self.axes.figure.dpi / 24).bounds)
        super().draw(renderer)


def _height(text: Text) -> float:
    return height_of(text.get_text(), float(text.get_fontsize()))


def _cell(ax: Axes) -> Bbox:
    """The part of the figure that is these axes' own: up to its edges, or halfway to the next."""
    spec = ax.get_subplotspec()
    if spec is None:
        return ax.get_position()
    figure: Any = ax.figure
    bottoms, tops, lefts, rights = spec.get_gridspec().get_grid_positions(figure)
    across = [0, *(lefts[1:] + rights[:-1]) / 2, 1]
    down = [1, *(tops[1:] + bottoms[:-1]) / 2, 0]
    rows, columns = spec.rowspan, spec.colspan
    return Bbox(
        [[across[columns.start], down[rows.stop]], [across[columns.stop], down[rows.start]]]
    )
